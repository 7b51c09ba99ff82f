"""An entry is a list of versions, of which the last is shown. Nothing in one is ever rewritten."""

import dataclasses
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from gamekit.classroom.journal import pictures
from gamekit.classroom.journal.pins import KINDS, Pin
from gamekit.core import GameError
from gamekit.core.formats import Format
from gamekit.store.tables import digest, storable

FORMAT = Format("journal", 1)
_KEY = re.compile(r"[0-9a-f]{16,32}")
_YEAR_3000 = 32_503_680_000


class Damaged(GameError):
    """Data that is not an entry's, in any format."""


@dataclass(frozen=True)
class KeptPin:
    """A Pin whose pictures are in the store, named here by their digests."""

    kind: str
    caption: str
    game: str
    rules: Mapping[str, Any]
    usual: Mapping[str, Any]
    pictures: tuple[str, ...]
    text: str
    data: Any

    @classmethod
    def of(cls, pin: Pin, loose: dict[str, bytes]) -> "KeptPin":
        """The pin as it is kept. Its pictures are added to `loose`."""
        found = {digest(picture): pictures.checked(picture) for picture in pin.pictures}
        loose.update(found)
        fields = vars(pin) | {"rules": dict(pin.rules), "usual": dict(pin.usual or {})}
        try:
            text = json.dumps(fields | {"pictures": list(found)})
        except (TypeError, ValueError) as error:
            raise GameError(f"This pin's data can't be saved: {error}.") from None
        # Browsers read no NaN or Infinity.
        return cls.from_data(json.loads(text, parse_constant=lambda _: None))

    @classmethod
    def from_data(cls, data: Any) -> "KeptPin":
        kind = _field(data, "kind", str)
        if kind not in KINDS:
            raise _damaged("kind")
        digests = tuple(map(checked_key, _field(data, "pictures", list)))
        caption, game, text = (_field(data, name, str) for name in ("caption", "game", "text"))
        rules, usual = _rules(data, "rules"), _rules(data, "usual")
        return cls(kind, caption, game, rules, usual, digests, text, data.get("data"))


@dataclass(frozen=True)
class Version:
    title: str
    text: str
    kind: str = ""
    game: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    usual: Mapping[str, Any] = field(default_factory=dict)
    pins: tuple[KeptPin, ...] = ()
    images: tuple[tuple[str, str], ...] = ()
    """The name and digest of each."""
    written: float = 0.0
    cell: str | None = None
    """The id of the cell that wrote it, "" if that is unknown, or None if the form did."""

    @cached_property
    def mark(self) -> str:
        """The same for the same content, wherever and whenever it was written."""
        # A report's text and charts may hold its running time, which differs at each run.
        pins = [
            (p.kind, p.caption, p.game, _steady(p.rules), _steady(p.data))
            + (() if p.kind == "report" and p.data else (p.text, p.pictures))
            for p in self.pins
        ]
        images = [key for _name, key in self.images]
        rules = _steady(self.rules)
        return digest([self.title, self.text, self.kind, self.game, rules, pins, images])

    @property
    def digests(self) -> list[str]:
        return [key for _, key in self.images] + [key for p in self.pins for key in p.pictures]

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(json.dumps(dataclasses.asdict(self)))
        return data

    @classmethod
    def from_data(cls, data: Any) -> "Version":
        title, text, kind, game = (_field(data, n, str) for n in ("title", "text", "kind", "game"))
        pins = tuple(map(KeptPin.from_data, _field(data, "pins", list)))
        written = _field(data, "written", (int, float))
        if not 0 <= written < _YEAR_3000:
            raise _damaged("written")
        images = images_from_data(_field(data, "images", list))
        cell = _field(data, "cell", (str, type(None)))
        rules, usual = _rules(data, "rules"), _rules(data, "usual")
        return cls(title, text, kind, game, rules, usual, pins, images, written, cell)


@dataclass(frozen=True, repr=False)
class Entry:
    """One entry in a journal, with its earlier drafts."""

    id: str
    versions: tuple[Version, ...]
    """Oldest first."""
    removed: bool = False
    reverted: bool = False
    """Its cell has once gone back to an older text."""

    @property
    def latest(self) -> Version:
        return self.versions[-1]

    @property
    def title(self) -> str:
        return self.latest.title

    @property
    def text(self) -> str:
        return self.latest.text

    @property
    def pins(self) -> tuple[KeptPin, ...]:
        return self.latest.pins

    @property
    def created(self) -> datetime:
        return moment(min(version.written for version in self.versions))

    @property
    def digests(self) -> list[str]:
        """Its pictures, the latest version's first."""
        return list(dict.fromkeys(key for v in reversed(self.versions) for key in v.digests))

    def without_history(self) -> "Entry":
        """The entry as it stands, for readers who should not see its earlier drafts."""
        return Entry(self.id, (self.latest,))

    def to_data(self) -> dict[str, Any]:
        flags = {"removed": self.removed, "reverted": self.reverted}
        versions = [version.to_data() for version in self.versions]
        return {"format": FORMAT.number, "id": self.id, **flags, "versions": versions}

    @classmethod
    def from_data(cls, data: Any) -> "Entry":
        FORMAT.check(_field(data, "format", int))
        versions = tuple(map(Version.from_data, _field(data, "versions", list)))
        if not versions:
            raise _damaged("versions")
        flags = bool(data.get("removed")), bool(data.get("reverted"))
        return cls(checked_key(data.get("id")), versions, *flags)

    def __repr__(self) -> str:
        return f"<Entry {self.title!r}>"


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(max(seconds, 86_400)).astimezone()


def checked_key(key: object) -> str:
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        raise _damaged("id")
    return key


def images_from_data(pairs: list[Any]) -> tuple[tuple[str, str], ...]:
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise _damaged("images")
    return tuple((storable(str(name)), checked_key(key)) for name, key in pairs)


def _steady(data: Any) -> Any:
    """Data without its timings, and with 2.0 as 2, which is how a browser hands it back."""
    if isinstance(data, dict):
        return {k: _steady(v) for k, v in data.items() if k not in ("seconds", "elapsed")} or None
    if isinstance(data, list):
        return [_steady(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data


def _field(data: Any, name: str, kind: Any) -> Any:
    if not isinstance(data, dict) or not isinstance(value := data.get(name), kind):
        raise _damaged(name)
    return storable(value) if isinstance(value, str) else value


def _rules(data: Any, name: str) -> dict[str, Any]:
    rules = _field(data, name, dict).items()
    return {storable(k): storable(v) if isinstance(v, str) else v for k, v in rules}


def _damaged(name: str) -> Damaged:
    return Damaged(f'A journal entry is damaged: its "{name}" is missing or unreadable.')
