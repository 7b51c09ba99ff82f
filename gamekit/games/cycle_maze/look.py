"""A brass instrument under a night sky, with three planets for balls."""

from typing import Any

from gamekit.games.cycle_maze.dishes import Dish
from gamekit.parts.levels import level_of, par_of
from gamekit.parts.maze import wall_things
from gamekit.parts.puzzles import ARROW_KEYS, BOARD, Colours, arrow_pad, puzzle_page
from gamekit.parts.shapes import polar, star_corners, turn
from gamekit.parts.words import count
from gamekit.scene import Circle, Gradient, Group, Line, Path, Polygon, Scene, Screen, Text, tune

COLOURS = Colours("#0e1533", "#1c2753", "#f3ecd8", "#aab3d6", "#e8bb5a", "#1a1405")
PLANETS = (("#ffc2a8", "#e2573a"), ("#c8f6ff", "#35a6d6"), ("#e4ffc9", "#62b54a"))
_RADIUS = 222


def look(game: Any, balls: Any, screen: Screen) -> Scene:
    home = balls.cells.count((0, 0))
    arrived = balls.past and any(roll[-1] == (0, 0) != roll[0] for roll in balls.past[-1])
    ending, notes = "", "C5 G5 C6:2" if arrived else "G3:.5 D4:.5"
    note = "One tilt rolls every ball downhill. Bring all three to the sun."
    note += " Keep clear of the black holes." * bool(game.open_holes())
    if screen.outcome and screen.outcome.winners:
        ending, note = "Aligned!", f"All three came home in {count(balls.made, 'tilt')}."
        notes = "C5 E5 G5 B5 D6 G6:4"
    elif screen.outcome:
        ending, note, notes = "Out of tilts!", f"{home} of the three came home.", "E4 C4 G#3 E3:3"
        if game.fallen(balls):
            ending, note = "Swallowed!", "A ball rolled into a black hole."
    par = par_of(game, "tilts")
    return puzzle_page(
        game,
        screen,
        COLOURS,
        Group(instrument(game, balls, screen.focus), BOARD / 2, BOARD / 2, id=level_of(game)),
        facts=[("tilts", f"{balls.made}/{game.tilts}"), ("par", par or "-"), ("home", home)],
        note=note,
        controls=arrow_pad(COLOURS, game.label),
        ending=ending,
        keys=ARROW_KEYS,
        text=_in_words(game, balls),
        sounds=[tune(notes, 420, "sine", 0.2)],
        pace=0.5,
    )


def cover(game: Any, balls: Any) -> Scene:
    stars = [
        Circle(n * n * 37 % 480, n * 89 % 320, 0.7 + n % 3 * 0.4, fill=COLOURS.muted)
        for n in range(90)
    ]
    dish = Group(instrument(game, balls, None), 240, 160, scale=0.62)
    return Scene(480, 320, [stars, dish], background=COLOURS.table)


def thumbnail(dish: Dish, size: float) -> list[Any]:
    unit, middle = size / 2 / dish.maze.radius, size / 2
    walls = wall_things(dish.maze, unit, middle, middle, COLOURS.accent, 1.2)
    return [walls, Circle(middle, middle, unit / 2, fill=COLOURS.accent)]


def instrument(game: Any, balls: Any, focus: Any) -> list[Any]:
    rings = game.dish().maze
    unit = _RADIUS / rings.radius

    def place(cell: Any) -> tuple[float, float]:
        x, y = rings.centre(cell)
        return x * unit, y * unit

    things: list[Any] = [
        Circle(0, 0, 246, fill=Gradient("#f3d58a", "#a8762a")),
        [
            Group([Line([(0, 231 + 5 * bool(n % 3)), (0, 243)], stroke="#5c3d10")], angle=n * 10)
            for n in range(36)
        ],
        Circle(0, 0, _RADIUS + 3, fill=Gradient("#33468f", "#131c45", radial=True)),
        [Circle(*place(cell), 1.6, fill="#8794cc") for cell in rings.cells()],
        wall_things(rings, unit, 0, 0, COLOURS.accent, 5),
        Polygon(star_corners(unit * 0.8, unit * 0.58, 12), fill="#f0a232"),
        Circle(0, 0, unit * 0.56, fill=Gradient("#fff6c9", "#f7c348", radial=True)),
    ]
    swirl = Path("M0 0Q5 -5 0 -7Q-9 -7 -8 2Q-5 12 5 9Q13 4 11 -5", stroke="#b57be8")
    for hole in game.open_holes():
        pit = [Circle(0, 0, 17, fill="#000000", stroke="#b57be8"), swirl]
        things.append(Group(pit, *place(hole), scale=unit / 48))
    for at, cell in enumerate(balls.cells):
        light, dark = PLANETS[at]
        ahead = focus in ("up", "down", "left", "right")
        path = game.roll(cell, focus) if ahead else balls.past[-1][at] if balls.past else ()
        if len(path) > 1:
            things.append(Line(map(place, path), stroke=light, dash=5, opacity=0.4 + 0.5 * ahead))
        angle, size = _bearing(rings, balls, at), unit * 0.34
        shared = balls.cells.count(cell) > 1 or not cell[0]
        shift = polar(size * 0.75, 120 * at) if shared else (0, 0)
        face = [
            Circle(0, 0, size, fill=Gradient(light, dark), stroke="#0e1533"),
            Text(0, 0, at + 1, size=size * 1.5, bold=True, fill="#0e1533"),
        ]
        scale = 0.35 if cell in game.open_holes() else 0.75 if shared else 1
        ball = Group([Group(face, *shift, scale=scale, id="face")], 0,
                     -unit * (cell[0] + 0.5) * bool(cell[0]), angle=-angle, id="ball")  # fmt: skip
        # On an arm that turns about the centre, a ball glides round its ring and not across it.
        things.append(Group([ball], angle=angle, id=("arm", at)))
    return things


def _bearing(rings: Any, balls: Any, at: int) -> float:
    """A ball's angle, with whole turns counted, so that it glides the way that it rolled."""
    cells = [cell for rolls in balls.past for cell in rolls[at] if cell[0]] or [balls.cells[at]]
    angle = float(rings.angle(cells[0]))
    for cell in cells:
        angle += turn(angle, rings.angle(cell))
    return angle


def _in_words(game: Any, balls: Any) -> str:
    def where(cell: Any) -> str:
        hour = round(game.dish().maze.angle(cell) / 30) or 12
        return f"in ring {cell[0]} at {hour} o'clock" if cell[0] else "home"

    places = [f"Ball {at} is {where(cell)}." for at, cell in enumerate(balls.cells, 1)]
    return " ".join(places + [f"A hole is {where(hole)}." for hole in game.open_holes()])
