"""What happens over a game: curves in a designer's words, as charts and as a table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from gamekit.core import Game, Replay
from gamekit.core.game import is_real_time
from gamekit.core.steps import picks_at_once
from gamekit.lab.course.curves import Curve, Who, curves_of, thinned_turns
from gamekit.lab.estimates import Estimate, change
from gamekit.lab.evidence import charts
from gamekit.lab.evidence.base import Evidence, Finding, columns, sentences
from gamekit.lab.plan import Plan
from gamekit.lab.tally import SAMPLE, Tally
from gamekit.lab.words import changes_in_words, number
from gamekit.parts.words import count, joined
from gamekit.scene.scene import Scene
from gamekit.scene.theme import player_colour

_SHOWN = 3
EXPORTED_TURNS = 200
_SNOWBALL = 2
"""A number runs away if each third of a game adds more than this many times the third before."""
_COLOURS: dict[Who, str] = {"everyone": "accent", "winners": "accent", "losers": player_colour(1)}


def turn_word(game: Game) -> str:
    return "second" if is_real_time(game) else "turn"


def how_turns_count(game: Game, curve: Curve) -> str:
    turn = "A turn is one round of picks." if picks_at_once(game) else "A turn is one move."
    ended = "A game that has ended keeps its last value." * (
        curve.playing(len(curve) - 1) < curve.games
    )
    return sentences(turn * (not is_real_time(game)), ended)


def worth_showing(curves: Mapping[str, Curve]) -> list[Curve]:
    """All that were asked for. Of those only offered, the first few that differ between games."""
    if not any(curve.offered for curve in curves.values()):
        return list(curves.values())
    lively: list[Curve] = []
    for curve in curves.values():
        if not (curve.is_fixed or any(map(curve.repeats, lively))):
            lively.append(curve)
    changing = [curve for curve in curves.values() if curve[0].value != curve[-1].value]
    return (lively or changing or list(curves.values()))[:_SHOWN]


def side_by_side(game: Game, curves: Mapping[str, Curve]) -> Scene:
    """The averages of one number for two sets of games, each within its interval."""
    turns = max((curve.drawn_turns for curve in curves.values()), key=lambda drawn: drawn[-1])
    ribbons = []
    for (name, curve), colour in zip(curves.items(), ("accent", "muted"), strict=True):
        means = [curve.mean(turn) for turn in turns]
        ribbons.append((name, colour, [(m.ends[0], m.value, m.ends[1]) for m in means]))
    axis = f"{turn_word(game)} (band: 95% interval of the average)"
    return charts.ribbons(curve.label, axis, turns, ribbons)


class Course(Evidence):
    def __init__(self, plan: Plan, tally: Tally, played: str, stopped: bool) -> None:
        self.game, self.plan, self.tally, self.stopped = plan.game, plan, tally, stopped
        self._played = played
        self.before: Course | None = None
        """The same playtest under other rules, on the same deals."""

    @cached_property
    def curves(self) -> dict[str, Curve]:
        return curves_of(self.plan.tracks, self.tally.traces)

    @property
    def title(self) -> str:
        changes = self.before and changes_in_words(self.before.game, self.game)
        return f"Over a game of {self.game.title}{f': {changes}' if changes else ''}"

    @property
    def basis(self) -> str:
        return sentences(self._played, self.method)

    @property
    def method(self) -> str:
        if not (curve := next(iter(self.curves.values()), None)):
            return ""
        part = f"The curves are of the first {count(curve.games, 'game')}."
        return sentences(part * (curve.games < self.tally.games), how_turns_count(self.game, curve))

    @cached_property
    def findings(self) -> Sequence[Finding]:
        shown, found, steady = worth_showing(self.curves), [], list[str]()
        for curve in shown:
            tone: Any = "note" if curve is not shown[0] and curve.offered else "answer"
            text = sentences(f"{curve.label}: {self._rise(curve)}", self._lead(curve))
            found.append(Finding("curve", text, self._example(curve, 0.5), tone))
            snowball = list(self._snowball(curve))
            steady += [] if snowball else [curve.label.lower()]
            found += [*snowball, *self._change(curve)]
        if steady:
            text = (
                f"Not seen to run away: {joined(steady)}. A number runs away if each third of a "
                "game surely adds more than twice as much as the third before."
            )
            found.append(Finding("steady", text))
        if others := [
            c.label.lower() for c in self.curves.values() if all(c is not s for s in shown)
        ]:
            found.append(Finding("not_drawn", f"Followed too, but not drawn: {joined(others)}."))
        if lost := [t.label.lower() for t in self.plan.tracks if t.name not in self.curves]:
            found.append(Finding("left_out", f"Left out, as not always a number: {joined(lost)}."))
        return found

    def scenes(self) -> list[Scene]:
        made = []
        for curve in worth_showing(self.curves):
            turns = curve.drawn_turns
            ribbons = [
                (who.capitalize(), _COLOURS[who], [b for t in turns if (b := curve.band(t, who))])
                for who in _groups(curve)[curve.splits :]
            ]
            axis = f"{turn_word(self.game)} (line: median, band: 8 in 10 players)"
            made.append(charts.ribbons(curve.label, axis, turns, ribbons))
            if old := self._old(curve):
                made.append(side_by_side(self.game, {"After": curve, "Before": old}))
        return made

    def figures(self, most: int = 4) -> dict[str, Estimate]:
        return {
            f"{curve.label}, {turn_word(self.game)} {turn}": curve[turn]
            for curve in worth_showing(self.curves)
            for turn in thinned_turns(len(curve) - 1, most)
        }

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for curve in worth_showing(self.curves):
            sets = [(who, curve, who) for who in _groups(curve)]
            olds = [("everyone, before", old, "everyone")] if (old := self._old(curve)) else []
            for name, one, who in (*sets, *olds):
                for turn in thinned_turns(len(one) - 1, EXPORTED_TURNS):
                    rows.append(row_of(self.game, one, turn, who, name))  # type: ignore[arg-type]
        return rows

    def _old(self, curve: Curve) -> Curve | None:
        return self.before.curves.get(curve.name) if self.before else None

    def _rise(self, curve: Curve) -> str:
        start, end = curve[0], curve[-1]
        ends = f"{number(start.value)} at the start and {end.in_passing} at the end, on average."
        peak = max(curve.drawn_turns, key=lambda turn: curve[turn].value)
        if curve[peak].ends[0] > max(start.ends[1], end.ends[1]) * 1.25 >= 0:
            when = f"{turn_word(self.game)} {peak}"
            return f"{ends} In between it is higher, such as {number(curve[peak].value)} at {when}."
        return ends

    def _lead(self, curve: Curve) -> str:
        if not curve.splits or (last := curve.lead(len(curve) - 1)).games < 2:
            return ""
        if not last.clear_of_zero:
            return f"Winners and losers end with no clear difference: {last}." * last.has_interval

        def agrees(turn: int) -> bool:
            return (lead := curve.lead(turn)).clear_of_zero and lead.value * last.value > 0

        since = list(takewhile(agrees, reversed(curve.drawn_turns)))
        size = last if last.value > 0 else Estimate(-last.value, -last.high, -last.low, last.games)
        text = (
            f"Winners end with {size.in_passing} {'more' if last.value > 0 else 'less'} than losers"
        )
        if len(since) < 2:
            return f"{text}."
        return f"{text}, and the gap shows from {turn_word(self.game)} {since[-1]} on."

    def _snowball(self, curve: Curve) -> Iterator[Finding]:
        quickening = (
            curve.growth(lambda early, middle, late: early),
            curve.growth(lambda early, middle, late: middle - _SNOWBALL * early),
            curve.growth(lambda early, middle, late: late - _SNOWBALL * middle),
        )
        if all(step.clear_of_zero and step.value > 0 for step in quickening):
            late = curve.growth(lambda early, middle, late: late)
            text = (
                f"{curve.label}: it runs away. A player gains {quickening[0].in_passing} in the "
                f"first third of a game, and {late.in_passing} in the last. Look for a gain that "
                "buys more gain, with nothing to slow it."
            )
            yield Finding("snowball", text, self._example(curve, 1), "warning")

    def _change(self, curve: Curve) -> Iterator[Finding]:
        if old := self._old(curve):
            moved = change(_finals(old), _finals(curve))
            way = f"a real {'rise' if moved.value > 0 else 'fall'}"
            verdict = f"That is {way}" if moved.clear_of_zero else "That could be chance"
            same = _finals(old) == _finals(curve)
            text = f"{curve.label} at the end: {number(old[-1].value)} before, "
            text += f"{number(curve[-1].value)} after. "
            text += "It was the same in every game." if same else f"{verdict}: {moved.in_passing}."
            yield Finding("change", text, None, "answer")

    def _example(self, curve: Curve, rank: float) -> Replay:
        """The game that ends at this rank, from 0 for the lowest to 1 for the highest."""
        finals = _finals(curve)[:SAMPLE]
        ranked = sorted(range(len(finals)), key=finals.__getitem__)
        return self.tally.replay(self.plan, ranked[round((len(ranked) - 1) * rank)])

    def _particulars(self) -> dict[str, Any]:
        return {"bots": self.plan.bot_names, "seed": self.plan.seed, "games": self.tally.games}


def row_of(game: Game, curve: Curve, turn: int, who: Who, name: str) -> dict[str, Any]:
    spread = zip(("10th", "median", "90th"), curve.band(turn, who) or (), strict=True)
    where = {"number": curve.name, "of": name, turn_word(game): turn}
    return where | columns(curve.mean(turn, who)) | dict(spread) | {"playing": curve.playing(turn)}


def _groups(curve: Curve) -> tuple[Who, ...]:
    return ("everyone", "winners", "losers") if curve.splits else ("everyone",)


def _finals(curve: Curve) -> list[float]:
    return [
        sum(line[-1] for line in trace.values[curve.name]) / len(trace.seats)
        for trace in curve.traces
    ]
