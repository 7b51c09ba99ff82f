"""Games, rules, chance and matches. Pure: no widgets, files or clock."""

from gamekit.core.errors import GameError, IllegalMove
from gamekit.core.game import Bot, Game
from gamekit.core.inputs import Input
from gamekit.core.match import Match
from gamekit.core.moves import Move
from gamekit.core.outcome import Outcome, draw, loss, win
from gamekit.core.replay import Replay
from gamekit.core.rng import Rng
from gamekit.core.rules import Rule, rule
from gamekit.core.states.state import Pile, Secret, State
from gamekit.core.teams import most_points

__all__ = [
    "Bot",
    "Game",
    "GameError",
    "IllegalMove",
    "Input",
    "Match",
    "Move",
    "Outcome",
    "Pile",
    "Replay",
    "Rng",
    "Rule",
    "Secret",
    "State",
    "draw",
    "loss",
    "most_points",
    "rule",
    "win",
]
