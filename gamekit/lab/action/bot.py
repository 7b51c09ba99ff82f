"""A bot that plays any real-time game as it goes, with a little thought on every tick.

It keeps a plan for the next second, and tries changes to it on copies of its view. A plan is good
if it wins, scores, stays alive, changes something, or leads where the bot has seldom been.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

from gamekit.core import Game, Input, Rng
from gamekit.core.arcade import lowest_is_best
from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.rng import MAX_SEED
from gamekit.core.states.contents import Path
from gamekit.core.teams import teams_of
from gamekit.lab.action.hands import Grip, Hands, inputs_for
from gamekit.lab.action.reading import facts_in
from gamekit.lab.action.sandbox import STRIDE, Sandbox, Saved
from gamekit.lab.action.senses import Point, Sight, changed_facts, distance, senses_of

LEVELS = {"greedy": (12, 0.03), "search": (36, 0.0)}
"""By name: the ticks that it imagines for each real one, and how often its fingers slip."""
_WORK_A_TICK, _LEAST_EFFORT = 140, 4
"""A game in which much moves gets less thought, so that a frame is never long."""
_HORIZON, _BEAT = 10, 2
"""In strides: how far a plan reaches, and how much of it is played before the next."""
_SCALES, _OUTWARD, _STUCK = (2, 5, 14), 0.3, 50
_WIN, _DEATH, _HURT, _SCORE, _NEWS = 1000.0, 300.0, 40.0, 30.0, 12.0
_WEIGHTS = [1 - depth / (2 * _HORIZON) for depth in range(_HORIZON + 1)]


class _Step(NamedTuple):
    """Where a plan stands after one of its strides."""

    grip: Grip
    worth: float
    sight: Sight
    facts: dict[Path, Hashable]
    lead: float
    saved: Saved | None = None
    is_end: bool = False


def can_imagine(game: Game) -> bool:
    """Whether a view is a whole state, of which copies can be played on."""
    return type(game).view is Game.view and not hook(game, "mutable_world")


class Planner:
    """It imagines dice of its own, and that the other seats stand still."""

    def __init__(self, game: Game, seat: int, level: str = "search") -> None:
        self.__name__, self._game, self._seat = level, game, seat
        self._effort, self._slip = LEVELS[level]
        self._box: Sandbox | None = None
        self._queue: deque[Input] = deque()
        self._thought: Iterator[None] = iter(())
        self._spent = 0

    def __call__(self, view: Any, rng: Rng) -> Input:
        box = self._box or self._wake(rng)
        if not self._queue:
            self._commit(box, view, rng)
        self._spent += self._effort
        try:
            while box.ticks < self._spent and next(self._thought, True) is None:
                pass
        except Runaway:
            raise
        except FAILURES:  # A fault is for the run that meets it to report.
            self._plan = [self._hands.changed(self._grip, rng, 1)] * self._horizon
        return self._queue.popleft()

    def _wake(self, rng: Rng) -> Sandbox:
        game = self._game
        self._hands, self._senses = Hands(game), senses_of(game, self._seat)
        self._rivals = {seat: senses_of(game, seat) for seat in _rivals_of(game, self._seat)}
        self._effort = max(_LEAST_EFFORT, min(self._effort, int(_WORK_A_TICK / self._senses.cost)))
        self._horizon = _HORIZON if self._effort > 20 else 8
        self._beat = _BEAT if self._effort > 9 else 2 * _BEAT
        self._origin, self._stuck = self._senses.home, 0
        self._score = None if lowest_is_best(game) else hook(game, "score")
        self._noise = set(self._senses.noise)
        self._changes: Counter[tuple[Path, Hashable]] = Counter()
        self._facts: dict[Path, Hashable] = {}
        self._trodden: Counter[tuple[float, ...]] = Counter()
        self._grip = self._hands.idle
        self._plan = [self._grip] * self._horizon
        self._box = Sandbox(game, MAX_SEED + rng.randint(1, 2**30), self._seat)
        return self._box

    def _commit(self, box: Sandbox, view: Any, rng: Rng) -> None:
        """Play the start of the plan, and meanwhile think about what follows it."""
        before, now, rest = self._grip, self._plan[: self._beat], self._plan[self._beat :]
        if rng.random() < self._slip:
            now = [self._hands.changed(now[0], rng, 0.7)] * self._beat
        for grip in now:
            first, later = inputs_for(self._grip, grip)
            self._queue += [first, *[later] * (STRIDE - 1)]
            self._grip = grip
        self._plan = rest + rest[-1:] * self._beat
        self._remember(view)
        box.begin_at(view)
        self._spent, self._thought = box.ticks, self._think(box, [before, *now], rng)

    def _remember(self, view: Any) -> None:
        if place := self._senses.place(view):
            cells = self._cells(place)
            self._stuck = self._stuck + self._beat if cells[1] in self._trodden else 0
            self._trodden.update(cells)
            if self._stuck > _STUCK:  # A dead end, so now it is drawn away from here.
                self._origin, self._stuck = place, 0
        old, self._facts = self._facts, facts_in(view, self._noise)
        for path in changed_facts(old, self._facts):
            self._changes[path, self._facts[path]] += 1
            if self._changes[path, self._facts[path]] > 2:
                self._noise.add(path)

    def _think(self, box: Sandbox, committed: list[Grip], rng: Rng) -> Iterator[None]:
        # A state that can't be copied is the real one, which must not be played on.
        for before, grip in pairwise(committed if box.copier.works else ()):
            box.hold(before, grip)
        if box.outcome or not (saved := box.save()):
            self._plan = [self._hands.changed(self._grip, rng, 0.5)] * self._horizon
            return
        state = box.state
        facts, sight = facts_in(state, self._noise), self._senses.see(state)
        self._lure_here = self._lure(state, sight.place) if sight.place else 0
        best = [_Step(self._grip, 0, sight, facts, self._lead(state), saved)]
        plan, keep = self._plan, 0
        while True:
            steps = best[: keep + 1]
            while steps[-1].saved is None:
                steps.pop()
            box.load(steps[-1].saved)
            while len(steps) <= self._horizon and not steps[-1].is_end:
                steps.append(self._imagine(box, steps[-1], plan[len(steps) - 1], len(steps)))
                yield
            if len(best) == 1 or steps[-1].worth > best[-1].worth:
                best, self._plan = steps, plan
            keep = 0 if rng.random() < 0.3 else rng.randint(0, max(0, len(best) - 2))
            plan = self._varied(keep, rng)

    def _varied(self, keep: int, rng: Rng) -> list[Grip]:
        plan, hands = self._plan[:keep], self._hands
        grip = hands.changed(self._plan[keep], rng, 0.6)
        if rng.random() < 0.4:  # Such as a jump, in a run that goes on as before.
            plan += [grip] * rng.randint(1, 4)
            return (plan + self._plan[len(plan) :])[: self._horizon]
        fickle = rng.choice((0, 0.25))
        while len(plan) < self._horizon:
            plan.append(grip)
            grip = hands.changed(grip, rng, fickle) if fickle else grip
        return plan

    def _imagine(self, box: Sandbox, last: _Step, grip: Grip, depth: int) -> _Step:
        box.hold(last.grip, grip)
        senses, state, weight = self._senses, box.state, _WEIGHTS[depth]
        if outcome := box.outcome:
            lost = _DEATH / (2 if outcome.kind == "draw" else 1)
            gain = _WIN if self._seat in outcome.winners else -lost
            return last._replace(worth=last.worth + gain * weight, saved=None, is_end=True)
        sight, facts, lead = senses.see(state), facts_in(state, self._noise), self._lead(state)
        if senses.has_died(last.sight, sight) or (
            senses.was_sent_home(last.sight, sight) and facts == last.facts
        ):
            return last._replace(worth=last.worth - _DEATH * weight, saved=None, is_end=True)
        gain = _SCORE * ((lead > last.lead) - (lead < last.lead))
        if sight.health < last.sight.health:
            gain -= _HURT
        elif facts != last.facts:
            news = changed_facts(last.facts, facts)
            gain += _NEWS * any((path, facts[path]) not in self._changes for path in news)
        if sight.place:
            gain += self._lure(state, sight.place) - self._lure_here
        saved = box.save() if depth % 2 == 0 and depth < self._horizon else None
        return _Step(grip, last.worth + gain * weight, sight, facts, lead, saved)

    def _lure(self, state: Any, place: Point) -> float:
        """What draws it on when nothing is at stake: fresh or distant ground, and any rival."""
        if self._senses.is_pressed and None in (self._senses.across, self._senses.down):
            return 0  # A paddle or a bird has nowhere to go, and enough to do.
        trodden, cell = self._trodden, self._senses.cell
        lure = -sum(sqrt(sqrt(trodden.get(key, 0))) for key in self._cells(place))
        if self._origin and not self._rivals:
            lure += _OUTWARD * distance(place, self._origin) / cell
        for rival in self._rivals.values():
            if there := rival.place(state):
                lure += 8 / (1 + max(4, distance(place, there) / cell) / 12)
        return lure

    def _lead(self, state: Any) -> float:
        """Its score, less its rivals' scores, lives and health."""
        lead = -sum(sum(rival.see(state)[1:]) for rival in self._rivals.values())
        if score := self._score:
            lead += score(state, self._seat) - sum(score(state, seat) for seat in self._rivals)
        return lead

    def _cells(self, place: Point) -> list[tuple[float, ...]]:
        cell = self._senses.cell
        return [(n, place[0] // (n * cell), place[1] // (n * cell)) for n in _SCALES]


def _rivals_of(game: Game, seat: int) -> list[int]:
    team = next((team for team in teams_of(game) if seat in team), (seat,))
    return [other for other in range(game.players) if other not in team]
