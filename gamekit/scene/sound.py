"""Sound as data: tones and recordings, which the browser plays through Web Audio."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, get_args

from gamekit.core.effects import listener
from gamekit.core.errors import GameError, brief, suggest

Wave: TypeAlias = Literal["sine", "triangle", "square", "sawtooth", "pluck", "noise"]

_WAVES = get_args(Wave)
_NOTE = re.compile(
    r"(?:(?P<letter>[A-G])(?P<sign>[#b]?)(?P<octave>\d)|-)(?::(?P<beats>\d*\.?\d+))?"
)
HOW_TO_MAKE_ONE = 'Make one with gk.Sound("coin.wav") or tune("C4 E4").'
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@dataclass(frozen=True, slots=True)
class Tone:
    """`pitch` is in hertz, and glides to `slide_to` if that is given. Times are in seconds."""

    pitch: float
    length: float = 0.12
    start: float = 0
    wave: Wave = "triangle"
    volume: float = 0.3
    slide_to: float | None = None

    def __post_init__(self) -> None:
        if self.wave not in _WAVES:
            raise GameError(f"{brief(self.wave)} is not a wave. {suggest(str(self.wave), _WAVES)}")


@dataclass(frozen=True, slots=True)
class Clip:
    """A recording, as the bytes of its file. `key` is their digest. Times are in seconds."""

    key: str
    name: str
    data: bytes = field(compare=False, repr=False)
    length: float
    start: float = 0
    volume: float = 1


@dataclass(frozen=True, slots=True)
class Sound:
    """Tones played together. As music, it repeats after `length` seconds. `a + b` layers two."""

    tones: tuple[Tone, ...]
    length: float = 0
    clips: tuple[Clip, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        tones = tuple(self.tones) if isinstance(self.tones, Iterable) else (self.tones,)
        if not all(isinstance(tone, Tone) for tone in tones):
            raise GameError(
                f"This Sound is made of Tones, not {brief(self.tones)}. "
                'For a file, write gk.Sound("coin.wav").'
            )
        object.__setattr__(self, "tones", tones)
        if not self.length:
            parts: tuple[Tone | Clip, ...] = (*self.tones, *self.clips)
            end = max((part.start + part.length for part in parts), default=0)
            object.__setattr__(self, "length", end)

    def __add__(self, other: "Sound") -> "Sound":
        length = max(self.length, other.length)
        return Sound(self.tones + other.tones, length, clips=self.clips + other.clips)

    def play(self) -> None:
        """Play it once, from `step` or `apply`. Bots and rewinds make no sound."""
        if hear := listener():
            hear(self)


def delayed(sound: Sound, seconds: float) -> Sound:
    return Sound(
        tuple(replace(tone, start=tone.start + seconds) for tone in sound.tones),
        clips=tuple(replace(clip, start=clip.start + seconds) for clip in sound.clips),
    )


def tune(notes: str, tempo: float = 120, wave: Wave = "triangle", volume: float = 0.3) -> Sound:
    """A tune from notes such as "C4 E4 G4:2 - F#4:.5": a dash rests, and ":2" holds two beats."""
    if not isinstance(notes, str):
        raise GameError(f'A tune is one text, such as "C4 E4 G4", not {brief(notes)}.')
    if not isinstance(tempo, (int, float)) or not tempo > 0:
        raise GameError(f"tempo is beats a minute, such as 120, not {brief(tempo)}.")
    tones, now = [], 0.0
    for word in notes.split():
        note = _NOTE.fullmatch(word)
        if not note:
            raise GameError(f'{brief(word)} is not a note. Write "C4", "F#3:2", or "-" to rest.')
        length = float(note["beats"] or 1) * 60 / tempo
        if note["letter"]:
            step = _SEMITONES[note["letter"]] + {"#": 1, "b": -1, "": 0}[note["sign"]]
            pitch = 440 * 2 ** ((step - 9) / 12 + int(note["octave"]) - 4)
            tones.append(Tone(round(pitch, 1), round(length, 3), round(now, 3), wave, volume))
        now += length
    return Sound(tuple(tones), now)


def checked_sounds(made: object) -> list[Sound]:
    """What a game's `sounds` gave, as a list. None and False stand for silence."""
    given: Iterable[Any] = (
        made if isinstance(made, Iterable) and not isinstance(made, str) else [made]
    )
    sounds = [sound for sound in given if sound]
    for sound in sounds:
        if not isinstance(sound, Sound):
            raise GameError(f"sounds gave {brief(sound)}, which is not a sound. {HOW_TO_MAKE_ONE}")
    return sounds


TAP = Sound((Tone(520, 0.06, volume=0.15, slide_to=380),))
REFUSED = Sound((Tone(180, 0.14, wave="square", volume=0.06, slide_to=140),))
WON = tune("C5 E5 G5 C6:3", 520, volume=0.22)
LOST = tune("E4 D4 B3:3", 300, volume=0.2)
