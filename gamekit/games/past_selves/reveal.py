"""The end screen, which shows the trick: each stranger's path beside the player's own."""

import math
from collections.abc import Sequence

from gamekit.games.past_selves import art, sounds
from gamekit.games.past_selves.art import CREAM, DUNE, GOLD, INK, RUST, SAND, TEAL
from gamekit.games.past_selves.rules import HEIGHT, WIDTH, Pose, Rules, Town, ahead
from gamekit.parts.words import tap_to
from gamekit.scene import Circle, Group, Line, Rect, Scene, Text

MIDDLE = WIDTH / 2
MAP_TOP, MAP_HEIGHT, GAP = 84, HEIGHT - 84, 16
PAIR_WIDTH = 2 * WIDTH + GAP
SHELF_TOP, SHELF_HEIGHT, CAPTION = 118, 294, 34


def ending(game: Rules, town: Town, touch: bool) -> Scene:
    headline, moral = verdict(town), tally(game, town)
    things = [
        Text(MIDDLE, 32, headline, size=32, bold=True, fill=CREAM, fit=WIDTH - 40),
        Text(MIDDLE, 82, moral, size=21, fill=DUNE, wrap=WIDTH - 200),
        pairs(game, town),
        Text(MIDDLE, 428, f"{town.score:,} points", size=24, bold=True, fill=GOLD),
        Text(MIDDLE, 460, tap_to("play again", touch, "Enter"), size=21, fill=CREAM),
    ]
    text = f"{headline} {moral} Score: {town.score}."
    return Scene(WIDTH, HEIGHT, things, background=INK, text=text, music=sounds.LAMENT)


def verdict(town: Town) -> str:
    if town.killer is not None:
        return f"You fired that shot yourself, in level {town.killer + 1}."
    if not town.recordings:
        return "The next stranger would have been you."
    opening = "You made it." if town.fate == "cleared" else "Out of time."
    return f"{opening} Every stranger was you."


def tally(game: Rules, town: Town) -> str:
    fired = sum(pose.fires for path in (*town.recordings, town.trail) for pose in path)
    if not fired:
        return "Strangers repeat your earlier levels. You never fired, so neither did they."
    repeated = "step for step and shot for shot" if game.shots_return else "step for step"
    times = "once" if fired == 1 else f"{fired} times"
    return f"Strangers repeat your earlier levels, {repeated}. You fired {times}."


def pairs(game: Rules, town: Town) -> list[Group]:
    """With no stranger yet, the one pair shows who was coming."""
    paths = town.recordings or (town.trail,)
    walked = town.walked or (len(town.trail),)

    def size(columns: int) -> float:
        rows = math.ceil(len(paths) / columns)
        wide = ((WIDTH - GAP) / columns - GAP) / PAIR_WIDTH
        return min(wide, (SHELF_HEIGHT / rows - CAPTION) / MAP_HEIGHT)

    columns = max(range(1, 5), key=size)
    scale, rows = size(columns), math.ceil(len(paths) / columns)
    across, down = PAIR_WIDTH * scale + GAP, MAP_HEIGHT * scale + CAPTION
    top, half = SHELF_TOP + (SHELF_HEIGHT - rows * down) / 2, (WIDTH + GAP) * scale
    placed = []
    for number, path in enumerate(paths):
        row, column = divmod(number, columns)
        left = MIDDLE - (min(columns, len(paths) - row * columns) * across - GAP) / 2
        theirs = [pose._replace(fires=pose.fires and game.shots_return) for pose in path]
        guilty = number == town.killer
        name = "Your killer" if guilty else f"Stranger {number + 1}"
        maps = [
            chart(path, len(path), f"You, level {number + 1}", False, scale),
            Group([chart(theirs, walked[number], name, True, scale, guilty)], half),
        ]
        placed.append(Group(maps, left + column * across, top + row * down))
    return placed


def chart(
    path: Sequence[Pose],
    walked: int,
    caption: str,
    stranger: bool,
    scale: float,
    guilty: bool = False,
) -> Group:
    """What a stranger never got to walk is dashed."""
    colour, width, height = RUST if stranger else TEAL, WIDTH * scale, MAP_HEIGHT * scale
    small = [Pose(p.x * scale, (p.y - MAP_TOP) * scale, p.aim, p.fires) for p in path]
    small, rest = small[:walked], [pose[:2] for pose in small[max(0, walked - 1) :]]
    shots = [
        Line([pose[:2], ahead(pose, pose.aim, 70 * scale)], stroke=INK, line_width=1)
        for pose in small
        if pose.fires
    ]
    drawing = [
        shots,
        len(rest) > 1 and Line(rest, stroke=colour, line_width=1.5, dash=4),
        len(small) > 1 and Line([pose[:2] for pose in small], stroke=colour, line_width=2.5),
        [Circle(pose.x, pose.y, 3, fill=colour) for pose in small[:1]],
    ]
    ink = GOLD if guilty else CREAM
    return Group(
        [
            Rect(
                0,
                0,
                width,
                height,
                radius=6,
                fill=SAND,
                stroke=GOLD if guilty else None,
                line_width=5,
            ),
            Group(drawing, clip=(0, 0, width, height)),
            [art.figure(pose, stranger, scale=0.25 + 1.5 * scale) for pose in small[-1:]],
            Text(width / 2, height + 15, caption, size=21, bold=guilty, fill=ink, fit=width),
        ]
    )
