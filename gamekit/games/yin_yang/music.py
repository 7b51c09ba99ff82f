"""Two pieces for plucked strings, each on five notes, and the sounds of play."""

from dataclasses import replace

from gamekit.scene import Sound, Tone, tune

_WHOLE_TONE = 2 ** (2 / 12)


def _plucked(notes: str, tempo: float, volume: float) -> Sound:
    return tune(notes, tempo, "pluck", volume)


def _pressed(piece: Sound, *pitches: str) -> Sound:
    """Long notes of these pitches are bent up from a tone below, as on a zheng."""
    bent = {tone.pitch for tone in tune(" ".join(pitches)).tones}
    tones = []
    for tone in piece.tones:
        if tone.pitch in bent and tone.length > 0.9:
            # A glide lasts as long as its tone, and a plucked tone rings on after it.
            tone = replace(
                tone, pitch=round(tone.pitch / _WHOLE_TONE, 1), length=0.2, slide_to=tone.pitch
            )
        tones.append(tone)
    return Sound(tuple(tones), piece.length)


MOUNTAIN_PATH = _pressed(
    _plucked(
        "A4:1.5 B4:.5 D5 B4:.5 A4:.5 F#4 E4:.5 F#4:.5 A4:2  D4:1.5 E4:.5 F#4 A4:.5 F#4:.5 E4:4 "
        "A4:1.5 B4:.5 D5 E5  F#5:2 E5:.5 D5:.5 B4  A4 B4:.5 A4:.5 F#4 E4  D4:3 "
        "E4:.25 F#4:.25 A4:.25 B4:.25  D5:1.5 E5:.5 B4:2  D5:.5 B4:.5 A4 F#4:2 "
        "A4:.5 B4:.5 D5 A4:.5 F#4:.5 E4:.5 D4:.5  E4:4  F#4 A4 B4:1.5 D5:.5  A4:1.5 F#4:.5 E4:2 "
        "B3 D4 E4:.5 F#4:.5 E4  D4:4",
        76,
        0.085,
    ),
    "E4",
    "F#4",
    "B4",
    "F#5",
) + _plucked(
    "D3:2 A3:2  D3:2 F#3:2  B2:2 F#3:2  A2 E3 A3:2  D3:2 A3:2  B2:2 F#3:2  A2:2 E3:2  D3 A3 D3:2 "
    "B2:2 F#3:2  D3:2 A3:2  D3:2 B3:2  A2 E3 A3:2  B2:2 F#3:2  A2:2 E3:2  B2:2 A2:2  D3 A3 D3:2",
    76,
    0.06,
)
"""In the gong mode on D: bright and walking."""

MOON_ON_WATER = _pressed(
    _plucked(
        "E5:2 D5:.5 C5:.5  A4:3 G4 A4 C5 D5:3  E5 G5 E5:.5 D5:.5  C5:1.5 D5:.5 A4  G4 E4 G4  A4:3 "
        "A5:.25 G5:.25 E5:.25 D5:.25 C5:.25 A4:.25 G4:.5 A4  E5:3  D5 C5:.5 D5:.5 E5  G4:3 "
        "E4 G4 A4  D5:2 C5  A4:.5 G4:.5 E4 G4  A4:3",
        62,
        0.08,
    ),
    "A4",
    "D5",
    "E5",
) + _plucked(
    "A2 E3 A3  A2 E3 C4  C3 G3 E4  D3 A3 D4  C3 G3 C4  A2 E3 A3  E3 G3 D4  A2 E3 A3 " * 2, 62, 0.045
)
"""In the yu mode on A: slow, over a rocking bass."""

_KNOCK = Sound((Tone(820, 0.05, 0.14, "sine", 0.2, 560), Tone(1900, 0.03, 0.14, "noise", 0.08)))
_GONG = Sound(tuple(Tone(pitch, 2.6, 0.35, "sine", 0.14) for pitch in (110, 164, 221, 297)))

# D, E and A are in the scales of both pieces.
ROLLED = {
    way: _plucked(note, 240, 0.13) + _KNOCK
    for way, note in {"up": "D5", "right": "A4", "left": "E4", "down": "D4"}.items()
}
JOINED = _plucked("- - D4 E4 A4 D5:4", 420, 0.14)
JOINED_IN_PAR = _plucked("- - - D4 E4 A4 D5 E5 A5 D6:6", 640, 0.14) + _GONG
