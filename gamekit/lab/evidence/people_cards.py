"""The table of cards from people's games, beside the same from bots'."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gamekit.lab.balancing.naming import label_of
from gamekit.lab.balancing.report import Balance
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence.base import Evidence, Finding
from gamekit.lab.words import sentence
from gamekit.scene.scene import Scene


class PeoplesCards(Evidence):
    """It has no replays, since a student's games are not for the whole class to watch."""

    def __init__(self, people: Balance, bots: Balance) -> None:
        self.people, self.bots = people, bots
        self.game, self.stopped = people.game, people.stopped or bots.stopped

    @property
    def title(self) -> str:
        return self.people.title

    @property
    def basis(self) -> str:
        return self.people.basis

    @cached_property
    def findings(self) -> Sequence[Finding]:
        first, *others = replace(self.people, is_interim=True).findings
        theirs = Finding("bots", f"In the bots' own games: {self.bots.findings[0].text}")
        return [first, theirs, *others]

    def scenes(self) -> list[Scene]:
        return self.people.scenes()

    def figures(self) -> dict[str, Estimate]:
        sides = {"people": self.people, "bots": self.bots}
        return {f"{n}, {who}": f for who, side in sides.items() for n, f in side.figures().items()}

    def shown_table(self) -> tuple[list[str], list[list[str]]]:
        people, bots = self.people, self.bots
        figures = (people.taken, bots.taken, people.effects, bots.effects)
        rows = [
            [label_of(self.game, row), *(_said(column.get(row)) for column in figures)]
            for row in people.effects
        ]
        heads = ["People take it", "Bots take it", "Adds, for people", "Adds, for bots"]
        return [sentence(people.noun), *heads], rows

    def _particulars(self) -> dict[str, Any]:
        return {"bots": self.bots.plan.bot_names, "games": self.people.games}


def _said(figure: Estimate | None) -> str:
    return figure.in_passing if figure and figure.games else ""
