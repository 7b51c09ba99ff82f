"""Entries and the time line as HTML, the same in the panel, a saved notebook and an export.

A picture is first written as `<img data-picture="digest">`; `with_pictures` fills in its bytes.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from gamekit.classroom import markup
from gamekit.classroom.journal.entries import Entry, KeptPin, Version, moment
from gamekit.classroom.journal.journal_bundle import Bundle
from gamekit.classroom.journal.pictures import size_of, to_uri
from gamekit.classroom.journal.templates import name_of, templates
from gamekit.classroom.journal.timeline import Change, Remark, Stop, changes, timeline
from gamekit.core import rules
from gamekit.library import shelf
from gamekit.parts.words import count, spoken
from gamekit.scene import theme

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


def entry_html(entry: Entry, *, restorable: bool = False, label: str = "") -> str:
    """One entry. If it is `restorable`, it carries its data, for `journal_files.read`."""
    latest, day = entry.latest, entry.created
    kept = f' data-kept="{escape(json.dumps(entry.to_data()))}"' if restorable else ""
    kind = latest.kind if latest.kind in templates() else "note"
    title = f'<h2 dir="auto">{escape(latest.title)}</h2>' if latest.title else ""
    return (
        f'<article class="gk-entry gkj-kind-{kind}" data-id="{entry.id}"{kept} '
        f'aria-label="{escape(latest.title or name_of(kind))}">'
        f'<time class="gkj-day" datetime="{day.isoformat(timespec="seconds")}"><b>{day.day}</b> '
        f"<span>{day:%b %Y}</span> <small>{day:%H:%M}</small></time>"
        f'<div class="gkj-leaf"><span class="gkj-kind">{escape(label or name_of(kind))}</span>'
        f"{title}{_body(latest)}{_history(entry)}</div></article>"
    )


def timeline_html(entries: Iterable[Entry], remarks: Iterable[Remark] = ()) -> str:
    return "".join(
        f'<section class="gkj-timeline"><h2 dir="auto">{escape(game_title(game))}</h2>'
        f"<ol>{''.join(map(_stop, stops))}</ol></section>"
        for game, stops in timeline(entries, remarks).items()
    )


def with_pictures(html: str, pictures: Mapping[str, bytes]) -> str:
    def filled(found: re.Match[str]) -> str:
        return f'<img src="{to_uri(pictures[found[1]])}"' if found[1] in pictures else found[0]

    return _PICTURE.sub(filled, html)


def prose(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Markdown in the journal's style. A wide table scrolls, so the keyboard must reach it."""
    html = markup.to_html(text, pictures).replace("<table>", '<table tabindex="0">')
    return f'<div class="gkj-prose" dir="auto">{html}</div>'


def sheet(html: str) -> str:
    """Entries on their paper, with their style, for a notebook's output."""
    # The two classes keep MathJax from reading "$5 and $10" as a formula.
    plain = "tex2jax_ignore mathjax_ignore"
    return f'<style>{style()}</style><div class="gk-journal {plain}">{html}</div>'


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
    head, foot = book(bundle.name, [*facts, bundle.left_out], MARK).split(MARK)
    versions = timeline_html(entries, bundle.remarks)
    uses = Counter(key for entry in entries for v in entry.versions for key in v.digests)
    uses.update(_PICTURE.findall(versions))
    shared = {k: size for k in uses if uses[k] > 1 and k in held and (size := size_of(held[k]))}
    written: set[str] = set()

    def placed(found: re.Match[str]) -> str:
        key, alt = found.groups()
        if key in shared:
            width, height = shared[key]
            return (
                f'<svg class="gkj-picture" role="img" aria-label="{alt}" width="{width}" '
                f'viewBox="0 0 {width} {height}"><use href="#p{key}"/></svg>'
            )
        written.add(key)
        return with_pictures(found[0], held)

    yield head + MARK
    for entry in entries:
        yield _WHOLE_PICTURE.sub(placed, entry_html(entry, restorable=True)) + "\n"
    if versions:
        yield f'<h2 class="gkj-part">Versions</h2>{_WHOLE_PICTURE.sub(placed, versions)}'
    yield '<svg width="0" height="0" aria-hidden="true"><defs>\n'
    for key in uses:
        if key in held and key not in written:
            sized = 'width="{}" height="{}"'.format(*shared.get(key, (0, 0)))
            yield f'<image id="p{key}" {sized} href="{to_uri(held[key])}"/>\n'
    yield f"</defs></svg>{foot}"


