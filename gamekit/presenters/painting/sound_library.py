"""The sound files that a page may ask for. It is told only their digests, and fetches each once."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from itertools import islice
from typing import Any

from gamekit.core import Game, GameError
from gamekit.link.link import Request
from gamekit.link.transfers import Outgoing
from gamekit.scene.sound import Clip, Sound

_MOST_LOOKED_AT = 100  # of a list's or a dict's items
_MOST_AHEAD = 30  # seconds. A longer file is music, which is fetched when it is wanted.


class SoundLibrary:
    def __init__(self) -> None:
        self._clips: dict[str, Clip] = {}

    def as_data(self, sound: Sound) -> dict[str, Any]:
        self._clips |= {clip.key: clip for clip in sound.clips}
        return {
            "length": sound.length,
            "tones": [astuple(tone) for tone in sound.tones],
            "clips": [(clip.key, clip.start, clip.volume) for clip in sound.clips],
        }

    def wanted_by(self, game: Game) -> list[str]:
        """The files worth fetching before play, so that the first coin is heard on time."""
        clips = (clip for sound in _sounds_near(game) for clip in sound.clips)
        short = {clip.key: clip for clip in clips if clip.length <= _MOST_AHEAD}
        self._clips |= short
        return list(short)

    def answer(self, request: Request) -> Outgoing:
        clip = self._clip(request)
        return Outgoing(clip.name, clip.data)

    def refused(self, message: Request) -> None:
        raise GameError(
            f'This browser can\'t play "{self._clip(message).name}", so the game goes on without '
            "it. Open it in a sound editor such as Audacity, and export it as WAV or MP3."
        )

    def _clip(self, message: Request) -> Clip:
        if (clip := self._clips.get(str(message.get("key")))) is None:
            raise GameError("This page asked for a sound that is not here. Reload it.")
        return clip


def _sounds_near(game: Game) -> Iterator[Sound]:
    """Those in the game's class, and those that its functions name, alone or in a list or dict."""
    found = [value for kind in type(game).__mro__[:-1] for value in vars(kind).values()]
    seen: set[int] = set()
    for value in found:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Sound):
            yield value
        elif isinstance(value, (list, tuple, Mapping)):
            items = value.values() if isinstance(value, Mapping) else value
            found += [item for item in islice(items, _MOST_LOOKED_AT) if isinstance(item, Sound)]
        elif inspect.isfunction(value) and not str(value.__module__).startswith("gamekit."):
            known = value.__globals__
            found += [known[name] for name in value.__code__.co_names if name in known]
