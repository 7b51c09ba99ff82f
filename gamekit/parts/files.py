"""Reads text as people really save it, and writes files whole or not at all."""

import json
import os
import secrets
import sys
from collections.abc import Iterable
from pathlib import Path

from gamekit.core import GameError
from gamekit.core.errors import brief

MB = 1_000_000
READABLE = "GAMEKIT_READABLE"
"""A class server sets this to the files that a page may read, as a search path. It writes none."""


def as_path(path: object) -> Path:
    """A file's name as the user gave it, with ~ for their home folder."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise GameError(
            f'A file\'s name is text in quotes, such as "cards.csv", not {brief(path)}.'
        )
    return Path(os.path.expanduser(name))


def named_with(path: object, ending: str) -> Path:
    """A name to save under. A slip must not write a PDF over the spreadsheet."""
    if (file := as_path(path)).suffix.lower() != ending:
        raise GameError(f'This is saved as a {ending[1:].upper()}, so end "{path}" with {ending}.')
    return file


def say_notes(notes: Iterable[str]) -> None:
    """Tell of what was guessed or left out in reading or writing a file."""
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def check_reach(path: str | os.PathLike[str], writing: bool = False, name: str = "") -> None:
    """On a class server, a name that a student typed must not open the teacher's files."""
    if (listed := os.environ.get(READABLE)) is None:
        return
    if not writing:
        file = Path(os.path.realpath(as_path(path)))
        if any(file.is_relative_to(place) for place in listed.split(os.pathsep) if place):
            return
    raise GameError(
        f'"{name or path}" is out of reach: a class server keeps its files to itself. '
        "Use the page's own buttons to open or download a file."
    )


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's bytes. One past the limit is refused without being read whole."""
    check_reach(path)
    try:
        with as_path(path).open("rb") as file:
            # A read sets aside room for all that it may be given, so it asks for little at first.
            data = file.read(first := min(os.fstat(file.fileno()).st_size, limit) + 1)
            if len(data) == first:
                data += file.read(limit + 1 - first)
    except FileNotFoundError:
        raise GameError(f'There is no file "{path}". Check its name and folder.') from None
    except OSError as error:
        raise GameError(f'"{path}" can\'t be read: {error.strerror}. Choose a file.') from None
    if len(data) > limit:
        raise GameError(f'"{Path(path).name}" is too big: the limit is {limit / MB:g} MB.')
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with or without a BOM, and with plain newlines."""
    encoding = json.detect_encoding(data)
    try:
        text = bytes(data).decode(encoding)
    except UnicodeError:
        from bs4 import UnicodeDammit

        likely = [encoding, "windows-1252"]
        text = UnicodeDammit(bytes(data), user_encodings=likely).unicode_markup or ""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    return decode(read_bytes(path, limit))


def write_whole(path: str | os.PathLike[str], content: str | bytes | Iterable[str | bytes]) -> Path:
    """Write a file, or its pieces. If that fails, what was there before is still there."""
    check_reach(path, writing=True)
    return write_own(path, content)


def write_own(path: str | os.PathLike[str], content: str | bytes | Iterable[str | bytes]) -> Path:
    """As `write_whole`, for a file that gamekit names itself. A class server allows these."""
    target = as_path(path)
    if os.path.isdir(target):
        raise GameError(f'"{path}" is a folder. Add a name for the file.')
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            pieces = [content] if isinstance(content, (str, bytes)) else content
            with draft.open("wb") as file:
                file.writelines(p.encode() if isinstance(p, str) else p for p in pieces)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GameError(f'"{path}" was not saved: {error.strerror}. Try another place.') from None
    return target
