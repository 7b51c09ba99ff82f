"""The figures of a study of balance, with their table and charts."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from gamekit.core import Game
from gamekit.lab.balancing import charts
from gamekit.lab.balancing.experiment import Experiment, Pair, Results
from gamekit.lab.balancing.naming import Row, costs_in, decks_in, label_of
from gamekit.lab.balancing.verdicts import (
    ANY_LOOK,
    Verdicts,
    effect_of,
    stretched,
    strong_pairs,
)
from gamekit.lab.estimates import Estimate, Z, ratio
from gamekit.lab.evidence.base import (
    Evidence,
    columns,
)
from gamekit.lab.words import number, sentence
from gamekit.scene.scene import Scene


@dataclass(frozen=True, repr=False, eq=False)
class Figures(Evidence):
    plan: Experiment
    surveyed: tuple[Row, ...]
    results: Results
    looks: int
    within: float | None
    asked: int
    """The games asked for, or 0 if the study chose."""
    tried: tuple[Pair, ...] = ()
    paired: Results = field(default_factory=Results)
    notes: tuple[str, ...] = ()
    stopped: bool = False
    is_interim: bool = False
    """Whether it is only shown while the study runs, and so needs no replays."""

    @property
    def game(self) -> Game:  # type: ignore[override]
        return self.plan.game

    @property
    def games(self) -> int:
        return self.results.games

    @cached_property
    def effects(self) -> dict[Row, Estimate]:
        """What taking each card or move adds to the chance of winning, the strongest first."""
        reach = ANY_LOOK if self.looks > 1 else Z
        ranked = sorted(self._plain.items(), key=lambda pair: (not pair[1].games, -pair[1].value))
        return {row: stretched(effect, Z, reach) for row, effect in ranked}

    @property
    def too_strong(self) -> list[Row]:
        """The names of those that surely help more than is fair."""
        return list(self.verdicts.too_strong)

    @property
    def too_weak(self) -> list[Row]:
        """The names of those that surely help less than is fair."""
        return list(self.verdicts.too_weak)

    @property
    def pairs(self) -> list[Pair]:
        """The pairs that are strong together."""
        return list(self._pairs)

    @cached_property
    def offered(self) -> dict[Row, float]:
        """How many times in a game each was one of a player's choices."""
        takes, games = self.results.takes, max(self.games, 1)
        return {
            row: sum(turns * times for (_, turns), times in takes.get(row, {}).items()) / games
            for row in self.effects
        }

    @cached_property
    def taken(self) -> dict[Row, Estimate]:
        """The share of those times in which each was taken."""
        takes = self.results.takes
        return {
            row: ratio(list(takes[row].elements()) if row in takes else [], "share")
            for row in self.effects
        }

    @cached_property
    def verdicts(self) -> Verdicts:
        """Where there are cards, only they are judged: passing is meant to be worse."""
        judged = {r: e for r, e in self._plain.items() if r in self._cards or not self._cards}
        return Verdicts(judged, self._costs, self.looks, self.within)

    @property
    def noun(self) -> str:
        return "card" if self._cards else "move"

    @property
    def named(self) -> tuple[list[Row], list[Row]]:
        return self.too_strong, self.too_weak

    def after(self, more: Results) -> Self:
        return replace(self, results=self.results + more)

    def name(self, row: Row) -> str:
        label = label_of(self.game, row)
        return label if row in self._cards else f'"{label}"'

    @cached_property
    def dots(self) -> list[charts.Dot]:
        judged = self.verdicts.effects
        return [
            charts.Dot(
                label_of(self.game, row),
                effect,
                self._costs.get(row),
                self.verdicts.band(row),
                self._verdict(row),
            )
            for row, effect in self.effects.items()
            if effect.games and row in judged
        ]

    def scenes(self) -> list[Scene]:
        dots = self.dots
        made = [charts.ranking(f"What taking each {self.noun} adds", dots)] if dots else []
        if len({dot.cost for dot in dots} - {None}) > 1:
            made.append(charts.against_cost("Strength against cost", dots))
        return made

    def figures(self) -> dict[str, Estimate]:
        found = {f"What {self.name(row)} adds": effect for row, effect in self.effects.items()}
        found |= {f"{self.name(row)} taken, when offered": f for row, f in self.taken.items()}
        for (had, row), (has, lacks) in self._pairs.items():
            found[f"What {self.name(row)} adds, after {self.name(had)}"] = has
            found[f"What {self.name(row)} adds, without {self.name(had)}"] = lacks
        return found

    def shown_table(self) -> tuple[list[str], list[list[str]]]:
        priced = bool(self._costs)
        rows = [
            [
                f"{label_of(self.game, row)} ({self._verdict(row)})".removesuffix(" ()"),
                *[number(self._costs[row]) if row in self._costs else ""] * priced,
                number(round(self.offered[row], 2)),
                self._taken(row),
                repr(effect),
            ]
            for row, effect in self.effects.items()
        ]
        return [sentence(self.noun), *["Cost"] * priced, "Offers a game", "Taken", "Adds"], rows

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                self.noun: label_of(self.game, row),
                "cost": self._costs.get(row),
                "offers_a_game": self.offered[row],
                **{
                    f"taken_{name}".removesuffix("_value"): value
                    for name, value in columns(self.taken[row]).items()
                    if name != "games"
                },
                **columns(effect),
                "verdict": self._verdict(row),
            }
            for row, effect in self.effects.items()
        ]

    @cached_property
    def _cards(self) -> dict[Row, None]:
        """The deck's cards, if the moves take any of them."""
        known = self.plan.naming.cards
        if not any(row in known for row in self.surveyed):
            return {}
        return {
            name: None for deck in decks_in(self.game) for name in deck.printed if name in known
        }

    @cached_property
    def _costs(self) -> dict[Row, float]:
        return costs_in(self.game) if self._cards else {}

    @cached_property
    def _plain(self) -> dict[Row, Estimate]:
        dealt = [name for deck in decks_in(self.game) for name in deck if name in self._cards]
        rows = dict.fromkeys([*dealt, *self.surveyed, *self.results.takes])
        return {row: effect_of(self.results.effects.get(row)) for row in rows}

    @cached_property
    def _pairs(self) -> dict[Pair, tuple[Estimate, Estimate]]:
        return strong_pairs(self.paired, self.tried)

    def _verdict(self, row: Row) -> str:
        if row in self.verdicts.too_strong:
            return "too strong"
        return "too weak" if row in self.verdicts.too_weak else ""

    def _taken(self, row: Row) -> str:
        taken = self.taken[row]
        return "" if not taken.games else repr(taken) if self.plan.plays else f"{taken:.0%}"

    def _particulars(self) -> dict[str, Any]:
        return {
            "bots": self.plan.bot_names,
            "seed": self.plan.seed,
            "games": self.games,
            "margin": self.verdicts.margin,
            "too_strong": self.too_strong,
            "too_weak": self.too_weak,
            "pairs": self.pairs,
        }
