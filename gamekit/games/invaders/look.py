"""How Invaders looks: a neon fleet in a night sky."""

import math
from functools import lru_cache

from gamekit.core import Rng
from gamekit.games.invaders import sprites
from gamekit.games.invaders.rules import (
    BRICK,
    GROUND_Y,
    HEIGHT,
    WIDTH,
    Battle,
    Blast,
    Rules,
    Spot,
)
from gamekit.games.invaders.sprites import DUSK, GOLD, MINT, NIGHT, PINK, RED, WHITE
from gamekit.parts.shapes import glow
from gamekit.parts.words import tap_to
from gamekit.scene import Gradient, Group, Polygon, Rect, Scene

MIDDLE = WIDTH / 2
STILL_AGE = 8  # Under reduced motion, a burst is drawn as it is after so many ticks.


def look(game: Rules, battle: Battle, calm: bool) -> Scene:
    frozen = battle.tick < battle.frozen_until
    pose = battle.strides % 2
    things = [
        SKY,  # What changes least comes first, where it is cheapest to draw.
        shields(battle.bricks),
        scoreboard(game, battle),
        [put(sprites.INVADERS[rank][pose], x, y) for x, y, rank in battle.fleet],
        battle.saucer and put(sprites.SAUCER, *battle.saucer),
        not (frozen and battle.fleet) and put(sprites.CANNON, *battle.cannon),
        [Rect(x - 0.5, y - 3, 1, 6, fill=MINT) for x, y in battle.shots if not frozen],
        [put(sprites.BOMBS[int(y / 8) % 2], x, y) for x, y in battle.bombs],
        [burst(blast, battle.tick - blast.tick, calm) for blast in battle.blasts],
        not battle.fleet and words("wave cleared", MIDDLE, 110, GOLD, size=3),
    ]
    text = (
        f"Wave {battle.wave}. {len(battle.fleet)} invaders left. "
        f"Lives: {battle.lives}. Score: {battle.score}."
    )
    return Scene(WIDTH, HEIGHT, things, background=NIGHT, text=text)


def title_screen(game: Rules, touch: bool) -> Scene:
    start = tap_to("play", touch)
    how = "hold to move and fire" if touch else "arrows to move     space to fire"
    bounties = [(sprites.SAUCER, game.saucer_points)]
    bounties += [(sprites.INVADERS[rank][0], rank * game.rank_points) for rank in (3, 2, 1)]
    things = [
        SKY,
        heading("invaders", 46, size=7),
        [
            [
                put(ship, 128, 88 + 17 * row),
                words(f"{points} points", 178, 88 + 17 * row, DUSK, 1.4),
            ]
            for row, (ship, points) in enumerate(bounties)
        ],
        words(start.lower(), MIDDLE, 168, GOLD, size=2),
        words(how, MIDDLE, 186, WHITE, size=1.4),
        put(sprites.CANNON, MIDDLE, 216),
    ]
    return Scene(WIDTH, HEIGHT, things, background=NIGHT, text=f"Invaders. {start}.")


def ending(battle: Battle, touch: bool) -> Scene:
    won = battle.lives > 0
    verdict = "earth is saved" if won else "game over"
    victors = (
        [sprites.CANNON] * battle.lives if won else [sprites.INVADERS[n][0] for n in (1, 3, 2)]
    )
    left = MIDDLE - 17 * (len(victors) - 1)
    things = [
        SKY,
        heading(verdict, 56, size=4.5),
        [put(victor, left + 34 * place, 98, size=2) for place, victor in enumerate(victors)],
        words(f"score {battle.score}", MIDDLE, 134, WHITE, size=3),
        words(f"wave {battle.wave}", MIDDLE, 156, DUSK, size=2),
        words(tap_to("play again", touch, "Enter").lower(), MIDDLE, 184, GOLD, size=1.6),
    ]
    return Scene(WIDTH, HEIGHT, things, background=NIGHT, text=f"{verdict.capitalize()}.")


def put(sprite: Group, x: float, y: float, size: float = 1) -> Group:
    return Group([sprite], x, y, scale=size)


def words(text: str, x: float, y: float, colour: str, size: float) -> Group:
    return put(sprites.lettering(text, colour), x, y, size)


def heading(text: str, y: float, size: float) -> list[Group]:
    shadow = words(text, MIDDLE + size / 3, y + size / 3, PINK, size)
    return [shadow, words(text, MIDDLE, y, WHITE, size)]


def scoreboard(game: Rules, battle: Battle) -> list[Group]:
    digits = enumerate(f"{battle.score:05}")  # Ten sprites serve for every score.
    return [
        words("score", 24, 10, WHITE, size=1.5),
        *(words(digit, 48 + 6 * place, 10, WHITE, size=1.5) for place, digit in digits),
        words(f"wave {battle.wave}/{game.waves}", WIDTH - 38, 10, DUSK, size=1.5),
        *(put(sprites.CANNON, 14 + 14 * life, 232, size=0.8) for life in range(battle.lives)),
    ]


@lru_cache(maxsize=4)
def shields(bricks: tuple[Spot, ...]) -> Group:
    side = BRICK + 0.5  # Bricks overlap a little, so that no seam shows.
    return Group(Rect(x - side / 2, y - side / 2, side, side, fill="#3cc795") for x, y in bricks)


def burst(blast: Blast, age: int, calm: bool) -> Group:
    """Sparks fly outward and fade, and the points won float up. If calm, both stay put."""
    flown = STILL_AGE if calm else age
    reach, colour = (2 + 3 * math.sqrt(flown), GOLD) if blast.points else (3 + flown / 2, RED)
    fade = 1 - age / (20 if blast.points else 55)
    sparks = [
        Rect(reach * far * math.cos(turn), reach * far * math.sin(turn), 1.5, 1.5, fill=colour)
        for turn, far in zip(range(12), (1, 0.6) * 6, strict=True)
    ]
    points = blast.points and age < 40 and words(str(blast.points), 0, -flown / 8, WHITE, size=1)
    return Group([fade > 0 and Group(sparks, opacity=fade), points], blast.x, blast.y)


def _sky() -> Group:
    rng = Rng(1978)
    stars = [
        Rect(rng.randint(2, WIDTH), rng.randint(18, 190), 0.7, 0.7, fill=DUSK, opacity=rng.random())
        for _ in range(90)
    ]
    hills = [(x, GROUND_Y - rng.randint(4, 17)) for x in range(0, WIDTH + 1, 16)]
    return Group(
        [
            Rect(0, 0, WIDTH, GROUND_Y, fill=Gradient(NIGHT, "#2d1657")),
            stars,
            glow(250, 235, 82, f"{PINK}55"),
            Polygon([(0, GROUND_Y), *hills, (WIDTH, GROUND_Y)], fill="#191040"),
            Rect(0, GROUND_Y, WIDTH, HEIGHT - GROUND_Y, fill=NIGHT),
            Rect(0, GROUND_Y - 1, WIDTH, 1, fill=MINT),
        ]
    )


SKY = _sky()
