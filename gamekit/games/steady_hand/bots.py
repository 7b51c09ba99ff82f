"""Bots for Steady Hand. Like a person's, a bot's hand shakes more the faster it goes."""

import math

from gamekit.core import Input, Rng
from gamekit.games.steady_hand.rules import Flight, Rules, toward

SHAKE = 0.85  # Pixels astray for each pixel moved, at most.
HASTY_PACE, CAREFUL_SHARE = 6, 0.25


def hasty(game: Rules, flight: Flight, rng: Rng) -> Input:
    """Keeps one speed, however narrow the path."""
    return lead(game, flight, rng, HASTY_PACE)


def careful(game: Rules, flight: Flight, rng: Rng) -> Input:
    """Slows down as the walls close in."""
    slack = game.corridor().stones[flight.stretch + 1].room - game.firefly_size
    return lead(game, flight, rng, max(0.8, min(HASTY_PACE, slack * CAREFUL_SHARE)))


def lead(game: Rules, flight: Flight, rng: Rng, pace: float) -> Input:
    if not flight.lead:
        return Input(("pointer",), pointer=(round(flight.place[0]), round(flight.place[1])))
    aim, *ahead = (stone[:2] for stone in game.corridor().stones[flight.stretch :][:6])
    onward = math.dist(aim, flight.place) + 2 * pace + 2
    for stone in ahead:
        aim, onward = toward(aim, stone, onward), max(0, onward - math.dist(aim, stone))
    x, y = (
        round(along - lead + pace * SHAKE * (rng.random() - rng.random()))
        for along, lead in zip(toward(flight.place, aim, pace), flight.lead, strict=True)
    )
    return Input(("pointer",), pointer=(x, y), stroke=((x, y),))
