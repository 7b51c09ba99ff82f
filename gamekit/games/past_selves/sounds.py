"""How Past Selves sounds. The music is a round: each stranger adds the same tune, a bar late."""

from functools import cache

from gamekit.games.past_selves.rules import SECOND, Rules, Town
from gamekit.scene import Sound, Tone, tune

TEMPO = 264
BARS = (
    "A4:2 E5:2 D5 E5 A4:2",
    "C5:2 A4 C5 G4:2 E4:2",
    "E5:3 G5 A5:2 G5 E5",
    "A3:2 - C4 D4:2 E4:2",
)
HOOVES = tune("A2:2 E3 E3 A2:2 E3 G2 " * len(BARS), TEMPO, "triangle", 0.13)
EFFECTS = {
    "shot": Sound((Tone(2400, 0.14, wave="noise", volume=0.28, slide_to=260),)),
    "reply": Sound((Tone(1100, 0.16, wave="noise", volume=0.14, slide_to=160),)),
    "hit": Sound((Tone(240, 0.3, wave="square", volume=0.08, slide_to=60),)),
    "death": Sound((Tone(900, 1.0, wave="noise", volume=0.5, slide_to=50),)),
}
STARS = [tune(notes, 900, "sine", 0.16) for notes in ("A5 E6:2", "C6 G6:2", "D6 A6:2")]
CLEARED = tune("A4 C5 E5 A5:3", 640, "pluck", 0.2)
LATE = tune("E4 Eb4 D4 A3:3", 260, "pluck", 0.2)
TICK = Sound((Tone(1300, 0.04, wave="square", volume=0.05),))
LAMENT = tune(" ".join(BARS) + " -:4", 120, "pluck", 0.12) + tune(
    "A2:8 C3:8 A2:8 E2:8", 120, "sine", 0.12
)


@cache
def music(level: int) -> Sound:
    played = HOOVES
    for late in range(min(level, len(BARS))):
        bars = BARS[-late:] + BARS[:-late]
        played += tune(" ".join(bars), TEMPO, "pluck", 0.06 if late else 0.09)
    return played


def sounds(game: Rules, before: Town, after: Town) -> list[Sound]:
    kinds = sorted({event.kind for event in after.events if event.tick == after.tick})
    heard = [EFFECTS.get(kind) or STARS[after.gathered % len(STARS)] for kind in kinds]
    left = game.ticks_left(after)
    others = [
        (after.fate == "cleared" and not before.fate, CLEARED),
        (after.fate == "late" and not before.fate, LATE),
        (not after.fate and left <= 3 * SECOND and left % (SECOND // 2) == 0, TICK),
    ]
    return heard + [sound for happened, sound in others if happened]
