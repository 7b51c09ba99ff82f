"""What the looks share, and how they are joined."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from gamekit.core import GameError, Move
from gamekit.core.errors import brief
from gamekit.parts.pictures import Picture, is_emoji, is_file
from gamekit.scene import Group, Scene, Text, Thing, button
from gamekit.scene.lettering import LINE_HEIGHT, break_lines

Pictures: TypeAlias = Mapping[Any, Picture]
WIDTH = 440
MARGIN = 16
INNER = WIDTH - 2 * MARGIN
_OVERLAP = 12
"""Neighbours in a stack share most of a margin."""


def stack(*looks: Scene | str | None, status: str = "") -> Scene:
    """Several looks, one above another. Text becomes a message; None and False are left out."""
    scenes = [message(look) if isinstance(look, str) else look for look in looks if look]
    for scene in scenes:
        if not isinstance(scene, Scene):
            raise GameError(f"stack takes looks with commas between them, not {brief(scene)}.")
    width, top = max((scene.width for scene in scenes), default=WIDTH), 0.0
    things: list[Thing] = []
    seen: Counter[Hashable] = Counter()
    for scene in scenes:
        for thing in scene.things:
            # Things stay side by side in one list, so that a card can glide from look to look.
            moved = _shifted(thing, (width - scene.width) / 2, top)
            if moved.id is not None:
                seen[moved.id] += 1
                moved = replace(moved, id=(moved.id, seen[moved.id]))
            things.append(moved)
        top += scene.height - _OVERLAP
    return Scene(
        width,
        max(top, 0) + _OVERLAP,
        things,
        text=" ".join(scene.text for scene in scenes if scene.text),
        status=status or next((scene.status for scene in scenes if scene.status), ""),
        prompt=next((scene.prompt for scene in scenes if scene.prompt), ""),
        keys={key: move for scene in scenes for key, move in scene.keys.items()},
        sounds=[sound for scene in scenes for sound in scene.sounds],
        music=next((scene.music for scene in scenes if scene.music), None),
    )


def message(text: object, size: float = 20) -> Scene:
    """A line or a few of text."""
    height = len(break_lines(str(text), size, True, INNER)) * size * LINE_HEIGHT + 2 * MARGIN
    words = Text(WIDTH / 2, height / 2, text, size=size, bold=True, wrap=INNER, fit=INNER)
    return Scene(WIDTH, height, [words], text=f"{str(text).rstrip('.')}.")


def buttons(moves: Iterable[Move], words: Mapping[Any, str] | None = None) -> Scene:
    """A button for each move, with the `words` given for it."""
    if isinstance(moves, range) and moves[60:]:
        return Scene(WIDTH, _OVERLAP, prompt=f"Type a number from {moves[0]:,} to {moves[-1]:,}")
    offered = listed(moves, "buttons")
    across = max(1, min(len(offered), 3 if len(offered) < 10 else 5))
    width = min(190, (INNER + 10) / across - 10)
    things = [
        button(x, 40 + 58 * row, (words or {}).get(move) or spoken(move), move, width=width)
        for move, (x, row) in zip(offered, in_rows(len(offered), across, width + 10), strict=True)
    ]
    return Scene(WIDTH, 24 + 58 * max(1, -(-len(offered) // across)), things)


def in_rows(count: int, across: int, step: float) -> Iterator[tuple[float, int]]:
    """The x and the row of each of `count` things, in rows that are each centred."""
    for index in range(count):
        row, column = divmod(index, across)
        in_row = min(across, count - row * across)
        yield WIDTH / 2 + (column - (in_row - 1) / 2) * step, row


def heading(title: str) -> tuple[list[Thing], float]:
    """A look's title, and the y at which the rest of it starts."""
    if not title:
        return [], MARGIN
    return [Text(WIDTH / 2, 22, title, size=15, bold=True, fill="muted", fit=INNER)], 40


def listed(things: Any, look: str) -> Sequence[Any]:
    if not isinstance(things, Iterable):
        raise GameError(f"gk.looks.{look} takes a list, not {brief(things)}: put it in [ ].")
    return sorted(things, key=repr) if isinstance(things, (set, frozenset)) else list(things)


def picture_of(value: object, pictures: Pictures | None) -> Picture | None:
    if not pictures:
        return None
    if not isinstance(pictures, Mapping):
        raise GameError('pictures says which picture each thing has, as in {"X": "🐱"}.')
    return pictures.get(value) if isinstance(value, Hashable) else None


def spoken(value: object, pictures: Pictures | None = None) -> str:
    """A value in words. A picture that is a word takes its place."""
    picture = picture_of(value, pictures)
    if isinstance(picture, str) and picture and not (is_file(picture) or is_emoji(picture)):
        return picture
    return " ".join(map(spoken, value)) if isinstance(value, tuple) else str(value)


def _shifted(thing: Thing, right: float, down: float) -> Thing:
    if not isinstance(thing, Group):
        return Group([thing], right, down, id=thing.id)
    origin = thing.came_from and (thing.came_from[0] + right, thing.came_from[1] + down)
    return replace(thing, x=thing.x + right, y=thing.y + down, came_from=origin)
