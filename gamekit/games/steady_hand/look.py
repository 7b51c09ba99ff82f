"""How Steady Hand looks. The ghost is drawn only when the scare has been chosen."""

import math
from typing import Any

from gamekit.games.steady_hand import art
from gamekit.games.steady_hand.art import ALARM, GLOW, MIST, MOON, NIGHT
from gamekit.games.steady_hand.corridor import HEIGHT, WIDTH
from gamekit.games.steady_hand.rules import CALLING_TICKS, ENDING_TICKS, SECOND, Flight, Rules
from gamekit.games.steady_hand.sounds import MUSIC, is_close
from gamekit.parts.levels import level_title
from gamekit.parts.words import stopwatch, tap_to, what_next
from gamekit.scene import Circle, Group, Rect, Scene, Text

MIDDLE = WIDTH / 2


def look(game: Rules, flight: Flight, calm: bool, touch: bool = False) -> Scene:
    if is_haunted(game, flight):
        nearness = 1.3 if calm else min(2.4, 1.2 + flight.ended_for / 5)
        ghost = Group([art.GHOST], MIDDLE, 250, scale=nearness)
        return Scene(WIDTH, HEIGHT, [ghost], background="black", text="A ghost!")
    waiting = not (flight.lead or flight.end)
    how = "Drag anywhere to lead the firefly" if touch else "Rest the pointer on the firefly"
    hint = how if waiting and not flight.clock else ""
    clock = stopwatch(flight.clock / SECOND, game.time_limit)
    things = [
        scenery(game, flight),
        Text(22, 28, level_title(game), size=22, bold=True, fill=MOON, align="left", fit=190),
        Text(MIDDLE + 30, 28, hint, size=21, fill=GLOW),
        Text(698, 28, clock, size=22, bold=True, fill=MOON, align="right"),
        waiting and ring(flight),
        firefly(game, flight, calm),
    ]
    state = "It is following you." if flight.lead else hint
    text = f"The firefly has come {progress(game, flight)}% of the way. {state}"
    music = None if flight.end else MUSIC
    return Scene(WIDTH, HEIGHT, things, background=NIGHT, text=text, music=music)


def title_screen(game: Rules, flight: Flight, touch: bool) -> Scene:
    task = "Lead the firefly to the lantern. Touch nothing."
    note = "The scare is on: a ghost and a loud noise" if game.scare else level_title(game)
    return card(game, flight, "Steady Hand", [task, note], tap_to("play", touch))


def ending(game: Rules, flight: Flight, touch: bool) -> Scene:
    if flight.end == "home":
        lines = [f"{level_title(game)} in {game.score(flight, 0):.2f} s"]
        return card(
            game, flight, "The lantern is lit", lines, what_next(game, won=True, touch=touch)
        )
    heading = "You touched the wall" if flight.end == "wall" else "Out of time"
    lines = [f"You came {progress(game, flight)}% of the way"]
    return card(game, flight, heading, lines, what_next(game, won=False, touch=touch))


def cover(game: Rules, flight: Flight) -> Scene:
    fly = Group([art.firefly(game.firefly_size, GLOW)], *flight.place, scale=2.2)
    return Scene(
        WIDTH, HEIGHT, [Group([scenery(game, flight), fly], -22, -33, scale=1.07)], background=NIGHT
    )


def card(game: Rules, flight: Flight, heading: str, lines: list[str], hint: str) -> Scene:
    """The words keep clear of the firefly, and of the lantern too if they can."""
    height = 118 + 30 * len(lines)

    def hidden(top: float) -> list[bool]:
        places = (flight.place, game.corridor().goal)
        return [90 < x < 630 and top - 20 < y < top + height + 20 for x, y in places]

    top = min((HEIGHT - height - 20, 20, (HEIGHT - height) / 2), key=hidden)
    behind: list[Any] = [scenery(game, flight), firefly(game, flight)]
    if is_haunted(game, flight):
        top, behind = HEIGHT - height - 20, [Group([art.GHOST], MIDDLE, 160, scale=1.3)]
    things = [
        behind,
        Rect(100, top, 520, height, radius=18, fill=NIGHT, opacity=0.93),
        Rect(100, top, 520, height, radius=18, stroke=art.PATH),
        Text(MIDDLE, top + 44, heading, size=44, bold=True, fill=MOON),
        [
            Text(MIDDLE, top + 88 + 30 * row, line, size=22, fill=MIST, fit=490)
            for row, line in enumerate(lines)
        ],
        Text(MIDDLE, top + height - 26, hint, size=21, bold=True, fill=GLOW),
    ]
    return Scene(WIDTH, HEIGHT, things, background=NIGHT, text=f"{heading}. {' '.join(lines)}")


def scenery(game: Rules, flight: Flight) -> list[Group]:
    corridor = game.corridor()
    return [art.wood(corridor), Group([art.lantern(flight.end == "home")], *corridor.goal)]


def ring(flight: Flight) -> Circle:
    """It closes as the pointer rests on the firefly."""
    return Circle(*flight.place, 22 - 14 * flight.called_for / CALLING_TICKS, stroke=GLOW)


def firefly(game: Rules, flight: Flight, calm: bool = False) -> list[Any]:
    colour = GLOW if flight.end == "home" or not is_close(game, flight) else ALARM
    burst = flight.ended_for / ENDING_TICKS
    sparks = [
        Circle(far * math.cos(turn), far * math.sin(turn), 2, fill=colour)
        for turn in range(12 if 0 < burst < 1 and not calm else 0)
        for far in [(30 + turn % 3 * 12) * math.sqrt(burst)]
    ]
    return [
        Group([art.firefly(game.firefly_size, colour)], *flight.place),
        colour == ALARM
        and Circle(*flight.place, 15, stroke=ALARM, line_width=3 if flight.end else 1.5),
        sparks and Group(sparks, *flight.place, opacity=1 - burst),
    ]


def is_haunted(game: Rules, flight: Flight) -> bool:
    return game.scare and flight.end == "wall"


def progress(game: Rules, flight: Flight) -> int:
    line = [stone[:2] for stone in game.corridor().stones]
    lengths = list(map(math.dist, line, line[1:]))
    come = sum(lengths[: flight.stretch]) + math.dist(line[flight.stretch], flight.place)
    return 100 if flight.end == "home" else min(99, int(100 * come / (sum(lengths) or 1)))
