"""A journal as one file: HTML and Markdown to read, JSON as a backup. HTML and JSON restore."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any

from gamekit.classroom import journal_html, markup, pictures
from gamekit.classroom.entries import FORMAT, Entry, KeptPin, Version, check_format
from gamekit.classroom.journal_html import game_title, value_words
from gamekit.classroom.markup import literal
from gamekit.classroom.templates import name_of
from gamekit.classroom.timeline import Remark, changes
from gamekit.core import GameError
from gamekit.parts.files import MB, decode
from gamekit.store.tables import digest

MAX_BYTES = 200 * MB
MAX_ENTRIES = 5000
_KIND = "gamekit journal"
_KEPT = re.compile(r'<article [^<>]*?data-kept="([^"]*)"')
_SOURCE = re.compile(r'<img src="(data:image/[^"]*)"')


@dataclass(frozen=True)
class Bundle:
    """Entries with their pictures, away from any database."""

    name: str
    entries: Sequence[Entry]
    pictures: Mapping[str, bytes]
    author: str = ""
    remarks: Sequence[Remark] = ()

    def to_data(self) -> dict[str, Any]:
        return {
            "kind": _KIND,
            "format": FORMAT,
            "name": self.name,
            "entries": [entry.to_data() for entry in self.entries],
            "pictures": [pictures.to_uri(data) for _, data in sorted(self.pictures.items())],
        }

    @classmethod
    def from_data(cls, data: Any) -> "Bundle":
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise GameError("This is not a journal. Choose a .html or .json file that one made.")
        shape = {"format": int, "entries": list, "pictures": list}
        if isinstance(data.get("format"), int):
            check_format(data["format"])
        if not all(isinstance(data.get(name), kind) for name, kind in shape.items()):
            raise GameError("This journal is damaged. Download it again.")
        if len(data["entries"]) > MAX_ENTRIES:
            raise GameError(f"This journal is too long: the limit is {MAX_ENTRIES:,} entries.")
        entries = [Entry.from_data(entry) for entry in data["entries"]]
        used = {key for entry in entries for key in entry.digests}
        found = {digest(raw): raw for raw in map(pictures.from_uri, data["pictures"])}
        wanted = {key: pictures.checked(found[key], "A picture") for key in used & found.keys()}
        return cls(str(data.get("name", "")), entries, wanted)


def as_text(bundle: Bundle, suffix: str) -> str:
    entries = [entry for entry in bundle.entries if not entry.removed]
    if suffix in (".html", ".htm"):
        page = journal_html.page(bundle.name, bundle.author, entries, bundle.remarks)
        return journal_html.with_pictures(page, bundle.pictures)
    if suffix in (".md", ".markdown"):
        return _markdown(bundle, entries)
    if suffix == ".json":
        return json.dumps(bundle.to_data(), indent=1) + "\n"
    raise GameError('A journal is exported as .html, .md or .json: try "journal.html".')


def read(data: bytes, name: str) -> Bundle:
    """The entries in a backup, an exported page or a saved notebook, whatever it is called."""
    try:
        if len(data) > MAX_BYTES:
            raise GameError(f"This is too big: the limit is {MAX_BYTES // MB} MB.")
        text = decode(data).strip()
        if not text.startswith("{"):
            if text.startswith("<!doctype html>") and "</html>" not in text:
                raise ValueError("cut off")
            return _from_html(text)
        found = json.loads(text, parse_constant=lambda _: None)
        return _from_html(outputs_html(found)) if "nbformat" in found else Bundle.from_data(found)
    except (ValueError, RecursionError, TypeError, AttributeError):
        raise GameError(f"{name}: This is cut off or damaged. Download it again.") from None
    except GameError as error:
        raise GameError(f"{name}: {error}") from None


def _from_html(html: str) -> Bundle:
    entries = [json.loads(unescape(kept)) for kept in _KEPT.findall(html)]
    if not entries:
        raise GameError("There are no entries in this. Choose a journal's .html or .json file.")
    found = list(set(_SOURCE.findall(html)))
    return Bundle.from_data(
        {"kind": _KIND, "format": FORMAT, "entries": entries, "pictures": found}
    )


def outputs_html(notebook: Any) -> str:
    outputs = (output for cell in notebook.get("cells", ()) for output in cell.get("outputs", ()))
    return "".join("".join(output.get("data", {}).get("text/html", "")) for output in outputs)


def _markdown(bundle: Bundle, entries: Sequence[Entry]) -> str:
    parts = [f"# {literal(bundle.name)}", literal(bundle.author)]
    for entry in entries:
        version, day = entry.latest, entry.created
        kind = name_of(version.kind)
        parts += [f"## {literal(version.title or kind)}", f"*{kind}, {day.day} {day:%B %Y, %H:%M}*"]
        parts += [_prose(version), _rules(version)]
        parts += [f"![{literal(name)}][{key}]" for name, key in version.images]
        for pin in version.pins:
            parts += [f"**{pin.kind.title()}:** {literal(pin.caption)}", _rules(pin)]
            parts += [f"![{literal(pin.caption)}][{key}]" for key in pin.pictures]
            parts.append(markup.portable(pin.text))
    used = dict.fromkeys(key for entry in entries for key in entry.latest.digests)
    parts += [f"[{k}]: {pictures.to_uri(bundle.pictures[k])}" for k in used if k in bundle.pictures]
    return "\n\n".join(part for part in parts if part) + "\n"


def _prose(version: Version) -> str:
    """The text. A picture that it names is shown under it, so only the name stays here."""
    text = markup.portable(version.text)
    for name, _key in version.images:
        text = re.sub(rf"Picture: \[([^\]]*)\]\({re.escape(name)}\)", r"(Picture: \1)", text)
    return text


def _rules(source: Version | KeptPin) -> str:
    if not source.game:
        return ""
    was = {
        c.rule: f" (usually {value_words(c.before)})" for c in changes(source.usual, source.rules)
    }
    rules = (
        f"{name} = {value_words(v, 2000)}{was.get(name, '')}" for name, v in source.rules.items()
    )
    return f"Rules of {literal(game_title(source.game))}: {literal(', '.join(rules))}"
