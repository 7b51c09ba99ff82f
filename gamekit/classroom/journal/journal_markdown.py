"""A journal as Markdown, for other programs to show."""

import base64
import json
import re
from collections.abc import Iterator

from gamekit.classroom import markup
from gamekit.classroom.journal import pictures
from gamekit.classroom.journal.entries import Entry, KeptPin, Version
from gamekit.classroom.journal.journal_bundle import Bundle
from gamekit.classroom.journal.journal_html import caption_of, game_title, value_words
from gamekit.classroom.journal.templates import name_of
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.markup import literal
from gamekit.parts.words import spoken

MARK = "[gamekit-journal]: #format-2"
"""Markdown shows nothing of a link that is defined and never used, so data travels in those."""
ENTRY = "data:application/json;base64,"


def pieces(bundle: Bundle) -> Iterator[str]:
    entries = bundle.shown
    yield _joined(MARK, f"# {literal(bundle.name)}", literal(bundle.author), bundle.left_out)
    yield from map(_entry, entries)
    for key in dict.fromkeys(key for entry in entries for key in entry.latest.digests):
        if key in bundle.pictures:
            yield f"[{key}]: {pictures.to_uri(bundle.pictures[key])}\n\n"
    for entry in entries:
        data = json.dumps(entry.without_history().to_data()).encode()
        yield f"[entry-{entry.id}]: {ENTRY}{base64.b64encode(data).decode()}\n\n"
    yield f"{MARK}\n"


def _entry(entry: Entry) -> str:
    version, day = entry.latest, entry.created
    kind = name_of(version.kind)
    parts = [f"## {literal(version.title or kind)}", f"*{kind}, {day.day} {day:%B %Y, %H:%M}*"]
    parts += [_prose(version), _rules(version)]
    parts += [f"![{literal(name)}][{key}]" for name, key in version.images]
    for pin in version.pins:
        caption = literal(caption_of(pin))
        parts += [f"**{pin.kind.title()}:** {caption}", _rules(pin)]
        parts += [f"![{caption}][{key}]" for key in pin.pictures]
        parts.append(markup.portable(pin.text))
    return _joined(*parts)


def _joined(*parts: str) -> str:
    return "".join(f"{part}\n\n" for part in parts if part)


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
        f"{spoken(name)} = {value_words(value, whole=True)}{was.get(name, '')}"
        for name, value in source.rules.items()
    )
    return f"Rules of {literal(game_title(source.game))}: {literal(', '.join(rules))}"
