"""Draws where players lingered and died, over the level. A long level is folded into strips."""

from collections import Counter
from math import ceil, sqrt
from typing import Any, NamedTuple

from gamekit.lab.action.backdrop import Backdrop
from gamekit.lab.action.senses import Point, distance
from gamekit.lab.action.trails import Area, Death
from gamekit.lab.evidence.charts import WIDTH
from gamekit.scene.geometry import Box, around, union
from gamekit.scene.scene import Scene
from gamekit.scene.things import Circle, Group, Rect, Text

_EDGE, _TOP, _GAP = 14, 40, 6
_INNER, _TALLEST = WIDTH - 2 * _EDGE, 520
_WARM, _DEADLY = "#ff8a00", "#d4142f"
_DOT, _MOST_MARKS = 7, 40


class Spot(NamedTuple):
    place: Point
    deaths: list[Death]


def deadly_spots(area: Area, reach: float) -> list[Spot]:
    """Deaths that lie close together, the worst spot first."""
    cells: dict[Point, list[Death]] = {}
    for death in area.deaths:
        x, y = death.place
        cells.setdefault((x // (reach / 2), y // (reach / 2)), []).append(death)
    spots: list[Spot] = []
    for deaths in sorted(cells.values(), key=len, reverse=True):
        place = sorted(death.place for death in deaths)[len(deaths) // 2]
        if near := next((spot for spot in spots if distance(spot.place, place) < reach), None):
            near.deaths.extend(deaths)
        else:
            spots.append(Spot(place, deaths))
    return sorted(spots, key=lambda spot: len(spot.deaths), reverse=True)


class Plot:
    def __init__(self, area: Area, backdrop: Backdrop) -> None:
        self.area, self.backdrop = area, backdrop
        self.box = box = self._box()
        width, height = box.right - box.left, box.bottom - box.top
        self.strips = min(8, max(1, round(sqrt(width / height))) if width > 3 * height else 1)
        self.zoom = min(_INNER * self.strips / width, _TALLEST / self.strips / height)
        unit = max(map(abs, backdrop.scale)) * self.zoom
        self.spots = deadly_spots(area, max(20 / unit, 1.5 * area.senses.cell))
        self.dot = max(_DOT, unit * area.senses.cell / 2)

    def spot_on_level(self, place: Point) -> Point:
        """Whoever falls out of the level is shown at its edge."""
        (x, y), box = self.backdrop.at(place), self.box
        return min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)

    def scene(self, title: str, words: str) -> Scene:
        box, zoom = self.box, self.zoom
        across, down = (box.right - box.left) / self.strips, box.bottom - box.top
        left, tall = (WIDTH - across * zoom) / 2, down * zoom
        things: list[Any] = [Text(_EDGE, 22, title, size=15, bold=True, align="left", fit=_INNER)]
        heat = self._heat()
        for strip in range(self.strips):
            top, start = _TOP + strip * (tall + _GAP), box.left + strip * across
            warm = [dot for dot in heat if start - dot.radius < dot.x < start + across + dot.radius]
            veil = Rect(start, box.top, across, down, fill="#ffffff", opacity=0.3)
            things += [
                Rect(left, top, across * zoom, tall, fill=self.backdrop.background),
                Group(
                    [self.backdrop.things, veil, warm],
                    left - start * zoom,
                    top - box.top * zoom,
                    scale=zoom,
                    clip=(start, box.top, across, down),
                ),
            ]
        for spot in self.spots[:_MOST_MARKS][::-1]:
            x, y = self.spot_on_level(spot.place)
            strip = min(self.strips - 1, int((x - box.left) / across))
            radius = 6 + 5 * sqrt(len(spot.deaths) / len(self.spots[0].deaths))
            y = _TOP + strip * (tall + _GAP) + min((y - box.top) * zoom, tall - radius / 2)
            things += _mark(
                left + (x - box.left - strip * across) * zoom, y, radius, len(spot.deaths)
            )
        foot = _TOP + self.strips * (tall + _GAP) + 14
        things += [
            [
                Circle(_EDGE + 5 + 8 * n, foot, 5, fill=_WARM, opacity=0.25 + 0.3 * n)
                for n in range(3)
            ],
            Text(_EDGE + 32, foot, "time spent", size=12, fill="muted", align="left"),
            Circle(_EDGE + 116, foot, 6, fill=_DEADLY),
            Text(_EDGE + 127, foot, "deaths", size=12, fill="muted", align="left"),
            self.strips > 1
            and Text(
                WIDTH - _EDGE, foot, "read it row by row", size=12, fill="muted", align="right"
            ),
        ]
        return Scene(WIDTH, ceil(foot + 18), things, background="paper", text=f"{title}. {words}")

    def _box(self) -> Box:
        backdrop, pace = self.backdrop, self.area.senses.cell * max(map(abs, self.backdrop.scale))
        trodden = around(map(backdrop.at, self.area.ticks))
        if backdrop.box is None:
            return trodden.grown(2 * pace)
        box = backdrop.box
        if backdrop.scrolls and trodden.right > box.right + (box.right - box.left) / 2:
            return union([box, box._replace(right=trodden.right + 2 * pace)])
        return box

    def _heat(self) -> list[Circle]:
        size = self.dot / self.zoom
        ticks: Counter[Point] = Counter()
        for place, spent in self.area.ticks.items():
            x, y = self.backdrop.at(place)
            ticks[round(x / size) * size, round(y / size) * size] += spent
        # Not the very top, which is often the start, and would leave all else pale.
        hot = sorted(ticks.values())[int(len(ticks) * 0.97)]
        return [
            Circle(
                x, y, size * 0.75, fill=_WARM, opacity=round(0.08 + 0.7 * min(1, spent / hot), 2)
            )
            for (x, y), spent in ticks.items()
        ]


def _mark(x: float, y: float, radius: float, deaths: int) -> list[Any]:
    return [
        Circle(x, y, radius, fill=_DEADLY, stroke="#fffffe", line_width=1.5),
        Text(x, y, deaths, size=radius * 1.15, fill="#fffffe", bold=True, fit=radius * 1.7),
    ]
