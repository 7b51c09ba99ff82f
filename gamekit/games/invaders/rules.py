"""Invaders: a fleet marches down the sky, and one cannon holds it off.

Distances are in pixels of a field 320 by 240, and times are in ticks, 60 to a second.
A thing's place is its middle.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win

WIDTH, HEIGHT, EDGE = 320, 240, 12
SKY_Y, SAUCER_Y, FLEET_Y, SHIELD_Y, CANNON_Y, GROUND_Y = 16, 26, 44, 186, 216, 222
COLUMN_GAP, ROW_GAP, STRIDE, BRICK = 18, 14, 3, 3
SHIP_REACH, BRICK_REACH = 6, 2  # How near a shot or a bomb must come.
SECOND = 60
SHIELD = (
    " ###### ",
    "########",
    "########",
    "###  ###",
    "##    ##",
)


class Spot(NamedTuple):
    x: float
    y: float


class Invader(NamedTuple):
    x: float
    y: float
    rank: int  # 1 at the front, up to 3 at the back


class Blast(NamedTuple):
    x: float
    y: float
    tick: int
    points: int = 0


@dataclass(frozen=True)
class Battle:
    fleet: tuple[Invader, ...]
    bricks: tuple[Spot, ...]
    lives: int
    cannon: Spot
    shots: tuple[Spot, ...] = ()
    bombs: tuple[Spot, ...] = ()
    saucer: Spot | None = None
    blasts: tuple[Blast, ...] = ()
    heading: int = 1  # 1 is right, and -1 is left
    strides: int = 0
    score: int = 0
    wave: int = 1
    tick: int = 0
    next_stride: int = 0
    next_shot: int = 0
    frozen_until: int = 0


@dataclass(frozen=True)
class Rules(Game):
    march_ticks: int = rule(30, 2, 90, about="Ticks between a full fleet's strides")
    speeds_up: bool = rule(True, about="The fleet marches faster as it thins")
    bombs_a_second: float = rule(1.0, 0.0, 8.0, about="How often the fleet drops a bomb")
    most_shots: int = rule(1, 1, 10, about="Shots that you may have in the air")
    shields: int = rule(4, 0, 8, about="Shields at the start of each wave")
    lives: int = rule(3, 1, 9, about="Hits that end the game")
    rows: int = rule(5, 1, 7, about="Rows in the fleet")
    columns: int = rule(11, 1, 14, about="Columns in the fleet")
    waves: int = rule(3, 1, 20, about="Waves to beat for a win")
    drop: int = rule(
        7, 1, 20, about="How far the fleet drops at the edge, and starts lower each wave"
    )
    cannon_speed: float = rule(1.5, 0.5, 5.0, about="Pixels a tick")
    shot_speed: int = rule(4, 1, 4, about="Pixels a tick")
    bomb_speed: float = rule(1.5, 0.5, 4.0, about="Pixels a tick")
    reload_ticks: int = rule(12, 1, 60, about="The shortest wait between shots")
    rank_points: int = rule(10, 0, 100, about="Points for each of an invader's one to three ranks")
    saucer_seconds: int = rule(20, 3, 60, about="Seconds between bonus ships")
    saucer_points: int = rule(150, 0, 1000, about="Points for the bonus ship")

    setup_rules = ("lives", "rows", "columns", "shields")
    controls = {"left right": "Move", "space": "Fire", "pointer": "Hold to steer and fire"}

    def start(self, rng: Rng) -> Battle:
        cannon = Spot(WIDTH / 2, CANNON_Y)
        return Battle(self.new_fleet(wave=1), self.new_shields(), self.lives, cannon)

    def step(self, battle: Battle, inputs: Sequence[Input], rng: Rng) -> Battle:
        battle = pass_time(battle)
        if battle.tick <= battle.frozen_until:
            return battle
        if not battle.fleet:
            return self.next_wave(battle)
        battle = self.steer(battle, inputs[0])
        battle = self.fire(battle, inputs[0])
        battle = self.march(battle)
        battle = self.drop_bomb(battle, rng)
        battle = self.fly(battle)
        for shot in battle.shots:
            battle = self.land_shot(battle, shot)
        for bomb in battle.bombs:
            battle = self.land_bomb(battle, bomb)
        return battle

    def outcome(self, battle: Battle) -> Outcome | None:
        if battle.tick < battle.frozen_until:
            return None  # Let the last blast be seen.
        if battle.lives == 0:
            return loss()
        return win() if not battle.fleet and battle.wave >= self.waves else None

    def score(self, battle: Battle, player: int) -> int:
        return battle.score

    # The player

    def steer(self, battle: Battle, hands: Input) -> Battle:
        move = hands.x * self.cannon_speed
        if "pointer" in hands.held and hands.pointer:
            move = clamp(hands.pointer[0] - battle.cannon.x, -self.cannon_speed, self.cannon_speed)
        x = clamp(battle.cannon.x + move, EDGE, WIDTH - EDGE)
        return replace(battle, cannon=Spot(x, CANNON_Y)) if move else battle

    def fire(self, battle: Battle, hands: Input) -> Battle:
        firing = "space" in hands.held or "pointer" in hands.held
        loaded = battle.tick >= battle.next_shot and len(battle.shots) < self.most_shots
        if not (firing and loaded):
            return battle
        shots = (*battle.shots, battle.cannon)
        return replace(battle, shots=shots, next_shot=battle.tick + self.reload_ticks)

    # The fleet

    def march(self, battle: Battle) -> Battle:
        if battle.tick < battle.next_stride:
            return battle
        across, down, heading = STRIDE * battle.heading, 0, battle.heading
        if any(not EDGE <= invader.x + across <= WIDTH - EDGE for invader in battle.fleet):
            across, down, heading = 0, self.drop, -heading
        fleet = tuple(Invader(x + across, y + down, rank) for x, y, rank in battle.fleet)
        battle = replace(
            battle,
            fleet=fleet,
            bricks=trampled(battle.bricks, fleet),
            heading=heading,
            strides=battle.strides + 1,
            next_stride=battle.tick + self.stride_ticks(len(fleet)),
        )
        landed = any(invader.y >= CANNON_Y - SHIP_REACH for invader in fleet)
        return lose_lives(battle, battle.lives) if landed else battle

    def stride_ticks(self, invaders_left: int) -> int:
        share = invaders_left / (self.rows * self.columns) if self.speeds_up else 1
        return max(2, round(self.march_ticks * share))

    def drop_bomb(self, battle: Battle, rng: Rng) -> Battle:
        if rng.random() >= self.bombs_a_second / SECOND:
            return battle
        column = rng.choice(battle.fleet).x
        lowest = max(invader.y for invader in battle.fleet if invader.x == column)
        return replace(battle, bombs=(*battle.bombs, Spot(column, lowest)))

    # Things in the air

    def fly(self, battle: Battle) -> Battle:
        shots = tuple(Spot(x, y - self.shot_speed) for x, y in battle.shots if y > SKY_Y)
        bombs = tuple(Spot(x, y + self.bomb_speed) for x, y in battle.bombs if y < GROUND_Y)
        saucer = battle.saucer
        if saucer:
            saucer = Spot(saucer.x + 1, SAUCER_Y) if saucer.x < WIDTH + EDGE else None
        elif battle.tick % (self.saucer_seconds * SECOND) == 0:
            saucer = Spot(-EDGE, SAUCER_Y)
        return replace(battle, shots=shots, bombs=bombs, saucer=saucer)

    def land_shot(self, battle: Battle, shot: Spot) -> Battle:
        if invader := first_near(shot, battle.fleet, SHIP_REACH):
            battle = replace(battle, fleet=without(battle.fleet, invader))
            battle = blow_up(battle, invader, invader.rank * self.rank_points)
        elif battle.saucer and is_near(shot, battle.saucer, SHIP_REACH + 2):
            battle = blow_up(replace(battle, saucer=None), battle.saucer, self.saucer_points)
        elif first_near(shot, battle.bricks, BRICK_REACH):
            battle = chip_shield(battle, shot)
        else:
            return battle
        if not battle.fleet:
            battle = freeze(battle)
        return replace(battle, shots=without(battle.shots, shot))

    def land_bomb(self, battle: Battle, bomb: Spot) -> Battle:
        if bomb not in battle.bombs:
            return battle  # An earlier hit has cleared the air.
        if is_near(bomb, battle.cannon, SHIP_REACH):
            return lose_lives(battle, 1)
        if first_near(bomb, battle.bricks, BRICK_REACH):
            return replace(chip_shield(battle, bomb), bombs=without(battle.bombs, bomb))
        return battle

    # Waves

    def next_wave(self, battle: Battle) -> Battle:
        wave = battle.wave + 1
        fleet, bricks = self.new_fleet(wave), self.new_shields()
        return replace(battle, wave=wave, fleet=fleet, bricks=bricks, heading=1, shots=())

    def new_fleet(self, wave: int) -> tuple[Invader, ...]:
        left = (WIDTH - (self.columns - 1) * COLUMN_GAP) // 2
        top = min(FLEET_Y + (wave - 1) * self.drop, SHIELD_Y - (self.rows + 1) * ROW_GAP)
        return tuple(
            Invader(left + column * COLUMN_GAP, top + row * ROW_GAP, max(1, 3 - (row + 1) // 2))
            for row in range(self.rows)
            for column in range(self.columns)
        )

    def new_shields(self) -> tuple[Spot, ...]:
        middles = [WIDTH * (number + 1) // (self.shields + 1) for number in range(self.shields)]
        return tuple(
            Spot(middle + (column - len(line) // 2) * BRICK + BRICK / 2, SHIELD_Y + row * BRICK)
            for middle in middles
            for row, line in enumerate(SHIELD)
            for column, mark in enumerate(line)
            if mark == "#"
        )


def pass_time(battle: Battle) -> Battle:
    fresh = tuple(blast for blast in battle.blasts if battle.tick - blast.tick < SECOND)
    return replace(battle, tick=battle.tick + 1, blasts=fresh)


def freeze(battle: Battle) -> Battle:
    """Clear the air of bombs, and stop everything for a second."""
    return replace(battle, bombs=(), frozen_until=battle.tick + SECOND)


def lose_lives(battle: Battle, lost: int) -> Battle:
    return freeze(blow_up(replace(battle, lives=battle.lives - lost), battle.cannon))


def blow_up(battle: Battle, place: Spot | Invader, points: int = 0) -> Battle:
    blast = Blast(place.x, place.y, battle.tick, points)
    return replace(battle, blasts=(*battle.blasts, blast), score=battle.score + points)


def chip_shield(battle: Battle, place: Spot) -> Battle:
    bricks = tuple(brick for brick in battle.bricks if not is_near(place, brick, BRICK))
    return replace(battle, bricks=bricks)


def trampled(bricks: tuple[Spot, ...], fleet: tuple[Invader, ...]) -> tuple[Spot, ...]:
    """The bricks that the fleet has not walked through."""
    low = tuple(invader for invader in fleet if invader.y >= SHIELD_Y - SHIP_REACH)
    return tuple(b for b in bricks if not first_near(b, low, SHIP_REACH)) if low else bricks


Thing = TypeVar("Thing", Spot, Invader)


def is_near(a: Spot, b: Spot | Invader, reach: float) -> bool:
    return abs(a.x - b.x) <= reach and abs(a.y - b.y) <= reach


def first_near(place: Spot, things: tuple[Thing, ...], reach: float) -> Thing | None:
    top, bottom = place.y - reach, place.y + reach
    for thing in things:
        if top <= thing.y <= bottom and abs(thing.x - place.x) <= reach:
            return thing
    return None


def without(things: tuple[Thing, ...], gone: Thing) -> tuple[Thing, ...]:
    return tuple(thing for thing in things if thing != gone)


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))
