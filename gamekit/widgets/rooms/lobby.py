"""The rooms that are open, and a form to open another."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.classroom import access, classes
from gamekit.classroom.rooms import room as rooms
from gamekit.classroom.rooms.choices import Choice, choices
from gamekit.classroom.rooms.room import Room
from gamekit.core import Game
from gamekit.lab.bots import bot_names
from gamekit.library import shelf
from gamekit.parts.words import spoken
from gamekit.store.rooms import Record
from gamekit.widgets.desk.rule_panel import RulePanel
from gamekit.widgets.kit import Note, column, prose, refill, reveal, row
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.rooms.parts import Line, Lines, guarded, stacked

_TIMERS = [("No timer", 0), *((f"{s} seconds a turn", s) for s in (10, 20, 30, 60, 120))]
_WHOLE, _MOST_LISTED = "Whole game", 40
_IN_CLASS = (
    "Play each other from your own devices. Bots take the empty seats, and anyone in the class "
    "can watch. If your connection drops, reload: your seat is kept."
)
_ALONE = Markup(
    "You are working alone, so bots fill the other seats. To play from several devices, "
    "start the server with <code>gamekit serve --share</code>."
)


class Lobby(widgets.VBox):
    """`wanted` is the game to offer first, or a hand-in's id."""

    def __init__(self, on_enter: Callable[[Room], object], wanted: Choice | str = "") -> None:
        self._on_enter, self.note = on_enter, Note()
        self._wanted = wanted or _todays_game()
        self._choices: list[Choice] = []
        self._revision = -1
        self.picker = widgets.Dropdown(description="Game")
        self.scenario = widgets.Dropdown(description="Start from")
        self.players = widgets.Dropdown(description="Seats")
        self.bot = widgets.Dropdown(description="Bots in empty seats")
        self.timer = widgets.Dropdown(description="Turn timer", options=_TIMERS)
        self._rules, self._trouble = column(), Note()
        self._change = guarded("Change the rules", self._open_rules, self._trouble, "quiet")
        self.lines = Lines(self._pressed, self.note, "No rooms yet. Open the first one.")
        form = column(
            prose(Markup("<h3>A new room</h3>")),
            *map(stacked, (self.picker, self.scenario, self.players, self.bot, self.timer)),
            self._rules,
            self._trouble,
            row(guarded("Open a room", self.open_room, self._trouble, "primary"), self._change),
            kind="gk-form-card",
        )
        about = prose(_IN_CLASS if access.in_class() else _ALONE, "gk-muted")
        super().__init__(
            [column(prose(Markup("<h3>Open now</h3>")), self.note, self.lines, about), form],
            _dom_classes=("gk-halves",),
        )
        self._on(self.picker, self._picked)
        self._on(self.scenario, self._set_scenario)
        self._on(self.players, lambda: self._use(self.game.with_rules(players=self.players.value)))
        self.follow()

    def follow(self) -> None:
        def order(record: Record) -> tuple[bool, bool, bool, str]:
            return (
                record.stage == "over",
                record.my_seat is None,
                record.stage != "waiting",
                record.id,
            )

        self.lines.show(map(_line, sorted(rooms.listed(), key=order)[:_MOST_LISTED]))
        if self._revision != (revision := classes.revision()):
            self._revision = revision
            self._offer_games()

    def open_room(self) -> None:
        choice = self._choices[self.picker.index]
        if not choice.hand_in:
            choice = Choice(choice.title, choice.name, self.game.rules)
        self._on_enter(Room.open(choice, self.bot.value, self.timer.value))

    def _on(self, control: Any, action: Callable[[], object]) -> None:
        def changed(_index: int) -> None:
            with self._trouble.catching():
                action()

        on_person(control, changed, "index")

    def _set(self, control: Any, options: list[Any], index: int) -> None:
        put(control, options=options, index=index)
        reveal(control, len(options) > 1 or control is self.picker)

    def _offer_games(self) -> None:
        found, wanted = choices(), self._wanted
        if isinstance(wanted, Choice):
            found = [wanted if choice.name == wanted.name else choice for choice in found]
        before = self._choices[self.picker.index] if self._choices else None
        asked = (c for c in found if c == wanted or (c.hand_in and c.hand_in[0] == wanted))
        chosen = before if before in found else next(asked, found[0])
        self._choices = found
        self._set(self.picker, [(c.title, n) for n, c in enumerate(found)], found.index(chosen))
        if chosen != before:
            with self._trouble.catching():
                self._picked()

    def _picked(self) -> None:
        choice = self._choices[self.picker.index]
        refill(self._rules)
        self._exact = bool(choice.hand_in)
        reveal(self._change, not self._exact)
        self._usual = game = choice.load()
        self._set(self.scenario, [_WHOLE, *(() if self._exact else game.scenarios)], 0)
        bots = bot_names(game)
        self._set(self.bot, [(spoken(name).capitalize(), name) for name in bots], len(bots) - 1)
        self._use(game)

    def _set_scenario(self) -> None:
        self._use(self._usual.with_rules(**self._usual.scenarios.get(self.scenario.value, {})))

    def _use(self, game: Game) -> None:
        self.game, rule = game, game.declared.get("players")
        counts: list[Any] = [game.players]
        if rule and not self._exact:
            least, most = int(rule.least or 1), int(rule.most or game.players)
            counts = list(rule.choices or range(least, most + 1))
        self._set(self.players, counts, counts.index(game.players))
        for panel in self._rules.children:
            panel.set_game(game)

    def _open_rules(self) -> None:
        if self._rules.children or self._exact:
            refill(self._rules)
        else:
            self._rules.children = [RulePanel(self.game, self._use, self._usual)]

    def _pressed(self, room_id: str, text: str) -> None:
        room = Room(room_id)
        if text == "Join":
            room.sit()
        self._on_enter(room)


def _todays_game() -> Choice | str:
    lesson = classes.lesson()
    if lesson.game not in shelf.names():
        return ""
    return Choice.of(lesson.load())


def _line(record: Record) -> Line:
    details = record.details
    free = details["players"] - len(record.sitters)
    stage = {"playing": "Playing", "over": "Finished"}.get(record.stage)
    names = [sitter.name for sitter in record.sitters.values()]
    facts = [
        stage or f"Waiting, {free or 'no'} seat{'s' * (free != 1)} free",
        ", ".join(f"\u2068{name}\u2069" for name in names[:5]) + " and more" * (len(names) > 5),
        f"{details['timer']} seconds a turn" if details["timer"] else "",
    ]
    if record.stage == "over":
        buttons: tuple[str, ...] = ("Look",)
    elif record.my_seat is not None:
        buttons = ("Back to my seat",)
    else:
        buttons = ("Join", "Watch") if free and not stage else ("Watch",)
    return Line(record.id, details["choice"]["title"], " · ".join(filter(None, facts)), buttons)
