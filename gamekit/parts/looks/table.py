"""Dice and scores."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from gamekit.parts.card_faces import STOCK
from gamekit.parts.colours import Palette, swatches
from gamekit.parts.dice import draw_die
from gamekit.parts.looks.layout import (
    INNER,
    MARGIN,
    WIDTH,
    Pictures,
    heading,
    in_rows,
    listed,
    picture_of,
    spoken,
)
from gamekit.parts.tokens import draw_token
from gamekit.scene import Group, Rect, Scene, Text


def dice(
    faces: Iterable[Any] | int | None,
    *,
    held: Collection[int] = (),
    click: bool = False,
    title: str = "",
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """One die or several. None is a die not yet rolled, and `held` lists dice by index.

    With `click`, a click on a die plays its index.
    """
    shown = [faces] if faces is None or isinstance(faces, (int, str)) else listed(faces, "dice")
    colours = (STOCK,) if palette is None else swatches(palette)
    size = 96 if len(shown) < 4 else 64 if len(shown) < 6 else 54
    step, (things, top) = size * 1.24, heading(title)
    drop, said, row = step + 14 * bool(held or click), [], 0
    for index, (x, row) in enumerate(in_rows(len(shown), 6, step)):
        face, y = shown[index], top + size / 2 + 4 + row * drop
        said.append("not rolled" if face is None else spoken(face, pictures))
        said[-1] += ", held" * (index in held)
        things.append(
            draw_die(
                picture_of(face, pictures) or face,
                x,
                y,
                size,
                fill=colours[index % len(colours)],
                id=("die", index),
                angle=0
                if index in held or not isinstance(face, int)
                else (face * 7 + index) % 13 - 6,
                move=index if click else None,
                label=f"Die {index + 1}: {said[-1]}",
            )
        )
        if index in held:
            things.append(Text(x, y + size / 2 + 16, "held", size=13, bold=True, fill="accent"))
    text = f"{title or 'Dice'}: {'; '.join(said)}."
    return Scene(WIDTH, top + (row + 1) * drop + MARGIN / 2, things, text=text)


def scores(
    points: Iterable[Any] | Mapping[str, Any],
    *,
    turn: int | None = None,
    goal: float | None = None,
    names: Sequence[str] = (),
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """Each player's points, with a ring round whose `turn` it is and a bar toward the `goal`.

    A dict such as {"Gold": 3, "Wood": 1} names its own boxes.
    """
    if isinstance(points, Mapping):
        names, points = [*map(str, points)], points.values()
    values, colours = listed(points, "scores"), swatches(palette)
    across = 3 if len(values) in (3, 5, 6) else 2
    width, height = (INNER + 10) / across - 10, 74 if goal else 62
    things, said, row = [], [], 0
    for seat, (x, row) in enumerate(in_rows(len(values), across, width + 10)):
        name = names[seat] if seat < len(names) else f"Player {seat + 1}"
        value, colour, room = values[seat], colours[seat % len(colours)], width - 66
        mark = picture_of(seat, pictures) or picture_of(name, pictures) or str(seat + 1)
        ring = "accent" if seat == turn else None
        box = [
            Rect(0, 0, width, height, radius=16, fill="paper", stroke=ring, line_width=3),
            draw_token(mark, 30, 31, 36, fill=colour),
            Text(57, 18, name, size=14, fill="muted", align="left", fit=room),
            Text(57, 41, value, size=26, bold=True, align="left", fit=room),
        ]
        if goal:
            bar = (width - 28) * min(1, max(0, value / goal))
            box.append(Rect(14, 59, width - 28, 7, radius=3.5, fill="panel"))
            box.append(Rect(14, 59, bar, 7, radius=3.5, fill=colour, id="bar"))
        things.append(Group(box, x - width / 2, MARGIN + row * (height + 10), id=("score", seat)))
        said.append(f"{name}: {value}{f' of {goal}' * bool(goal)}{', to play' * (seat == turn)}.")
    return Scene(WIDTH, 2 * MARGIN + (row + 1) * (height + 10) - 10, things, text=" ".join(said))