def book(name: str, facts: Iterable[str], body: str) -> str:
    """A whole page, which asks for no other file and runs no script."""
    light, dark = theme.css_variables(theme.LIGHT), theme.css_variables(theme.DARK)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{escape(name)}</title>
<style>:root{{{light}color-scheme:light dark}}
@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}
body{{margin:0;background:var(--gk-table)}}{style()}</style></head>
<body><main class="gk-journal gkj-book"><header class="gkj-cover"><h1 dir="auto">{escape(name)}</h1>
<p>{" · ".join(f"<bdi>{escape(fact)}</bdi>" for fact in facts if fact)}</p></header>
{body}</main></body></html>
"""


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


def _body(version: Version) -> str:
    inline = set(markup.images_named(version.text))
    photos = "".join(
        f'<figure class="gkj-photo">{_img(key, name)}</figure>'
        for name, key in version.images
        if name not in inline
    )
    pins = "".join(_pin(pin, number) for number, pin in enumerate(version.pins))
    words = prose(version.text, dict(version.images))
    pinned = any((pin.game, pin.rules) == (version.game, version.rules) for pin in version.pins)
    return (
        words
        + (f'<div class="gkj-pins">{photos}{pins}</div>' if photos or pins else "")
        + ("" if pinned else _rules(version))
    )


def _pin(pin: KeptPin, number: int) -> str:
    pictures = [_img(key, f"{pin.kind.title()}: {caption_of(pin)}") for key in pin.pictures]
    text = pin.text and prose(pin.text)
    rest = text + "".join(pictures[1:])
    if pictures and rest:
        rest = f"<details><summary>The whole {pin.kind}</summary>{rest}</details>"
    replay = pin.kind != "report" and isinstance(pin.data, dict) and "moves" in pin.data
    mark = f' data-replay="{number}"' if replay else ""
    return (
        f'<figure class="gkj-photo gkj-pin-{pin.kind}"{mark}>{"".join(pictures[:1])}'
        f"<figcaption><b>{pin.kind}</b> <bdi>{escape(caption_of(pin))}</bdi></figcaption>"
        f"{rest}{_rules(pin)}</figure>"
    )


def _rules(source: Version | KeptPin) -> str:
    if not source.game:
        return ""
    changed = changes_html(changes(source.usual, source.rules))
    rows = "".join(
        f"<dt>{escape(spoken(name))}</dt><dd>{escape(value_words(value, True))}</dd>"
        for name, value in source.rules.items()
    )
    usual = "usual rules" if source.usual else "rules"
    return (
        f'<details class="gkj-under"><summary><bdi>{escape(game_title(source.game))}</bdi>: '
        f"{changed or usual}</summary><dl>{rows}</dl></details>"
    )


def changes_html(listed: Iterable[Change]) -> str:
    return " ".join(
        f"<mark>{escape(spoken(rule))} {escape(value_words(before))} → "
        f"<b>{escape(value_words(after))}</b></mark>"
        for rule, before, after in listed
    )


def _history(entry: Entry) -> str:
    older = entry.versions[-2::-1]
    if not older:
        return ""
    versions = "".join(
        f'<section><time datetime="{moment(v.written).isoformat(timespec="seconds")}">'
        f"{moment(v.written):%d %b %Y, %H:%M}</time>"
        f'<h3 dir="auto">{escape(v.title)}</h3>{_body(v)}</section>'
        for v in older
    )
    summary = count(len(older), "earlier draft")
    return f'<details class="gkj-history"><summary>{summary}</summary>{versions}</details>'


def _stop(stop: Stop) -> str:
    notes = "".join(
        f'<li dir="auto">{escape(entry.title or name_of(entry.latest.kind))}</li>'
        for entry in stop.entries
    )
    evidence = "".join(
        f"<figure>{''.join(_img(key, caption_of(pin)) for key in pin.pictures[:1])}"
        f"<figcaption><b>{pin.kind}</b> {escape(caption_of(pin))}</figcaption></figure>"
        for pin in stop.evidence
    )
    remarks = "".join(
        f'<blockquote class="gkj-prose" dir="auto">{markup.to_html(remark.text)}'
        f"<cite>{escape(remark.author)}</cite></blockquote>"
        for remark in stop.remarks
    )
    return (
        f'<li><span class="gkj-number" aria-hidden="true">v{stop.number}</span>'
        f"<h3>Version {stop.number}</h3><p>{changes_html(stop.changes) or 'The starting rules'}</p>"
        f'<ul>{notes}</ul><div class="gkj-evidence">{evidence}</div>{remarks}</li>'
    )


def _img(key: str, alt: str) -> str:
    return f'<img data-picture="{key}" alt="{escape(alt)}">'
