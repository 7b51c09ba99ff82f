"""Writes a game as static files, which any web host can serve, and which open from a disk."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from gamekit.core import Game, GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.library import covers, shelf
from gamekit.library.bundles import GameBundle, bundle_of
from gamekit.library.bundles.bundle import zipped
from gamekit.parts.files import as_path, check_reach, write_whole
from gamekit.player import lacks, pages, parts
from gamekit.player.inside.tabs import rules_nodes
from gamekit.player.runtime import runtime

_PIECE = 600_000  # bytes. The progress bar moves once for each.
_OUR_PIECE = re.compile(r"[a-z]+-[0-9a-f]{12}-\d+\.js")
_OUR_PAGE = b'<meta name="generator" content="gamekit">'
_LONGEST_PITCH = 280


@dataclass(frozen=True)
class Edition:
    """A game that is ready for a browser."""

    about: pages.About
    bundle: GameBundle
    part: bytes
    notes: tuple[str, ...]


def edition_of(game: Game) -> Edition:
    """It runs the game, and raises if a browser could not."""
    bundle, notes = bundle_of(game), []
    if not (bundle.source or shelf.is_shipped(game)):
        raise GameError(f"{game.title} comes from an installed package. Publish its .py file.")
    if missing := lacks.missing_imports(bundle):
        raise lacks.refusal(game.title, missing)
    page = rules_nodes(game, game)
    files = parts.game_files(bundle, page)
    notes += [*bundle.left_out, *lacks.try_out(game.title, files)]
    try:
        drawn_ahead = not bundle.source and game.rules == shelf.load(game.name).rules
        cover = covers.cover_picture(game.name) if drawn_ahead else covers.draw_cover(game)
    except FAILURES as error:
        cover = b""
        notes.append(f"The page has no cover, since it could not be drawn. {explain(error)}")
    if not (has_rules := bool(game.rules_page())):
        notes.append("Players will find no rules. Write them in the class's docstring.")
    about = pages.About(game.title, _pitch(page) * has_rules, cover)
    return Edition(about, bundle, parts.packed(files), tuple(notes))


def site_of(edition: Edition) -> dict[str, bytes]:
    """Every file of one game's site, by its path."""
    made = {"game": edition.part, "toolkit": parts.toolkit_part(), "runtime": runtime()}
    pieces = {name: pieces_of(name, data) for name, data in made.items()}
    page = pages.published_page(edition.about, {"parts": {n: [*p] for n, p in pieces.items()}})
    files = {path: data for part in pieces.values() for path, data in part.items()}
    files |= {"cover.webp": edition.about.cover} if edition.about.cover else {}
    licences = parts.licences([edition.bundle])
    return files | {pages.LICENCES: licences.encode(), "index.html": page.encode()}


def pieces_of(name: str, part: bytes) -> dict[str, bytes]:
    """Scripts for page/published.js. They are named by content, so no cache serves an old one."""
    stem = f"parts/{name}-{sha256(part).hexdigest()[:12]}"
    return {
        f"{stem}-{number}.js": b'document.currentScript.piece="%b";\n'
        % b64encode(part[at : at + _PIECE])
        for number, at in enumerate(range(0, len(part), _PIECE))
    }


def checked_place(out: str | os.PathLike[str]) -> Path:
    """Publishing again replaces an earlier page, but never anything else of the user's."""
    check_reach(out, writing=True)
    place = as_path(out).absolute()
    if place.suffix.lower() == ".zip":
        return place
    if place.is_file() or place.suffix.lower() in (".html", ".htm"):
        raise GameError(f'A game is published as a folder or a .zip, and "{out}" is neither.')
    page = place / "index.html"
    if not (page.is_file() and _OUR_PAGE in page.read_bytes()):
        for name in (page.name, "cover.webp", pages.LICENCES):
            if (place / name).exists():
                raise GameError(
                    f'"{out}" has its own {name}, which was left alone. Choose a new folder.'
                )
    return place


def write_site(files: Mapping[str, bytes], place: Path) -> None:
    """Pages go last, so that one which is there always has its parts."""
    if place.suffix.lower() == ".zip":
        write_whole(place, zipped(files))
        return
    for name in sorted(files, key=lambda name: name.endswith(".html")):
        write_whole(place / name, files[name])
    for old in place.glob("parts/*.js"):
        if _OUR_PIECE.fullmatch(old.name) and f"parts/{old.name}" not in files:
            old.unlink()


def _pitch(page: list[object]) -> str:
    """The first paragraph of the rules."""

    def words(node: object) -> str:
        return "".join(map(words, node[2:])) if isinstance(node, list) else str(node)

    first = next(
        (node for node in page[2:] if isinstance(node, list) and node[:2] == ["p", {}]), ""
    )
    text = " ".join(words(first).split())
    return text if len(text) <= _LONGEST_PITCH else f"{text[:_LONGEST_PITCH].rpartition(' ')[0]}…"
