"""Bots for Invaders. At every tick a bot sees the battle, and says which keys it holds."""

from gamekit.core import Input, Rng
from gamekit.games.invaders.rules import (
    CANNON_Y,
    EDGE,
    SHIP_REACH,
    STRIDE,
    WIDTH,
    Battle,
    Invader,
    Rules,
    clamp,
)

LOOK_AHEAD = 16  # ticks


def gunner(game: Rules, battle: Battle, rng: Rng) -> Input:
    """Chases the lowest invader and fires, without a thought for the bombs."""
    if not battle.fleet:
        return Input()
    target = min(battle.fleet, key=lambda invader: (-invader.y, abs(invader.x - battle.cannon.x)))
    gap = where_to_aim(game, battle, target) - battle.cannon.x
    return keys(gap if abs(gap) > game.cannon_speed else 0, fire=abs(gap) < SHIP_REACH)


def dodger(game: Rules, battle: Battle, rng: Rng) -> Input:
    """Plays as the gunner does, unless that would take it under a bomb."""
    wish = gunner(game, battle, rng)
    safest = min((wish.x, 0, -1, 1), key=lambda way: danger(game, battle, way))
    return keys(safest, fire="space" in wish.held)


def where_to_aim(game: Rules, battle: Battle, target: Invader) -> float:
    """Where the target will be by the time that a shot gets there."""
    flight = (CANNON_Y - target.y) / game.shot_speed
    x = target.x + battle.heading * STRIDE * flight / game.stride_ticks(len(battle.fleet))
    return 2 * clamp(x, EDGE, WIDTH - EDGE) - x  # It turns back at the edge.


def danger(game: Rules, battle: Battle, way: int) -> float:
    """How badly the bombs would fall, if the cannon kept going one way."""
    total = 0.0
    for bomb in battle.bombs:
        ticks = (CANNON_Y - SHIP_REACH - bomb.y) / game.bomb_speed
        if ticks < LOOK_AHEAD:
            x = clamp(battle.cannon.x + way * game.cannon_speed * max(1, ticks), EDGE, WIDTH - EDGE)
            total += max(0, SHIP_REACH + 3 - abs(x - bomb.x))
    return total


def keys(way: float, fire: bool) -> Input:
    held = [("left", way < 0), ("right", way > 0), ("space", fire)]
    return Input(tuple(key for key, down in held if down))
