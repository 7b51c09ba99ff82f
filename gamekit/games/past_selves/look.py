"""How Past Selves looks in play. Nothing here gives the trick away."""

import math
from functools import lru_cache

from gamekit.games.past_selves import art, sounds
from gamekit.games.past_selves.art import CREAM, GOLD, INK, RUST, SAND, TEAL
from gamekit.games.past_selves.rules import (
    GRIP,
    HEIGHT,
    SECOND,
    WIDTH,
    Event,
    Pose,
    Rules,
    Shot,
    Town,
    ahead,
)
from gamekit.parts.words import count, tap_to
from gamekit.scene import Circle, Group, Line, Path, Rect, Scene, Text

MIDDLE = WIDTH / 2
OPENING = "Today's hero with a gun is tomorrow's stranger with one."
FATES = {"cleared": "Level cleared", "late": "Out of time", "shot": "Shot by a stranger"}


def look(game: Rules, town: Town, calm: bool) -> Scene:
    wanted, left = game.stars_wanted(town.level), game.ticks_left(town)
    hurry, bob = left <= 3 * SECOND, 0 if calm else 2
    things = [
        art.ground(),
        scoreboard(town.level, game.levels, town.gathered, wanted, town.score),
        Rect(0, 40, WIDTH * left / (game.seconds * SECOND), 6, fill=CREAM if hurry else GOLD),
        Text(MIDDLE, 20, math.ceil(left / SECOND), size=32 if hurry else 24, bold=True, fill=CREAM),
        [Group([art.STAR], x, y + bob * math.sin(town.tick / 12 + x)) for x, y in town.stars],
        people(game, town),
        [bullet(shot) for shot in town.shots],
        [flourish(event, town.tick - event.tick, calm) for event in town.events],
        notice(town, wanted),
    ]
    text = (
        f"Level {town.level}. {town.gathered} of {wanted} stars. "
        f"Strangers: {len(town.strangers)}. Score: {town.score}."
    )
    music = None if town.fate in ("late", "shot") else sounds.music(town.level)
    return Scene(WIDTH, HEIGHT, things, background=SAND, text=text, music=music)


def poster() -> list[Group | Path | Text]:
    """The hero at sundown, between strangers."""
    return [
        art.ground(268, 2.6),
        Text(MIDDLE + 3, 75, "PAST SELVES", size=76, bold=True, fill=INK),
        Text(MIDDLE, 72, "PAST SELVES", size=76, bold=True, fill=CREAM),
        *(
            art.figure(Pose(x, y, 0 if x < MIDDLE else 180), True, scale=scale)
            for x, y, scale in ((60, 272, 1.2), (660, 272, 1.2), (170, 282, 1.8), (550, 282, 1.8))
        ),
        art.figure(Pose(MIDDLE, 276, -20), False, scale=3.3),
    ]


def title_screen(touch: bool) -> Scene:
    controls = ("Move: arrows or WASD, or drag the hero", "Shoot: click or Space")
    if touch:
        controls = ("Move: drag the hero", "Shoot: tap anywhere else")
    start = tap_to("play", touch)
    things = [
        poster(),
        Text(MIDDLE, 132, OPENING, size=21, bold=True, fill=CREAM),
        Rect(0, 376, WIDTH, HEIGHT - 376, fill=INK),
        Text(MIDDLE, 402, "  ·  ".join(controls), size=21, fill=CREAM, fit=WIDTH - 24),
        Text(MIDDLE, 446, f"Gather the stars. {start}.", size=24, bold=True, fill=GOLD),
    ]
    text = f"Past Selves. {OPENING} {start}."
    return Scene(WIDTH, HEIGHT, things, background=SAND, text=text)


@lru_cache(maxsize=4)
def scoreboard(level: int, levels: int, gathered: int, wanted: int, score: int) -> Group:
    return Group(
        [
            Rect(0, 0, WIDTH, 46, fill=INK),
            Text(
                16, 21, f"Level {level} of {levels}", size=22, bold=True, fill=CREAM, align="left"
            ),
            Group([art.star(11, GOLD)], 200, 21),
            Text(218, 21, f"{gathered} / {wanted}", size=22, bold=True, fill=GOLD, align="left"),
            Text(
                WIDTH - 16, 21, f"{score:,} points", size=22, bold=True, fill=CREAM, align="right"
            ),
        ]
    )


def people(game: Rules, town: Town) -> list[Group | Circle]:
    now, hero = len(town.trail), town.hero
    crowd = [
        art.figure(pose, True, stride(town.recordings[number], now), 1.15)
        for number, pose in town.strangers.items()
    ]
    if town.fate == "shot":
        crowd.append(Group([art.body(False, 0)], hero.x, hero.y + 8, angle=-90, scale=1.15))
    else:
        crowd.append(art.figure(hero, False, stride(town.trail, now), 1.15))
    rings = []
    if game.is_safe(town):
        closing = max(0, town.frozen_until - town.tick - SECOND / 2) * 3
        rings = [Circle(hero.x, hero.y - 3, GRIP + closing, fill="#fff6e366", stroke=TEAL)]
    if town.killer is not None and town.killer in town.strangers:
        killer = town.strangers[town.killer]
        rings = [Circle(killer.x, killer.y - 3, GRIP, stroke=RUST, line_width=3)]
    return [*rings, *sorted(crowd, key=lambda person: person.y)]


def stride(recording: tuple[Pose, ...], now: int) -> int:
    at = (now - 1) % len(recording) if now else 0
    return (0, 1, 0, -1)[at // 5 % 4] if at and recording[at][:2] != recording[at - 1][:2] else 0


def bullet(shot: Shot) -> list[Line | Circle]:
    mine = shot.stranger is None
    tail = Line(
        [ahead(shot, shot.aim, -16), shot[:2]], stroke=CREAM if mine else RUST, line_width=4
    )
    return [
        tail,
        Circle(shot.x, shot.y, 4.5, fill=CREAM if mine else INK, stroke=TEAL if mine else RUST),
    ]


def flourish(event: Event, age: int, calm: bool) -> Group | None:
    """A muzzle flash, or a burst with the points that were won."""
    if event.kind in ("shot", "reply"):
        return (
            Group([art.star(12 - age, CREAM)], event.x, event.y, angle=20)
            if age < 5 and not calm
            else None
        )
    if age >= 40:
        return None
    reach, colour = 10 + 6 * math.sqrt(age), CREAM if event.kind == "star" else RUST
    sparks = [
        Circle(reach * math.cos(turn * 0.7), reach * math.sin(turn * 0.7), 4 - age / 6, fill=colour)
        for turn in range(9 if age < 22 and not calm else 0)
    ]
    moved = 8 if calm else age
    body = event.kind == "hit" and Group([art.body(True, 0)], 0, 8, angle=min(90, 12 * moved))
    points = event.points and Text(
        0, -22 - moved / 2, f"+{event.points}", size=22, bold=True, fill=INK
    )
    return Group([body, sparks, points], event.x, event.y, opacity=min(1, (40 - age) / 14))


def notice(town: Town, wanted: int) -> Group | None:
    """On the skyline, where it hides nobody."""
    if not town.fate and len(town.trail) > SECOND // 2:
        return None
    words = FATES.get(town.fate) or f"Level {town.level}: gather {count(wanted, 'star')}"
    ribbon = Path("M-190 -18H190L178 0L190 18H-190L-178 0Z", fill=CREAM, stroke=INK)
    return Group([ribbon, Text(0, 0, words, size=23, bold=True, fill=INK)], MIDDLE, 68)
