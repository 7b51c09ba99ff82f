"""Who wins together, and who has the most points."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from gamekit.core.errors import GameError, callers_line
from gamekit.core.hooks import hook
from gamekit.core.outcome import Outcome, draw, win

Team: TypeAlias = tuple[int, ...]


def lists_seats(teams: Any) -> bool:
    """A game may use the name for something else, such as what its teams are called."""
    return isinstance(teams, (list, tuple)) and all(
        isinstance(team, (list, tuple, range, set)) and all(type(seat) is int for seat in team)
        for team in teams
    )


def teams_of(game: Any) -> tuple[Team, ...]:
    """Every seat's team, or none if the game declares none. A seat left out plays alone."""
    declared = hook(game, "teams")
    if not declared or not lists_seats(declared):
        return ()
    seats = range(game.players)
    listed = [seat for team in declared for seat in team]
    if len(set(listed)) < len(listed):
        return ()
    teams = [tuple(seat for seat in seats if seat in team) for team in declared]
    return tuple(sorted([*filter(None, teams), *((s,) for s in seats if s not in listed)]))


def sides_of(game: Any) -> tuple[Team, ...]:
    """The teams, or else each seat by itself."""
    return teams_of(game) or tuple((seat,) for seat in range(game.players))


def shared(outcome: Outcome, teams: Sequence[Team]) -> Outcome:
    """A win for one player is a win for their team."""
    partners = [seat for team in teams if set(team) & set(outcome.winners) for seat in team]
    return win(*outcome.winners, *partners) if partners else outcome


def outcome_of(game: Any) -> Callable[[Any], Any]:
    """The game's `outcome`, with wins shared."""
    teams = teams_of(game)
    return partial(_outcome, game.outcome, teams) if teams else game.outcome


def _outcome(method: Callable[[Any], Any], teams: Sequence[Team], state: Any) -> Any:
    outcome = method(state)
    return shared(outcome, teams) if isinstance(outcome, Outcome) else outcome


def most_points(game: Any, state: Any) -> Outcome:
    """A win for whoever has the highest `score`. A tie among all is a draw.

    A team has the points of all its players.
    """
    score = hook(game, "score") if hasattr(game, "declared") else None
    if score is None:
        raise GameError(
            "gk.most_points(self, state) needs the game to count points: add "
            f"def score(self, state, player). {callers_line()}".strip()
        )
    sides = sides_of(game)
    points = [sum([score(state, seat) for seat in side]) for side in sides]
    most = max(points)
    if points.count(most) == len(sides) > 1:
        return draw()
    return win(*[s for side, own in zip(sides, points, strict=True) if own == most for s in side])
