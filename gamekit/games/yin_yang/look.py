"""The garden on the left, and beside it a hanging scroll that counts the moves."""

from typing import Any, NamedTuple

from gamekit.games.yin_yang import art, music
from gamekit.games.yin_yang.art import FAINT, GOLD, INK, RED, SCROLL, WHITE, WOOD
from gamekit.games.yin_yang.calligraphy import SURPLUS, reading, written
from gamekit.games.yin_yang.levels import PHASES
from gamekit.parts.levels import Cell, level_of
from gamekit.parts.maze import STEPS
from gamekit.parts.maze.drawing import Placing, fit
from gamekit.parts.puzzles import ARROW_KEYS
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Line, Rect, Scene, Screen, Text, button

_LARGEST_CELL = 84
_LEVELS_A_PHASE = 6
_MOST_CELLS_SPOKEN = 225
_LATE = 4
"""A glide from this far beyond the range of opacity shows only in its last fifth."""


class Window(NamedTuple):
    title: str
    line: str
    cloth: str


_WINDOWS = {
    "一": Window("One breath", "The Way gives birth to one.", "#a32e24"),
    "二": Window("Two in step", "One gives birth to two.", "#27496d"),
    "三": Window("Three in harmony", "Two gives birth to three.", "#2c5f4b"),
    SURPLUS: Window("Redundant moves", "They met, the long way round.", "#57514a"),
}
_LONG_WAY = Window("Nothing wasted", "Three gives birth to all things.", "#5d3458")


def window_for(made: int, par: int | None) -> Window:
    return _WINDOWS.get(reading(made, par), _LONG_WAY)


def look(game: Any, balls: Any, screen: Screen) -> Scene:
    narrow, level, par = screen.narrow, level_of(game), game.par()
    won = bool(screen.outcome and screen.outcome.winners)
    number = game.level if level in game.levels else 0
    phase = (number - 1) // _LEVELS_A_PHASE % len(PHASES)
    width, height = (400, 640) if narrow else (780, 520)
    place = _placing(game.garden(), *((24, 78, 352, 352) if narrow else (36, 84, 468, 408)))
    heading = f"Level {number} of {len(game.levels)}  ·  {PHASES[phase]}" if number else "YinYang"
    panel = _Panel(narrow)
    window = won and panel.window(balls.made, par, has_next=0 < number < len(game.levels))
    things = [
        art.landscape(width, height),
        Text(24, 22, heading.upper(), size=12, bold=True, fill=RED, align="left"),
        Text(24, 46, level.name, size=26, bold=True, fill=INK, align="left"),
        Group([art.garden(game.garden(), place.unit)], place.x, place.y),
        panel.counter(balls.made, par, won),
        _wakes(balls, place, level.layout),
        Group(_balls(balls, place), id=level.layout),
        Group([window], panel.x, panel.y, id="window", opacity=1 if won else -_LATE),
    ]
    return Scene(
        width,
        height,
        things,
        background=art.PAPER,
        text=_in_words(game, balls, level.name),
        status=_status(balls.made, par, won, screen.touch),
        keys={} if screen.outcome else ARROW_KEYS,
        sounds=_sounds(balls, par, won),
        music=music.MOON_ON_WATER if phase % 2 or not number else music.MOUNTAIN_PATH,
        pace=1.3 if won else 0.26,
    )


