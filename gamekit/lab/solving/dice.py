"""Exact chances in a game with dice and no hidden cards, by trying every roll of every move."""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from typing import Any, TypeVar

from gamekit.core import Game, Move, Rng
from gamekit.core.moves import in_order
from gamekit.core.rng import in_fixed_order
from gamekit.core.steps import Steps
from gamekit.lab.solving.solution import OutOfBudget
from gamekit.lab.solving.walking import Budget, key_of

T = TypeVar("T")
_SETTLED = 1e-12
_MOST_FACES = 10_000


class Uncountable(Exception):
    """A move drew a fraction, and fractions cannot all be tried."""


class Loaded(Rng):
    """Dice that fall as a script says, and on their first face once it runs out."""

    __slots__ = ("chance", "faces", "script")

    def __init__(self, script: list[int]) -> None:
        super().__init__()
        self.script, self.chance = script, 1.0
        self.faces: list[int] = []

    def random(self) -> float:
        raise Uncountable

    def fall(self, faces: int, weights: Sequence[float] = ()) -> int:
        if faces > _MOST_FACES:
            raise Uncountable
        if self.drawn == len(self.script):
            self.script.append(0)
        face = self.script[self.drawn]
        self.drawn += 1
        self.faces.append(faces)
        self.chance *= weights[face] / sum(weights) if weights else 1 / faces
        return face

    def randint(self, least: int, most: int) -> int:
        return least + self.fall(most - least + 1)

    def choice(self, options: Iterable[T]) -> T:
        return self.choices(options)[0]

    def choices(
        self, options: Iterable[T], weights: Iterable[float] | None = None, *, k: int = 1
    ) -> list[T]:
        listed, odds = _listed(options), list(weights or ())
        return [listed[self.fall(len(listed), odds)] for _ in range(k)]

    def sample(self, options: Iterable[T], k: int) -> list[T]:
        left = _listed(options)
        return [left.pop(self.fall(len(left))) for _ in range(k)]

    def shuffle(self, things: MutableSequence[Any]) -> None:
        things[:] = self.sample(things, len(things))


def _listed(options: Iterable[T]) -> list[T]:
    if isinstance(options, range) and len(options) > _MOST_FACES:
        raise Uncountable
    return list(in_fixed_order(options))


def every_roll(steps: Steps, state: Any, move: Move) -> Iterator[tuple[float, Any]]:
    """Each state that a move can lead to, with its chance."""
    script: list[int] = []
    while True:
        dice = Loaded(script)
        after = steps.after(state, move, dice)
        if dice.chance:
            yield dice.chance, after
        while script and script[-1] + 1 == dice.faces[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


def best_chances(game: Game, state: Any, budget: Budget) -> tuple[tuple[float, ...], Move]:
    """Each seat's chance to win, and the best first move. Every player plays for their own win."""
    states, numbers = [state], {key_of(state): 0}
    seats, steps = range(game.players), Steps(game, state)
    values: list[tuple[float, ...]] = []
    choices: list[tuple[int, int, list[list[tuple[float, int]]]]] = []
    for number, position in enumerate(states):
        outcome = steps.outcome(position)
        values.append(tuple(float(bool(outcome and s in outcome.winners)) for s in seats))
        if outcome:
            continue
        options = []
        for move in in_order(steps.moves(position), steps.moves):
            rolls: dict[int, float] = {}
            for chance, after in every_roll(steps, position, move):
                budget.try_move()
                reached = numbers.setdefault(key_of(after), len(states))
                if reached == len(states):
                    budget.add_position()
                    states.append(after)
                rolls[reached] = rolls.get(reached, 0) + chance
            options.append([(chance, reached) for reached, chance in rolls.items()])
        choices.append((number, steps.mover(position), options))

    def worths(mover: int, options: list[list[tuple[float, int]]]) -> list[tuple[float, ...]]:
        found = [tuple(sum(c * values[n][s] for c, n in way) for s in seats) for way in options]
        return [(round(worth[mover], 12), -sum(worth), *worth) for worth in found]

    # Positions can come round again, so the values are improved until they stop changing.
    for _ in range(10_000):
        change = 0.0
        for number, mover, options in reversed(choices):
            budget.try_move()
            best = max(worths(mover, options))[2:]
            change = max(change, *(abs(a - b) for a, b in zip(best, values[number], strict=True)))
            values[number] = best
        if change < _SETTLED * 1000:
            first = worths(*choices[0][1:])
            return values[0], in_order(steps.moves(state), steps.moves)[first.index(max(first))]
    raise OutOfBudget
