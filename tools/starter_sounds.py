"""Synthesises the action starters' sounds and music, as small WAV files.

python tools/starter_sounds.py
"""

import math
import wave
from itertools import zip_longest
from pathlib import Path
from random import Random

LESSONS = Path(__file__).parents[1] / "gamekit" / "library" / "starter_lessons"
RATE = 11025
STEPS = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def slide(start, end, seconds, noise=0.0):
    """A soft tone that glides between two pitches and dies away."""
    count, rng, phase, samples = round(seconds * RATE), Random(1), 0.0, []
    for at in range(count):
        phase += math.tau * start * (end / start) ** (at / count) / RATE
        tone = math.sin(phase) + 0.3 * math.sin(2 * phase) + 0.15 * math.sin(3 * phase)
        loudness = min(1, at / 40) * (1 - at / count) ** 1.5
        samples.append(loudness * ((1 - noise) * tone + noise * rng.uniform(-1, 1)))
    return samples


def notes(text, beat):
    """Each note lasts a beat, and one more for each dash after it."""
    samples = []
    for note in text.split():
        pitch = 440 * 2 ** (STEPS[note[0]] / 12 + int(note[1]) - 4)
        samples += slide(pitch, pitch, round(beat * RATE) * (1 + note.count("-")) / RATE)
    return samples


def song(melody, bass, beat):
    voices = zip_longest(notes(melody, beat), notes(bass, 2 * beat), fillvalue=0)
    return [high + 0.8 * low for high, low in voices]


def save(name, samples, loudness=0.4):
    scale = 127 * loudness / max(map(abs, samples))
    with wave.open(str(LESSONS / f"{name}.wav"), "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        file.writeframes(bytes(128 + round(scale * sample) for sample in samples))


if __name__ == "__main__":
    for game in ("platformer", "adventure"):
        save(f"{game}/ding", notes("E5 B5 E6--", 0.045))
        save(f"{game}/ouch", slide(420, 70, 0.35, noise=0.3))
        save(f"{game}/win", notes("C5 E5 G5 C6- G5 C6---", 0.08))
    save("platformer/jump", slide(260, 720, 0.14), 0.3)
    save("adventure/door", slide(110, 60, 0.15, noise=0.5) + notes("G4 C5 E5 G5--", 0.07))
    save("arena/dash", slide(200, 600, 0.18, noise=0.6), 0.3)
    save("arena/bump", slide(330, 90, 0.14, noise=0.15), 0.6)
    save("arena/splash", slide(700, 150, 0.12) + slide(300, 90, 0.45, noise=0.85), 0.5)
    music = {
        "platformer": song(
            "E5 G5 G5- A5 G5 E5- D5 E5 C5- A4--- F5 A5 A5- G5 F5 E5- D5 E5 D5- G4--- "
            "E5 G5 G5- C6 B5 A5- G5 A5 E5- C5--- F5 E5 D5- G5 F5 D5- C5- E5- C5---",
            "C3 G3 E3 G3 A2 E3 C3 E3 F3 C4 A3 C4 G3 D3 B2 D3 "
            "C3 G3 E3 G3 A2 E3 C3 E3 D3 A3 G3 B2 C3 G3 C3-",
            0.16,
        ),
        "adventure": song(
            "A4- C5 D5 E5- G5- E5 D5 C5- D5--- F5- E5 D5 C5- A4- B4 C5 D5- E5--- "
            "A5- G5 E5 G5- D5- E5 D5 B4- A4---",
            "A2 E3 A3 E3 G3 D3 B2 D3 F3 C3 A3 C3 E3 B2 E3 G3 F3 C3 G3 D3 E3 B2 A2-",
            0.21,
        ),
        "arena": song(
            "G4 C5 E5 C5 G5- E5- F5 E5 D5 C5 D5- G4- G4 B4 D5 B4 F5- D5- E5 D5 C5 D5 E5--- "
            "A5 A5 F5 A5 G5- E5- F5 F5 D5 F5 E5- C5- D5 E5 F5 D5 B4- G4- C5- G5- C5---",
            "C3 G3 C3 G3 D3 G3 B2 G3 D3 G3 B2 G3 C3 G3 C3 G3 "
            "F3 A3 E3 G3 D3 A3 C3 G3 D3 G3 B2 G3 C3 G3 C3-",
            0.14,
        ),
    }
    for game, samples in music.items():
        save(f"{game}/music", samples, 0.3)
