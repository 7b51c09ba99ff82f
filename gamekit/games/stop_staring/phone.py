"""The phone: six apps that work. A press of a button gives the next phone.

Places are in pixels of the whole picture, and times are in ticks.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamekit.games.stop_staring.words import STORIES, Choice, Story

APPS = ("chat", "mail", "feed", "news", "pop", "stack")
INBOXES = ("chat", "mail", "news")
LEFT, WIDE, BODY_TOP, FOOT = 168, 264, 104, 414
ROWS, BUBBLES = 4, 9
ANSWER_TICKS, BANNER_TICKS, REGROW_TICKS = 80, 200, 150


class Note(NamedTuple):
    """A message, a mail, a post, a headline, or a game's plea."""

    app: str
    number: int  # Which of the app's stories it is.
    rang: int | None = None
    unread: bool = True
    chosen: Choice | None = None
    answer_at: int | None = None  # Set while an answer is on its way.
    liked: bool = False
    deleted: bool = False

    @property
    def story(self) -> Story:
        return STORIES[self.app][self.number % len(STORIES[self.app])]

    @property
    def answer(self) -> str:
        return self.chosen.answer if self.chosen and self.answer_at is None else ""


class Block(NamedTuple):
    left: int
    width: int


class Button(NamedTuple):
    does: str
    what: int
    label: str
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def covers(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height


FOUNDATION = (Block(LEFT + 72, 120),)


@dataclass(frozen=True)
class Phone:
    notes: tuple[Note, ...] = ()
    app: str = "home"
    opened: int | None = None  # A place in `notes`.
    page: int = 0
    focus: int = 0  # A place in `buttons`.
    banner: int | None = None
    bubbles: tuple[int, ...] = (0,) * BUBBLES  # When each is back.
    popped: int = 0
    tower: tuple[Block, ...] = FOUNDATION
    toppled: bool = False
    rings: int = 0

    def unread(self, app: str | None = None) -> int:
        return sum(note.unread for note in self.notes if app in (None, note.app))

    def listed(self, app: str) -> list[int]:
        """The places of an app's notes, newest first."""
        return [at for at, n in enumerate(self.notes) if n.app == app and not n.deleted][::-1]


# What arrives


def receive(phone: Phone, app: str, tick: int | None) -> Phone:
    """With no tick, it comes quietly."""
    note = Note(app, sum(note.app == app for note in phone.notes))
    phone = replace(phone, notes=(*phone.notes, note))
    return phone if tick is None else ring(phone, len(phone.notes) - 1, tick)


def ring(phone: Phone, at: int, tick: int) -> Phone:
    phone = edit(phone, at, phone.notes[at]._replace(rang=tick, unread=True))
    return replace(phone, banner=at, rings=phone.rings + 1)


def wait(phone: Phone, tick: int) -> Phone:
    """Answers come back, and the banner slides away."""
    for at in [at for at, note in enumerate(phone.notes) if note.answer_at == tick]:
        phone = edit(phone, at, phone.notes[at]._replace(answer_at=None))
        phone = (
            replace(phone, rings=phone.rings + 1) if at == phone.opened else ring(phone, at, tick)
        )
    if phone.banner is not None and tick - (phone.notes[phone.banner].rang or 0) > BANNER_TICKS:
        return replace(phone, banner=None)
    return phone


def edit(phone: Phone, at: int, note: Note) -> Phone:
    return replace(phone, notes=(*phone.notes[:at], note, *phone.notes[at + 1 :]))


# What can be pressed


def buttons(phone: Phone) -> list[Button]:
    found = app_buttons(phone)
    if phone.app != "home":
        reading = phone.opened is not None and phone.app in INBOXES
        found.append(foot("back", "Back", 0) if reading else foot("home", "Home", 0))
    if phone.banner is not None:
        found.append(Button("open", phone.banner, "Notification", LEFT, 48, WIDE, 48))
    return found


def app_buttons(phone: Phone) -> list[Button]:
    if phone.app == "home":
        return [
            Button("launch", n, app.title(), LEFT + 22 + n % 2 * 124, 106 + n // 2 * 116, 96, 108)
            for n, app in enumerate(APPS)
        ]
    if phone.app == "pop":
        return [
            Button("pop", n, "Bubble", LEFT + n % 3 * 88, 142 + n // 3 * 88, 88, 88)
            for n in range(BUBBLES)
        ]
    if phone.app == "stack":
        return [Button("drop", 0, "Drop", LEFT, BODY_TOP, WIDE, 300)]
    if phone.opened is None:
        return inbox_buttons(phone)
    note = phone.notes[phone.opened]
    if phone.app == "feed":
        return [foot("like", "Liked" if note.liked else "Like", 1), foot("next", "Next", 2)]
    choices = () if note.chosen else note.story.choices
    return [
        Button("choose", n, choice.label, LEFT, FOOT - 48 * (len(choices) - n), WIDE, 40)
        for n, choice in enumerate(choices)
    ] + [foot("next", "Next", 2)]


def inbox_buttons(phone: Phone) -> list[Button]:
    listed = phone.listed(phone.app)[phone.page * ROWS :]
    found = [
        Button("open", at, phone.notes[at].story.line, LEFT, BODY_TOP + 76 * row, WIDE, 70)
        for row, at in enumerate(listed[:ROWS])
    ]
    if phone.page:
        found.append(foot("turn", "Newer", 1, -1))
    if len(listed) > ROWS:
        found.append(foot("turn", "Older", 2, 1))
    return found


def foot(does: str, label: str, place: int, what: int = 0) -> Button:
    return Button(does, what, label, LEFT + 90 * place, FOOT, 84, 40)


def focused(phone: Phone) -> Button:
    found = buttons(phone)
    return found[min(phone.focus, len(found) - 1)]


def move_focus(phone: Phone, across: int, down: int) -> Phone:
    """To the nearest button that lies that way."""
    x, y = focused(phone).middle
    costs = {}
    for at, button in enumerate(buttons(phone)):
        right, below = button.middle[0] - x, button.middle[1] - y
        if (along := right * across + below * down) > 0:
            costs[at] = along + 2 * abs(right * down + below * across)
    return replace(phone, focus=min(costs, key=costs.__getitem__)) if costs else phone


# What a press does


def press(phone: Phone, button: Button, tick: int) -> Phone:
    match button.does:
        case "launch":
            return launch(phone, APPS[button.what])
        case "open":
            return read(phone, button.what)
        case "home":
            return replace(phone, app="home", opened=None, focus=APPS.index(phone.app))
        case "back":
            return launch(phone, phone.app)
        case "turn":
            return replace(phone, page=phone.page + button.what, focus=0)
        case "pop":
            return pop(phone, button.what, tick)
        case "drop":
            return drop(phone, tick)
    return act_on_note(phone, button, tick)


def launch(phone: Phone, app: str) -> Phone:
    phone = replace(phone, app=app, opened=None, page=0, focus=0)
    if app == "feed":
        return read(phone, phone.listed(app)[0])
    if app in INBOXES:
        return phone
    seen = tuple(note._replace(unread=False) if note.app == app else note for note in phone.notes)
    hushed = phone.banner is not None and seen[phone.banner].app == app
    return replace(phone, notes=seen, banner=None if hushed else phone.banner)


def read(phone: Phone, at: int) -> Phone:
    note = phone.notes[at]
    if note.app not in (*INBOXES, "feed"):
        return launch(phone, note.app)
    phone = edit(phone, at, note._replace(unread=False))
    banner = None if phone.banner == at else phone.banner
    return replace(phone, app=note.app, opened=at, focus=0, banner=banner)


def act_on_note(phone: Phone, button: Button, tick: int) -> Phone:
    at = phone.opened or 0
    note = phone.notes[at]
    if button.does == "like":
        return edit(phone, at, note._replace(liked=not note.liked))
    if button.does == "next":
        return read_next(phone)
    choice = note.story.choices[button.what]
    if not choice.answer:
        return launch(edit(phone, at, note._replace(deleted=True)), phone.app)
    phone = edit(phone, at, note._replace(chosen=choice, answer_at=tick + ANSWER_TICKS))
    return replace(phone, focus=0)


def read_next(phone: Phone) -> Phone:
    """The newest that is unread. An inbox can run dry, but the feed has no bottom."""
    unread = [other for other in phone.listed(phone.app) if phone.notes[other].unread]
    if phone.app != "feed":
        return read(phone, unread[0]) if unread else launch(phone, phone.app)
    if not unread:
        phone, unread = receive(phone, "feed", None), [len(phone.notes)]
    return replace(read(phone, unread[0]), focus=phone.focus)


def pop(phone: Phone, bubble: int, tick: int) -> Phone:
    if phone.bubbles[bubble] > tick:
        return phone
    bubbles = (*phone.bubbles[:bubble], tick + REGROW_TICKS, *phone.bubbles[bubble + 1 :])
    return replace(phone, bubbles=bubbles, popped=phone.popped + 1)


def swinging(phone: Phone, tick: int) -> Block:
    width = phone.tower[-1].width
    return Block(LEFT + round((WIDE - width) * (1 + math.sin(tick / 28)) / 2), width)


def drop(phone: Phone, tick: int) -> Phone:
    """What overhangs is cut off. A clean miss ends the tower."""
    if phone.toppled:
        return replace(phone, tower=FOUNDATION, toppled=False)
    top, block = phone.tower[-1], swinging(phone, tick)
    width = top.width - abs(top.left - block.left)
    if width <= 0:
        return replace(phone, toppled=True)
    return replace(phone, tower=(*phone.tower, Block(max(top.left, block.left), width)))
