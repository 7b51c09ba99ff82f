"""A turn-based game at one screen: people and bots, undo, hints and the replay scrubber."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs

from gamekit.core import Game, GameError, IllegalMove, Move, Replay
from gamekit.lab import advice
from gamekit.library import shelf
from gamekit.library.replays import Match
from gamekit.scene import Scene, sound
from gamekit.scene.looking import scene_of, turn_line
from gamekit.widgets import overlays
from gamekit.widgets.board import Board, Showing
from gamekit.widgets.bookmark import Bookmark
from gamekit.widgets.desk import Desk, fresh_seed, seed_box
from gamekit.widgets.kit import button, reveal, row
from gamekit.widgets.replay_panel import ReplayPanel
from gamekit.widgets.seats import Seats
from gamekit.widgets.setup_panel import SetupPanel
from gamekit.widgets.shown import picture_html

if TYPE_CHECKING:
    from gamekit.classroom.pins import Pin

_LAMPS = {
    True: {"text": "Can still be won", "tone": "good"},
    False: {"text": "Can't be won any more", "tone": "bad"},
    None: {"text": "Too big to tell if it can be won", "tone": ""},
}
_BOT_RUN = 6  # moves in a row by bots, after which a person may skip ahead
_LONGEST_SKIP = 3  # seconds
_BOT_PAUSE = 0.45  # seconds after the last glide, so that a person can follow


class _WatchedMatch(Match):
    """Lets `board.match.play(...)` in a cell move the board too."""

    changed: Callable[[], object] | None = None

    def play(self, move: Move) -> None:
        super().play(move)
        if self.changed:
            try:
                self.changed()
            except Exception:
                super().undo()  # The look failed on the new position, so the game stays as it was.
                raise

    def undo(self) -> None:
        super().undo()
        if self.changed:
            self.changed()


class Play(Desk):
    """`match` is the game on the board. `on_end` holds functions to call with it when it ends."""

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        super().__init__(game)
        self.on_end: list[Callable[[Match], object]] = []
        self.board = Board()
        self.board.on_screen = self._first_seen
        self.seats = Seats(game, seats)
        # A student's game is still being edited, and a given seed asks for that very deal.
        self._bookmark = Bookmark(game) if seed is None and shelf.is_shipped(game) else None
        self._unseen = seed is None
        self._on_title = seats is None and len(game.modes) > 1
        self._at: int | None = None
        self._undo = button("Undo", self._guarded(self.undo))
        self._hint = button("Hint", self._guarded(self.hint))
        self._skip = button("Skip ahead", self._guarded(self.skip))
        self._seed = seed_box(self._seed_typed, self.board.complain)
        self.lay_out(self.board, row(*self.tools(), self._seed), pages=self.pages())
        self.match = _WatchedMatch(game, fresh_seed(self.seats.secret) if seed is None else seed)
        self.match.changed = self._moved
        self._guarded(self.refresh)()

    def tools(self) -> list[Any]:
        new = button("New game", self._guarded(self.new_game), "primary")
        return [new, self._undo, self._hint, self._skip, button("Pin it", self.pin)]

    def pages(self) -> dict[str, Callable[[], Any]]:
        has_setup = self.game.scenarios or self.game.players > 1 or "players" in self.game.declared
        return ({"Set-up": self._setup_page} if has_setup else {}) | {"Replay": self._replay_page}

    def new_game(self) -> None:
        # Seats that were chosen one by one are kept; a mode is chosen afresh.
        modes = [Seats(self.game, mode).kinds for mode in self.game.modes.values()]
        title = len(modes) > 1 and self.seats.kinds in modes
        self.begin(self.game, fresh_seed(self.seats.secret), title=title)

    def begin(
        self, game: Game, seed: int, seats: Sequence[str] | None = None, title: bool = False
    ) -> None:
        self._take(_WatchedMatch(game, seed), seats or self.seats.given, title=title)

    def undo(self) -> None:
        """Take back the last move that a person made, and the bots' moves after it."""
        match = self.match
        made = [n for n, at in enumerate(match.positions[:-1]) if not self.seats.is_bot(at.mover)]
        if not made:
            raise GameError("There is no move to undo.")
        self._cut_to(made[-1])

    def skip(self) -> None:
        """Let the bots play on unwatched, until a person must move or a few seconds have gone."""
        match, stop = self.match, time.monotonic() + _LONGEST_SKIP
        try:
            while self.seats.is_bot(match.mover) and time.monotonic() < stop:
                Match.play(match, self.seats.bot_move(match))
        finally:
            self._moved()

    def hint(self) -> None:
        self._require_turn()
        move, words = advice.hint(self.match)
        self.board.say(words, mark=move)

    def use_rules(self, game: Game) -> None:
        # The same deal, so that the change is all that differs; a seen deal is no use to rivals.
        seed = fresh_seed(True) if self.seats.secret else self.match.seed
        self.begin(game, seed)

    def open_replay(self, replay: Replay) -> None:
        self._take(_WatchedMatch.from_replay(replay, self.game), self.seats.given, watching=True)
        self.tabs.show("Replay")

    def make_pin(self) -> "Pin":
        from gamekit.classroom.pins import pin_of

        kind = "position" if self._seed_is_secret() else None
        at = -1 if self._at is None else self._at
        return pin_of(self.match, seat=self._viewer(), kind=kind, at=at)

    def still(self) -> str:
        if self._on_title:
            return picture_html(overlays.title_screen(self.game, narrow=False))
        return picture_html(scene_of(self.match, self._viewer(), names=self.seats.names))

    def refresh(self, *, glide: bool = True, audible: bool = False) -> None:
        self.board.show(self.showing(), glide=glide, audible=audible)
        match, live = self.match, self._at is None and not self._on_title
        reveal(self._skip, live and self._bots_alone())
        self._undo.disabled = not match.history
        self._hint.disabled = not live or match.mover not in self.seats.people
        self._seed.disabled = True  # While it is disabled, a new value starts no game.
        self._seed.value = "" if self._seed_is_secret() else str(match.seed)
        (self._seed.add_class if len(self._seed.value) > 7 else self._seed.remove_class)("gk-long")
        self._seed.placeholder, self._seed.disabled = "at the end", False
        if panel := self.tabs.built.get("Replay"):
            self._follow(panel)
        scene = self.board.surface.scene
        bots_turn = live and self.seats.is_bot(match.mover)
        pause = _BOT_PAUSE * min(1, 4 / self.game.players) + (scene.pace if scene else 0)
        self.board.surface.after(pause, self._bot_moves if bots_turn else None)
        self.refresh_still()

    def showing(self) -> Showing:
        match, names = self.match, self.seats.names
        if self._on_title:
            return Showing(self._title, self._choose_mode, status="Choose how to play.")
        at = len(match.history) if self._at is None else self._at
        position, seat = match.positions[at], self._viewer()
        draw = partial(scene_of, match, seat, at, names=names)
        if self._at is not None:
            status = f"Replay: move {at} of {len(match.history)}."
            return Showing(overlays.watching(draw, status), self._move)
        if (waiting := self.seats.waiting_for(match)) is not None:
            return Showing(
                lambda **details: overlays.curtain(draw(**details), names[waiting]),
                partial(self._hand_over, waiting),
            )
        if seat not in self.seats.people:
            draw = partial(draw, moves=())
        outcome = position.outcome
        won = outcome and set(outcome.winners) & set(self.seats.people)
        return Showing(
            draw,
            self._move,
            self._type,
            moves=position.moves if position.mover in self.seats.people else (),
            label=self.game.label,
            status=turn_line(outcome, position.mover, names),
            said=self._last_move_in_words(),
            lamp=self._lamp(),
            sounds=[sound.WON if won else sound.LOST if outcome else sound.TAP],
        )

    def _guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        def guarded() -> None:
            try:
                action()
            except Exception as error:
                self.board.complain(error)

        return guarded

    def _take(
        self,
        match: _WatchedMatch,
        seats: Sequence[str],
        title: bool = False,
        watching: bool = False,
    ) -> None:
        before = self.match, self.seats, self.game, self._on_title, self._at
        self.seats = Seats(match.game, seats)
        self.match, self.game, self._on_title = match, match.game, title
        self._at = 0 if watching and match.history else None
        match.changed = self._moved
        try:
            self.refresh()
        except Exception:
            self.match, self.seats, self.game, self._on_title, self._at = before
            raise
        self.rules_changed(match.game)
        if not watching:
            self._keep()

    def _first_seen(self) -> None:
        # Not sooner: a preheated kernel has run its cells before it knows who is visiting.
        unseen, self._unseen = self._unseen, False
        if not unseen or self.match.history:
            return
        shared = parse_qs(self.board.surface.query.lstrip("?")).get("seed", [""])[0]
        if shared.isdecimal() and len(shared) < 19:
            self.begin(self.game, int(shared), title=self._on_title)
        elif self._bookmark and (found := self._bookmark.find(_WatchedMatch)):
            self._take(*found)
            self.board.say("Welcome back: this is the game that you left.")

    def _keep(self) -> None:
        if self._bookmark and self.board.surface.ready:
            with self.note.catching():
                self._bookmark.keep(self.match, self.seats.given)

    def _moved(self) -> None:
        self._at, self._on_title = None, False
        self.refresh(audible=True)
        self._keep()
        for listener in self.on_end if self.match.outcome else ():
            with self.note.catching():
                listener(self.match)

    def _require_no_rivals(self) -> None:
        if self._seed_is_secret() and len(self.seats.people) > 1:
            raise GameError("Between people there is no going back: what was seen stays seen.")

    def _cut_to(self, moves: int) -> None:
        self._require_no_rivals()
        while len(self.match.history) > moves:
            Match.undo(self.match)
        self._at = None
        self.refresh()
        self._keep()

    def _require_turn(self) -> None:
        if self._at is not None:
            raise IllegalMove('This is a replay. Press "Play on from here" to take over.')
        if self.seats.is_bot(self.match.mover) or self.seats.waiting_for(self.match) is not None:
            raise IllegalMove(f"Not yet: it is {self.seats.names[self.match.mover or 0]}'s turn.")

    def _move(self, move: Move) -> None:
        self._require_turn()
        self.match.play(move)

    def _type(self, text: str) -> None:
        self._require_turn()
        self.match.play(self.match.read(text))

    def _bots_alone(self) -> bool:
        lately = self.match.positions[-_BOT_RUN:]
        return len(lately) == _BOT_RUN and all(self.seats.is_bot(at.mover) for at in lately)

    def _bot_moves(self) -> None:
        self.match.play(self.seats.bot_move(self.match))

    def _title(self, narrow: bool, **_: Any) -> Scene:
        return overlays.title_screen(self.game, narrow)

    def _choose_mode(self, mode: Move) -> None:
        self.begin(self.game, self.match.seed, self.game.modes[str(mode)])

    def _hand_over(self, seat: int, _move: Move) -> None:
        self.seats.holder = seat
        self.refresh()

    def _seed_typed(self, seed: int) -> None:
        self.begin(self.game, seed)

    def _seed_is_secret(self) -> bool:
        return self.seats.secret and not self.match.outcome

    def _viewer(self) -> int | None:
        scrubbing_with_rivals = self._at is not None and len(self.seats.people) > 1
        return None if scrubbing_with_rivals else self.seats.viewer(self.match)

    def _last_move_in_words(self) -> str:
        match = self.match
        mover = match.positions[-2].mover if match.history else None
        # Where cards are hidden, so may a move be: the look says what is known of it.
        if mover is None or (self.seats.secret and mover != self._viewer()):
            return ""
        return f"{self.seats.names[mover]}: {self.game.label(match.history[-1])}."

    def _lamp(self) -> dict[str, str] | None:
        solution = advice.outlook(self.match) if self.game.lamp else None
        if solution is not None and solution.solvable is False and not self.match.history:
            return {"text": "Can't be won", "tone": "bad"}
        return None if solution is None else _LAMPS[solution.solvable]

    def _setup_page(self) -> SetupPanel:
        return SetupPanel(
            self.game,
            seats=lambda: self.seats.kinds,
            on_seats=lambda seats: self.begin(self.game, fresh_seed(self.seats.secret), seats),
            on_rules=self.change_rules,
        )

    def _replay_page(self) -> ReplayPanel:
        panel = ReplayPanel(
            replay=self._replay_to_save,
            on_scrub=self._scrub,
            on_resume=self._guarded(lambda: self._cut_to(panel.slider.value)),
            on_open=self.open_replay,
        )
        self._follow(panel)
        return panel

    def _follow(self, panel: ReplayPanel) -> None:
        length = len(self.match.history)
        panel.follow(length if self._at is None else self._at, length)

    def _scrub(self, at: int) -> None:
        self._at = None if at == len(self.match.history) else at
        self.refresh()

    def _replay_to_save(self) -> Replay:
        if self._seed_is_secret():
            raise GameError(
                "A replay gives the hidden cards away, so save it when the game is over."
            )
        return self.match.replay()
