"""Lays editions out as the files of a site: one game, or an arcade of several on one runtime."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from gamekit.classroom import markup
from gamekit.classroom.journal import journal_html
from gamekit.classroom.journal.entries import Entry
from gamekit.classroom.journal.journal import Journal
from gamekit.parts.words import count
from gamekit.player import pages, parts, private
from gamekit.player.publishing import Edition, pieces_of
from gamekit.player.runtime import runtime

Files = dict[str, bytes]


class Exhibit(NamedTuple):
    """A game in an arcade. Its players' saves are kept under its `folder`."""

    edition: Edition
    folder: str
    byline: str = ""


def site_of(edition: Edition, journal: bytes = b"") -> Files:
    """Every file of one game's site, by its path."""
    shared = _shared_pieces()
    files = _game_files(edition, "", shared, {"journal": bool(journal)})
    return files | _site_files([edition], shared, journal)


def arcade_of(title: str, exhibits: Sequence[Exhibit], journal: bytes = b"") -> Files:
    shared, cards = _shared_pieces(), []
    files = _site_files([exhibit.edition for exhibit in exhibits], shared, journal)
    for edition, folder, byline in exhibits:
        more = {"arcade": title, "byline": byline, "policy": pages.NO_NETWORK}
        files |= _game_files(edition, place := f"games/{folder}/", shared, more)
        cards.append({"about": edition.about, "place": place, "byline": byline})
    site = {
        "root": "",
        "journal": bool(journal),
        "covers": [path for path in files if path.endswith("/cover.webp")],
        "games": [card["place"] for card in cards],
    }
    return files | {"index.html": pages.gallery_page(title, cards, site).encode()}


def folder_name(title: str, taken: Iterable[str] = ()) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem, used = "-".join(re.findall(r"[a-z0-9]+", plain))[:40].rstrip("-") or "game", set(taken)
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(used) + 3)))
    return next(name for name in names if name not in used)


def journal_page(title: str, entries: Iterable[Entry]) -> tuple[bytes, list[str]]:
    """Those entries as they stand, and any notes. Drafts, critiques and pins' data stay behind."""
    chosen = sorted({e.id: e for e in entries if not e.removed}.values(), key=lambda e: e.created)
    if not (shown := [entry.without_history() for entry in chosen]):
        return b"", []
    html = Markup().join(map(journal_html.entry_html, shown))
    tidy = str(html)
    for source in (source for entry in shown for source in markup.images_named(entry.text)):
        if (path := PureWindowsPath(source)).root and path.name and "://" not in source:
            for written in (source, source[:80]):  # A picture that is missing is named in short.
                tidy = tidy.replace(escape(written), escape(path.name))
    tidy = private.without_folders(tidy)
    pictures = Journal().pictures(key for entry in shown for key in entry.digests)
    back = Markup('<p class="gkj-prose"><a href="index.html">← Play {}</a></p>').format(title)
    facts = ["Design journal", count(len(shown), "entry", "entries")]
    page = journal_html.book(title, facts, back + journal_html.with_pictures(tidy, pictures))
    marked = str(page).replace("<title>", f"{pages.MARK}<title>", 1)
    return marked.encode(), [private.taken_out_of("your journal")] * (tidy != html)


def _shared_pieces() -> dict[str, Files]:
    made = {"toolkit": parts.toolkit_part(), "runtime": runtime()}
    return {name: pieces_of(name, data) for name, data in made.items()}


def _site_files(editions: Sequence[Edition], shared: Mapping[str, Files], journal: bytes) -> Files:
    files = {path: data for pieces in shared.values() for path, data in pieces.items()}
    files[pages.LICENCES] = parts.licences(edition.bundle for edition in editions).encode()
    return files | pages.offline_worker() | ({pages.JOURNAL: journal} if journal else {})


def _game_files(
    edition: Edition, place: str, shared: Mapping[str, Files], more: Mapping[str, Any]
) -> Files:
    root, own = "../" * place.count("/"), pieces_of("game", edition.part)
    site = {
        "root": root,
        "parts": {n: [root + p for p in pieces] for n, pieces in {"game": own, **shared}.items()},
        "own": bool(edition.bundle.source),
        "edition": sha256(edition.part).hexdigest()[:12],
    }
    page = pages.published_page(edition.about, {**site, **more})
    cover = {f"{place}cover.webp": edition.about.cover} if edition.about.cover else {}
    return own | cover | {f"{place}index.html": page.encode()}
