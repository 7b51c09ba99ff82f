"""Turns what someone wrote, pinned and attached into a Version, within the limits."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamekit.classroom import markup
from gamekit.classroom.journal import pictures
from gamekit.classroom.journal.entries import KeptPin, Version
from gamekit.classroom.journal.pins import pin_of
from gamekit.classroom.journal.templates import kind_called
from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.core.game import usual_rules
from gamekit.parts.files import MB, READABLE
from gamekit.store.tables import digest, storable

MAX_TITLE = 200
MAX_TEXT = 100_000
MAX_ATTACHED = 20
MAX_PIN_BYTES = 5 * MB


def version_of(title: object, text: object, kind: str = "", game: Game | None = None) -> Version:
    """A version written now, under the rules of `game`."""
    if not isinstance(text, str) or not isinstance(title, str):
        wrong = title if isinstance(text, str) else text
        raise GameError(f"An entry's text and title go in quotes: not {brief(wrong)}.")
    if len(text) > MAX_TEXT:
        raise GameError(f"Not saved: an entry holds {MAX_TEXT:,} characters. Split it in two.")
    if len(title) > MAX_TITLE:
        raise GameError(f"Not saved: a title holds {MAX_TITLE} characters. Shorten it.")
    text = storable(text).replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").rstrip()
    title = " ".join(storable(title).split())
    version = Version(title, text, kind_called(kind), written=time.time())
    if game is None:
        return version
    usual = usual_rules(game)
    return replace(version, game=game.name, rules=game.rules, usual=usual)


def with_attachments(
    version: Version, pins: Any, images: Any, known: Mapping[str, str], game: Game | None = None
) -> tuple[Version, dict[str, bytes]]:
    """The version with its pins, its images and the files that its text names; and their bytes.

    A named file that has gone is taken from `known`, the digests that it had before. This reads
    files, so it is for code that the user runs, never for text from a browser.
    """
    loose: dict[str, bytes] = {}
    kept = tuple(KeptPin.of(pin_of(thing, game=game), loose) for thing in _listed(pins))

    def keep(image: Any, name: str) -> str:
        data = pictures.fitted(pictures.bytes_of(image), f'"{name}"')
        loose[digest(data)] = data
        return digest(data)

    named: dict[str, str] = {}
    for source in markup.images_named(version.text)[: MAX_ATTACHED + 1]:
        if _is_a_file(source):
            named[source] = keep(source, source)
        elif source in known:
            named[source] = known[source]
    attached = list(named.items())
    for image in _listed(images):
        name = Path(image).name if isinstance(image, (str, os.PathLike)) else "Picture"
        if (key := keep(image, name)) not in named.values():
            attached.append((name, key))
    return replace(version, pins=kept, images=tuple(attached)), loose


def check_limits(version: Version) -> None:
    if not (version.title or version.text or version.pins or version.images):
        raise GameError("This entry is empty. Write something, or add a picture.")
    if len(version.pins) + len(version.images) > MAX_ATTACHED:
        raise GameError(f"Not saved: an entry holds {MAX_ATTACHED} pictures and pins in all.")
    if sum(len(json.dumps(vars(pin))) for pin in version.pins) > MAX_PIN_BYTES:
        raise GameError(f"Not saved: an entry's pins hold {MAX_PIN_BYTES // MB} MB. Pin less.")


def _is_a_file(source: str) -> bool:
    """A class server does not say which of its files exist."""
    local = READABLE not in os.environ and not markup.is_remote(source)
    return local and os.path.isfile(os.path.expanduser(source))


def _listed(things: Any) -> Iterable[Any]:
    if things is None:
        return ()
    several = type(things) in (list, tuple, set) or hasattr(things, "__next__")
    return things if several else (things,)
