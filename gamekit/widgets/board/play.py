"""A turn-based game at one screen: people and bots, undo, hints and the replay scrubber."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from gamekit.core import Game, GameError, Move, Replay
from gamekit.core.errors import FAILURES
from gamekit.lab import advice
from gamekit.library.seeds import fresh_seed
from gamekit.parts.revised import latest
from gamekit.presenters.board import overlays
from gamekit.presenters.board.seats import Seats
from gamekit.presenters.board.sitting import Sitting, WatchedMatch
from gamekit.presenters.desk.bookmark import Kept
from gamekit.scene import Scene, sound
from gamekit.scene.looking import scene_of, turn_line
from gamekit.scene.scene import picture_html
from gamekit.widgets.board.board import Board, Showing, last_move_line
from gamekit.widgets.board.setup_panel import SetupPanel
from gamekit.widgets.desk.desk import Desk, SeedBox
from gamekit.widgets.desk.replay_panel import ReplayPanel
from gamekit.widgets.kit import button, reveal, row
from gamekit.widgets.shown import under_voila

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

_REPLAY_PAUSE = 0.8  # seconds after each glide


class Play(Desk):
    """`match` is the game on the board. `on_end` holds functions to call with it when it ends."""

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        super().__init__(game, seed=seed)
        seated = Seats(game, seats)
        match = WatchedMatch(game, fresh_seed(seated.secret) if seed is None else seed)
        match.changed = self.moved
        self.sitting = Sitting(match, seated, on_title=seats is None and len(game.modes) > 1)
        self.board = Board()
        self.board.on_screen = self.seen
        self._first_seats = seats
        if seats is not None and seed is None:
            self.keeper.resumes = under_voila()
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
        with self.replacing("given up"):
            self.begin(latest(self.game), fresh_seed(self.seats.secret), title=title)

    def begin(
        self, game: Game, seed: int, seats: Sequence[str] | None = None, title: bool = False
    ) -> None:
        seated = Seats(game, seats or self.seats.given)
        with self.replacing():
            self.take(Sitting(WatchedMatch(game, seed), seated, title))

    def snapshot(self) -> Kept:
        return self.sitting.snapshot()

    def restore(self, kept: Kept) -> None:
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
        self.rules_changed(self.game)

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

    def open_replay(self, replay: Replay) -> None:
        match = WatchedMatch.from_replay(replay, self.game)
        sitting = Sitting(match, Seats(match.game, self.seats.given))
        sitting.show_move(0, rolling=True)
        with self.replacing("watching"):
            self.take(sitting)
        self.tabs.show("Replay")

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
        reveal(self._skip, sitting.is_live and sitting.bots_are_alone)
        self.undo_button.disabled = not match.made
        self.hint_button.disabled = not sitting.is_live or match.mover not in self.people
        self.seed_box.show(None if sitting.seed_is_secret else match.seed)
        if panel := self.tabs.built.get("Replay"):
            panel.follow(sitting.moves_shown, match.made, sitting.rolling)
        self.board.surface.after(*self._next_step())
        self.refresh_still()

    def showing(self) -> Showing:
        sitting, match, names = self.sitting, self.match, self.seats.names
        if sitting.on_title:
            return Showing(self._title, self._choose_mode, status="Choose how to play.")
        at, seat = sitting.moves_shown, sitting.viewer
        draw = partial(scene_of, match, seat, at, names=names)
        if sitting.at is not None:
            status = f"Replay: move {at} of {match.made}."
            return Showing(overlays.watching(draw, status), self._move, viewer=seat)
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
            viewer=seat,
        )

    def seen(self) -> None:
        """The board is on a screen. The first time, take up a shared seed or an unfinished game."""
        if words := self.keeper.arrive(self.board.surface.query):
            self.board.say(words)

    def moved(self) -> None:
        """The match has changed: show it, keep it, and say so if it has ended."""
        self.sitting.show_move(self.match.made)
        self.sitting.on_title = False
        self.refresh(audible=True)
        self.keeper.keep(played=self.sitting.person_moved_last)
        for listener in self.on_end if self.match.outcome else ():
            with self.note.catching():
                listener(self.match)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except FAILURES as error:
            self.board.complain(error)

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

    def _play_on(self) -> None:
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

    def _setup_page(self) -> SetupPanel:
        return SetupPanel(
            self.game,
            seats=lambda: self.seats.kinds,
            on_seats=self._reseat,
            on_rules=self.restart,
        )

    def _reseat(self, seats: Sequence[str]) -> None:
        self.begin(self.game, fresh_seed(Seats(self.game, seats).secret), seats)

    def _replay_page(self) -> ReplayPanel:
        panel = ReplayPanel(
            replay=self._replay_to_save,
            on_scrub=self._scrub,
            on_resume=partial(self._attempt, self._play_on),
            on_open=self.open_replay,
            on_roll=partial(self._attempt, self._toggle_rolling),
        )
        panel.follow(self.sitting.moves_shown, self.match.made, self.sitting.rolling)
        return panel

    def _scrub(self, at: int) -> None:
        self.sitting.show_move(at)
        self.refresh()

    def _toggle_rolling(self) -> None:
        self.sitting.show_move(self.sitting.at or 0, rolling=not self.sitting.rolling)
        self.refresh()

    def _roll_on(self) -> None:
        self.sitting.show_move(self.sitting.moves_shown + 1, rolling=True)
        self.refresh(audible=True)

    def _replay_to_save(self) -> Replay:
        if self.sitting.seed_is_secret:
            raise GameError(
                "A replay gives the hidden cards away, so save it when the game is over."
            )
        return self.match.replay()
