"""Where players died and lingered, as evidence: a few sentences, and maps of the level."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from gamekit.core import Game
from gamekit.lab.action.backdrop import backdrop_of
from gamekit.lab.action.heat import Plot
from gamekit.lab.action.senses import Point
from gamekit.lab.action.trails import Trails, trails_of
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence.base import Evidence, Finding, sentences, under_rules
from gamekit.lab.plan import Plan
from gamekit.lab.tally import RUNS, Tally
from gamekit.lab.words import number
from gamekit.parts.words import count, joined
from gamekit.scene.scene import Scene

_MOST_MAPS = 4
_HAUNT = 3
"""The width, in cells, of what counts as one place to linger."""


class Places(Evidence):
    """`trails` is by who played, such as "bots" and "people"."""

    def __init__(self, game: Game, trails: Mapping[str, Trails]) -> None:
        self.game, self.trails = game, trails

    @property
    def title(self) -> str:
        return f"Where players died and lingered in {self.game.title}"

    @property
    def basis(self) -> str:
        runs = joined(f"{count(t.runs, 'run')} by {who}" for who, t in self.trails.items())
        lost = sum(trails.left_out for trails in self.trails.values())
        return sentences(
            f"From {runs}{under_rules(self.game)}, drawn on the level as the first run met it.",
            f"This leaves out {count(lost, 'run')} that no longer fit the rules." * bool(lost),
            "No map is drawn, since no numbers in the state could be told to be the player's place."
            * (not self._plots),
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        return [finding for who, plot in self._plots for finding in self._about(who, plot)]

    def scenes(self) -> list[Scene]:
        return [
            plot.scene(
                f"Where {who} died and lingered{self._where(plot, ': ')}",
                " ".join(finding.text for finding in self._about(who, plot)),
            )
            for who, plot in self._plots
        ]

    def figures(self) -> dict[str, Estimate]:
        return {}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"who": who, "area": plot.area.name, "x": x, "y": y, "deaths": len(spot.deaths)}
            for who, plot in self._plots
            for spot in plot.spots
            for x, y in [spot.place]
        ]

    @cached_property
    def _plots(self) -> list[tuple[str, Plot]]:
        plots = []
        for who, trails in self.trails.items():
            areas = [area for area in trails.areas.values() if area.ticks]
            worst = sorted(areas, key=lambda area: -len(area.deaths))[:_MOST_MAPS]
            plots += [(who, Plot(a, backdrop_of(a))) for a in areas if any(a is w for w in worst)]
        return plots

    def _where(self, plot: Plot, joint: str) -> str:
        is_one = all(len(trails.areas) <= 1 for trails in self.trails.values())
        return "" if is_one else f"{joint}{plot.area.name}"

    def _about(self, who: str, plot: Plot) -> Iterator[Finding]:
        area, where = plot.area, self._where(plot, " in ")
        if plot.spots:
            worst, runs = plot.spots[0], count(self.trails[who].runs, "run")
            text = f"In {runs}, {who} died {count(len(area.deaths), 'time')}{where}"
            if (most := len(worst.deaths)) == len(area.deaths):
                text += f", near {_named(plot, worst.place)}."
            elif most == 1:
                text += ", never twice at one spot."
            else:
                text += f". The worst spot is near {_named(plot, worst.place)}, with {most} deaths."
            yield Finding("deaths", text, worst.deaths[0].replay)
        size, ticks = _HAUNT * area.senses.cell, Counter[Point]()
        for (x, y), spent in area.ticks.items():
            ticks[x // size, y // size] += spent
        (cell, spent), *_ = ticks.most_common(1)
        inside = (place for place in area.ticks if (place[0] // size, place[1] // size) == cell)
        text = (
            f"{who.capitalize()} lingered longest near "
            f"{_named(plot, max(inside, key=area.ticks.__getitem__))}{where}, "
            f"for {spent / ticks.total():.0%} of their time."
        )
        if plot.backdrop.box is None:
            text += " The level could not be drawn flat, so the map shows only their trail."
        yield Finding("lingering", text, area.example)


def trails_of_bots(plan: Plan, tally: Tally) -> Trails:
    seats, numbers = range(plan.game.players), range(min(tally.games, RUNS))
    return trails_of(plan.game, ((tally.replay(plan, number), seats) for number in numbers))


def _named(plot: Plot, place: Point) -> str:
    """In the state's own units, which are the ones that the designer can look up."""
    senses = plot.area.senses
    known = zip("xy", (senses.across, senses.down), place, strict=True)
    rounded = round if senses.cell >= 1 else float
    return ", ".join(
        f"{name} = {number(rounded(n))}" for name, path, n in known if path is not None
    )
