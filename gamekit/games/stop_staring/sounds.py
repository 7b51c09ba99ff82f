"""How the ride sounds: a motif that never resolves, and then a tune that opens out of it."""

from gamekit.games.stop_staring.rules import Ride
from gamekit.scene import Sound, Tone, tune

MOTIF = tune("E4 G4 A4 G4 E4 G4 A4 -", 170, "square", 0.025) + tune("A2:4 A2:4", 170, volume=0.09)
MELODY = (
    "E5 G5 A5:2 C6:3 A5 G5:2 E5 G5 D5:4 E5 G5 A5:2 C6:2 E6:2 D6:2 C6 A5 C6:4 "
    "A5 C6 D6:2 E6:3 D6 C6:2 A5 G5 E5:4 F5 A5 C6:2 B5:2 G5 D5 C5:7 -"
)
CHORDS = {
    "F": "F3 C4 F4 A4 C5 A4 F4 C4 ",
    "G": "G3 D4 G4 B4 D5 B4 G4 D4 ",
    "Am": "A3 E4 A4 C5 E5 C5 A4 E4 ",
    "C": "C3 G3 E4 G4 C5 G4 E4 G3 ",
}
BARS = ("F", "F", "C", "G", "Am", "Am", "F", "C", "F", "C", "Am", "Am", "F", "G", "C", "C")
ENDING = (
    tune(MELODY, 104, "sine", 0.16)
    + tune("".join(CHORDS[bar] for bar in BARS), 208, "pluck", 0.06)
    + tune(" ".join(f"{bar[0]}2:4" for bar in BARS), 104, "sine", 0.12)
)
RINGS = {
    "chat": tune("E6 A6", 900, "sine", 0.09),
    "mail": tune("C6:2", 700, "triangle", 0.09),
    "feed": tune("G6 E6 G6", 1300, "sine", 0.06),
    "news": tune("A5 A5 D6", 1100, "square", 0.03),
}
PLEA = tune("C5 E5 G5", 1200, "square", 0.03)
TAP = Sound((Tone(620, 0.04, volume=0.12, slide_to=420),))
MOVE = Sound((Tone(880, 0.025, volume=0.05),))
POP = Sound((Tone(380, 0.07, wave="sine", volume=0.3, slide_to=1300),))
THUD = Sound((Tone(190, 0.12, volume=0.3, slide_to=90),))
MISS = tune("E4 C4 A3:2", 600, "square", 0.05)
BREEZE = Sound((Tone(400, 3.5, wave="noise", volume=0.12, slide_to=1400),))
LANDING = tune("A6:4", 90, "sine", 0.16)


def sounds(before: Ride, after: Ride) -> list[Sound]:
    old, new = before.phone, after.phone
    pressed = after.touch != before.touch
    ringer = new.app if new.banner is None else new.notes[new.banner].app
    events = [
        (new.rings > old.rings, RINGS.get(ringer, PLEA)),
        (pressed, TAP),
        (new.focus != old.focus and not pressed, MOVE),
        (new.popped > old.popped, POP),
        (len(new.tower) > len(old.tower), THUD),
        (new.toppled and not old.toppled, MISS),
        (after.petal_at != before.petal_at, BREEZE),
        (after.petal_landed and not before.petal_landed, LANDING),
    ]
    return [sound for happened, sound in events if happened]
