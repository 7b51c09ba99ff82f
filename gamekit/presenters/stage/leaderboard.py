"""A real-time game's leaderboard, which is kept apart for each set of rules."""

from typing import Any

from gamekit.core import Game
from gamekit.core.arcade import lowest_is_best
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.presenters.desk.saves import Score, saves

_PLACES = 10
NO_NAME = "Player"
_ABOUT = (
    "Each set of rules has its own leaderboard. A run counts if you finish it alone, "
    "with no rewind, slow motion or change of rules."
)


def board_of(game: Game, places: int = _PLACES) -> list[Score]:
    return list(saves().leaderboard(game.name, _board_rules(game), lowest_is_best(game), places))


def about(entries: list[Score]) -> str:
    return _ABOUT if entries else f"No scores under these rules yet. {_ABOUT}"


def player_name() -> str:
    return str(saves().visitor_name() or saves().recall("stage", "name") or NO_NAME)


def record(run: Run, score: float) -> int | None:
    """Store a score, and give its place if it is on the leaderboard."""
    sign = -1 if lowest_is_best(run.game) else 1
    place = 1 + sum(sign * other.score >= sign * score for other in board_of(run.game))
    replay = run.replay().to_data() if place <= _PLACES else None
    saves().add_score(run.game.name, _board_rules(run.game), player_name(), score, replay)
    return place if place <= _PLACES else None


def _board_rules(game: Game) -> dict[str, Any]:
    """A new version starts a board of its own, unless the old one's replays still play."""
    apart = game.version != 1 and not hook(game, "playing_as_version")
    return changed_rules(game) | ({"(version)": game.version} if apart else {})
