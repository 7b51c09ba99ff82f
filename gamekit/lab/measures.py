"""What to measure in each game: a built-in figure by name, or any function of the match."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from gamekit.core import Game, GameError, Rng, guard
from gamekit.core.errors import brief, suggest
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.lab.estimates import Unit
from gamekit.lab.solving import BUDGET, solve_position
from gamekit.lab.words import sentence
from gamekit.parts.words import spoken

End: TypeAlias = tuple[int, ...] | str
"""The winners, or "draw", "loss" or "unfinished"."""
One: TypeAlias = str | Callable[[Any], Any]
Measured: TypeAlias = One | Iterable[One] | Mapping[str, One] | None

UNFINISHED = "unfinished"
_SOLVER_SECONDS = 3.0
_LARGEST = 1e100


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    of_match: Callable[[Any], Any] | None = None
    of_result: Callable[[Game, End, int], float | None] | None = None
    """For figures that need only how a game ended and its length, which every playtest has."""
    unit: Unit = "number"
    left_out: str = "where it gave None"
    """Which games have no figure."""
    of_card: bool = False
    """Whether it is the strength of a card, which the lab adds when that card is changed."""

    @property
    def counts_wins(self) -> bool:
        return self.of_result is _first_wins

    @property
    def counts_winnable(self) -> bool:
        return self.of_match is _winnable

    def read(self, match: Any) -> float | None:
        assert self.of_match
        guard.watch(self.of_match, "A measure", searches=True)
        value = self.of_match(match)
        if type(value).__module__ == "numpy" and not value.shape:
            value = value.item()
        if value is None or isinstance(value, bool):
            return value
        if not is_figure(value):
            raise GameError(
                f'The measure "{self.name}" gave {brief(value)}: return a number, True or False, '
                "or None for a game that does not count."
            )
        return float(value)


def is_figure(value: Any) -> bool:
    """Whether it is one number, and small enough to square."""
    return hasattr(value, "__float__") and not hasattr(value, "__len__") and abs(value) < _LARGEST


def won(end: End, seat: int) -> bool:
    return isinstance(end, tuple) and seat in end


def _first_wins(game: Game, end: End, length: int) -> bool:
    return won(end, 0)


def _edge(game: Game, end: End, length: int) -> float:
    rivals = len(end) - won(end, 0) if isinstance(end, tuple) else 0
    return won(end, 0) - rivals / (game.players - 1)


def _length(game: Game, end: End, length: int) -> float | None:
    if end == UNFINISHED:
        return None
    return length / TICKS_PER_SECOND if is_real_time(game) else length


def _drawn(game: Game, end: End, length: int) -> bool:
    return end == "draw"


def _unfinished(game: Game, end: End, length: int) -> bool:
    return end == UNFINISHED


def _winnable(match: Any) -> bool | None:
    deal = match.positions[0]
    rng = Rng(match.seed, deal.drawn)
    return solve_position(
        match.game, deal.state, rng, BUDGET, _SOLVER_SECONDS, guided=True
    ).solvable


def _score(match: Any) -> Any:
    return float(match.game.score(match.state, 0))


def built_in(game: Game) -> dict[str, Measure]:
    """The measures that this game has, by name."""
    alone, timed = game.players == 1, is_real_time(game)
    length, unsolved = f"Length in {'seconds' if timed else 'moves'}", "too big for the solver"
    found = [
        Measure("win_rate", "Games won" if alone else "First player wins", None, _first_wins),
        not alone and Measure("edge", "First player's edge", None, _edge, "points"),
        not alone and Measure("draws", "Draws", None, _drawn),
        Measure("length", length, None, _length, left_out="that had not ended"),
        Measure("unfinished", "Games cut off", None, _unfinished),
        not timed and Measure("winnable", "Deals that can be won", _winnable, left_out=unsolved),
        hook(game, "score")
        and Measure("score", "Final score" if alone else "First player's score", _score),
    ]
    return {measure.name: measure for measure in found if measure}


def chosen(game: Game, measured: Measured) -> tuple[Measure, ...]:
    """Measures from a name, a function, a list of those, or a dict of them by label."""
    if measured is None:
        return ()
    if isinstance(measured, Mapping):
        return tuple(_one(game, one, str(name)) for name, one in measured.items())
    several = isinstance(measured, Iterable) and not isinstance(measured, str)
    found = tuple(_one(game, one) for one in (measured if several else [measured]))  # type: ignore[union-attr]
    if len({measure.name for measure in found}) < len(found):
        raise GameError('Two measures have one name. Name them: measure={"first": f, "other": g}.')
    return found


def _one(game: Game, one: object, name: str = "") -> Measure:
    if callable(one):
        name = name or getattr(one, "__name__", "<lambda>").replace("<lambda>", "your_measure")
        return Measure(name, sentence(spoken(name).strip()), one)
    known = built_in(game)
    if not isinstance(one, str) or one not in known:
        raise GameError(
            f"{game.name} has no measure {brief(one)}. {suggest(str(one), known)} "
            "A measure may also be a function of the finished match."
        )
    return replace(known[one], name=name, label=sentence(spoken(name))) if name else known[one]