class _Panel:
    """The scroll: tall beside the garden, or wide under it."""

    def __init__(self, narrow: bool) -> None:
        self.narrow = narrow
        self.x, self.y, self.width, self.height = (
            (14, 456, 372, 170) if narrow else (548, 34, 204, 456)
        )

    def counter(self, made: int, par: int | None, won: bool) -> Group:
        characters = reading(made, par)
        ink = RED if characters == SURPLUS else INK
        x, y, size = (74, 70, 92) if self.narrow else (84, 112, 108)
        beside = x + size * 0.62 + 24
        goal = "no par" if par is None else f"par {par}"
        pad = (284, 85) if self.narrow else (102, 344)
        parts = [
            self._cloth(SCROLL),
            Group([written(characters, size, ink)], x, y, id=characters),
            Text(beside, y + 20, made, size=32, bold=True, fill=ink, fit=44),
            Text(
                *((96, 142) if self.narrow else (102, 200)),
                f"{count(made, 'move')}  ·  {goal}",
                size=15,
                fill=FAINT,
            ),
            not self.narrow and Line([(40, 236), (164, 236)], stroke="#d8ccb0", line_width=1),
            [_arrow(way, *pad, live=not won) for way in STEPS],
            Group(art.taiji(13), *pad),
        ]
        return Group(parts, self.x, self.y, id="counter")

    def window(self, made: int, par: int | None, has_next: bool) -> Group:
        window, in_par = window_for(made, par), par is not None and made <= par
        result = "the fewest possible" if in_par else f"{par} would do" if par else "well met"
        x, y, size = (66, 56, 78) if self.narrow else (84, 96, 108)
        middle, top = (262, 28) if self.narrow else (102, 194)
        first, second = ((262, 136), (84, 136)) if self.narrow else ((102, 362), (102, 414))
        onward = ("Next level", "next level") if has_next else ("All levels", "levels")
        sizes = (176, 124) if self.narrow else (164, 164)
        parts = [
            self._cloth(window.cloth),
            Group([written(reading(made, par), size, WHITE)], x, y),
            Text(x + size * 0.62 + 22, y + 20, made, size=30, bold=True, fill=GOLD, fit=42),
            Text(middle, top, window.title, size=21, bold=True, fill=WHITE, fit=174),
            Text(middle, top + 26, window.line, size=13, fill="#fffdf6d8", fit=172),
            Text(
                middle,
                top + 54,
                f"{count(made, 'move')}: {result}",
                size=14,
                bold=True,
                fill="#ffdf94",
                fit=172,
            ),
            not self.narrow and Group(art.taiji(24), 72 if in_par else 102, 298),
            in_par
            and Group(
                [art.seal(30 if self.narrow else 44)],
                *((142, 28) if self.narrow else (134, 298)),
                angle=-7,
            ),
            button(*first, *onward, width=sizes[0], height=44, fill=SCROLL, ink=INK),
            button(
                *second, "Retry", "retry", width=sizes[1], height=44, fill="#00000040", ink=WHITE
            ),
        ]
        return Group(parts)

    def _cloth(self, colour: str) -> list[Rect]:
        width, height = self.width, self.height
        rods = (
            [(x - 4, -7, 8, height + 14) for x in (0, width)]
            if self.narrow
            else [(-9, y - 5, width + 18, 10) for y in (0, height)]
        )
        return [
            Rect(3, 5, width, height, fill="#00000024"),
            Rect(0, 0, width, height, fill=colour),
            *(Rect(*rod, radius=4, fill=WOOD) for rod in rods),
        ]


def _arrow(way: str, x: float, y: float, live: bool) -> Group:
    across, down = STEPS[way]
    tip = [(across * 6, down * 6)]
    wings = [(-across * 4 + down * 9 * side, -down * 4 + across * 9 * side) for side in (-1, 1)]
    face = [
        Circle(0, 0, 24, fill="#efe5cd", stroke="#cdbf9f", line_width=1),
        Line([wings[0], *tip, wings[1]], stroke=INK, line_width=3.5),
    ]
    return Group(
        face, x + across * 50, y + down * 50, move=way if live else None, label=way.capitalize()
    )


def _placing(garden: Any, x: float, y: float, width: float, height: float) -> Placing:
    across, down = (
        min(width, garden.width * _LARGEST_CELL),
        min(height, garden.height * _LARGEST_CELL),
    )
    return fit(garden, x + (width - across) / 2, y + (height - down) / 2, across, down)


def _middle(cell: Cell, place: Placing) -> tuple[float, float]:
    return place.of((cell[0] + 0.5, cell[1] + 0.5))


