"""Bots for Past Selves. They walk alike, and differ only in when they shoot."""

from dataclasses import replace

from gamekit.core import Input, Rng
from gamekit.games.past_selves.rules import (
    SHOT_REACH,
    Rules,
    Spot,
    Town,
    ahead,
    bearing,
    distance,
    in_town,
)

NERVE = 130  # pixels
LOOK_AHEAD = 12  # ticks
WAYS = {
    0: ("right",),
    45: ("down", "right"),
    90: ("down",),
    135: ("down", "left"),
    180: ("left",),
    225: ("left", "up"),
    270: ("up",),
    315: ("right", "up"),
}


def pacifist(game: Rules, town: Town, rng: Rng) -> Input:
    """Walks to the nearest star, sidesteps a shot that is about to land, and never fires."""
    if not town.stars:
        return Input()
    hero = town.hero
    star = min(town.stars, key=lambda star: distance(star, hero))
    wish = round(bearing(hero, star) / 45) * 45
    threats = [
        ahead(shot, shot.aim, game.shot_speed * LOOK_AHEAD)
        for shot in town.shots
        if shot.stranger is not None and distance(shot, hero) < NERVE
    ]
    for turn in (0, 45, -45, 90, -90):
        soon = in_town(ahead(hero, wish + turn, game.walk_speed * LOOK_AHEAD))
        if all(distance(soon, threat) > 2 * SHOT_REACH for threat in threats):
            return Input(WAYS[(wish + turn) % 360])
    return Input(WAYS[wish % 360])


def nervous(game: Rules, town: Town, rng: Rng) -> Input:
    """Shoots only at a stranger who comes close."""
    return armed(game, town, rng, NERVE)


def gunslinger(game: Rules, town: Town, rng: Rng) -> Input:
    """Shoots at any stranger in sight."""
    return armed(game, town, rng, float("inf"))


def armed(game: Rules, town: Town, rng: Rng, reach: float) -> Input:
    walk = pacifist(game, town, rng)
    target = min(town.strangers.values(), key=lambda s: distance(s, town.hero), default=None)
    if target is None or distance(target, town.hero) > reach:
        return walk
    mark = Spot(target.x + rng.randint(-30, 30), target.y + rng.randint(-30, 30))
    return replace(walk, held=(*walk.held, "pointer"), pointer=(round(mark.x), round(mark.y)))
