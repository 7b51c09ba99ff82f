"""Finds the files in a folder or a zip, and reads the work in each. No student's code is run.

A file is known by what it holds, not by its name.
"""

import io
import json
import os
import re
import stat
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from html import unescape
from pathlib import Path

from gamekit.classroom import access, offering
from gamekit.classroom.homework import parcels
from gamekit.classroom.homework.folders import File as File
from gamekit.classroom.homework.parcels import PackedVersion, PackedWork, Parcel
from gamekit.classroom.journal import journal_files, journal_markdown
from gamekit.classroom.works import Work, checked
from gamekit.core import GameError
from gamekit.library.bundles import bundle
from gamekit.parts.files import MB, decode, read_bytes
from gamekit.parts.folders.listings import Listing
from gamekit.store.tables import storable

MAX_BYTES = parcels.MAX_BYTES
MAX_FILES = 2000
MAX_UNPACKED = 2000 * MB
_ZIP = b"PK\x03\x04"
_PACKED = re.compile(r'<div [^<>]*?data-hand-in="([^"]*)"')
_RECEIPT = re.compile(r"(^|/)timestamp\.txt$|_attempt_\d{4}(-\d\d){5}\.txt$")
_FOR_READING = re.compile(r"(^|/)(gradebook\.csv|portfolios/\d+-[^/]*\.html)$")


def in_folder(folder: str | os.PathLike[str]) -> list[File]:
    """Every file in a folder and the folders in it, or one file."""
    top = Path(folder).expanduser()
    if not top.exists():
        raise GameError(f'There is no folder "{folder}". Check its name.')
    if top.is_file():
        return [File(storable(top.name), partial(read_bytes, top, MAX_BYTES))]
    paths = {storable(path.relative_to(top).as_posix()): path for path in _walk(top)}
    if not (names := in_order(paths)):
        raise GameError(f'"{folder}" has no files in it.')
    return [File(n, partial(read_bytes, paths[n], MAX_BYTES), paths[n].is_symlink()) for n in names]


def in_order(names: Iterable[str]) -> list[str]:
    """Without hidden files, and oldest first as far as names tell: game, game-2, game-10."""

    def place(name: str) -> list[str]:
        stem, suffix = os.path.splitext(name)
        return [re.sub(r"\d+", lambda number: number[0].zfill(20), stem.casefold()), suffix, name]

    return sorted((name for name in names if not re.search(r"(^|/)(\.|__)", name)), key=place)


def unzipped(data: bytes, name: str, most: int = MAX_UNPACKED) -> list[File] | None:
    """The files in a zip, or None for any other file. Nothing is written to the disk."""
    if not data.startswith(_ZIP):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise GameError("This zip file is cut off or damaged. Download it again.") from None
    # Windows may write \ between folders.
    listed = {storable(e.filename).replace("\\", "/"): e for e in archive.infolist()}
    entries = {inner: entry for inner, entry in listed.items() if not inner.endswith("/")}
    if "[Content_Types].xml" in entries or "mimetype" in entries:  # An office document.
        return None
    if len(entries) > MAX_FILES or sum(e.file_size for e in entries.values()) > most:
        raise GameError("This zip file holds too much. Unzip it, and import a part at a time.")

    def load(entry: zipfile.ZipInfo) -> bytes:
        try:
            return bundle.unzipped(archive, entry, MAX_BYTES + 1)
        except bundle.ZIP_FAULTS:
            raise GameError("This is damaged or has a password. Unzip it first.") from None

    if not (names := in_order(entries)):
        raise GameError("This zip file has no files in it.")
    links = {inner for inner in names if stat.S_ISLNK(entries[inner].external_attr >> 16)}
    return [File(f"{name}/{n}", partial(load, entries[n]), n in links) for n in names]


def is_receipt(name: str) -> bool:
    """Whether it is the note that nbgrader or Blackboard puts beside each student's files."""
    return bool(_RECEIPT.search(name))


def is_for_reading(name: str) -> bool:
    """Whether it is the gradebook or a portfolio of an exported class."""
    return bool(_FOR_READING.search(name))


def read(
    data: bytes, name: str, journal: bool = True, folder: Listing | None = None
) -> list[Parcel]:
    if len(data) > MAX_BYTES:
        raise GameError(f"This is too big: the limit is {MAX_BYTES // MB} MB.")
    if data.startswith(_ZIP):
        raise GameError("This is a zip file or an office document. Unzip a zip file first.")
    text = decode(data).strip()
    try:
        document = json.loads(text) if text.startswith("{") else {}
        if document.get("kind") == parcels.KIND:
            return [parcels.unpack(document)]
        packed = _PACKED.findall(journal_files.outputs_html(document))
        found = [parcels.unpack(json.loads(unescape(parcel))) for parcel in packed]
        borrowed = document.get("metadata", {}).get("borrowed")
    except (ValueError, RecursionError, TypeError, AttributeError):
        raise GameError("This is cut off or damaged. Ask for it again.") from None
    if found:  # Its writer chose what to hand in, so the rest of the notebook stays theirs.
        return sorted(found, key=lambda parcel: not parcel.origin)
    if borrowed:
        raise GameError("This is a classmate's game, with no critique. Run its last cell and save.")
    works, problem = [], ""
    try:
        works.append(offering.work_in_file(data, name, folder))
    except GameError as error:
        problem = str(error).replace(f'"{name}"', "It") if "(gk.Game)" in text else ""
    is_page = "data-kept=" in text or text.startswith(journal_markdown.MARK)
    if journal and (is_page or document.get("kind") == "gamekit journal"):
        written = offering.with_entries(Work("journal"), journal_files.read(data, name))
        works += [(written, "Journal")] if written.content else []
    if not works:
        raise GameError(problem or "This holds no hand-in, journal entry or game.")
    loose = (
        PackedWork(access.new_id(), title[:120], "", False, (PackedVersion(checked(w)),))
        for w, title in works
    )
    return [
        Parcel("", "", tuple(loose), loose=True, left_out=problem if "cells" in document else "")
    ]


def _walk(top: Path) -> Iterator[Path]:
    count = 0
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith((".", "__"))]
        for path in (Path(folder, name) for name in names):
            if (count := count + 1) > MAX_FILES:
                raise GameError(f'"{top}" has over {MAX_FILES:,} files. Choose a smaller folder.')
            if path.is_file() or not path.exists():  # Reading a pipe would never end.
                yield path
