"""Entries and the time line as HTML, the same in the panel, a saved notebook and an export.

A picture is first written as `<img data-picture="digest">`; `with_pictures` fills in its bytes.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamekit.classroom import markup
from gamekit.classroom.journal.entries import Entry, KeptPin, moment
from gamekit.classroom.journal.journal_bundle import Bundle
from gamekit.classroom.journal.pictures import size_of, to_uri
from gamekit.classroom.journal.templates import name_of, templates
from gamekit.classroom.journal.timeline import Change, Remark, changes, timeline
from gamekit.core import rules
from gamekit.library import shelf
from gamekit.parts.html import macros
from gamekit.parts.words import count, spoken
from gamekit.scene import theme

TEMPLATE = "journal.html.j2"
_PICTURE = re.compile(r'<img data-picture="([0-9a-f]+)"')
_WHOLE_PICTURE = re.compile(_PICTURE.pattern + r' alt="([^"]*)">')
MARK = '<div data-journal-page="2" hidden></div>'
"""It tells an exported journal, even an empty one, from any other page."""


@cache
def style() -> str:
    """The journal's style sheet. It takes the theme's colours, or the light ones without it."""
    sheet = Path(__file__).with_name("journal.css").read_text("utf-8")
    sheet = re.sub(r"var\(--gk-(\w+)\)", lambda c: f"var(--gk-{c[1]}, {theme.LIGHT[c[1]]})", sheet)
    dark = theme.css_variables(theme.DARK)
    return f'{sheet}[data-jp-theme-light="false"] .gk-journal{{{dark}}}'


def entry_html(entry: Entry, *, restorable: bool = False, label: str = "") -> Markup:
    """One entry. If it is `restorable`, it carries its data, for `journal_files.read`."""
    kind = entry.latest.kind if entry.latest.kind in templates() else "note"
    return Markup(_parts().article(entry, kind, label, restorable and json.dumps(entry.to_data())))


def timeline_html(entries: Iterable[Entry], remarks: Iterable[Remark] = ()) -> Markup:
    return Markup(_parts().timelines(timeline(entries, remarks)))


def changes_html(listed: Iterable[Change]) -> Markup:
    return Markup(_parts().marks(listed))


def with_pictures(html: str, pictures: Mapping[str, bytes]) -> Markup:
    def filled(found: re.Match[str]) -> str:
        if found[1] not in pictures:
            return found[0]
        return Markup('<img src="{}"').format(_uri(pictures[found[1]]))

    return Markup(_PICTURE.sub(filled, html))


def prose(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Markdown in the journal's style. A wide table scrolls, so the keyboard must reach it."""
    html = markup.to_html(text, pictures).replace(Markup("<table>"), Markup('<table tabindex="0">'))
    return Markup('<div class="gkj-prose" dir="auto">{}</div>').format(html)


def aside(words: str) -> Markup:
    return Markup('<p class="gkj-aside">{}</p>').format(words)


def sheet(html: str) -> Markup:
    """Entries on their paper, with their style, for a notebook's output."""
    return Markup(_parts().sheet(Markup(html), Markup(style())))


def page(bundle: Bundle) -> Iterator[str]:
    """A journal's export, an entry or a picture at a time.

    HTML has no way to show one `<img>` twice, so a picture that is shown again is kept at the foot
    of the page as an SVG image, and each place that shows it is a `<use>`.
    """
    entries, held = bundle.shown, bundle.pictures
    days = dict.fromkeys(
        f"{e.created.day} {e.created:%B %Y}" for e in (*entries[:1], *entries[-1:])
    )
    facts = [bundle.author, count(len(entries), "entry", "entries"), " to ".join(days)]
    head, foot = str(book(bundle.name, [*facts, bundle.left_out], MARK)).split(MARK)
    versions = timeline_html(entries, bundle.remarks)
    uses = Counter(key for entry in entries for v in entry.versions for key in v.digests)
    uses.update(_PICTURE.findall(versions))
    shared = {k: size for k in uses if uses[k] > 1 and k in held and (size := size_of(held[k]))}
    written: set[str] = set()

    def placed(found: re.Match[str]) -> str:
        key, alt = found.groups()
        if key in shared:
            return str(_parts().shown_again(key, Markup(alt), *shared[key]))
        written.add(key)
        return str(with_pictures(found[0], held))

    yield head + MARK
    for entry in entries:
        yield _WHOLE_PICTURE.sub(placed, entry_html(entry, restorable=True)) + "\n"
    if versions:
        yield '<h2 class="gkj-part">Versions</h2>' + _WHOLE_PICTURE.sub(placed, versions)
    yield '<svg width="0" height="0" aria-hidden="true"><defs>\n'
    for key in uses:
        if key in held and key not in written:
            yield str(_parts().at_the_foot(key, _uri(held[key]), *shared.get(key, (0, 0))))
    yield "</defs></svg>" + foot


def book(name: str, facts: Iterable[str], body: str) -> Markup:
    """A whole page, which asks for no other file and runs no script."""
    light, dark = theme.css_variables(theme.LIGHT), theme.css_variables(theme.DARK)
    return Markup(_parts().book(name, facts, *map(Markup, (body, style(), light, dark))))


def game_title(name: str) -> str:
    if name in shelf.names():
        return shelf.listing(name).title
    return spoken(name).title()


def value_words(value: Any, whole: bool = False) -> str:
    """A stored rule's value, which may be any JSON. A long text is given only if `whole`."""
    if isinstance(value, dict):
        value = [f"{spoken(name)}: {value_words(part, whole)}" for name, part in value.items()]
    if isinstance(value, (list, tuple)):
        value = ", ".join(value_words(part, whole) for part in value)
    if value in (None, ""):
        return "none"
    if isinstance(value, str) and whole:
        return " ".join(value.split())[:2000]
    return rules.value_words(value)


def caption_of(pin: KeptPin) -> str:
    return rules.with_titles(pin.caption, pin.rules)


def _uri(picture: bytes) -> Markup:
    """Base64 has nothing to escape, and a picture is too long to search for it."""
    return Markup(to_uri(picture))


@cache
def _parts() -> Any:
    helpers = (caption_of, changes, count, game_title, moment, name_of, prose, spoken, value_words)
    named = {helper.__name__: helper for helper in helpers}
    return macros(__file__, TEMPLATE, markup=markup, **named)
