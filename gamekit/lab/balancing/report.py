"""What a study of balance found, in a designer's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from gamekit.core import Replay
from gamekit.lab.balancing.examples import example_of
from gamekit.lab.balancing.experiment import Pair
from gamekit.lab.balancing.figures import Figures
from gamekit.lab.balancing.naming import Row, decks_in
from gamekit.lab.balancing.verdicts import (
    MARGIN,
)
from gamekit.lab.evidence.base import (
    Finding,
    played_by,
    sentences,
    shortfall,
    under_rules,
)
from gamekit.lab.words import number, percent, seat_name
from gamekit.parts.words import count, joined

POINTS = "Points here are wins, not your game's score: +10 points is 10 more wins in 100 games."

_MOST_LISTED = 6
_MOST_EXPLAINED = 12


class Balance(Figures):
    """What `gk.balance` gives: how much each card or move helps its player to win."""

    @property
    def is_telling(self) -> bool:
        """Whether it had the games, and the wins, to find most unfair cards."""
        offered = sum(row in self.results.takes for row in self.verdicts.effects)
        return self.results.wins > 0 and len(self._doubted) < offered / 2

    def replay_of(self, row: Row) -> Replay | None:
        example = example_of(self.plan, row, wins=True)
        return example and example.replay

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
            f"{start} went back to a choice and played on with each {self.noun} in turn.",
            POINTS,
            *self.notes,
            self.plan.casting,
            shortfall(self.games, self.asked, self.stopped),
            "It was stopped early." * (self.stopped and not self.asked),
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        """What it found, as sentences. Each has a `text`, and most have a `replay`."""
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
            text += f" An ordinary {self.noun} that costs {number(self._costs[row])} adds {usual}."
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
