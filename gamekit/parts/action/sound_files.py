"""Sounds from WAV, OGG and MP3 files. The browser decodes them, so here they are only vetted."""

import os
import struct
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from numbers import Real

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.files import MB
from gamekit.parts.folders import GameFile, read_file
from gamekit.scene import sound

MAX_BYTES = 10 * MB
MAX_MINUTES = 6
"""A browser holds a sound unpacked, at about 23 MB for each minute of stereo."""
_LOUDEST = 4
_SAVE_AGAIN = "Open it in a sound editor such as Audacity, and export it as WAV, OGG or MP3."
_MAKE_SMALLER = "Cut it shorter, or export it as OGG or MP3, in a sound editor such as Audacity."
_PLAIN_WAVES = (1, 3, 6, 7, 0xFFFE)  # Whole numbers, floats, A-law, mu-law and "extensible"
_OPEN_ENDED = 0x7FFF0000  # A program that writes a WAV as it goes gives a size past this.
_HEADER = 64  # bytes, which some programs count in the size of the sound
_OTHER_KINDS = {b"MThd": "MIDI", b"fLaC": "FLAC", b"FORM": "AIFF", b"ftyp": "M4A or MP4"}


class Sound(sound.Sound):
    """A WAV, OGG or MP3 file. Call its `play()` in `step`, or give it to a Scene as `music`.

    `volume` is 1 for the file as it is, and 0.5 for half as loud.
    """

    __slots__ = ()

    def __init__(self, path: str | os.PathLike[str], volume: float = 1) -> None:
        if isinstance(path, Iterable) and not isinstance(path, (str, bytes)):
            raise GameError(
                'gk.Sound takes one file, as in gk.Sound("coin.wav"). '
                "For a sound made of tones, write: from gamekit.scene import Sound"
            )
        if not isinstance(volume, Real) or not 0 <= volume <= _LOUDEST:
            raise GameError(f"volume is from 0 to {_LOUDEST}, such as 0.5, not {brief(volume)}.")
        try:
            file = read_file(path, MAX_BYTES)
        except GameError as error:
            if "is too big" not in str(error):
                raise
            raise GameError(f"{error} {_MAKE_SMALLER}") from None
        super().__init__((), clips=(replace(_clip_of(file), volume=float(volume)),))

    def __repr__(self) -> str:
        return f"<Sound {self.clips[0].name}, {self.length:.2f} seconds>"

    def _repr_html_(self) -> str:
        """A player, for a cell that ends with a sound."""
        from base64 import b64encode

        from markupsafe import Markup

        [clip] = self.clips
        player = Markup('<audio controls aria-label="{}" src="data:audio/{};base64,{}"></audio>')
        return str(player.format(clip.name, _kind_of(clip.data), b64encode(clip.data).decode()))


@lru_cache(maxsize=256)
def _clip_of(file: GameFile) -> sound.Clip:
    name, data = file.name, file.data
    kind = _kind_of(data)
    if not kind:
        other = _OTHER_KINDS.get(data[:4]) or _OTHER_KINDS.get(data[4:8])
        if not data:
            raise GameError(f'"{name}" is empty. Copy or download it again.')
        what = f"is {other}, and" if other else "is damaged, or is not a sound:"
        raise GameError(f'"{name}" {what} gamekit plays WAV, OGG and MP3. {_SAVE_AGAIN}')
    seconds = _seconds_of_wave(data, name) if kind == "wav" else _seconds_of(data, kind)
    if seconds <= 0:
        raise GameError(f'"{name}" is damaged, or has no sound in it. {_SAVE_AGAIN}')
    if seconds > MAX_MINUTES * 60:
        raise GameError(
            f'"{name}" is too long: it lasts {seconds / 60:.1f} minutes, and the limit is '
            f"{MAX_MINUTES}. Cut it shorter in a sound editor such as Audacity. Music loops."
        )
    return sound.Clip(file.digest, name, data, seconds)


def _kind_of(data: bytes) -> str:
    """By its content, as a browser goes: a file's ending is often wrong."""
    if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
        return "wav"
    if data[:4] == b"OggS":
        return "ogg"
    start = data[:4096].lstrip(b"\0")
    is_frame = start[:1] == b"\xff" and start[1:2] >= b"\xe0"
    return "mpeg" if data[:3] == b"ID3" or is_frame else ""


def _seconds_of(data: bytes, kind: str) -> float:
    from tinytag import TinyTag, TinyTagException

    name = "sound.mp3" if kind == "mpeg" else "sound.ogg"
    try:
        return TinyTag.get(name, BytesIO(data), tags=False).duration or 0
    except TinyTagException:
        return 0


def _seconds_of_wave(data: bytes, name: str) -> float:
    """By the bytes that are there. The libraries trust the header, and so miss a cut."""
    at, bytes_a_second = 12, 0
    while at + 20 <= len(data):
        chunk, size, coding, _, _, rate = struct.unpack_from("<4sIHHII", data, at)
        left = len(data) - at - 8
        if chunk == b"fmt ":
            if coding not in _PLAIN_WAVES:
                raise GameError(
                    f'"{name}" is a compressed WAV, which browsers do not play. {_SAVE_AGAIN}'
                )
            bytes_a_second = rate
        elif chunk == b"data" and bytes_a_second:
            if left + _HEADER < size < _OPEN_ENDED:
                raise GameError(f'"{name}" is damaged: its end is cut off. {_SAVE_AGAIN}')
            return int(min(size, left)) / bytes_a_second
        at += 8 + size + size % 2
    return 0
