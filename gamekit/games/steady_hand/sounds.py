"""How Steady Hand sounds: a hushed wood, so that you lean in."""

from gamekit.games.steady_hand.rules import Flight, Rules
from gamekit.scene import Sound, Tone, tune

FOLLOWS = tune("E6 B6", 700, "sine", 0.1)
HEARTBEAT = Sound(tuple(Tone(75, 0.1, start, "sine", 0.35, 45) for start in (0, 0.16)))
LIT = tune("E5 G#5 B5 E6 G#6:4", 480, "pluck", 0.25)
SNUFFED = Sound((Tone(700, 0.45, wave="sine", volume=0.15, slide_to=120),))
SCREAM = Sound(
    (
        Tone(3200, 0.9, wave="noise", volume=0.8, slide_to=900),
        *(Tone(pitch, 0.9, 0, "sawtooth", 0.25, pitch * 0.6) for pitch in (880, 932, 1245)),
    )
)
MUSIC = tune("E5:2 B4:2 G5:3 - F#5:2 B4:2 D5:3 - E5:2 C5:2 A4:3 - B4:4 -:4", 130, "sine", 0.05)
CLOSE_SHAVE = 5  # pixels


def sounds(game: Rules, before: Flight, after: Flight) -> list[Sound]:
    if after.end:
        ending = {"home": LIT, "wall": SCREAM if game.scare else SNUFFED, "late": SNUFFED}
        return [] if before.end else [ending[after.end]]
    if after.lead and not before.lead:
        return [FOLLOWS]
    return [HEARTBEAT] if after.clock % 36 == 1 and is_close(game, after) else []


def is_close(game: Rules, flight: Flight) -> bool:
    room, _ = game.corridor().room_at(flight.place, flight.stretch)
    return room - game.firefly_size < CLOSE_SHAVE
