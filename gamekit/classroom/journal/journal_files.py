"""A journal as one file, written a piece at a time. Each kind of file is read back."""

import base64
import json
import mmap
import os
import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import IO, Any

from gamekit.classroom.journal import journal_html, journal_markdown, pictures
from gamekit.classroom.journal.journal_bundle import Bundle
from gamekit.core import GameError
from gamekit.parts.files import MB, decode

__all__ = ["Bundle"]

MAX_BYTES = 400 * MB
"""For a file that is held in memory, and for the entries' data in a larger one."""
MAX_FILE = 2000 * MB
"""A page is searched where it lies. Those of format 1 hold a picture once for each use."""
SMALL = 20 * MB
_KEPT = re.compile(rb'<article [^<>]*?data-kept="([^"]*)"')
_IN_MARKDOWN = re.compile(rb"\n\[entry-\w+\]: %b(\S*)" % journal_markdown.ENTRY.encode())
_PICTURE = re.compile(rb"data:image/\w+;base64,[A-Za-z0-9+/=]*")


def pieces(bundle: Bundle, suffix: str) -> Iterator[str]:
    """The file's text. Each picture is in it once, however often it is shown."""
    if suffix in (".html", ".htm"):
        return journal_html.page(bundle)
    if suffix in (".md", ".markdown"):
        return journal_markdown.pieces(bundle)
    if suffix == ".json":
        return _backup(bundle)
    raise GameError('A journal is exported as .html, .md or .json: try "journal.html".')


def read(data: bytes, name: str) -> Bundle:
    """The entries in an export or a saved notebook, whatever it is called. All must be whole."""
    found = salvage(data, name)
    if found.damaged:
        raise GameError(f"{name}: {found.damaged[0].why}")
    return found


def salvage(data: bytes | mmap.mmap, name: str) -> Bundle:
    """As `read`, but entries that can't be read are listed in `damaged`."""
    try:
        if len(data) > MAX_FILE:
            raise GameError(f"This is too big: the limit is {MAX_FILE // MB:,} MB.")
        if len(data) <= SMALL:  # A larger one has not been through an editor.
            data = decode(data[:]).strip().encode(errors="replace")
        if data[:1] != b"{":
            return _from_page(data)
        if len(data) > MAX_BYTES:
            raise GameError(f"This is too big: the limit is {MAX_BYTES // MB} MB.")
        found = json.loads(str(data, "utf-8"), parse_constant=lambda _: None)
        if "nbformat" in found:
            return _from_page(outputs_html(found).encode(errors="replace"))
        return Bundle.salvaged(found)
    except (ValueError, RecursionError, TypeError, AttributeError):
        raise GameError(f"{name}: This is cut off or damaged. Download it again.") from None
    except GameError as error:
        raise GameError(f"{name}: {error}") from None


def salvage_file(file: IO[bytes], name: str) -> Bundle:
    """As `salvage`, without loading a large file into memory."""
    if file.seek(0, os.SEEK_END) <= SMALL:
        file.seek(0)
        return salvage(file.read(), name)
    file.flush()
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        try:
            return salvage(mapped, name)
        except GameError as error:
            why = str(error)  # Its traceback holds searches, and the map can't close under those.
    raise GameError(why)


def outputs_html(notebook: Any) -> str:
    outputs = (output for cell in notebook.get("cells", ()) for output in cell.get("outputs", ()))
    return "".join("".join(output.get("data", {}).get("text/html", "")) for output in outputs)


def _from_page(page: bytes | mmap.mmap) -> Bundle:
    mark = journal_markdown.MARK.encode()
    is_markdown = page[: len(mark)] == mark
    is_export = is_markdown or page[:15] == b"<!doctype html>"
    if is_export and page.rfind(mark if is_markdown else b"</html>") < 1:
        raise ValueError("cut off")
    if is_markdown:
        kept = (_unpacked(found[1]) for found in _IN_MARKDOWN.finditer(page))
    else:
        kept = (unescape(found[1].decode(errors="replace")) for found in _KEPT.finditer(page))
    uris = (found[0].decode() for found in _PICTURE.finditer(page))
    bundle = Bundle.gathered("", _within_limit(kept), uris)
    if bundle.entries or bundle.damaged or is_markdown or page.find(journal_html.MARK.encode()) > 0:
        return bundle
    raise GameError("There are no entries in this. Choose a journal's .html or .json file.")


def _unpacked(packed: bytes) -> str:
    try:
        return base64.b64decode(packed).decode()
    except ValueError:
        return ""


def _within_limit(texts: Iterable[str]) -> Iterator[str]:
    size = 0
    for text in texts:
        if (size := size + len(text)) > MAX_BYTES:
            raise GameError(f"This is too big: the limit is {MAX_BYTES // MB} MB of entries.")
        yield text


def _backup(bundle: Bundle) -> Iterator[str]:
    lists: dict[str, Iterable[Any]] = {
        "entries": (entry.to_data() for entry in bundle.entries),
        "pictures": (pictures.to_uri(bundle.pictures[key]) for key in sorted(bundle.pictures)),
    }
    if bundle.damaged:  # Restoring passes over these, but a person may still make out the words.
        lists["unreadable"] = (damage.text for damage in bundle.damaged)
    head = Bundle(bundle.name, (), {}).to_data()
    yield json.dumps({name: head[name] for name in head if name not in lists}).removesuffix("}")
    for name, items in lists.items():
        yield f',\n"{name}": ['
        for number, item in enumerate(items):
            yield f"{',' * bool(number)}\n{json.dumps(item)}"
        yield "]"
    yield "}\n"
