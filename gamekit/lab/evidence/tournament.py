"""Strategies against each other: a table of pairs, and whether one dominates."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from gamekit.core import Game, Replay
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import Evidence, Finding, columns, sentences, under_rules
from gamekit.lab.strategies.pairing import Pairing
from gamekit.lab.words import bot_name
from gamekit.parts.words import count, joined
from gamekit.scene.scene import Scene


class Tournament(Evidence):
    """That one strategy beats another is said only when it is sure, over all the pairs at once."""

    def __init__(
        self,
        game: Game,
        names: Sequence[str],
        pairings: Sequence[Pairing],
        notes: Sequence[str],
        stopped: bool,
        cut_short: bool,
    ) -> None:
        self.game, self.stopped, self._cut_short = game, stopped, cut_short
        self._names, self._pairings, self._notes = names, pairings, notes
        self.games = sum(pairing.games for pairing in pairings)
        self.table: dict[str, dict[str, Estimate]] = {name: {} for name in names}
        """`table[a][b]` is a's win rate against b. A draw is a win for neither."""
        for pairing in pairings:
            first, second = pairing.names
            self.table[first][second], self.table[second][first] = map(pairing.rate, (0, 1))

    @cached_property
    def beats(self) -> dict[str, list[str]]:
        """For each strategy, those that it surely beats."""
        sure = {pairing.ranked() for pairing in self._pairings}
        return {a: [b for b in self._names if (a, b) in sure] for a in self._names}

    @property
    def dominant(self) -> str | None:
        """The strategy that surely beats every other, if there is one."""
        return next((a for a in self._names if len(self.beats[a]) == len(self._names) - 1), None)

    @cached_property
    def circle(self) -> list[str]:
        """The fewest strategies of which each surely beats the next, and the last the first."""
        ways = [[name] for name in self._names]
        while ways:
            if closed := next((way for way in ways if way[0] in self.beats[way[-1]]), None):
                return closed
            onward = ([*way, b] for way in ways for b in self.beats[way[-1]] if b not in way)
            ways = list({(way[0], way[-1]): way for way in onward}.values())
        return []

    @property
    def title(self) -> str:
        return f"Strategies in {self.game.title}"

    @property
    def basis(self) -> str:
        how = "Each pair played the same deals from both sides."
        if not self._pairings[0].seats:
            how = "Each played the same deals alone, and a deal goes to the one that did better."
        elif self.game.players > 2:
            how = "Each pair shared out the seats, and then swapped them on the same deal."
        short = (
            "It was stopped early."
            if self.stopped
            else "Time ran out before every pair was settled."
        )
        played = f"{count(self.games, 'game')} between {len(self._names)} strategies"
        return sentences(f"{played}{under_rules(self.game)}.", how, short * self._cut_short)

    @cached_property
    def findings(self) -> Sequence[Finding]:
        notes = [Finding("never_offered", note, None, "warning") for note in self._notes]
        return [*self._verdict(), *notes, *self._others()]

    def scenes(self) -> list[Scene]:
        verdicts = {(a, b): "good" for a in self._names for b in self.beats[a]}
        verdicts |= {(b, a): "bad" for a, b in verdicts}
        table = {name: self.table[name] for name in self._ranking}
        return [charts.pairs("How often each row wins", table, verdicts)]

    def figures(self) -> dict[str, Estimate]:
        return {f"{a} against {b}": f for a in self._ranking for b, f in self.table[a].items()}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"strategy": a, "against": b, **columns(figure), "surely_beats": b in self.beats[a]}
            for a in self._names
            for b, figure in self.table[a].items()
        ]

    @cached_property
    def _ranking(self) -> list[str]:
        return sorted(self._names, key=lambda a: -sum(f.value for f in self.table[a].values()))

    def _verdict(self) -> Iterator[Finding]:
        if top := self.dominant:
            rival = max(self.table[top], key=lambda b: self.table[b][top].value)
            text = (
                f"{bot_name(top)} dominates: it beats every other strategy that was tried. "
                f"{'Its closest rival is' if len(self._names) > 2 else 'Its rival is'} "
                f"{bot_name(rival)}, against which it wins {self.table[top][rival]}."
            )
            yield Finding("dominant", text, self._win(top, rival), "answer")
        unbeaten = [a for a in self._ranking if not any(a in b for b in self.beats.values())]
        if ring := self.circle:
            steps = zip(ring, [*ring[1:], ring[0]], strict=True)
            round_ = joined(f"{bot_name(a)} beats {bot_name(b)}" for a, b in steps)
            opening = "Some form a circle" if unbeaten else "None is best. They form a circle"
            tone: Any = "note" if unbeaten else "answer"
            yield Finding("circle", f"{opening}: {round_}.", self._win(ring[0], ring[1]), tone)
        if unbeaten and not top:
            yield self._no_one_best(unbeaten)

    def _no_one_best(self, unbeaten: Sequence[str]) -> Finding:
        top = unbeaten[0]
        open_ = [p for p in self._pairings if top in p.names and not p.ranked()]
        rivals = [next(name for name in p.names if name != top) for p in open_]
        rival = min(rivals, key=lambda b: self.table[top][b].value - self.table[b][top].value)
        if all(pairing.is_even() for pairing in open_):
            opening, close = "No strategy is the best", "They are about even."
        else:
            opening = "No strategy is shown to be the best"
            close = "That is too close to call without more games."
            if self.table[top][rival].low > self.table[rival][top].high:
                close = "Among so many pairs, one such lead could be luck. Ask for more games."
        text = (
            f"{opening}. {bot_name(top)} does best so far. Against {bot_name(rival)} it wins "
            f"{self.table[top][rival]}, and loses {self.table[rival][top]}. {close}"
        )
        return Finding("no_best", text, self._win(top, rival), "answer")

    def _others(self) -> Iterator[Finding]:
        if len(self._names) > 2:
            for last in self._names:
                if all(last in self.beats[a] for a in self._names if a != last):
                    best = max(self.table[last], key=lambda b: self.table[last][b].value)
                    text = (
                        f"{bot_name(last)} loses to every other strategy. At best it wins "
                        f"{self.table[last][best]}, against {bot_name(best)}."
                    )
                    yield Finding("weakest", text, self._win(best, last))
        text = "Only these strategies were tried, and a person may find a better one."
        yield Finding("untried", text)

    def _win(self, winner: str, loser: str) -> Replay | None:
        pairing = next(p for p in self._pairings if {winner, loser} == set(p.names))
        return pairing.wins.get(winner)

    def _particulars(self) -> dict[str, Any]:
        facts = {"bots": list(self._names), "seed": self._pairings[0].plans[0].seed}
        return facts | {"games": self.games, "dominant": self.dominant, "circle": self.circle}
