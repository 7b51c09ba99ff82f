"""A bundle, its form as a file, and the way back to a game. None of it needs a database."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

from gamekit.core import Game, GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.core.formats import Format
from gamekit.core.game import as_game
from gamekit.library import shelf
from gamekit.parts.files import MB
from gamekit.parts.folders import carrying
from gamekit.parts.folders.importing import run_in

FORMAT = Format("game bundle", 1)
_HEAD, _FILES = "game.json", "files/"
_MOST_OPEN = 32


@dataclass(frozen=True)
class GameBundle:
    name: str
    """The game's own. With no source, it is the name of a game on the shelf."""
    source: str = ""
    """Python that gives the name GAME to the game."""
    class_name: str = ""
    rules: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Its pictures, sounds, maps, spreadsheets and modules, by their paths in its folder."""
    left_out: tuple[str, ...] = ()
    """A sentence for each file that the game names, and that is not here."""

    @cached_property
    def digests(self) -> dict[str, str]:
        return {name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()}

    def to_bytes(self) -> bytes:
        """A zip. The same bundle gives the same bytes."""
        head = {key: getattr(self, key) for key in ("name", "source", "class_name", "left_out")}
        head |= {"format": FORMAT.number, "rules": dict(self.rules)}
        files = {_FILES + name: data for name, data in sorted(self.files.items())}
        return zipped({_HEAD: json.dumps(head).encode()} | files)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """All that it says is checked, and nothing in it is run."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                with archive.open(_HEAD) as file:
                    head = json.loads(file.read(5 * MB))
                FORMAT.check(head["format"])
                held = [entry for entry in archive.infolist() if entry.filename.startswith(_FILES)]
                entries = {entry.filename.removeprefix(_FILES): entry for entry in held}
                carrying.check_sizes({name: entry.file_size for name, entry in entries.items()})
                files = {name: unzipped(archive, entry) for name, entry in entries.items()}
            texts = [str(head[key]) for key in ("name", "source", "class_name")]
            rules, left_out = dict(head["rules"]), tuple(map(str, head["left_out"]))
        except (*ZIP_FAULTS, LookupError, TypeError):
            raise GameError("This game's bundle is cut off or damaged. Make it again.") from None
        carrying.check_files(files)
        return cls(texts[0], texts[1], texts[2], rules, files, left_out)


ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, limit: int | None = None) -> bytes:
    """No more than the entry says that it holds, or than `limit`."""
    # The other methods unpack all that they are given at once, however much that comes to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("an unusual method")
    with archive.open(entry) as file:
        return file.read(entry.file_size if limit is None else min(limit, entry.file_size))


opened: WeakKeyDictionary[type, GameBundle] = WeakKeyDictionary()
"""The bundle that each game's class came from."""
_games: dict[str, Game] = {}


def open_bundle(bundle: GameBundle) -> Game:
    """Its code runs with all the rights of this process, so the caller decides whether it may."""
    if not bundle.source:
        return shelf.load(bundle.name, **bundle.rules)
    whole = json.dumps([bundle.source, bundle.digests, bundle.left_out], sort_keys=True)
    if (key := hashlib.sha256(whole.encode()).hexdigest()[:32]) not in _games:
        # Code that came with no folder may name files in the working directory.
        files = bundle.files if bundle.files or bundle.left_out else None
        try:
            game = as_game(vars(run_in(key, files, bundle.source)).get("GAME"))
        except FAILURES as error:
            raise GameError(f"This game's code failed. {explain(error)}") from None
        if len(_games) >= _MOST_OPEN:
            del _games[next(iter(_games))]
        _games[key] = game
        if not shelf.has(game):
            opened[type(game)] = bundle
    return _games[key].with_rules(**bundle.rules)
