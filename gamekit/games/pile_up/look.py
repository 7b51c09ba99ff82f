"""How Pile Up looks: a café table against a sunny wall, and a felt tray for the pot."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from gamekit.core import Move
from gamekit.games.pile_up.art import INK, WHITE, length, picture
from gamekit.games.pile_up.bots import within_reach
from gamekit.games.pile_up.falling import SECOND, let_fall, outlines, resting_height, surface
from gamekit.games.pile_up.rules import LIFTS, Drop, Rules, Table
from gamekit.parts.looking import verdict
from gamekit.parts.physics import Pose
from gamekit.parts.words import count, does
from gamekit.scene import (
    Circle,
    Gradient,
    Group,
    Line,
    Path,
    Polygon,
    Rect,
    Scene,
    Screen,
    Sound,
    Text,
    Tone,
    banner,
    button,
    player_colour,
    tune,
)
from gamekit.scene.scene import Aiming, Film

WALL, FELT, SLOT, WOOD, TOMATO = "#fdeccd", "#1f5249", "#3b7a6d", "#b9773f", "#c43d22"
TOP = 54  # Under the scores.
KEYS: dict[str, Move] = {
    "left": "left",
    "right": "right",
    "up": "turn left",
    "down": "turn right",
    "n": "next",
    "q": "tilt left",
    "e": "tilt right",
    "w": "raise",
    "s": "lower",
    "space": "let go",
}
CRASH = tune("G4 E4 C4 G3:2", 600, "square", 0.06)
HOW = "Drag it, or use ← →. Turn it with ↑ ↓, finely with Q and E. Space lets go."
HOW_BY_TOUCH = "Drag it over the pile, turn it with the buttons, and tap Let go."


class Cafe(NamedTuple):
    """Where everything stands, on a laptop or a phone."""

    narrow: bool
    gifts: tuple[str, ...]

    @property
    def size(self) -> tuple[float, float]:
        return (400, 470 + 56 * ceil(len(self.gifts) / 7)) if self.narrow else (780, 520)

    @property
    def room(self) -> tuple[float, float]:
        return (400, 400) if self.narrow else (530, 520)

    @property
    def ground(self) -> tuple[float, float]:
        return self.room[0] / 2, self.room[1] - (56 if self.narrow else 84)

    def zoom(self, pile: Any) -> float:
        """Step back as the pile grows, to leave room above it."""
        tall = -min((y for piece in outlines(pile) for _, y in piece), default=0)
        return min(1.05 if self.narrow else 1.35, (self.ground[1] - TOP) / (tall + 140))

    def slot(self, item: str) -> tuple[float, float, float, float]:
        """Its middle, width and height."""
        across = 7 if self.narrow else 3 if len(self.gifts) <= 15 else 4
        row, column = divmod(self.gifts.index(item), across)
        if self.narrow:
            return 32 + 56 * column, 492 + 56 * row, 52, 52
        wide, high = 234 / across, min(84, 350 / ceil(len(self.gifts) / across))
        return 538 + wide * (column + 0.5), 44 + high * (row + 0.5), wide - 5, high - 5


def look(rules: Rules, table: Table, screen: Screen) -> Scene:
    cafe = Cafe(screen.narrow, tuple(item for gift in table.gifts for item in gift))
    aim: Any = screen.aim if screen.aim in screen.moves else None
    zoom, news = cafe.zoom(table.pile), _news(rules, table, screen)
    items: list[Any] = [_item(placed.item, placed.pose) for placed in table.pile]
    if aim:
        held = rules.held(table, aim).pose
        guide = Line([(held.x, held.y), (held.x, 0)], stroke="#33262b66", line_width=1.5, dash=5)
        items = [guide, *items, replace(_item(aim[0], held), id=None)]
    things = [
        _room(cafe),
        _pile(rules, cafe, zoom, items),
        _tray(cafe, table, aim, bool(screen.moves)),
        _scores(rules, cafe, table.taken, screen.mover, screen),
        not (aim or screen.outcome)
        and Text(cafe.ground[0], TOP + 34, news, size=17, fill=INK, wrap=cafe.room[0] - 40),
        screen.outcome
        and banner(cafe.ground[0], TOP + 80, verdict(screen.outcome, screen.names), news),
    ]
    pile = ", ".join(f"{p.item} at {p.pose.x:.0f}" for p in table.pile) or "nothing"
    words = f"Holding: {rules.label(aim)}." if aim else f"{news} The pile, from below: {pile}."
    advice = HOW if aim else "Your move. Take an item from the pot: click it, or press N."
    if screen.touch:
        advice = HOW_BY_TOUCH if aim else "Your move. Tap an item in the pot to take it."
    return Scene(
        *cafe.size,
        things,
        background=WALL,
        text=words,
        status=advice if screen.moves else "",
        keys=KEYS if screen.moves else {},
        lists_moves=False,
        sounds=[CRASH] if table.last and table.last.fell and not screen.outcome else [],
        pace=0.45,
        aiming=_aiming(rules, table, cafe, zoom, aim) if screen.moves else None,
        film=_film(rules, table, cafe, screen),
    )


def title_screen(rules: Rules, screen: Screen) -> Scene:
    width, height = (400, 600) if screen.narrow else (780, 520)
    x, y = (200, 50) if screen.narrow else (550, 130)
    how = "Take an item, drag it, turn it, and let go."
    how += "" if screen.touch else " Keys: N, the arrows and Space."
    buttons = [
        button(x, y + 140 + 58 * n, str(mode), mode, width=280, fill=FELT, ink=WHITE)
        for n, mode in enumerate(screen.moves)
    ]
    things = [
        Rect(0, 0, width, height, fill=Gradient(WALL, "#f8c98f")),
        tower(rules, *((200, 555, 1.05) if screen.narrow else (200, 450, 1.45))),
        Text(x, y, rules.title, size=64, bold=True, fill=TOMATO, fit=360),
        Text(x, y + 72, how, size=17, fill=INK, wrap=330),
        buttons,
    ]
    return Scene(width, height, things, background=WALL, text=f"{rules.title}. {how}")


def tower(rules: Rules, x: float, y: float, scale: float) -> Group:
    stack = [("wallet", 0, -28), ("phone", 6, -81), ("pen", -4, -112), ("eraser", -30, -130)]
    stack += [("die", 36, -133), ("glasses", -30, -161), ("coin", -57, -198)]
    items = [_item(item, Pose(across, up)) for item, across, up in stack]
    return Group([_furniture(0), items], x, y, scale=scale)


def cover(rules: Rules) -> Scene:
    things = [
        Rect(0, 0, 780, 520, fill=Gradient(WALL, "#f8c98f")),
        Circle(390, 270, 230, fill="#fff8e6"),
        tower(rules, 390, 460, 1.9),
        Group([picture("key")], 610, 150, angle=-30, scale=1.9),
        Group([picture("sweet")], 160, 220, angle=25, scale=1.9),
    ]
    return Scene(780, 520, things, background=WALL)


def _aiming(rules: Rules, table: Table, cafe: Cafe, zoom: float, aim: Drop | None) -> Aiming:
    item, x, angle, lift = aim or (table.pot[0], 0, 0, 4)

    def toward(across: float, down: float) -> Drop | None:
        place = within_reach((across - cafe.ground[0]) / zoom)
        rest = resting_height(table.pile, rules.slope, item, place, angle)
        height = round(rest - (down - cafe.ground[1]) / zoom)
        return aim and (item, place, angle, max(0, min(LIFTS[-1], height)))

    following = table.pot[(table.pot.index(item) + bool(aim)) % len(table.pot)]
    steps: dict[Move, Move] = {f"take {other}": (other, x, 0, lift) for other in table.pot}
    steps["next"] = (following, x, 0, lift)
    for name, way in (("left", -1), ("right", 1)):
        steps[name] = (item, within_reach(x + 3 * way), angle, lift)
        steps[f"turn {name}"] = (item, x, (angle + 15 * way) % 360, lift)
        steps[f"tilt {name}"] = (item, x, (angle + 3 * way) % 360, lift)
    for name, way in (("lower", -1), ("raise", 1)):
        steps[name] = (item, x, angle, max(0, min(LIFTS[-1], lift + 10 * way)))
    return Aiming(aim, (0, TOP, cafe.room[0], cafe.room[1] - TOP), toward, steps)


def _film(rules: Rules, table: Table, cafe: Cafe, screen: Screen) -> Film | None:
    if not (last := table.last):
        return None
    frames = let_fall(last.let_go, rules.slope, rules.grip, rules.judge_seconds, True).frames
    names, zoom = [placed.item for placed in last.let_go], cafe.zoom(last.let_go[:-1])
    earlier = tuple(tuple(item for item in own if item not in names) for own in table.taken)

    def at(seconds: float) -> list[Any]:
        poses = frames[min(len(frames) - 1, int(seconds * SECOND))]
        return [
            _room(cafe),
            _pile(rules, cafe, zoom, list(map(_item, names, poses))),
            _tray(cafe, table, None, False),
            _scores(rules, cafe, earlier, last.player, screen),
        ]

    knocks = []
    for tick, poses in enumerate(zip(frames, frames[1:], frames[2:], strict=False)):
        for name, a, b, c in zip(names, *poses, strict=True):
            if (slowed := (b.y - a.y) - (c.y - b.y)) > 0.3:  # Bigger things sound lower.
                pitch, volume = 22_000 / length(name), min(0.3, 0.08 + slowed / 15)
                knocks.append(Tone(pitch, 0.06, tick / SECOND, volume=volume, slide_to=pitch / 2))
    return Film(len(frames) / SECOND, at, [Sound(tuple(knocks[:24]))])


def _news(rules: Rules, table: Table, screen: Screen) -> str:
    names = screen.names
    if not (last := table.last):
        sizes = [len(gift) for gift in table.gifts]
        why = "the best item" if sizes.count(max(sizes)) > 1 else "the most"
        return f"{does(names[table.turn], 'set')} the foundation, for giving {why}."
    if last.fell:
        taker = names[(last.player - 1) % rules.players]
        return f"The pile fell! {does(taker, 'take')} {count(len(last.let_go), 'item')}."
    if not table.pot:
        fate = (
            f"{does(names[last.player], 'take')} it"
            if rules.last_placer_scores
            else "It scores nothing"
        )
        return f"The last pile stands. {fate}."
    if len(table.pile) == 1:
        return f"Only the {table.pile[0].item} may touch the table."
    return f"It stands: {len(table.pile)} items."


def _item(item: str, pose: Pose) -> Group:
    return Group([picture(item)], pose.x, pose.y, angle=pose.angle, id=item)


def _room(cafe: Cafe) -> list[Any]:
    wide, high = cafe.room
    return [
        Rect(0, 0, wide, high, fill=Gradient(WALL, "#f8c98f")),
        Circle(wide / 2, high * 0.56, wide * 0.36, fill="#fff8e699"),
    ]


def _furniture(slope: float) -> list[Any]:
    return [
        Path("M-12 8h24v260h-24zM-50 8h100l-38 30h-24z", fill="#5b4038"),
        Polygon(surface(slope), fill=WOOD, stroke=INK, line_width=1.5),
    ]


def _pile(rules: Rules, cafe: Cafe, zoom: float, items: list[Any]) -> Group:
    return Group([_furniture(rules.slope), items], *cafe.ground, scale=zoom, id="pile")


def _tray(cafe: Cafe, table: Table, aim: Drop | None, live: bool) -> list[Any]:
    things: list[Any] = [Rect(0, 400, 400, cafe.size[1] - 400, fill=FELT)]
    places = [(54, 432, 92), (152, 432, 92), (299, 432, 186)]
    if not cafe.narrow:
        heading = Text(655, 24, f"The pot: {len(table.pot)} left", bold=True, fill=WHITE)
        things = [Rect(530, 0, 250, 520, fill=FELT), heading]
        places = [(596, 428, 112), (714, 428, 112), (655, 484, 230)]
    for item in cafe.gifts:
        x, y, wide, high = cafe.slot(item)
        if item not in table.pot:
            things.append(Rect(x - wide / 2, y - high / 2, wide, high, radius=10, fill="#1a473f"))
            continue
        edge = "gold" if aim and aim[0] == item else None
        size = min(0.8, (wide - 10) / length(item), high / 90)
        face = [
            Rect(-wide / 2, -high / 2, wide, high, radius=10, fill=SLOT, stroke=edge, line_width=3),
            Group([picture(item)], 0, 0 if cafe.narrow else -8, scale=size),
            not cafe.narrow and Text(0, high / 2 - 11, item, size=12, fill=WHITE, fit=wide - 4),
        ]
        move = f"take {item}" if live else None
        things.append(Group(face, x, y, move=move, label=f"Take the {item}"))
    for (x, y, wide), name in zip(places, ("turn left", "turn right", "let go"), strict=True):
        fill, move = "gold" if name == "let go" else WALL, name if aim else None
        things.append(button(x, y, name.capitalize(), move, width=wide, fill=fill, ink=INK))
    return things


def _scores(rules: Rules, cafe: Cafe, taken: Any, mover: int | None, screen: Screen) -> list[Any]:
    wide = (cafe.room[0] - 10) / rules.players
    chips = []
    for seat, own in enumerate(taken):
        colour = player_colour(seat)
        fill, ink = (colour, WHITE) if seat == mover else (WHITE, INK)
        chip = [
            Rect(3 - wide / 2, -21, wide - 6, 42, radius=12, fill=fill, stroke=colour),
            Text(0, -10, screen.names[seat], size=13, fill=ink, fit=wide - 14),
            Text(0, 9, len(own) * rules.item_points, size=19, bold=True, fill=ink),
            seat == mover and Path("M-7 21h14l-7 8z", fill=colour),
        ]
        chips.append(Group(chip, 5 + wide * (seat + 0.5), 29, id=("score", seat)))
    return chips
