"""What the phone shows, in two colours."""

from functools import lru_cache
from typing import Any

from gamekit.games.stop_staring import phone as apps
from gamekit.games.stop_staring.inks import Inks
from gamekit.games.stop_staring.phone import BODY_TOP, LEFT, WIDE, Button, Note, Phone
from gamekit.scene import Circle, Group, Line, Path, Rect, Text

MIDDLE, RIGHT = LEFT + WIDE / 2, LEFT + WIDE
FLOORS_SHOWN, FLOOR = 8, 22
# Line drawings about 40 across.
DRAWINGS = {
    "chat": "M-18 -14H18V9H-2L-11 18V9H-18ZM-10 -6H10M-10 1H4",
    "mail": "M-19 -13H19V13H-19ZM-19 -13L0 3L19 -13",
    "feed": "M0 16C-30 -4 -12 -24 0 -8C12 -24 30 -4 0 16Z",
    "news": "M-17 -16H17V16H-17ZM-10 -8H10M-10 0H-3V9H-10ZM4 1H10M4 8H10",
    "pop": "M0 -17C23 -17 23 17 0 17C-23 17 -23 -17 0 -17ZM-10 -2Q-9 -9 -2 -10",
    "stack": "M-17 17H17V8H-17ZM-12 8V-1H12V8M-3 -9H18V-18H-3Z",
    "lunch": "M-20 0H20Q18 16 0 16Q-18 16 -20 0ZM-14 0Q0 -12 14 0M-5 -10q-3 -4 0 -8m9 8q-3 -4 0 -8",
    "cat": "M-20 3H20V18H-20ZM-20 3l-6 6M20 3l6 6M-12 3V-17L-5 -10H5L12 -17V3M-6 -4h2M4 -4h2",
    "view": "M-28 15L-10 -12L2 5L11 -5L28 15ZM-15 -4l5 3l4 -5M19 -17c6 0 6 8 0 8c-6 0 -6 -8 0 -8",
    "sock": "M-2 -18H12V5L-4 17Q-16 19 -14 9L-2 0ZM-2 -12H12M-11 7l6 10",
    "face": "M0 -16c20 0 20 33 0 33c-20 0 -20 -33 0 -33m-13 10q13 0 18 -9M-7 0h3m8 0h3M-5 7h9",
}


def screen(inks: Inks, phone: Phone, tick: int) -> list[Any]:
    return [still_parts(inks, phone), moving_parts(inks, phone, tick)]


@lru_cache(maxsize=2)
def still_parts(inks: Inks, phone: Phone) -> list[Any]:
    """A list and not a Group: it changes too often to be worth keeping as a picture."""
    focus = apps.focused(phone)
    title = "Good evening" if phone.app == "home" else phone.app.title()
    things: list[Any] = [
        Text(
            LEFT + 4,
            35,
            f"{phone.unread()} unread",
            size=15,
            bold=True,
            fill=inks.dark,
            align="left",
        ),
        Rect(RIGHT - 30, 30, 24, 11, radius=2, stroke=inks.dark, line_width=1.5),
        Rect(RIGHT - 28, 32, max(2, 20 - phone.rings / 8), 7, fill=inks.dark),
        phone.banner is None and Text(MIDDLE, 72, title, size=26, bold=True, fill=inks.dark),
        phone.opened is not None and page(inks, phone.notes[phone.opened]),
        words_of_games(inks, phone),
    ]
    return things + [
        control(inks, phone, button, button == focus) for button in apps.buttons(phone)
    ]


def words_of_games(inks: Inks, phone: Phone) -> Text | None:
    floors = len(phone.tower) - 1
    words = {
        "pop": f"Popped: {phone.popped}",
        "stack": f"Missed, at floor {floors}. Again?"
        if phone.toppled
        else f"Floors: {floors}. Tap to drop",
    }.get(phone.app)
    if phone.app in apps.INBOXES and not phone.listed(phone.app):
        words = "Empty. It won't last."
    return Text(MIDDLE, 124, words, bold=True, fill=inks.dark) if words else None


def drawing(name: str, x: float, y: float, scale: float, colour: str) -> Group:
    return Group(
        [Path(DRAWINGS[name], stroke=colour, line_width=3 / scale**0.5)], x, y, scale=scale
    )


def control(inks: Inks, phone: Phone, button: Button, focus: bool) -> list[Any]:
    """The button with the focus is drawn in reverse."""
    ink, paper = (inks.light, inks.dark) if focus else (inks.dark, inks.light)
    (x, y), box = button.middle, button[3:]
    if button.does == "launch":
        app = apps.APPS[button.what]
        unread = phone.unread(app)
        return [
            Rect(x - 38, y - 46, 76, 76, radius=20, fill=paper, stroke=inks.dark),
            drawing(app, x, y - 8, 1.2, ink),
            Text(x, y + 44, button.label, size=17, bold=True, fill=inks.dark),
            unread and Circle(x + 36, y - 40, 15, fill=inks.dark, stroke=inks.light),
            unread and Text(x + 36, y - 40, unread, size=16, bold=True, fill=inks.light, fit=24),
        ]
    if button.does in ("pop", "drop"):
        return [focus and Rect(*box, radius=14, stroke=inks.dark, line_width=1.5)]
    if button.label == "Notification":
        return banner(inks, phone.notes[button.what], button, focus)
    frame = Rect(*box, radius=12, fill=paper, stroke=inks.dark)
    if button.does != "open":
        return [
            frame,
            Text(x, y, button.label, size=17, bold=True, fill=ink, fit=button.width - 14),
        ]
    note, left = phone.notes[button.what], button.x + 28
    return [
        frame,
        note.unread and Circle(left - 14, y - 19, 5, fill=ink),
        Text(left, y - 19, note.story.source, size=15, bold=True, fill=ink, align="left"),
        Text(
            left, y + 11, note.answer or note.story.line, size=15, fill=ink, align="left", wrap=226
        ),
    ]


