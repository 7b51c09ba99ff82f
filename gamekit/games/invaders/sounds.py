"""How Invaders sounds. The fleet's footsteps are its music, so the tune quickens as it does."""

from gamekit.games.invaders.rules import Battle
from gamekit.scene import Sound, Tone, tune

FOOTSTEPS = [tune(note, 520, "square", 0.07) for note in ("A2", "C3", "G2", "E2")]
SHOT = Sound((Tone(1100, 0.12, wave="sawtooth", volume=0.06, slide_to=240),))
HIT = Sound((Tone(2600, 0.16, wave="noise", volume=0.25, slide_to=300),))
CHIP = Sound((Tone(900, 0.05, wave="noise", volume=0.12),))
CRASH = Sound((Tone(1200, 0.9, wave="noise", volume=0.5, slide_to=60),))
SIREN = tune("E6 B5", 700, "sine", 0.04)
BONUS = tune("E5 A5 C6 E6 A6", 900, "square", 0.06)
FANFARE = tune("A4 C5 E5 A5:2 G5 A5:3", 600, "square", 0.07)


def sounds(before: Battle, after: Battle) -> list[Sound]:
    scored, killed = after.score > before.score, len(after.fleet) < len(before.fleet)
    events = [
        (after.strides > before.strides, FOOTSTEPS[after.strides % len(FOOTSTEPS)]),
        (after.next_shot > before.next_shot, SHOT),
        (killed, HIT),
        (scored and not killed, BONUS),
        (len(after.bricks) < len(before.bricks), CHIP),
        (after.lives < before.lives, CRASH),
        (after.saucer and after.tick % 15 == 0, SIREN),
        (before.fleet and not after.fleet, FANFARE),
    ]
    return [sound for happened, sound in events if happened]
