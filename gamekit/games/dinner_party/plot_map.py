"""The plot as a map: scenes in rows by how far in they are, and the endings at the foot."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from gamekit.games.dinner_party import art
from gamekit.scene import Circle, Group, Path, Rect, Text


def plot_map(plot: Any, way: Sequence[str], width: float, height: float) -> list[Any]:
    rows = _rows(plot, max(3, int(width // 96)))
    down = height / len(rows)
    places = {
        name: (width * (at + 0.5) / len(row), down * (depth + 0.5))
        for depth, row in enumerate(rows)
        for at, name in enumerate(row)
    }
    wide, high = min(118, width / max(map(len, rows)) - 6), min(26, down * 0.7)

    def curve(start: str, end: str) -> str:
        (x, y), (to_x, to_y) = places[start], places[end]
        if y == to_y:
            return f"M{x} {y}Q{(x + to_x) / 2} {y + down} {to_x} {to_y}"
        return f"M{x} {y}C{x} {(y + to_y) / 2} {to_x} {(y + to_y) / 2} {to_x} {to_y}"

    links = {(name, end) for name, beat in plot.beats.items() for end in beat.turnings.values()}
    things: list[Any] = [
        Path(curve(*link), stroke="#4c7477", line_width=1) for link in sorted(links)
    ]
    things += [Path(curve(*link), stroke=art.MUSTARD, line_width=4) for link in pairwise(way)]
    for name, (x, y) in places.items():
        beat, taken = plot.beats[name], name in way
        edge = {"good": art.SAGE, "bad": art.CORAL}.get(beat.ending)
        words = f"{way.index(name) + 1}. {beat.title}" if taken else beat.title
        face = [
            Rect(-wide / 2, -high / 2, wide, high, radius=2 if beat.ending == "bad" else high / 2,
                 fill=art.MUSTARD if taken else art.WALL, stroke=edge),
            Text(0, 0, words, size=12, bold=taken, fill=art.INK if taken else art.CREAM,
                 fit=wide - 8),
            edge and _verdict(beat.ending == "good", wide / 2 - 8, -high / 2 - 2, edge),
        ]  # fmt: skip
        things.append(Group(face, x, y))
    return things


def _verdict(good: bool, x: float, y: float, colour: str) -> Group:
    mark = Path("M-4 0L-1 3L4 -3" if good else "M-3 -3L3 3M3 -3L-3 3", stroke=art.NIGHT)
    return Group([Circle(0, 0, 7.5, fill=colour), mark], x, y)


def _rows(plot: Any, most: int) -> list[list[str]]:
    """Each scene goes below those that are written before it and lead to it."""
    depths: dict[str, int] = {}
    for name, beat in plot.beats.items():
        if not beat.ending:
            above = (d for n, d in depths.items() if name in plot.beats[n].turnings.values())
            depths[name] = max(above, default=-1) + 1
    rows = [[n for n, d in depths.items() if d == depth] for depth in sorted(set(depths.values()))]
    rows = rows[:1] + [a + b for a, b in zip(rows[1::2], [*rows[2::2], []], strict=False)]
    rows += [plot.endings("good"), plot.endings("bad")]
    return [row[at : at + most] for row in rows for at in range(0, len(row), most)]