def banner(inks: Inks, note: Note, button: Button, focus: bool) -> list[Any]:
    left, y, line = button.x + 46, button.middle[1], note.answer or note.story.line
    short = line if len(line) <= 29 else f"{line[:27].rstrip()}…"
    return [
        Rect(*button[3:], radius=14, fill=inks.dark),
        focus and Rect(LEFT + 3, button.y + 3, WIDE - 6, 42, radius=11, stroke=inks.light),
        drawing(note.app, left - 22, y, 0.62, inks.light),
        Text(left, y - 10, note.story.source, size=15, bold=True, fill=inks.light, align="left"),
        Text(left, y + 9, short, size=15, fill=inks.light, align="left", fit=210),
    ]


def page(inks: Inks, note: Note) -> list[Any]:
    story, dark = note.story, inks.dark
    source = Text(LEFT + 4, 116, story.source, size=16, bold=True, fill=dark, align="left")
    if note.app == "feed":
        likes = 12 + note.number * 37 % 90 + note.liked
        return [
            source,
            Rect(LEFT, 132, WIDE, 180, radius=10, fill=dark),
            drawing(story.body, MIDDLE, 222, 3.6, inks.light),
            Text(LEFT + 4, 342, story.line, size=17, fill=dark, align="left", wrap=WIDE - 8),
            Group(
                [
                    Path(
                        DRAWINGS["feed"],
                        fill=dark if note.liked else None,
                        stroke=dark,
                        line_width=3,
                    )
                ],
                LEFT + 16,
                388,
                scale=0.6,
            ),
            Text(LEFT + 36, 388, f"{likes} likes", size=16, bold=True, fill=dark, align="left"),
        ]
    answer = note.chosen and (note.answer or ". . .")
    if note.app == "chat":
        return [
            source,
            bubble(inks, story.line, 134),
            note.chosen and bubble(inks, note.chosen.label, 214, mine=True),
            answer and bubble(inks, answer, 294),
        ]
    return [
        source,
        Text(LEFT + 4, 156, story.line, size=21, bold=True, fill=dark, align="left", wrap=WIDE - 8),
        Line([(LEFT, 190), (RIGHT, 190)], stroke=dark, line_width=1),
        Text(LEFT + 4, 248, story.body, size=17, fill=dark, align="left", wrap=WIDE - 8),
        answer and bubble(inks, answer, 326),
    ]


def bubble(inks: Inks, words: str, top: float, mine: bool = False) -> list[Rect | Text]:
    ink, paper, left = (inks.light, inks.dark, LEFT + 40) if mine else (inks.dark, inks.light, LEFT)
    return [
        Rect(left, top, 224, 68, radius=20, fill=paper, stroke=inks.dark),
        Text(left + 14, top + 34, words, size=17, fill=ink, align="left", wrap=198),
    ]


def moving_parts(inks: Inks, phone: Phone, tick: int) -> list[Any]:
    if phone.app == "pop":
        places = [button.middle for button in apps.app_buttons(phone)]
        return [
            soap(inks, *place, back - tick)
            for place, back in zip(places, phone.bubbles, strict=True)
        ]
    if phone.app != "stack":
        return []
    floors = phone.tower[-FLOORS_SHOWN:]
    swing = apps.swinging(phone, tick)
    return [
        [
            Rect(left, BODY_TOP + 272 - FLOOR * floor, width, FLOOR - 2, fill=inks.dark)
            for floor, (left, width) in enumerate(floors)
        ],
        not phone.toppled
        and Rect(
            swing.left,
            BODY_TOP + 252 - FLOOR * len(floors),
            swing.width,
            FLOOR - 2,
            stroke=inks.dark,
            line_width=3,
        ),
    ]


def soap(inks: Inks, x: float, y: float, wait: int) -> Group:
    """A bubble bursts, is gone, and swells again."""
    if wait <= 0:
        return drawing("pop", x, y, 2, inks.dark)
    since = apps.REGROW_TICKS - wait
    if since < 14:
        drop = Line([(26 + since, 0), (40, 0)], stroke=inks.dark, line_width=3)
        return Group([Group([drop], angle=45 * n) for n in range(8)], x, y)
    return Group([Circle(0, 0, max(2, 24 - wait), fill=inks.dark)], x, y)


def describe(phone: Phone) -> str:
    """The screen in words."""
    note = None if phone.opened is None else phone.notes[phone.opened]
    said = [f"{phone.app.title()}."]
    if note:
        body = f"A picture: {note.story.body}." if note.app == "feed" else note.story.body
        said += [f"{note.story.source}: {note.story.line}", body, note.answer]
    said += {
        "pop": [f"Popped: {phone.popped}."],
        "stack": [f"Floors: {len(phone.tower) - 1}."],
    }.get(phone.app, [])
    return " ".join(filter(None, [*said, f"Chosen: {apps.focused(phone).label}."]))
