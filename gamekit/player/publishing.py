"""Gets a game ready for a browser, and writes the static files that sites.py lays out."""

import ast
import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from gamekit.classroom.markup import rendered
from gamekit.core import Game, GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.library import covers, shelf
from gamekit.library.bundles import GameBundle, bundle_of
from gamekit.library.bundles.bundle import zipped
from gamekit.parts.files import as_path, check_reach, write_whole
from gamekit.player import lacks, pages, parts, private
from gamekit.player.inside.nodes import from_html
from gamekit.player.inside.tabs import rules_nodes

_PIECE = 600_000  # bytes. The progress bar moves once for each.
_OUR_PIECE = re.compile(r"[a-z]+-[0-9a-f]{12}-\d+\.js")
_LONGEST_PITCH = 280


@dataclass(frozen=True)
class Edition:
    """A game that is ready for a browser."""

    about: pages.About
    bundle: GameBundle
    part: bytes
    notes: tuple[str, ...]


def edition_of(game: Game, seats: Sequence[str] | None = None) -> Edition:
    """It runs the game, and raises if a browser could not."""
    bundle, notes = private.cleaned(bundle_of(game))
    if not (bundle.source or shelf.is_shipped(game)):
        raise GameError(f"{game.title} comes from an installed package. Publish its .py file.")
    if missing := lacks.missing_imports(bundle):
        raise lacks.refusal(game.title, missing)
    page = json.loads(private.without_folders(json.dumps(rules_nodes(game, game))))
    files = parts.game_files(bundle, page, seats)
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


def untried_edition(title: str, bundle: GameBundle) -> Edition:
    """Of code that may not run here. It is only read, so it has no cover."""
    bundle, notes = private.cleaned(bundle)
    if missing := lacks.missing_imports(bundle):
        raise lacks.refusal(title, missing)
    about = pages.About(title, _pitch_in(bundle))
    return Edition(about, bundle, parts.game_part(bundle), (*notes, *bundle.left_out))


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
    _check_free(place, ["index.html"])
    if not _is_ours(place / "index.html"):
        _check_free(place, ["cover.webp", pages.LICENCES])
    return place


def write_site(files: Mapping[str, bytes], place: Path) -> None:
    """Pages go last, so that one which is there always has its parts.

    What an earlier site had and this one lacks, such as a journal or a game, is taken away.
    """
    if place.suffix.lower() == ".zip":
        write_whole(place, zipped(files))
        return
    _check_free(place, [name for name in files if name.endswith((".html", pages.OFFLINE))])
    marked = [place / "index.html", place / pages.JOURNAL, *place.glob("games/*/index.html")]
    old = [*filter(_is_ours, marked)]
    old += [page.with_name("cover.webp") for page in old if page.name == "index.html"]
    old += [piece for piece in place.glob("parts/*.js") if _OUR_PIECE.fullmatch(piece.name)]
    for name in sorted(files, key=lambda name: (name.endswith(".html"), name == "index.html")):
        write_whole(place / name, files[name])
    for file in old:
        if file.relative_to(place).as_posix() not in files:
            file.unlink(missing_ok=True)
            with suppress(OSError):  # Only a folder that is left empty goes.
                file.parent.rmdir()


def _is_ours(file: Path) -> bool:
    data = file.read_bytes() if file.is_file() else b""
    return pages.MARK.encode() in data or data.startswith(b"// Made with gamekit.")


def _check_free(place: Path, names: Iterable[str]) -> None:
    for name in names:
        if (place / name).exists() and not _is_ours(place / name):
            raise GameError(
                f'"{place}" has its own {name}, which was left alone. Choose a new folder.'
            )


def _pitch_in(bundle: GameBundle) -> str:
    """From its class's docstring, unless that has a rule's value to be filled in."""
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.parse(bundle.source).body:
            if isinstance(node, ast.ClassDef) and node.name == bundle.class_name:
                first = (ast.get_docstring(node) or "").partition("\n\n")[0]
                return "" if "{" in first else _pitch(["div", {}, *from_html(rendered(first))])
    return ""


def _pitch(page: list[object]) -> str:
    """The first paragraph of the rules."""

    def words(node: object) -> str:
        return "".join(map(words, node[2:])) if isinstance(node, list) else str(node)

    first = next(
        (node for node in page[2:] if isinstance(node, list) and node[:2] == ["p", {}]), ""
    )
    text = " ".join(words(first).split())
    return text if len(text) <= _LONGEST_PITCH else f"{text[:_LONGEST_PITCH].rpartition(' ')[0]}…"
