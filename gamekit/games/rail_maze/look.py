"""The railway on its play mat."""

from typing import Any

from gamekit.games.rail_maze import art
from gamekit.games.rail_maze.bots import track_ahead
from gamekit.games.rail_maze.rules import MOVABLE, STEPS
from gamekit.parts.levels import par_of
from gamekit.parts.puzzles import BOARD, puzzle_page
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Path, Rect, Scene, Screen, Sound, Tone, button, tune

CHUFF = Sound((Tone(300, 0.07, 0, "noise", 0.1), Tone(220, 0.07, 0.16, "noise", 0.07)))
CRASH = Sound((Tone(200, 0.5, 0, "noise", 0.25), Tone(160, 0.5, 0, "square", 0.08, 50)))
WHISTLE = tune("E5 -:.3 E5:3", 300, "sine", 0.16) + tune("G5 -:.3 G5:3", 300, "sine", 0.16)
_SIDES = ("east", "south", "west", "north")


def look(game: Any, railway: Any, screen: Screen) -> Scene:
    ending, note = _news(game, railway, screen)
    sound = CHUFF if railway.made > game.head_start else tune("A4:.2", wave="pluck")
    if screen.outcome:
        sound = WHISTLE if screen.outcome.winners else CRASH
    par = par_of(game, "coal")
    return puzzle_page(
        game,
        screen,
        art.COLOURS,
        mat(game, railway, screen.moves),
        facts=[("moves", railway.made), ("par", par or "-"), ("coal", game.coal_left(railway))],
        note=note,
        controls=button(0, 0, "Roll on", "wait", fill=art.COLOURS.accent, ink="#ffffff"),
        ending=ending,
        keys={"space": "wait"},
        text=_in_words(game, railway),
        sounds=[sound],
        pace=0.35,
    )


def cover(game: Any, railway: Any) -> Scene:
    return Scene(480, 320, [Group(mat(game, railway, ()), -10, -90)], background=art.MEADOW)


def mat(game: Any, railway: Any, moves: Any) -> list[Any]:
    land = game.land()
    scale = min(1.1, (BOARD - 24) / max(land.width, land.height) / 100)
    things: list[Any] = []
    for cell, char in land.cells():
        if char != ".":
            face = art.piece(char, railway.clicks.count(cell), cell in railway.waiting)
            move = cell if cell in moves else None
            things.append(Group(face, cell[0] * 100, cell[1] * 100, id=(cell, char), move=move))
    run = track_ahead(game, railway)
    things += [
        Circle(*_place(step.engine), 6, fill="#ffffff", stroke=art.GROOVE) for step in run[1:]
    ]
    if run[-1].derailed:
        (x, y), (across, down) = run[-1].engine.cell, STEPS[run[-1].engine.going % 4]
        cross = Path("M-6 -6L6 6M6 -6L-6 6", stroke="#ffffff", line_width=4)
        sign = [Circle(0, 0, 13, fill=art.COLOURS.accent), cross]
        things.append(Group(sign, x * 100 + across * 45, y * 100 + down * 45, id="break"))
    aboard = len(land.find("P")) - len(railway.waiting)
    for name, pose, face in (
        ("carriage", railway.carriage, art.carriage(aboard)),
        ("engine", railway.engine, art.engine()),
    ):
        if pose:
            angle = 45 * (pose.came + pose.going) + 50 * (railway.derailed and name == "engine")
            things.append(Group(face, *_place(pose), angle=angle, id=name))
    corner = [(BOARD - (side - 1) * 100 * scale) / 2 for side in (land.width, land.height)]
    return [
        Rect(0, 0, BOARD, BOARD, radius=20, fill=art.MEADOW),
        [Rect(0, y, BOARD, 40, fill=art.MOWN) for y in range(30, BOARD - 40, 80)],
        Group(things, *corner, scale=scale, id=land.text),
    ]


def _place(pose: Any) -> tuple[float, float]:
    """The middle of the rails, which on a bend is off the middle of the cell."""
    came, going = STEPS[pose.came % 4], STEPS[pose.going % 4]
    x, y = (pose.cell[axis] * 100 + (going[axis] - came[axis]) * 14.6 for axis in (0, 1))
    return x, y


def _news(game: Any, railway: Any, screen: Screen) -> tuple[str, str]:
    if screen.outcome and screen.outcome.winners:
        return "All change!", f"The train reached its station in {count(railway.made, 'move')}."
    if railway.derailed:
        return "Derailed!", "The rails did not meet. The cross shows where."
    if screen.outcome:
        return "Out of coal!", "The train stopped short. Find a shorter way."
    aim = "Collect every passenger, then reach" if railway.waiting else "Reach"
    left = game.head_start - railway.made
    when = "The train now rolls one cell with every move."
    if left > 0:
        when = f"The train waits for {count(left, 'more move')}."
    return "", f"{'Tap' if screen.touch else 'Click'} track to turn it. {aim} the station. {when}"


def _in_words(game: Any, railway: Any) -> str:
    (x, y), names = railway.engine.cell, {tile.char: tile.name for tile in game.tiles}

    def words(cell: Any, char: str) -> str:
        if char in MOVABLE:
            return " to ".join(_SIDES[s] for s in game.joins(char, railway.clicks.count(cell)))
        return str(names["X" if char in "PS" and cell not in railway.waiting else char])

    rows = (
        f"Row {row + 1}: " + ", ".join(words((at, row), char) for at, char in enumerate(chars))
        for row, chars in enumerate(game.land().rows)
    )
    heading = _SIDES[railway.engine.going % 4]
    return f"The engine is at column {x + 1}, row {y + 1}, heading {heading}. {'. '.join(rows)}."
