"""A playtest's figures. Counts are ready at once; the closer look waits until it is read."""

from collections import Counter
from functools import cached_property
from typing import Any

from gamekit.core import GameError, Replay
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.lab.estimates import Estimate, share
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import (
    Evidence,
    played_by,
    sentences,
    shortfall,
    under_rules,
)
from gamekit.lab.measures import UNFINISHED, End, Measure, built_in, won
from gamekit.lab.plan import Plan
from gamekit.lab.sides import Side, find_sides
from gamekit.lab.study.closer_look import CloserLook, look_closer
from gamekit.lab.tally import Tally
from gamekit.lab.words import bot_name, sentence, side_name
from gamekit.parts.words import count, spoken
from gamekit.scene.scene import Scene
from gamekit.scene.theme import player_colour

_SEATS_AS_BARS = 8


class Figures(Evidence):
    def __init__(self, plan: Plan, tally: Tally, asked: int, stopped: bool = False) -> None:
        self.game, self.plan, self.tally = plan.game, plan, tally
        self.asked, self.stopped = int(asked), stopped
        self.games = tally.games

    @cached_property
    def wins(self) -> tuple[Estimate, ...]:
        """Each seat's share of the games won, with its interval."""
        ends = self.tally.ends()
        return tuple(
            share(sum(times for end, times in ends.items() if won(end, seat)), self.games)
            for seat in range(self.game.players)
        )

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """The seats that win together. A solitaire has one side, and so has a co-op game."""
        return find_sides(self.plan, self.tally.ends(), play_more=not self.stopped)

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's share of the games won, as a plain number from 0 to 1."""
        return tuple(wins.value for wins in self.wins)

    @property
    def draws(self) -> Estimate:
        """The share of the games that were drawn."""
        return self.ending("draw")

    @property
    def unfinished(self) -> Estimate:
        """The share of the games that were cut off before they ended."""
        return self.ending(UNFINISHED)

    @property
    def length(self) -> Estimate:
        """In moves, or in seconds for a real-time game."""
        return self.tally.estimate(self.plan, built_in(self.game)["length"])

    @property
    def measures(self) -> dict[str, Estimate]:
        """The measures that were asked for, by name."""
        return {m.name: self.tally.estimate(self.plan, m) for m in self.plan.measures}

    @cached_property
    def closer(self) -> CloserLook:
        return CloserLook() if self.stopped else look_closer(self.plan, self.tally, self.sides)

    @property
    def title(self) -> str:
        return f"Playtest of {self.game.title}"

    @property
    def basis(self) -> str:
        bots, rules = played_by(self.plan.bot_names), under_rules(self.game)
        short = shortfall(self.games, self.asked, self.stopped)
        return sentences(
            f"{count(self.games, 'game')} played by {bots}{rules}.", self.plan.casting, short
        )

    def label_of(self, measure: Measure) -> str:
        """The first player's wins are a team's, if that player has partners."""
        return self._wins_label(self.sides[0]) if measure.name == "win_rate" else measure.label

    def ending(self, end: End) -> Estimate:
        return share(self.tally.ends()[end], self.games)

    def replay(self, number: int = 0) -> Replay:
        """One of the games, counting from 0."""
        if not hasattr(number, "__index__") or not 0 <= number < self.games:
            raise GameError(f"The games count from 0 to {self.games - 1:,}, not {brief(number)}.")
        return self.tally.replay(self.plan, int(number))

    def game_rows(self) -> list[dict[str, Any]]:
        """A row for each game, up to the first 10,000."""
        plan, measures = self.plan, (built_in(self.game)["length"], *self.plan.measures)
        values = {measure.name: self.tally.column(plan, measure) for measure in measures}
        return [
            {"seed": plan.seed_of(number), "ending": "win" if isinstance(end, tuple) else end}
            | {"winners": end if isinstance(end, tuple) else ()}
            | {name: column[number] for name, column in values.items()}
            for number, (end, _) in enumerate(self.tally.rows)
        ]

    def to_frame(self, each_game: bool = False) -> Any:
        """The figures as a pandas frame, or with `each_game` a row per game."""
        import pandas

        return pandas.DataFrame(self.game_rows() if each_game else self.rows())

    def figures(self) -> dict[str, Estimate]:
        found = {label: figure for label, figure, _ in self._endings(every=True)}
        known = built_in(self.game)
        usual = ("edge", "length") if 1 < len(self.sides) == self.game.players else ("length",)
        for measure in (*(known[name] for name in usual), *self.plan.measures):
            found[self.label_of(measure)] = self.tally.estimate(self.plan, measure)
        if flow := self.closer.flow:
            turns = {"Choices per turn": flow.choices, "Forced moves": flow.forced}
            lead = {"Lead changes per game": flow.lead_changes, "Comebacks": flow.comebacks}
            found |= {name: figure for name, figure in (turns | lead).items() if figure}
        return found | {f"Skill: {bot_name(r.bot)} wins": r.wins for r in self.closer.ladder}

    def scenes(self) -> list[Scene]:
        made = []
        if len(self.sides) > _SEATS_AS_BARS:
            made.append(charts.curve("Wins by seat", "seat", list(enumerate(self.wins, 1))))
        else:
            made.append(charts.bars("How the games ended", self._endings()))
        length = built_in(self.game)["length"]
        for measure in self.plan.measures:
            figure = self.tally.estimate(self.plan, measure)
            values = Counter(v for v in self.tally.column(self.plan, measure) if v is not None)
            if figure.unit == "number" and len(values) > 1 and measure.name != "length":
                made.append(charts.histogram(measure.label, values, "in each game"))
            elif figure.games and measure.of_match:
                made.append(charts.bars(measure.label, [("All games", figure, "accent")]))
        lengths: Counter[float] = Counter()
        for (end, moves), times in self.tally.results.items():
            if length.of_result and (lasted := length.of_result(self.game, end, moves)) is not None:
                lengths[lasted] += times
        if len(lengths) > 1:
            unit = "seconds" if is_real_time(self.game) else "moves"
            made.append(charts.histogram("How long they lasted", lengths, unit))
        if ladder := self.closer.ladder:
            rivals = " against random bots" * (len(self.sides) > 1)
            rungs = [(sentence(spoken(rung.bot)), rung.wins, "accent") for rung in ladder]
            made.append(charts.bars(f"Luck or skill? Wins{rivals}", rungs))
        return made

    def _wins_label(self, side: Side) -> str:
        if len(self.sides) == 1:
            return "Games won"
        return sentence(f"{side_name(side).removeprefix('the ')} wins")

    def _endings(self, every: bool = False) -> list[tuple[str, Estimate, str]]:
        rows = []
        for side in self.sides:
            colour = player_colour(side[0]) if len(self.sides) > 1 else "accent"
            rows.append((self._wins_label(side), self.wins[side[0]], colour))
        others = {"draw": "Draws", "loss": "Games lost", UNFINISHED: "Games cut off"}
        for end, label in others.items():
            if (figure := self.ending(end)).value or (every and end == UNFINISHED):
                rows.append((label, figure, "gold" if end == UNFINISHED else "line"))
        return rows

    def _particulars(self) -> dict[str, Any]:
        return {
            "bots": self.plan.bot_names,
            "seed": self.plan.seed,
            "games": self.games,
            "win_rates": list(self.win_rates),
        }
