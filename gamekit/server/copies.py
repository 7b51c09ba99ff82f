"""Keeps a user's own copy of the shipped notebooks up to date, and never overwrites an edit."""

import hashlib
import json
import os
from pathlib import Path

import platformdirs

from gamekit.core import GameError
from gamekit.parts.files import write_whole
from gamekit.server.site import shipped_notebooks

RECORD = ".gamekit-copies.json"
"""The SHA-256 of each file as it was handed out. A file that still has it is unedited."""
FORMAT = 1


def usual_folder() -> Path:
    if home := os.environ.get("GAMEKIT_HOME"):
        return Path(home, "notebooks")
    return platformdirs.user_documents_path() / "gamekit"


def refresh(folder: Path, originals: Path | None = None) -> list[str]:
    """Copy what is missing or unedited. Gives the names of the edited files, which are kept."""
    originals = originals or shipped_notebooks()
    given, kept = _read_record(folder), []
    for original in sorted(originals.rglob("*")):
        name = original.relative_to(originals).as_posix()
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.split("/")):
            continue
        content, copy = original.read_bytes(), folder / name
        newest, present = _digest(content), _digest_of(copy)
        if present not in (None, newest, given.get(name)):
            kept.append(name)
            continue
        if present != newest:
            write_whole(copy, content)
        given[name] = newest
    write_whole(folder / RECORD, json.dumps({"format": FORMAT, "files": given}, indent=1))
    return kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(file: Path) -> str | None:
    try:
        return _digest(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise GameError(f'"{file}" can\'t be read: {error.strerror}. Move it away.') from None


def _read_record(folder: Path) -> dict[str, str]:
    """Without a record that can be read, every copy that differs counts as edited."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return dict(record["files"]) if record["format"] == FORMAT else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}
