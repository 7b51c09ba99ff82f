"""Stop Staring at Your Phone: a bus ride, a flood of notifications, and one petal.

Times are in ticks, 60 to a second. What the apps do is in phone.py.
"""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from gamekit.core import Game, GameError, Input, Outcome, Rng, rule, win
from gamekit.games.stop_staring import phone as apps
from gamekit.games.stop_staring.phone import Phone
from gamekit.parts import palette as palettes

WIDTH, HEIGHT, SECOND = 600, 480, 60
MOST_COLOURS = 5
FALL_TICKS, LIFT_TICKS = 4 * SECOND, 5 * SECOND
PETAL_X, PETAL_Y, PETAL_REACH = 300, 240, 70
WAITING = ("feed", "news", "mail", "chat", "mail", "chat")
SENDERS = ("chat", "chat", "chat", "mail", "mail", "feed", "feed", "news", "news", "pop", "stack")
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Ride:
    phone: Phone
    next_ring: int
    tick: int = 0
    petal_at: int | None = None  # When it began to fall.
    looked_up_at: int | None = None
    touch: tuple[float, float, int] | None = None  # The last press: where, and when.

    @property
    def petal_landed(self) -> bool:
        return self.petal_at is not None and self.tick >= self.petal_at + FALL_TICKS


@dataclass(frozen=True)
class Rules(Game):
    palette: str = rule(
        "#2e3044\n#f1ebdf\n#f2678f\n#ffc56e\n#2c8c8c",
        about="Two to five colours. The phone gets the two dullest. Paste a palette file's text",
    )
    stare_seconds: int = rule(120, 3, 180, about="How long until the petal falls")
    first_gap: float = rule(7.0, 0.1, 20.0, about="Seconds between notifications at the start")
    last_gap: float = rule(0.15, 0.1, 20.0, about="Seconds between them as the petal falls")
    patience: int = rule(15, 0, 30, about="Seconds that the petal waits before you look up anyway")
    view_seconds: int = rule(30, 1, 60, about="How long you look out of the window")

    controls = {
        "pointer": "Tap the phone",
        "arrows": "Choose",
        "space enter": "Press",
    }

    def check_rules(self) -> None:
        if len(palettes.parse(self.palette, MOST_COLOURS)) < 2:
            raise GameError("The palette has one colour, and the phone needs two. Add another.")

    def with_palette(self, path: str | os.PathLike[str]) -> Self:
        """This game in the colours of a .gpl, .hex, JASC .pal or Paint.NET file."""
        return self.with_rules(palette="\n".join(palettes.read(path, MOST_COLOURS)))

    def start(self, rng: Rng) -> Ride:
        phone = Phone()
        for app in WAITING:
            phone = apps.receive(phone, app, None)
        return Ride(phone, next_ring=2 * SECOND)

    def step(self, ride: Ride, inputs: Sequence[Input], rng: Rng) -> Ride:
        ride = replace(ride, tick=ride.tick + 1)
        if ride.looked_up_at is not None:
            return ride
        if ride.petal_landed:
            return self.notice_petal(ride, inputs[0])
        if ride.petal_at is None and ride.tick >= self.stare_seconds * SECOND:
            ride = replace(ride, petal_at=ride.tick)
        return self.notify(use_phone(ride, inputs[0]), rng)

    def outcome(self, ride: Ride) -> Outcome | None:
        """Nobody loses, and nothing is scored."""
        if ride.looked_up_at is None:
            return None
        over = ride.tick >= ride.looked_up_at + LIFT_TICKS + self.view_seconds * SECOND
        return win() if over else None

    def notify(self, ride: Ride, rng: Rng) -> Ride:
        phone, next_ring = apps.wait(ride.phone, ride.tick), ride.next_ring
        if ride.tick >= next_ring:
            phone = apps.receive(phone, rng.choice(SENDERS), ride.tick)
            next_ring = ride.tick + self.gap(ride.tick)
        return ride if phone is ride.phone else replace(ride, phone=phone, next_ring=next_ring)

    def gap(self, tick: int) -> int:
        """Ruling: ever faster, until nobody could keep up. The squaring keeps the start calm."""
        along = min(1, tick / (self.stare_seconds * SECOND))
        return round(SECOND * self.first_gap * math.pow(self.last_gap / self.first_gap, along**2))

    def notice_petal(self, ride: Ride, hands: Input) -> Ride:
        """The phone has stopped. After a second, so that it is no accident, you may look up."""
        waited = ride.tick - (ride.petal_at or 0) - FALL_TICKS
        x, y = hands.pointer or (0, 0)
        touched = "pointer" in hands.pressed and math.hypot(x - PETAL_X, y - PETAL_Y) <= PETAL_REACH
        asked = touched or hands.y < 0 or confirms(hands)
        if (asked and waited >= SECOND) or waited >= self.patience * SECOND:
            return replace(ride, looked_up_at=ride.tick)
        return ride


def use_phone(ride: Ride, hands: Input) -> Ride:
    if not hands.pressed:
        return ride
    phone = ride.phone
    for key, way in WAYS.items():
        if key in hands.pressed:
            phone = apps.move_focus(phone, *way)
    if "pointer" in hands.pressed and hands.pointer:
        place: tuple[float, float] = hands.pointer
    elif confirms(hands):
        place = apps.focused(phone).middle
    else:
        return replace(ride, phone=phone)
    for at, button in enumerate(apps.buttons(phone)):
        if button.covers(*place):
            phone = apps.press(replace(phone, focus=at), button, ride.tick)
            return replace(ride, phone=phone, touch=(*place, ride.tick))
    return replace(ride, phone=phone)


def confirms(hands: Input) -> bool:
    return "space" in hands.pressed or "enter" in hands.pressed
