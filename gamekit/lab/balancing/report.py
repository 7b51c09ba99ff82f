"""What a study of balance found, as evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gamekit.core import Game, Replay
from gamekit.lab.balancing import charts
from gamekit.lab.balancing.examples import example_of
from gamekit.lab.balancing.experiment import Experiment, Pair, Results
from gamekit.lab.balancing.naming import Row, costs_in, decks_in, label_of
from gamekit.lab.balancing.verdicts import (
    ANY_LOOK,
    MARGIN,
    Verdicts,
    effect_of,
    stretched,
    strong_pairs,
)
from gamekit.lab.estimates import Estimate, Z, ratio
from gamekit.lab.evidence.base import (
    Evidence,
    Finding,
    columns,
    played_by,
    sentences,
    shortfall,
    under_rules,
)
from gamekit.lab.words import number, percent, seat_name, sentence
from gamekit.parts.words import count, joined
from gamekit.scene.scene import Scene

_MOST_LISTED = 6
_MOST_EXPLAINED = 12


@dataclass(frozen=True, repr=False, eq=False)
class Balance(Evidence):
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
        return list(self.verdicts.too_strong)

    @property
    def too_weak(self) -> list[Row]:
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

    @property
    def is_telling(self) -> bool:
        """Whether it had the games, and the wins, to find most unfair cards."""
        offered = sum(row in self.results.takes for row in self.verdicts.effects)
        return self.results.wins > 0 and len(self._doubted) < offered / 2

    def replay_of(self, row: Row) -> Replay | None:
        example = example_of(self.plan, row, wins=True)
        return example and example.replay

    def after(self, more: Results) -> "Balance":
        return replace(self, results=self.results + more)

    def name(self, row: Row) -> str:
        label = label_of(self.game, row)
        return label if row in self._cards else f'"{label}"'

    @property
    def title(self) -> str:
        return f"{self.game.title}: the balance of its {self.noun}s" + (
            " in people's games" * bool(self.plan.plays)
        )

    @property
    def basis(self) -> str:
        bots, games = played_by(self.plan.bot_names), count(self.games, "game")
        start = f"In {games}{under_rules(self.game)}, {bots}"
        if self.plan.plays:
            start = f"In {games} by people{under_rules(self.game)}, {bots}"
        return sentences(
            f"{start} went back to a choice and played on with each {self.noun} in turn. "
            "An effect of +10 points is 10 more wins in 100 games.",
            *self.notes,
            self.plan.casting,
            shortfall(self.games, self.asked, self.stopped),
            "It was stopped early." * (self.stopped and not self.asked),
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        results = self.results
        if results.trials and not results.wins:
            text = (
                "These bots never won, so no choice could make a difference. "
                'Try stronger bots, such as bots="greedy", or easier rules.'
            )
            return [Finding("no_wins", text, None, "answer"), *self.caveats()]
        named = [(row, True) for row in self.too_strong] + [(row, False) for row in self.too_weak]
        found = [Finding("balance", self.headline(), None, "answer")]
        found += [self._explained(*verdict) for verdict in named[:_MOST_EXPLAINED]]
        found += [self._together(pair) for pair in self._pairs]
        return [*found, Finding("fair", self.what_is_fair()), *self.caveats()]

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

    def table(self) -> tuple[list[str], list[list[str]]]:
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

    def listed(self, rows: Sequence[Row]) -> str:
        names = [self.name(row) for row in rows]
        if len(names) > _MOST_LISTED:
            names[_MOST_LISTED - 1 :] = [f"{len(names) - _MOST_LISTED + 1} more"]
        return joined(names)

    def headline(self) -> str:
        said = [
            f"{self.listed(rows)} {'is' if len(rows) == 1 else 'are'} {verdict}."
            for rows, verdict in ((self.too_strong, "too strong"), (self.too_weak, "too weak"))
            if rows
        ]
        if said:
            return " ".join(said)
        if not self.is_telling:
            return f"There were too few games to say whether any {self.noun} is too strong."
        return f"No {self.noun} was found to be too strong or too weak."

    def _explained(self, row: Row, strong: bool) -> Finding:
        effect, verdicts = self.effects[row], self.verdicts
        wins = f"{abs(effect.value) * 100:.0f} {'more' if strong else 'fewer'} games in 100"
        text = (
            f"Whoever takes {self.name(row)} wins about {wins} than with another choice: {effect}."
        )
        if verdicts.slope and row in self._costs:
            usual = effect.say(round(verdicts.usual(row), 2))
            text += f" For a cost of {number(self._costs[row])}, {usual} is usual."
        if not strong:
            text += " It is seldom worth taking."
        return self._shown("too_strong" if strong else "too_weak", text, row, strong)

    def _together(self, pair: Pair) -> Finding:
        (had, row), (has, lacks) = pair, self._pairs[pair]
        first, second = self.name(had), self.name(row)
        text = (
            f"{first} and {second} are strong together. {second} adds {has} for a player who has "
            f"taken {first}, and {lacks} for one who has not."
        )
        if had == row:
            text = (
                f"{first} is strong in numbers. A player's first adds {lacks}, and another {has}."
            )
        return replace(self._shown("pair", text, row, True, had), tone="note")

    def _shown(
        self, kind: str, text: str, row: Row, wins: bool, after: Row | None = None
    ) -> Finding:
        example = None if self.is_interim else example_of(self.plan, row, wins, after)
        if example is None:
            return Finding(kind, text, None, "warning")
        text += f" In the replay, {seat_name(example.seat)} takes it at move {example.move}"
        if example.instead is not None:
            result, otherwise = ("wins", "would not") if wins else ("does not win", "would")
            text += f" and {result}; with {self.name(example.instead)} they {otherwise}"
        return Finding(kind, f"{text}.", example.replay, "warning")

    def what_is_fair(self) -> str:
        verdicts, noun, points = self.verdicts, self.noun, self.verdicts.margin * 100
        like = f"an ordinary {noun}{' of the same cost' * bool(verdicts.slope)}"
        why = ", as you asked" if self.within else ""
        if not why and verdicts.margin > MARGIN:
            why = f", as these {noun}s differ so much anyway"
        return (
            f"Some {noun}s are meant to be better, so fair means within {points:.3g} points of "
            f"{like}{why}. To be named, one must be further out than luck can explain among "
            f"{count(len(verdicts.effects), noun)}."
        )

    @property
    def _doubted(self) -> list[Row]:
        """The likeliest to be unfair come first."""
        effects = self.verdicts.effects
        offered = [row for row in self.verdicts.in_doubt if row in self.results.takes]
        return sorted(offered, key=lambda row: -abs(effects[row].value - self.verdicts.usual(row)))

    def caveats(self) -> list[Finding]:
        found, results, effects = {}, self.results, self.verdicts.effects
        if (doubted := self._doubted) and results.wins:
            more = f"Ask for more games, such as games={(self.games // 500 + 1) * 1000}."
            if self.plan.plays:
                more = "More recorded games would settle it."
            found["doubt"] = f"It is not yet clear whether {self.listed(doubted)} "
            found["doubt"] += f"{'is' if len(doubted) == 1 else 'are'} fair. {more}"
        if unseen := [row for row in effects if row not in results.takes]:
            found["never_offered"] = f"No player ever had the choice of {self.listed(unseen)}."
        if not self._cards and decks_in(self.game) and not self.plan.naming.by:
            found["no_cards"] = (
                "No move names a card, so the rows are moves. To weigh cards, say which card a "
                "move takes, as in by=lambda state, move: state.market[move]."
            )
        if results.cut_off > results.trials / 100:
            share = percent(results.cut_off / results.trials)
            found["unfinished"] = f"{share} of the games never ended, and count as not won."
        if set(self.plan.bot_names) == {"random"} and results.wins:
            found["bots"] = (
                f"Random bots make no plans, so a {self.noun} that needs one may be stronger "
                "than it looks here."
            )
        return [Finding(kind, text) for kind, text in found.items()]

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
