"""Steady Hand: lead a firefly down a narrowing path to the lantern, and touch nothing.

Distances are in pixels of a wood 720 by 480, and times are in ticks, 60 to a second.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gamekit.core import Game, Input, Outcome, Rng, loss, rule, win
from gamekit.games.steady_hand.corridor import Corridor, Point, cut
from gamekit.games.steady_hand.levels import LEVELS
from gamekit.parts import maze
from gamekit.parts.levels import level_of
from gamekit.parts.maze.motion import course

SECOND = 60
LANTERN_REACH, CALLING_REACH = 9, 14
CALLING_TICKS = 15  # How long the pointer rests on the firefly before it follows.
ENDING_TICKS = 45
FINEST_STEP, LEAST_SLACK = 0.25, 2
SLOWLY = 3  # Space divides the arrows' speed by this.
LAST_STONES = 4  # The lantern counts only from these, and never from across a wall.


@dataclass(frozen=True)
class Flight:
    place: Point
    stretch: int = 0  # How far along the corridor it is.
    lead: Point | None = None  # From the pointer to the firefly, while it follows.
    pointer: Point | None = None
    called_for: int = 0
    clock: int = 0  # It starts with the first move.
    end: str = ""  # "home", "wall" or "late"
    ended_for: int = 0


@dataclass(frozen=True)
class Rules(Game):
    level: int = rule(1, 1, len(LEVELS), about="Which path")
    last_width: float = rule(0.36, 0.1, 1.5, about="The path's width at the lantern, in cells")
    first_width: float = rule(1.1, 0.1, 1.5, about="Its width at the start")
    scare: bool = rule(False, about="Touching a wall brings a sudden ghost and a loud noise")
    firefly_size: int = rule(3, 1, 8, about="Its radius, in pixels")
    time_limit: int = rule(90, 2, 600, about="Seconds, from your first move")
    key_speed: float = rule(2.0, 0.5, 6.0, about="Pixels a tick, with the arrows")
    layout: str = rule("", about="A maze of your own, whose shortest way becomes the path")

    levels = LEVELS
    tiles = maze.TILES
    setup_rules = ("layout", "first_width", "last_width", "firefly_size")
    controls = {"pointer": "Lead the firefly", "arrows": "Nudge it", "space": "Slowly"}
    lowest_is_best = True
    score_unit = "s"

    def corridor(self) -> Corridor:
        walls = course(level_of(self).layout, self.tiles)
        return cut(walls, self.first_width, self.last_width, self.firefly_size + LEAST_SLACK)

    def check_rules(self) -> None:
        self.corridor()

    def start(self, rng: Rng) -> Flight:
        return Flight(self.corridor().stones[0][:2])

    def step(self, flight: Flight, inputs: Sequence[Input], rng: Rng) -> Flight:
        if flight.end:
            return replace(flight, ended_for=flight.ended_for + 1)
        hands, was_at = inputs[0], flight.place
        if hands.x or hands.y:
            speed = self.key_speed / (SLOWLY if "space" in hands.held else 1)
            onward = (was_at[0] + hands.x * speed, was_at[1] + hands.y * speed)
            flight = self.fly(replace(flight, lead=None, called_for=0), onward)
        else:
            flight = self.follow(flight, hands)
        clock = flight.clock + bool(flight.clock or flight.place != was_at)
        end = flight.end or ("late" if clock >= self.time_limit * SECOND else "")
        return replace(flight, pointer=hands.pointer, clock=clock, end=end)

    def outcome(self, flight: Flight) -> Outcome | None:
        if flight.ended_for < ENDING_TICKS:
            return None
        return win() if flight.end == "home" else loss()

    def score(self, flight: Flight, player: int) -> float:
        return flight.clock / SECOND

    def follow(self, flight: Flight, hands: Input) -> Flight:
        if not hands.pointer:
            return flight
        (x, y), is_held = flight.place, "pointer" in hands.held
        # Ruling: a finger may lead from anywhere, so that it need not hide the firefly.
        if "pointer" in hands.pressed or (is_held and not flight.lead):
            return replace(flight, lead=(x - hands.pointer[0], y - hands.pointer[1]))
        if not flight.lead:
            return self.call(flight, hands.pointer)
        lead_x, lead_y = flight.lead
        for pointer_x, pointer_y in hands.stroke:
            flight = self.fly(flight, (pointer_x + lead_x, pointer_y + lead_y))
        was_lifted = not is_held and math.hypot(lead_x, lead_y) > CALLING_REACH
        moved_in_a_pause = not hands.stroke and hands.pointer != flight.pointer
        if was_lifted or moved_in_a_pause:
            return replace(flight, lead=None, called_for=0)
        return flight

    def call(self, flight: Flight, pointer: Point) -> Flight:
        """The firefly follows a pointer that has rested on it, and not one that is passing by."""
        if math.dist(pointer, flight.place) > CALLING_REACH:
            return replace(flight, called_for=0)
        if flight.called_for < CALLING_TICKS:
            return replace(flight, called_for=flight.called_for + 1)
        room, _ = self.corridor().room_at(flight.place, flight.stretch)
        if math.dist(pointer, flight.place) < (room - self.firefly_size) / 2:
            return replace(flight, lead=(0, 0))  # It can safely hop under the pointer.
        return replace(flight, lead=(flight.place[0] - pointer[0], flight.place[1] - pointer[1]))

    def fly(self, flight: Flight, target: Point) -> Flight:
        """Test the whole way there. No step is longer than the gap to the nearest wall."""
        corridor, place, stretch, end = self.corridor(), flight.place, flight.stretch, flight.end
        while not end:
            room, stretch = corridor.room_at(place, stretch)
            on_last_stretches = corridor.arrives and stretch >= len(corridor.stones) - LAST_STONES
            if room < self.firefly_size:
                end = "wall"
            elif on_last_stretches and math.dist(place, corridor.goal) <= self.lantern_reach():
                end = "home"
            elif place == target:
                break
            else:
                place = toward(place, target, max(FINEST_STEP, room - self.firefly_size))
        return replace(flight, place=place, stretch=stretch, end=end)

    def lantern_reach(self) -> float:
        return max(LANTERN_REACH, self.corridor().stones[-1].room)


def toward(place: Point, target: Point, step: float) -> Point:
    gap = math.dist(place, target)
    if gap <= step:
        return target
    (x, y), share = place, step / gap
    return x + (target[0] - x) * share, y + (target[1] - y) * share
