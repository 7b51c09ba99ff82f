"""Charts as Scenes, so that they share the theme and need no plotting library in the kernel."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from gamekit.lab.estimates import Estimate
from gamekit.lab.words import number, percent
from gamekit.scene.scene import Scene
from gamekit.scene.things import Circle, Line, Polygon, Rect, Text

WIDTH = 340
_EDGE = 14
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, WIDTH - 22, 48, 176


def _chart(title: str, height: float, words: str, *things: Any) -> Scene:
    heading = Text(_EDGE, 22, title, size=15, bold=True, align="left", fit=WIDTH - 2 * _EDGE)
    return Scene(WIDTH, height, [heading, *things], background="paper", text=f"{title}. {words}")


def _small(x: float, y: float, text: object, align: Any = "center", fit: float = 300) -> Text:
    return Text(x, y, text, size=12, fill="muted", align=align, fit=fit)


def _step(span: float, parts: int) -> float:
    """A round step that cuts a span into no more than so many parts."""
    rough = (span or 1) / parts
    power = 10.0 ** floor(log10(rough))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)


def _axis(
    low: float, high: float, say: Callable[[float], str], step: float = 0
) -> tuple[Any, list[Any]]:
    """The y of any value, and the grid lines."""
    step = step or _step(high - low, 4)
    first = floor(low / step + 1e-9)
    last = max(ceil(high / step - 1e-9), first + 1)

    def y(value: float) -> float:
        return _BOTTOM - (value / step - first) / (last - first) * (_BOTTOM - _TOP)

    return y, [
        [
            Line([(_LEFT, y(n * step)), (_RIGHT, y(n * step))], stroke="line", line_width=1),
            _small(_LEFT - 7, y(n * step), say(n * step).removesuffix(" points"), "right", 42),
        ]
        for n in range(first, last + 1)
    ]


def bars(title: str, rows: Sequence[tuple[str, Estimate, str]]) -> Scene:
    """A bar for each (label, figure, colour), with a whisker for its interval."""
    figures = [figure for _, figure, _ in rows]
    low, high = min(0, *(f.ends[0] for f in figures)), max(0, *(f.ends[1] for f in figures))
    if figures[0].unit == "share":
        high = next(end for end in (0.1, 0.25, 0.5, 1) if end >= min(1, high * 1.25))

    def x(value: float) -> float:
        return _EDGE + (value - low) / (high - low or 1) * (WIDTH - 2 * _EDGE)

    things: list[Any] = []
    for index, (label, figure, colour) in enumerate(rows):
        top, (start, end) = 50 + 42 * index, sorted((x(0), x(figure.value)))
        ends, middle = [x(end) for end in figure.ends], top + 18
        things += [
            Text(_EDGE, top, _short(label, 44), size=13, align="left", fit=225),
            Text(WIDTH - _EDGE, top, _value(figure), size=14, bold=True, align="right", fit=80),
            Rect(_EDGE, top + 11, WIDTH - 2 * _EDGE, 14, radius=4, fill="table"),
            Rect(start, top + 11, end - start, 14, radius=4, fill=colour),
        ]
        if figure.has_interval:
            things.append(Line([(at, middle) for at in ends], line_width=1.5))
            things += [Line([(at, middle - 4), (at, middle + 4)], line_width=1.5) for at in ends]
    words = "; ".join(f"{label}: {figure}" for label, figure, _ in rows)
    foot = 46 + 42 * len(rows)
    if figures[0].unit == "share":
        things += [
            _small(_EDGE, foot - 2, "0%", "left"),
            _small(x(high), foot - 2, percent(high), "right"),
        ]
        foot += 12
    return _chart(title, foot + 2, words, things)


def histogram(title: str, counts: Mapping[float, int], unit: str) -> Scene:
    least, most, total = min(counts), max(counts), sum(counts.values())
    size = _step(most - least, 24)
    if all(value == int(value) for value in counts):
        size = max(1, size)
    bins: Counter[int] = Counter()
    for value, times in counts.items():
        bins[floor(value / size + 1e-9)] += times
    span = range(min(bins), max(bins) + 1)
    y, grid = _axis(0, max(bins.values()) / total, percent)
    pitch, every = (_RIGHT - _LEFT) / len(span), round(_step(len(span), 6)) or 1
    things: list[Any] = []
    for index, place in enumerate(span):
        middle, top, wide = (
            _LEFT + pitch * (index + 0.5),
            y(bins[place] / total),
            min(pitch - 2, 48),
        )
        things.append(Rect(middle - wide / 2, top, wide, _BOTTOM - top, radius=2, fill="accent"))
        if place % every == 0:
            at = middle if size == 1 else middle - pitch / 2
            things.append(_small(at, _BOTTOM + 13, number(place * size), fit=44))
    words = f"From {number(least)} to {number(most)} {unit}."
    return _chart(title, 220, words, grid, things, _small((_LEFT + _RIGHT) / 2, 207, unit))


def curve(
    title: str,
    axis: str,
    points: Sequence[tuple[float, Estimate]],
    mark: float | None = None,
    target: float | None = None,
) -> Scene:
    """A figure against a number, in a band for its interval. `mark` is ringed."""
    points = sorted(points, key=lambda point: point[0])
    figures, least, most = [figure for _, figure in points], points[0][0], points[-1][0]
    reach = [0, target or 0, *(bound for figure in figures for bound in figure.ends)]
    y, grid = _axis(min(reach), max(reach), figures[0].say)

    def x(value: float) -> float:
        return _LEFT + 8 + (_RIGHT - _LEFT - 16) * ((value - least) / (most - least or 1))

    band = [(x(at), y(f.ends[1])) for at, f in points]
    band += [(x(at), y(f.ends[0])) for at, f in reversed(points)]
    things: list[Any] = [
        Polygon(band, fill="accent", opacity=0.2),
        Line([(x(at), y(f.value)) for at, f in points], stroke="accent", line_width=2.5),
    ]
    if target is not None:
        things.append(Line([(_LEFT, y(target)), (_RIGHT, y(target))], line_width=1.2, dash=4))
        things.append(_small(_LEFT + 2, y(target) - 9, "target", "left"))
    things += [_small(x(at), _BOTTOM + 13, number(at)) for at in _ticks([p[0] for p in points])]
    for at, figure in points:
        things.append(Circle(x(at), y(figure.value), 3.5, fill="accent"))
        if at == mark:
            things.append(Circle(x(at), y(figure.value), 7.5, stroke="ink", line_width=1.5))
    words = "; ".join(f"{axis} {number(at)}: {figure}" for at, figure in points)
    return _chart(title, 220, words, grid, things, _small((_LEFT + _RIGHT) / 2, 207, axis))


def ribbons(
    title: str,
    axis: str,
    places: Sequence[int],
    lines: Sequence[tuple[str, str, Sequence[tuple[float, float, float]]]],
    *,
    shares: bool = False,
    rings: Sequence[tuple[int, int]] = (),
    cursor: int | None = None,
) -> Scene:
    """A line in a band for each (name, colour, its low, middle and high at each place).

    Each of `rings` marks a line, by its number, at a place.
    """
    reach = [0, *(end for *_, points in lines for point in points for end in point)]
    y, grid = _axis(0, 1, percent, 0.25) if shares else _axis(min(reach), max(reach), number)

    def x(place: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(1, place / (places[-1] or 1))

    bands: list[Any] = []
    strokes: list[Any] = []
    slot = min(92.0, (WIDTH - 2 * _EDGE) / len(lines))
    for index, (name, colour, points) in enumerate(lines):
        lows, middles, highs = (
            [(x(place), y(point[part])) for place, point in zip(places, points, strict=True)]
            for part in range(3)
        )
        # Dashes tell the lines apart for whoever cannot tell their colours.
        pen: dict[str, Any] = {"stroke": colour, "line_width": 2.5, "dash": (0, 5, 2)[index % 3]}
        left = _EDGE + slot * index
        bands.append(Polygon([*highs, *reversed(lows), highs[0]], fill=colour, opacity=0.17))
        strokes += [
            Line([middles[0], *middles], **pen),
            Line([(left, 227), (left + 16, 227)], **pen),
            Text(left + 21, 227, _short(name, 16), size=12, align="left", fit=slot - 25),
        ]
    for line, place in rings:
        middle = lines[line][2][places.index(place)][1]
        strokes.append(Circle(x(place), y(middle), 6, stroke="ink", line_width=1.5))
    if cursor is not None:
        strokes.append(Line([(x(cursor), _TOP - 6), (x(cursor), _BOTTOM)], line_width=1.2))
    ticks = [_small(x(at), _BOTTOM + 13, number(at)) for at in _ticks(places)]
    say = percent if shares else number
    words = "; ".join(f"{name}: from {say(p[0][1])} to {say(p[-1][1])}" for name, _, p in lines)
    return _chart(title, 242, words, grid, bands, strokes, ticks, _small(WIDTH / 2, 207, axis))


def pairs(title: str, table: Mapping[str, Mapping[str, Estimate]], verdicts: Any) -> Scene:
    """A row for each name, against a column for each. `verdicts[row, column]` is a colour."""
    left, names = 128, list(table)
    wide = (WIDTH - _EDGE - left) / len(names)
    things: list[Any] = [_small(_EDGE, 47, "against", "left")]
    for row, name in enumerate(names):
        y = 58 + 30 * row
        label = f"{row + 1}. {_short(name, 20)}"
        things.append(Text(_EDGE, y + 15, label, size=12, align="left", fit=left - _EDGE - 4))
        things.append(_small(left + wide * (row + 0.5), 47, row + 1))
        for rival, figure in table[name].items():
            x, colour = left + wide * names.index(rival), verdicts.get((name, rival))
            ink, said = "paper" if colour else "ink", f"{figure.value:.0%}" if figure.games else "?"
            things += [
                Rect(x + 1, y + 1, wide - 2, 28, radius=4, fill=colour or "table"),
                Text(x + wide / 2, y + 15, said, size=12, fill=ink, bold=True, fit=wide - 5),
            ]
    foot = 72 + 30 * len(names)
    things.append(_small(_EDGE, foot, "Green: surely beats it. Red: surely loses to it.", "left"))
    words = "; ".join(f"{a} against {b}: {_value(f)}" for a in table for b, f in table[a].items())
    return _chart(title, foot + 16, words, things)


def heat_map(title: str, axes: tuple[str, str], cells: Mapping[tuple[str, str], Estimate]) -> Scene:
    """The first rule runs across and the second up. Stronger colour is higher."""
    across, up = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    low, high = (pick(figure.value for figure in cells.values()) for pick in (min, max))
    wide, tall = (WIDTH - _EDGE - _LEFT) / len(across), 30 if len(up) <= 8 else 20
    bottom = 58 + tall * len(up)
    things: list[Any] = [_small(_EDGE, 45, axes[1], "left")]
    for (column, row), figure in cells.items():
        x, y = _LEFT + wide * across.index(column), bottom - tall * (up.index(row) + 1)
        heat = (figure.value - low) / (high - low or 1)
        # Pale cells and deep ones skip the middle tones, on which neither ink can be read.
        depth, ink = (0.06 + heat * 0.6, "ink") if heat < 0.6 else (0.55 + heat * 0.45, "on_accent")
        said = f"{figure.value:.0%}" if figure.unit == "share" else _value(figure).split()[0]
        things += [
            Rect(x + 1, y + 1, wide - 2, tall - 2, radius=4, fill="accent", opacity=depth),
            Text(x + wide / 2, y + tall / 2, said, size=12, fill=ink, bold=True, fit=wide - 5),
        ]
    for index, label in enumerate(across):
        things.append(_small(_LEFT + wide * (index + 0.5), bottom + 12, label, fit=wide - 2))
    for index, label in enumerate(up):
        things.append(_small(_LEFT - 6, bottom - tall * (index + 0.5), label, "right", 42))
    things.append(_small((_LEFT + WIDTH - _EDGE) / 2, bottom + 30, axes[0]))
    words = "; ".join(f"{axes[0]} {a}, {axes[1]} {b}: {_value(f)}" for (a, b), f in cells.items())
    return _chart(title, bottom + 44, words, things)


def _value(figure: Estimate) -> str:
    return figure.say(figure.value) if figure.games else "not known"


def _ticks(places: Sequence[float]) -> list[float]:
    """The places themselves if they are few and evenly spread, and round numbers otherwise."""
    least, most = places[0], places[-1]
    room = (most - least) / 30 * max(len(number(place)) + 1 for place in places)
    if all(later - place >= room for place, later in pairwise(places)):
        return list(places)
    step = _step(most - least, 6)
    if all(isinstance(place, int) for place in places):
        step = max(1, step)
    return [n * step for n in range(ceil(least / step - 1e-9), floor(most / step + 1e-9) + 1)]


def _short(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"
