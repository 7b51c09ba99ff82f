"""Past Selves: gather the stars, among strangers who repeat what you did in earlier levels.

Distances are in pixels of a field 720 by 480, times are in ticks, 60 to a second, and angles are
in degrees, clockwise from the right.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win

WIDTH, HEIGHT = 720, 480
LEFT, TOP, RIGHT, BOTTOM = 24, 112, 696, 452
SECOND = 60
STAR_REACH, SHOT_REACH, GRIP, BARREL, ELBOW_ROOM = 24, 14, 36, 20, 110
SCATTER = 14  # How far from a shot stranger its further stars land.
PLACES_TRIED = 20


class Spot(NamedTuple):
    x: float
    y: float


class Pose(NamedTuple):
    """One tick of a recording."""

    x: float
    y: float
    aim: int = 0
    fires: bool = False


class Shot(NamedTuple):
    x: float
    y: float
    aim: int
    stranger: int | None  # None is the hero.


class Event(NamedTuple):
    kind: str  # "star", "shot", "reply", "hit" or "death"
    x: float
    y: float
    tick: int
    points: int = 0


@dataclass(frozen=True)
class Town:
    hero: Pose
    stars: tuple[Spot, ...]
    frozen_until: int
    recordings: tuple[tuple[Pose, ...], ...] = ()  # One for each level that is behind you.
    trail: tuple[Pose, ...] = ()  # This level so far.
    fallen: tuple[int, ...] = ()  # The strangers shot in this level, counting from 0.
    walked: tuple[int, ...] = ()  # The most ticks for which each stranger has been on its feet.
    shots: tuple[Shot, ...] = ()
    events: tuple[Event, ...] = ()
    gathered: int = 0
    score: int = 0
    tick: int = 0
    heading: int = 0
    next_shot: int = 0
    led: bool = False  # The pointer has hold of the hero.
    fate: str = ""  # "cleared", "late" or "shot"
    killer: int | None = None

    @property
    def level(self) -> int:
        return len(self.recordings) + 1

    @property
    def strangers(self) -> dict[int, Pose]:
        """Where each stranger is. Ruling: a recording that runs out starts again."""
        now = max(0, len(self.trail) - 1)
        return {
            number: recording[now % len(recording)]
            for number, recording in enumerate(self.recordings)
            if number not in self.fallen
        }


@dataclass(frozen=True)
class Rules(Game):
    shots_return: bool = rule(True, about="Strangers repeat your shots as well as your steps")
    bounty: int = rule(300, 0, 2000, about="Points for shooting a stranger")
    dropped_stars: int = rule(1, 0, 4, about="Stars that a shot stranger drops")
    seconds: int = rule(14, 3, 60, about="The time for each level")
    levels: int = rule(8, 1, 13, about="Levels to clear for a win")
    stars: int = rule(4, 1, 12, about="Stars that the first level asks for")
    more_stars: int = rule(1, 0, 3, about="How many more each later level asks for")
    safe_seconds: float = rule(1.0, 0.0, 5.0, about="Safety at the start of each level")
    walk_speed: float = rule(3.0, 1.0, 6.0, about="Pixels a tick")
    shot_speed: float = rule(5.0, 2.0, 12.0, about="Pixels a tick")
    reload_ticks: int = rule(16, 4, 90, about="The shortest wait between shots")
    star_points: int = rule(100, 0, 1000, about="Points for a star")
    second_points: int = rule(20, 0, 200, about="Points for each second to spare")

    setup_rules = ("stars", "more_stars")
    controls = {
        "arrows": "Move",
        "pointer": "Click to shoot, or drag the hero to walk",
        "space": "Shoot ahead",
    }

    def start(self, rng: Rng) -> Town:
        hero = Pose(*clear_place([], rng))
        return Town(hero, self.scatter_stars(1, hero, rng), frozen_until=SECOND)

    def step(self, town: Town, inputs: Sequence[Input], rng: Rng) -> Town:
        town = pass_time(town, inputs[0])
        if town.tick <= town.frozen_until:
            return town
        if town.fate == "cleared":
            return self.next_level(town, rng)
        town = self.act(town, inputs[0])
        town = self.replay_strangers(town)
        town = self.fly(town)
        town = self.gather(town)
        return self.judge(town)

    def outcome(self, town: Town) -> Outcome | None:
        if not town.fate or town.tick < town.frozen_until:
            return None
        if town.fate != "cleared":
            return loss()
        return win() if town.level >= self.levels else None

    def score(self, town: Town, player: int) -> int:
        return town.score

    # The hero

    def act(self, town: Town, hands: Input) -> Town:
        """Walk, aim and shoot. All of it goes on the record."""
        hero, pointer = town.hero, hands.pointer and Spot(*hands.pointer)
        heading, stride = town.heading, 0.0
        if hands.x or hands.y:
            heading, stride = bearing(Spot(0, 0), Spot(hands.x, hands.y)), self.walk_speed
        elif town.led and pointer and distance(hero, pointer) > self.walk_speed:
            heading, stride = bearing(hero, pointer), self.walk_speed
        place = in_town(ahead(hero, heading, stride))
        points = pointer and not town.led and "space" not in hands.held
        aim = bearing(place, pointer) if pointer and points else heading
        trigger = "space" in hands.held or ("pointer" in hands.held and not town.led)
        hero = Pose(*place, aim, trigger and town.tick >= town.next_shot)
        town = replace(town, hero=hero, heading=heading, trail=(*town.trail, hero))
        if hero.fires:
            return replace(fire(town, hero, None), next_shot=town.tick + self.reload_ticks)
        return town

    def is_safe(self, town: Town) -> bool:
        return len(town.trail) <= self.safe_seconds * SECOND

    def gather(self, town: Town) -> Town:
        for star in town.stars:
            if distance(star, town.hero) <= STAR_REACH:
                left = list(town.stars)
                left.remove(star)
                town = replace(town, stars=tuple(left), gathered=town.gathered + 1)
                town = happen(town, "star", star, self.star_points)
        return town

    # The strangers

    def replay_strangers(self, town: Town) -> Town:
        for number, pose in town.strangers.items():
            if pose.fires and self.shots_return:
                town = fire(town, pose, number)
        walked = tuple(
            ticks if number in town.fallen else max(ticks, len(town.trail))
            for number, ticks in enumerate(town.walked)
        )
        return town if walked == town.walked else replace(town, walked=walked)

    def fly(self, town: Town) -> Town:
        flying = []
        for shot in town.shots:
            shot = Shot(*ahead(shot, shot.aim, self.shot_speed), shot.aim, shot.stranger)
            if shot.stranger is None and (victim := first_hit(shot, town.strangers)) is not None:
                town = self.fell(town, victim)
            elif self.kills(shot, town):
                town = replace(town, killer=shot.stranger)
            elif 0 < shot.x < WIDTH and TOP - 2 * BARREL < shot.y < HEIGHT:
                flying.append(shot)
        return replace(town, shots=tuple(flying)) if town.shots else town

    def kills(self, shot: Shot, town: Town) -> bool:
        theirs = shot.stranger is not None
        return theirs and distance(shot, town.hero) <= SHOT_REACH and not self.is_safe(town)

    def fell(self, town: Town, number: int) -> Town:
        body = town.strangers[number]
        dropped = [
            in_town(ahead(body, 90 * n, SCATTER * bool(n))) for n in range(self.dropped_stars)
        ]
        town = replace(town, fallen=(*town.fallen, number), stars=(*town.stars, *dropped))
        return happen(town, "hit", body, self.bounty)

    # Levels

    def stars_wanted(self, level: int) -> int:
        return self.stars + self.more_stars * (level - 1)

    def ticks_left(self, town: Town) -> int:
        return max(0, self.seconds * SECOND - len(town.trail))

    def judge(self, town: Town) -> Town:
        if town.killer is not None:
            return close(happen(town, "death", town.hero), "shot")
        if town.gathered >= self.stars_wanted(town.level):
            bonus = self.ticks_left(town) // SECOND * self.second_points
            return close(replace(town, score=town.score + bonus), "cleared")
        return town if self.ticks_left(town) else close(town, "late")

    def next_level(self, town: Town, rng: Rng) -> Town:
        """The level just played becomes one more stranger. Ruling: you start somewhere new."""
        recordings = (*town.recordings, town.trail)
        hero = Pose(*clear_place([recording[0] for recording in recordings], rng))
        return Town(
            hero,
            self.scatter_stars(town.level + 1, hero, rng),
            frozen_until=town.tick + SECOND,
            recordings=recordings,
            walked=(*town.walked, 0),
            score=town.score,
            tick=town.tick,
            led=town.led,
        )

    def scatter_stars(self, level: int, hero: Pose, rng: Rng) -> tuple[Spot, ...]:
        """Ruling: there are always enough, so nobody ever has to shoot."""
        stars: list[Spot] = []
        for _ in range(self.stars_wanted(level)):
            stars.append(clear_place([hero, *stars], rng))
        return tuple(stars)


Place = Spot | Pose | Shot


def pass_time(town: Town, hands: Input) -> Town:
    led = town.led and "pointer" in hands.held
    if "pointer" in hands.pressed and hands.pointer:
        led = distance(town.hero, Spot(*hands.pointer)) <= GRIP
    fresh = tuple(event for event in town.events if town.tick - event.tick < SECOND)
    return replace(town, tick=town.tick + 1, events=fresh, led=led)


def fire(town: Town, pose: Pose, stranger: int | None) -> Town:
    shot = Shot(*ahead(pose, pose.aim, BARREL), pose.aim, stranger)
    town = replace(town, shots=(*town.shots, shot))
    return happen(town, "shot" if stranger is None else "reply", shot)


def happen(town: Town, kind: str, place: Place, points: int = 0) -> Town:
    event = Event(kind, place.x, place.y, town.tick, points)
    return replace(town, events=(*town.events, event), score=town.score + points)


def close(town: Town, fate: str) -> Town:
    pause = SECOND // 2 if fate == "cleared" else 3 * SECOND // 2
    return replace(town, fate=fate, frozen_until=town.tick + pause)


def first_hit(shot: Shot, strangers: dict[int, Pose]) -> int | None:
    return next((n for n, pose in strangers.items() if distance(shot, pose) <= SHOT_REACH), None)


def clear_place(others: Sequence[Place], rng: Rng) -> Spot:
    """A place with room around it, or the roomiest that turned up."""
    rooms = {}
    for _ in range(PLACES_TRIED):
        spot = Spot(rng.randint(LEFT, RIGHT), rng.randint(TOP, BOTTOM))
        rooms[spot] = min((distance(spot, other) for other in others), default=ELBOW_ROOM)
        if rooms[spot] >= ELBOW_ROOM:
            break
    return max(rooms, key=rooms.__getitem__)


def ahead(place: Place, angle: float, far: float) -> Spot:
    """Rounded, so that a replay comes out the same on every machine."""
    across, down = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return Spot(round(place.x + far * across, 2), round(place.y + far * down, 2))


def in_town(spot: Spot) -> Spot:
    return Spot(max(LEFT, min(RIGHT, spot.x)), max(TOP, min(BOTTOM, spot.y)))


def bearing(start: Place, end: Place) -> int:
    return round(math.degrees(math.atan2(end.y - start.y, end.x - start.x)))


def distance(a: Place, b: Place) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)
