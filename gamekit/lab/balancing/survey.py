"""A few random games, which show what rows a game has and how much work it is to try them."""

from dataclasses import dataclass, fields, replace

from gamekit.core import GameError, Move
from gamekit.core.errors import FAILURES
from gamekit.lab.balancing.experiment import Experiment
from gamekit.lab.balancing.naming import By, Row, naming_for
from gamekit.lab.bots.simple import thinned
from gamekit.lab.plan import Plan
from gamekit.parts.words import count

_SURVEY_GAMES, _SURVEY_MOVES = 60, 3_000
_A_LONG_LIST = 100
_MOVES_A_GAME, _TIMES_AS_LONG = 500, 8
"""The trials in one game may take so many moves, or so many times as many as the game itself."""


class NoChoice(GameError):
    """The game never lets a player choose."""


@dataclass(frozen=True)
class Survey:
    plan: Experiment
    rows: tuple[Row, ...]
    length: float
    trials: float
    """The moves that it would take to try every row at every position of one game."""

    def moves_a_game(self, plan: Experiment) -> float:
        share = 1 if plan.only is None else min(1, 3 * len(plan.only) / len(self.rows))
        return self.length + self.trials * plan.rate * plan.repeats * share

    def measuring(self, only: frozenset[Row] | None) -> Experiment:
        """Fewer rows can be tried at more of a long game's positions."""
        whole = replace(self.plan, only=only, rate=1)
        allowed = max(_MOVES_A_GAME * whole.plain, _TIMES_AS_LONG * self.length)
        return replace(whole, rate=min(1, allowed / (self.moves_a_game(whole) - self.length)))


def survey(given: Plan, by: By | None = None) -> Survey:
    game, parts = given.game, {part.name: getattr(given, part.name) for part in fields(Plan)}
    plan = replace(Experiment(**parts), measures=(), tracks=())
    # The same games whatever the seed and the bots, so that the rows are always the same.
    loose = replace(plan, seed=0, bots=("random",) * game.players)
    loose.alone(0)  # One game with every move checked names most slips.
    seen: list[Move] = []
    rows: dict[Row, None] = {}
    number = made = trials = 0
    try:
        while number < _SURVEY_GAMES and made < _SURVEY_MOVES:
            walker, turns, _ = loose.deal(number)
            for moves in (moves for turn in turns for moves in turn.offers.values()):
                seen += [*moves[:_A_LONG_LIST], *thinned(moves)]
            number, made = number + 1, made + walker.moves
        naming, games = naming_for(game, seen, by), number
        for number in range(games):
            walker, turns, _ = loose.deal(number)
            offers = [
                (turn.made, naming.choices(turn.state, moves))
                for turn in turns
                for moves in turn.offers.values()
            ]
            for at, choices in offers:
                if len(choices) > 1:
                    rows |= dict.fromkeys(choices)
                    trials += len(choices) * (walker.moves - at)
    except FAILURES as error:
        raise loose.trouble(error, number) from error
    if not rows:
        raise NoChoice(
            f"In {count(games, 'game')} of {game.title}, no player had a choice between two "
            "kinds of move, so there is nothing to weigh."
        )
    plan = replace(plan, naming=naming, kinds=len(rows))
    return Survey(plan, tuple(rows), made / games, trials / games)
