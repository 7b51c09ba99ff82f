"""How Race Maze sounds: footsteps, a hand drum and a lute, and a clock for the last ten seconds."""

import math

from gamekit.games.race_maze.rules import Race, Rules
from gamekit.scene import Sound, Tone, tune

STEPS = [Sound((Tone(pitch, 0.06, wave="noise", volume=0.12),)) for pitch in (520, 400)]
BUMP = Sound((Tone(130, 0.12, wave="sine", volume=0.35, slide_to=60),))
TICK = tune("A5", 900, "square", 0.05)
FOUND = tune("D5 F#5 A5 D6 A5 D6:4", 560, "pluck", 0.3)
SUNSET = tune("A4 G4 Eb4 D4:4", 220, "pluck", 0.3)
MUSIC = tune(
    "D4 - Eb4 F#4 G4 - F#4 Eb4 D4 - A3 - D4:2 - - G4 - A4 Bb4 A4 - G4 F#4 Eb4 - F#4 Eb4 D4:2 - -",
    280,
    "pluck",
    0.09,
) + tune("D2 - - D2 - - A2 - " * 4, 280, "sine", 0.14)


def sounds(game: Rules, before: Race, after: Race) -> list[Sound]:
    if outcome := game.outcome(after):
        return [FOUND if outcome.winners else SUNSET]
    left = math.ceil(game.seconds_left(after))
    events = [
        (after.runner.speed > 0.8 and after.clock % 16 == 0, STEPS[after.clock // 16 % 2]),
        (after.runner.knock > 0.6 * game.run_speed, BUMP),
        (left <= 10 and left < math.ceil(game.seconds_left(before)), TICK),
    ]
    return [sound for happened, sound in events if happened]
