"""A turn-based game at one screen: people and bots, undo, hints and the replay scrubber."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from gamekit.core import Game, GameError, Move, Replay
from gamekit.core.errors import FAILURES
from gamekit.lab import advice
from gamekit.library.seeds import fresh_seed
from gamekit.link.link import Link
from gamekit.parts.looking import scene_of, turn_line
from gamekit.parts.revised import latest
from gamekit.presenters.board import overlays
from gamekit.presenters.board.board import BoardPresenter, Showing, last_move_line
from gamekit.presenters.board.seats import Seats
from gamekit.presenters.board.sitting import Sitting, WatchedMatch
from gamekit.presenters.desk.bookmark import Kept
from gamekit.presenters.desk.desk import DeskPresenter, Tool
from gamekit.scene import Scene, sound
from gamekit.scene.scene import picture_html

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

_REPLAY_PAUSE = 0.8  # seconds after each glide


class PlayPresenter(DeskPresenter):
    """`match` is the game on the board."""

    def __init__(
        self,
        link: Link,
        board: BoardPresenter,
        game: Game,
        seed: int | None = None,
        seats: Sequence[str] | None = None,
        on_page: bool = True,
    ) -> None:
        super().__init__(link, game, seed, on_page)
        seated = Seats(game, seats)
        match = WatchedMatch(game, fresh_seed(seated.secret) if seed is None else seed)
        match.changed = self.moved
        self.sitting = Sitting(match, seated, on_title=seats is None and len(game.modes) > 1)
        self.board, board.on_screen = board, self.seen
        self._first_seats = seats
        if seats is not None and seed is None:
            self.keeper.resumes = on_page

    @property
    def match(self) -> WatchedMatch:
        return self.sitting.match

    @property
    def seats(self) -> Seats:
        return self.sitting.seats

    @property
    def people(self) -> Sequence[int]:
        return self.seats.people

    def chosen_seats(self) -> Sequence[str] | None:
        usual = [Seats(self.game, mode).kinds for mode in self.game.modes.values() or [None]]
        return self.seats.kinds if self.people and self.seats.kinds not in usual else None

    def tools(self) -> dict[str, Tool]:
        live, alone = self.sitting.is_live, self.sitting.bots_are_alone
        return {
            "new": Tool(self.new_game, "New game", "primary"),
            "undo": Tool(self.undo, "Undo", enabled=bool(self.match.made)),
            "hint": Tool(self.hint, "Hint", enabled=live and self.match.mover in self.people),
            "skip": Tool(self.skip, "Skip ahead", shown=live and alone),
        }

    def complain(self, error: BaseException) -> None:
        self.board.complain(error)

    def choose_seed(self, seed: int) -> None:
        self.begin(self.game, seed)

    def new_game(self) -> None:
        # Seats that were chosen one by one are kept; a mode is chosen afresh.
        modes = [Seats(self.game, mode).kinds for mode in self.game.modes.values()]
        title = len(modes) > 1 and self.seats.kinds in modes
        with self.replacing("given up"):
            self.begin(latest(self.game), fresh_seed(self.seats.secret), title=title)

    def begin(
        self, game: Game, seed: int, seats: Sequence[str] | None = None, title: bool = False
    ) -> None:
        seated = Seats(game, seats or self.seats.given)
        with self.replacing():
            self.take(Sitting(WatchedMatch(game, seed), seated, title))

    def _snapshot(self) -> Kept:
        return self.sitting.snapshot()

    def _restore(self, kept: Kept) -> None:
        self.take(Sitting.of(kept, self.opening))

    def deal(self, game: Game, seed: int | None) -> None:
        seats = Seats(game, self._first_seats)
        title = self._first_seats is None and len(game.modes) > 1
        self.begin(game, fresh_seed(seats.secret) if seed is None else seed, seats.given, title)

    def take(self, sitting: Sitting) -> None:
        """Put another match on the board. If its look fails, the old one stays."""
        before = self.sitting, self.game
        self.sitting, self.game = sitting, sitting.match.game
        sitting.match.changed = self.moved
        try:
            self.refresh()
        except FAILURES:
            self.sitting, self.game = before
            raise
        self._rules_changed(self.game)

    def undo(self) -> None:
        """Take back the last move that a person made, and the bots' moves after it."""
        self._cut_to(self.sitting.before_a_persons_last_move())
        self.keeper.keep()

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
        if carried := self.sitting.carried_on(game):
            with self.replacing():
                self.take(carried)
            self.board.say("The game goes on, under the new rules.")
        else:
            self.restart(game)

    def restart(self, game: Game) -> None:
        """The same deal, so that only the rules differ; but a seen deal is no use to rivals."""
        under_way = self.snapshot().is_under_way and not self.keeper.own
        self.begin(game, fresh_seed(True) if self.seats.secret else self.match.seed)
        if under_way and self.keeper.aside:
            self.board.say("That starts the game again. The way back to yours is below.")

    def _watch(self, replay: Replay) -> None:
        match = WatchedMatch.from_replay(replay, self.game)
        sitting = Sitting(match, Seats(match.game, self.seats.given))
        sitting.show_move(0, rolling=True)
        self.take(sitting)

    def make_pin(self) -> "Pin":
        from gamekit.classroom.journal.pins import pin_of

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
        tools = {
            name: {"text": tool.text, "enabled": tool.enabled, "shown": tool.shown}
            for name, tool in self.tools().items()
        }
        seed = {"text": "" if sitting.seed_is_secret else str(match.seed), "shown": self._has_dice}
        position = (sitting.moves_shown, match.made, sitting.rolling)
        self.link.share(tools=tools, seed=seed, position=position)
        self.board.surface.after(*self._next_step())
        self.link.tell("still")

    def showing(self) -> Showing:
        sitting, match, names = self.sitting, self.match, self.seats.names
        if sitting.on_title:
            return Showing(self._title, self._choose_mode, status="Choose how to play.")
        at, seat = sitting.moves_shown, sitting.viewer
        draw = partial(scene_of, match, seat, at, names=names)
        made = match.effects.get(at, ())
        if sitting.at is not None:
            status = f"Replay: move {at} of {match.made}."
            return Showing(overlays.watching(draw, status), self._move, viewer=seat, effects=made)
        said = last_move_line(match, names, seat, self.seats.secret)
        if (waiting := self.seats.waiting_for(match)) is not None:
            return Showing(
                lambda **details: overlays.curtain(draw(**details), names[waiting]),
                partial(self._hand_over, waiting),
                said=said,
                viewer=seat,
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
            effects=made,
            viewer=seat,
        )

    def seen(self) -> None:
        """The board is on a screen. The first time, take up a shared seed or an unfinished game."""
        self.board.surface.fetch_sounds(self.game)
        if words := self.keeper.arrive(self.board.surface.query):
            self.board.say(words)

    def moved(self) -> None:
        """The match has changed: show it, keep it, and say so if it has ended."""
        self.sitting.show_move(self.match.made)
        self.sitting.on_title = False
        self.refresh(audible=True)
        self.keeper.keep(played=self.sitting.person_moved_last)
        if self.match.outcome:
            self._announce_end(self.match)

    @property
    def _has_dice(self) -> bool:
        return True

    def _next_step(self) -> tuple[float, Callable[[], None] | None]:
        """What happens by itself, and after how many seconds."""
        sitting, match, scene = self.sitting, self.match, self.board.surface.scene
        pace = scene.pace if scene else 0
        if sitting.rolling:
            return _REPLAY_PAUSE + pace, self._roll_on
        if not (sitting.is_live and self.seats.is_bot(match.mover)):
            return 0, None
        nothing_to_see = not pace and len(match.positions[-1].moves[:2]) == 1
        return 0 if nothing_to_see else self.board.bot_pause(self.game.players), self._bot_moves

    def _cut_to(self, moves: int) -> None:
        self.sitting.cut_to(moves)
        self.refresh()

    def play_on(self) -> None:
        with self.replacing("watching" if self.keeper.own else "changed"):
            self._cut_to(self.sitting.moves_shown)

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

    def reseat(self, seats: Sequence[str]) -> None:
        self.begin(self.game, fresh_seed(Seats(self.game, seats).secret), seats)

    def scrub(self, at: int) -> None:
        self.sitting.show_move(at)
        self.refresh()

    def toggle_rolling(self) -> None:
        self.sitting.show_move(self.sitting.at or 0, rolling=not self.sitting.rolling)
        self.refresh()

    def _roll_on(self) -> None:
        self.sitting.show_move(self.sitting.moves_shown + 1, rolling=True)
        self.refresh(audible=True)

    def replay_to_save(self) -> Replay:
        if self.sitting.seed_is_secret:
            raise GameError(
                "A replay gives the hidden cards away, so save it when the game is over."
            )
        return self.match.replay()