def _balls(balls: Any, place: Placing) -> list[Group]:
    """As they meet, each ball gives way to its half of the taiji, which spins to a stop."""
    met, radius = balls.yang == balls.yin, place.unit * 0.36
    shown = 1 if met else -_LATE
    halo = [Circle(0, 0, radius * size, fill="#fff3c466") for size in (1.65, 2.0)]
    groups = []
    for name, cell in (("white", balls.yin), ("black", balls.yang)):
        half = art.fish(name == "black", radius * 1.3)
        parts = [
            name == "white" and Group(halo, id="halo", opacity=shown, scale=1 if met else 0.1),
            Group(art.ball(name == "black", radius), id="ball", opacity=0 if met else 1 + _LATE),
            Group([half], id="half", opacity=shown, angle=0 if met else -1800),
        ]
        groups.append(Group(parts, *_middle(cell, place), id=f"{name} ball"))
    return groups


def _wakes(balls: Any, place: Placing, layout: str) -> list[Line]:
    """The tracks that the last move left in the sand."""
    return [
        Line(
            [_middle(was, place), _middle(now, place)],
            stroke=colour,
            line_width=place.unit * 0.3,
            id=(layout, balls.made, colour),
        )
        for was, now, colour in zip(
            balls.before or (), (balls.yang, balls.yin), ("#1d1b1a26", "#ffffff80"), strict=False
        )
        if was != now
    ]


def _sounds(balls: Any, par: int | None, won: bool) -> list[Any]:
    sounds = []
    for was, now in zip(balls.before or (), (balls.yang, balls.yin), strict=False):
        step = tuple((b > a) - (b < a) for a, b in zip(was, now, strict=True))
        sounds += [music.ROLLED[way] for way in STEPS if STEPS[way] == step]
    ending = music.JOINED_IN_PAR if par and balls.made <= par else music.JOINED
    return sounds[:1] + [ending] * won


def _status(made: int, par: int | None, won: bool, touch: bool) -> str:
    if won:
        in_par = par is not None and made <= par
        result = ", the fewest possible" if in_par else f"; par is {par}" if par else ""
        return f"You win! They met in {count(made, 'move')}{result}."
    if not made:
        how = "Swipe" if touch else "Swipe, or press an arrow key"
        return f"{how}. Both balls move: make them meet."
    return f"{count(made, 'move')} made." + f" Par is {par}." * bool(par)


def _in_words(game: Any, balls: Any, name: str) -> str:
    garden = game.garden()
    spots = [f"row {y + 1}, column {x + 1}" for x, y in (balls.yang, balls.yin)]
    if balls.yang == balls.yin:
        return f"The balls have joined into the taiji at {spots[0]}."
    words = f"Black is at {spots[0]}. White is at {spots[1]}."
    if balls.made:
        return words
    rows = [
        [x + 1 for x in range(garden.width) if garden.is_wall((x, y))] for y in range(garden.height)
    ]
    walls = [f"row {y}, columns {' '.join(map(str, xs))}" for y, xs in enumerate(rows, 1) if xs]
    spoken = (
        f" Walls: {'; '.join(walls)}." if walls and len(garden.codes) <= _MOST_CELLS_SPOKEN else ""
    )
    return f"{name}: {garden.height} rows of {garden.width}. {words}{spoken}"


def cover(game: Any) -> Scene:
    place = fit(game.garden(), 44, 70, 260, 260)
    balls = game.start(None)
    things = [
        art.landscape(600, 400),
        Group([art.garden(game.garden(), place.unit)], place.x, place.y),
        _balls(balls, place),
        Group(art.taiji(92), 454, 168),
        [
            Group(
                [written(character, 46, RED if character == SURPLUS else INK)], 367 + 58 * at, 312
            )
            for at, character in enumerate("一二三余")
        ],
    ]
    return Scene(600, 400, things, background=art.PAPER)
