"""A turn-based game at one screen: people and bots, undo, hints and the replay scrubber."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs

from gamekit.core import Game, GameError, Move, Replay
from gamekit.lab import advice
from gamekit.library import shelf
from gamekit.library.seeds import fresh_seed
from gamekit.scene import Scene, sound
from gamekit.scene.looking import scene_of, turn_line
from gamekit.scene.scene import picture_html
from gamekit.widgets import overlays
from gamekit.widgets.board import Board, Showing, last_move_line
from gamekit.widgets.bookmark import Bookmark
from gamekit.widgets.desk import Desk, SeedBox
from gamekit.widgets.kit import button, reveal, row
from gamekit.widgets.replay_panel import ReplayPanel
from gamekit.widgets.seats import Seats
from gamekit.widgets.setup_panel import SetupPanel
from gamekit.widgets.sitting import Sitting, WatchedMatch

if TYPE_CHECKING:
    from gamekit.classroom.pins import Pin

_LONGEST_SHARED_SEED = 18  # digits


class Play(Desk):
    """`match` is the game on the board. `on_end` holds functions to call with it when it ends."""

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        super().__init__(game)
        seated = Seats(game, seats)
        match = WatchedMatch(game, fresh_seed(seated.secret) if seed is None else seed)
        match.changed = self.moved
        self.sitting = Sitting(match, seated, on_title=seats is None and len(game.modes) > 1)
        self.board = Board()
        self.board.on_screen = self.seen
        # A student's game is still being edited, and a given seed asks for that very deal.
        self._bookmark = Bookmark(game) if seed is None and shelf.is_shipped(game) else None
        self._unseen = seed is None
        self.undo_button, self.hint_button = (
            self.tool("Undo", self.undo),
            self.tool("Hint", self.hint),
        )
        self._skip = self.tool("Skip ahead", self.skip)
        self.seed_box = SeedBox(lambda typed: self.begin(self.game, typed), self.board.complain)
        tools = row(
            *self.first_tools(),
            self.undo_button,
            self.hint_button,
            self._skip,
            button("Pin it", self.pin),
            self.seed_box,
        )
        has_setup = game.scenarios or game.players > 1 or "players" in game.declared
        pages: dict[str, Callable[[], Any]] = {"Set-up": self._setup_page} if has_setup else {}
        self.lay_out(self.board, tools, pages=pages | {"Replay": self._replay_page})
        self._attempt(self.refresh)

    @property
    def match(self) -> WatchedMatch:
        return self.sitting.match

    @property
    def seats(self) -> Seats:
        return self.sitting.seats

    @property
    def people(self) -> Sequence[int]:
        return self.seats.people

    def tool(self, text: str, action: Callable[[], object], kind: str = "") -> Any:
        """A button for the row under the board, where whatever goes wrong is shown."""
        return button(text, partial(self._attempt, action), kind)

    def first_tools(self) -> list[Any]:
        return [self.tool("New game", self.new_game, "primary")]

    def new_game(self) -> None:
        # Seats that were chosen one by one are kept; a mode is chosen afresh.
        modes = [Seats(self.game, mode).kinds for mode in self.game.modes.values()]
        title = len(modes) > 1 and self.seats.kinds in modes
        self.begin(self.game, fresh_seed(self.seats.secret), title=title)

    def begin(
        self, game: Game, seed: int, seats: Sequence[str] | None = None, title: bool = False
    ) -> None:
        self.take(Sitting(WatchedMatch(game, seed), Seats(game, seats or self.seats.given), title))
        self._keep()

    def take(self, sitting: Sitting) -> None:
        """Put another match on the board. If its look fails, the old one stays."""
        before = self.sitting, self.game
        self.sitting, self.game = sitting, sitting.match.game
        sitting.match.changed = self.moved
        try:
            self.refresh()
        except Exception:
            self.sitting, self.game = before
            raise
        self.rules_changed(self.game)

    def undo(self) -> None:
        """Take back the last move that a person made, and the bots' moves after it."""
        self._cut_to(self.sitting.before_a_persons_last_move())

    def skip(self) -> None:
        """Let the bots play on unwatched."""
        try:
            self.sitting.skip_bots()
        finally:
            self.moved()

    def hint(self) -> None:
        self.sitting.require_turn()
        move, words = advice.hint(self.match)
        self.board.say(words, mark=move)

    def change_rules(self, game: Game) -> None:
        # The same deal, so that the change is all that differs; a seen deal is no use to rivals.
        self.begin(game, fresh_seed(True) if self.seats.secret else self.match.seed)

    def open_replay(self, replay: Replay) -> None:
        match = WatchedMatch.from_replay(replay, self.game)
        seats = Seats(match.game, self.seats.given)
        self.take(Sitting(match, seats, at=0 if match.history else None))
        self.tabs.show("Replay")

    def make_pin(self) -> "Pin":
        from gamekit.classroom.pins import pin_of

        sitting = self.sitting
        kind = "position" if sitting.seed_is_secret else None
        at = -1 if sitting.at is None else sitting.at
        return pin_of(self.match, seat=sitting.viewer, kind=kind, at=at)

    def still(self) -> str:
        if self.sitting.on_title:
            return picture_html(self._title(narrow=False))
        return picture_html(scene_of(self.match, self.sitting.viewer, names=self.seats.names))

    def refresh(self, *, glide: bool = True, audible: bool = False) -> None:
        self.board.show(self.showing(), glide=glide, audible=audible)
        sitting, match = self.sitting, self.match
        reveal(self._skip, sitting.is_live and sitting.bots_are_alone)
        self.undo_button.disabled = not match.history
        self.hint_button.disabled = not sitting.is_live or match.mover not in self.people
        self.seed_box.show(None if sitting.seed_is_secret else match.seed)
        if panel := self.tabs.built.get("Replay"):
            panel.follow(sitting.moves_shown, len(match.history))
        bots_turn = sitting.is_live and self.seats.is_bot(match.mover)
        pause = self.board.bot_pause(self.game.players)
        self.board.surface.after(pause, self._bot_moves if bots_turn else None)
        self.refresh_still()

    def showing(self) -> Showing:
        sitting, match, names = self.sitting, self.match, self.seats.names
        if sitting.on_title:
            return Showing(self._title, self._choose_mode, status="Choose how to play.")
        at, seat = sitting.moves_shown, sitting.viewer
        draw = partial(scene_of, match, seat, at, names=names)
        if sitting.at is not None:
            status = f"Replay: move {at} of {len(match.history)}."
            return Showing(overlays.watching(draw, status), self._move)
        said = last_move_line(match, names, seat, self.seats.secret)
        if (waiting := self.seats.waiting_for(match)) is not None:
            return Showing(
                lambda **details: overlays.curtain(draw(**details), names[waiting]),
                partial(self._hand_over, waiting),
                said=said,
            )
        if seat not in self.people:
            draw = partial(draw, moves=())
        outcome = match.outcome
        won = outcome and set(outcome.winners) & set(self.people)
        return Showing(
            draw,
            self._move,
            self._type,
            moves=match.positions[-1].moves if match.mover in self.people else (),
            label=self.game.label,
            status=turn_line(outcome, match.mover, names),
            said=said,
            lamp=sitting.lamp(),
            sounds=[sound.WON if won else sound.LOST if outcome else sound.TAP],
        )

    def seen(self) -> None:
        """The board is on a screen. The first time, take up a shared seed or an unfinished game."""
        # Not sooner: a preheated kernel has run its cells before it knows who is visiting.
        unseen, self._unseen = self._unseen, False
        if not unseen or self.match.history:
            return
        shared = parse_qs(self.board.surface.query.lstrip("?")).get("seed", [""])[0]
        if shared.isdecimal() and len(shared) <= _LONGEST_SHARED_SEED:
            self.begin(self.game, int(shared), title=self.sitting.on_title)
        elif self._bookmark and (found := self._bookmark.find(WatchedMatch)):
            match, seats = found
            self.take(Sitting(match, Seats(match.game, seats)))
            self.board.say("Welcome back: this is the game that you left.")

    def moved(self) -> None:
        """The match has changed: show it, keep it, and say so if it has ended."""
        self.sitting.at, self.sitting.on_title = None, False
        self.refresh(audible=True)
        self._keep()
        for listener in self.on_end if self.match.outcome else ():
            with self.note.catching():
                listener(self.match)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception as error:
            self.board.complain(error)

    def _keep(self) -> None:
        if self._bookmark and self.board.surface.ready:
            with self.note.catching():
                self._bookmark.keep(self.match, self.seats.given)

    def _cut_to(self, moves: int) -> None:
        self.sitting.cut_to(moves)
        self.refresh()
        self._keep()

    def _move(self, move: Move) -> None:
        self.sitting.require_turn()
        self.match.play(move)

    def _type(self, text: str) -> None:
        self.sitting.require_turn()
        self.match.play(self.match.read(text))

    def _bot_moves(self) -> None:
        self.match.play(self.seats.bot_move(self.match))

    def _title(self, narrow: bool, **_: Any) -> Scene:
        return overlays.title_screen(self.game, narrow)

    def _choose_mode(self, mode: Move) -> None:
        self.begin(self.game, self.match.seed, self.game.modes[str(mode)])

    def _hand_over(self, seat: int, _move: Move) -> None:
        self.seats.holder = seat
        self.refresh()

    def _setup_page(self) -> SetupPanel:
        return SetupPanel(
            self.game,
            seats=lambda: self.seats.kinds,
            on_seats=self._reseat,
            on_rules=self.change_rules,
        )

    def _reseat(self, seats: Sequence[str]) -> None:
        self.begin(self.game, fresh_seed(Seats(self.game, seats).secret), seats)

    def _replay_page(self) -> ReplayPanel:
        panel = ReplayPanel(
            replay=self._replay_to_save,
            on_scrub=self._scrub,
            on_resume=lambda: self._attempt(lambda: self._cut_to(panel.slider.value)),
            on_open=self.open_replay,
        )
        panel.follow(self.sitting.moves_shown, len(self.match.history))
        return panel

    def _scrub(self, at: int) -> None:
        self.sitting.at = None if at == len(self.match.history) else at
        self.refresh()

    def _replay_to_save(self) -> Replay:
        if self.sitting.seed_is_secret:
            raise GameError(
                "A replay gives the hidden cards away, so save it when the game is over."
            )
        return self.match.replay()
