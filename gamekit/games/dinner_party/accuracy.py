"""Scores the listener on sentences that it was not tuned on."""

from pathlib import Path
from typing import NamedTuple

from gamekit.games.dinner_party.listening import MUMBLE, act_of
from gamekit.games.dinner_party.plots import PLOT, read_plot


class Heard(NamedTuple):
    sentence: str
    meant: str
    heard: str


class Accuracy(NamedTuple):
    results: list[Heard]

    @property
    def missed(self) -> list[Heard]:
        return [result for result in self.results if result.heard != result.meant]

    def __str__(self) -> str:
        count, missed = len(self.results), self.missed
        right, lost = count - len(missed), sum(miss.heard == MUMBLE for miss in missed)
        summary = (
            f"{right} of {count} model-labelled sentences were sorted rightly "
            f"({right / count:.0%}). Of the rest, {lost} were not followed, "
            f"and {len(missed) - lost} were taken for another act."
        )
        lines = (f'"{miss.sentence}" meant {miss.meant}; heard {miss.heard}.' for miss in missed)
        return "\n\n".join([summary, *lines])


def accuracy() -> Accuracy:
    lines = Path(__file__).with_name("sentences.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return Accuracy([Heard(text, act, act_of(text, read_plot(PLOT), 0)) for act, text in rows])
