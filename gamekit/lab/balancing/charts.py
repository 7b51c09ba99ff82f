"""The charts of a study of balance."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence.charts import WIDTH, _axis, _chart, _short, _small, _step, _ticks
from gamekit.lab.words import number
from gamekit.scene.scene import Scene
from gamekit.scene.things import Circle, Line, Polygon, Rect, Text

_MOST_ROWS = 12
_COLOURS = {"too strong": "bad", "too weak": "warn", "": "accent"}


class Dot(NamedTuple):
    label: str
    effect: Estimate
    cost: float | None
    band: tuple[float, float]
    verdict: str


def ranking(title: str, dots: Sequence[Dot], beside: Sequence[Dot] = ()) -> Scene:
    """A line for each, strongest first, over its fair band. A long list loses its middle.

    It takes the scale that it would share with the dots `beside` it.
    """
    kept = set(range(len(dots)))
    if len(dots) > _MOST_ROWS:
        ends = sorted(kept, key=lambda at: (not dots[at].verdict, min(at, len(dots) - 1 - at)))
        kept = set(ends[:_MOST_ROWS])
    reach = [
        end for d in (*(dots[at] for at in kept), *beside) for end in (*d.effect.ends, *d.band)
    ]
    step = _step(max(reach) - min(reach), 4)
    first, last = floor(min(reach) / step), ceil(max(reach) / step)
    left, right, pitch, y = 112, WIDTH - 24, 20, 50

    def x(value: float) -> float:
        return left + (value / step - first) / (last - first) * (right - left)

    bands: list[Any] = []
    things: list[Any] = []
    for at, dot in enumerate(dots):
        if at not in kept:
            if at == 0 or at - 1 in kept:
                skipped = next((k for k in sorted(kept) if k > at), len(dots)) - at
                things.append(_small(left - 8, y, f"{skipped} more", "right"))
                y += pitch
            continue
        colour, (least, most) = _COLOURS[dot.verdict], map(x, dot.band)
        ink, is_named = colour if dot.verdict else "ink", bool(dot.verdict)
        label = _short(dot.label, 18)
        bands.append(Rect(least, y - pitch / 2, most - least, pitch, fill="good", opacity=0.14))
        things += [
            Text(left - 8, y, label, size=12, fill=ink, bold=is_named, align="right", fit=96),
            Line([(x(end), y) for end in dot.effect.ends], stroke=colour, line_width=2),
            Circle(x(dot.effect.value), y, 4, fill=colour),
        ]
        y += pitch
    grid = [
        [
            Line([(x(n * step), 40), (x(n * step), y - 10)], stroke=_rule(n), line_width=1),
            _small(x(n * step), y + 1, _points(n * step)),
        ]
        for n in range(first, last + 1)
    ]
    foot = _small(WIDTH / 2, y + 20, "Wins gained in 100 games. Green is fair.")
    words = "; ".join(f"{dots[at].label}: {dots[at].effect}" for at in sorted(kept))
    return _chart(title, y + 34, words, bands, grid, things, foot)


def against_cost(title: str, dots: Sequence[Dot]) -> Scene:
    priced = sorted(((dot.cost, dot) for dot in dots if dot.cost is not None), key=lambda p: p[0])
    bands = {cost: dot.band for cost, dot in priced}
    reach = [end for _, dot in priced for end in (dot.effect.value, *dot.band)]
    y, grid = _axis(min(reach), max(reach), _points)
    least, most, left, right = priced[0][0], priced[-1][0], 52, WIDTH - 22

    def x(cost: float) -> float:
        return left + 12 + (right - left - 24) * (cost - least) / (most - least)

    edge = [
        (left, bands[least]),
        *((x(c), band) for c, band in bands.items()),
        (right, bands[most]),
    ]
    outline = [(at, y(band[1])) for at, band in edge] + [(at, y(b[0])) for at, b in edge[::-1]]
    things: list[Any] = [Polygon(outline, fill="good", opacity=0.14)]
    things += [_small(x(cost), 189, number(cost)) for cost in _ticks(list(bands))]
    written: list[tuple[float, float]] = []
    for cost, dot in sorted(priced, key=lambda pair: not pair[1].verdict):
        across, up, colour = x(cost), y(dot.effect.value), _COLOURS[dot.verdict]
        things.append(Circle(across, up, 4, fill=colour, opacity=1 if dot.verdict else 0.7))
        side = 1 if across < right - 75 else -1
        middle = across + 40 * side
        has_room = all(abs(middle - a) > 70 or abs(up - b) > 12 for a, b in written)
        if has_room and (dot.verdict or len(priced) <= 8):
            align: Any = "left" if side > 0 else "right"
            look: dict[str, Any] = {
                "fill": colour if dot.verdict else "muted",
                "bold": bool(dot.verdict),
                "fit": 66,
            }
            things.append(
                Text(across + 7 * side, up, _short(dot.label, 14), size=11, align=align, **look)
            )
            written.append((middle, up))
    words = "; ".join(
        f"{dot.label}, cost {number(cost)}: {dot.effect}" for cost, dot in priced[:40]
    )
    foot = _small(WIDTH / 2, 207, "Cost across, wins gained up. Green is fair.")
    return _chart(title, 220, words, grid, things, foot)


def _points(share: float) -> str:
    return f"{round(share * 100, 1):+g}" if share else "0"


def _rule(line: int) -> str:
    return "line" if line else "muted"
