"""The files that a replay was played on, and the game as it was with them.

A replay never brings code. The game that is at hand is run again, over the older maps and art.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

from gamekit.core import Game, GameError, Replay
from gamekit.library import shelf
from gamekit.library.bundles.bundle import GameBundle, open_bundle, opened
from gamekit.library.bundles.packing import bundle_of, name_in
from gamekit.library.bundles.slicing import source_of
from gamekit.parts.files import say_notes
from gamekit.parts.folders import carrying, usage
from gamekit.parts.folders.places import folder_of, in_memory
from gamekit.parts.words import joined

_NEVER_CODE = (*carrying.PICTURES, *carrying.SOUNDS, ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")


class _Known(NamedTuple):
    folder: Path | None
    bundle: GameBundle


_known: WeakKeyDictionary[type, _Known] = WeakKeyDictionary()


class OnItsFiles:
    """For a Match or a Run: its replay names the game's files, and opens on those."""

    game: Game
    changed_files = ""
    """For one that was opened from a replay, what has changed since, in words."""

    def __init__(self, game: str | Game | type[Game], seed: int = 0) -> None:
        super().__init__(shelf.find(game), seed)  # type: ignore[call-arg]
        self._read = dict(usage.latest)

    def replay(self) -> Replay:
        """The rules, the seed and the moves or keys, from which it can be played again."""
        plain: Replay = super().replay()  # type: ignore[misc]
        if not (files := _files_of(self.game, self._read)):
            return plain
        contents = {
            key: data for name, (key, data) in files.items() if not carrying.is_module(name)
        }
        usage.remember(contents)
        names = {name: key for name, (key, _) in files.items()}
        return replace(plain, files=names, contents=contents, made_by=type(self.game))

    @classmethod
    def _on_its_files(cls, replay: Replay, game: Game) -> Self:
        game, words = as_played(replay, game)
        try:
            played: Self = super().from_replay(replay, game)  # type: ignore[misc]
        except GameError as error:
            raise GameError(f"{error} {words}") if words else error from None
        played.changed_files = words
        say_notes([words] if words else [])
        return played


def as_played(replay: Replay, game: Game) -> tuple[Game, str]:
    """The game on the replay's files, as far as they are to be had, and what there is to say."""
    if not replay.files or replay.made_by is type(game) or game.name != replay.game:
        return game, ""
    held = {name: key for name, (key, _) in _files_of(game, {}).items()}
    try:
        now = bundle_of(game)
    except GameError:
        now = GameBundle(game.name)
    today = held | now.digests
    changed = [n for n, key in replay.files.items() if not key == today.get(n) == held.get(n, key)]
    older = {
        name: data
        for name in changed
        if now.source and _may_stand_in(name, game)
        if (data := replay.contents.get(key := replay.files[name], usage.recall(key))) is not None
    }
    if older:
        try:
            carrying.check_files(files := {**now.files, **older})
            game = open_bundle(replace(now, files=files))
        except GameError:  # Today's code may need what the older map lacks.
            older = {}
    lost = [name for name in changed if name not in older]
    fixes = (
        (list(older), "It plays on what was there then."),
        (lost, "It plays on what is there now, so it may not go as it did."),
    )
    return game, " ".join(f"{_changed(names)} {fix}" for names, fix in fixes if names)


def _changed(names: list[str]) -> str:
    listed = [f'"{name}"' for name in names[:4]] + [f"{len(names) - 4} more"] * (len(names) > 4)
    return f"{joined(listed)} {'have' if names[1:] else 'has'} changed since this replay was made."


def _may_stand_in(name: str, game: Game) -> bool:
    """A game may run a text that it opens by itself, so a replay never supplies one of those."""
    folder = _known[type(game)].folder if type(game) in _known else None
    read = {held[1] for path in usage.latest if (held := in_memory(path))}
    is_read = folder / name in usage.latest if folder else name in read
    return not carrying.is_module(name) and (is_read or name.lower().endswith(_NEVER_CODE))


def _files_of(game: Game, read: Mapping[Path, usage.Reading]) -> dict[str, tuple[str, bytes]]:
    """Each file's digest and bytes, as the game has it, which may not be as the disk has it."""
    kind = type(game)
    if kind not in _known:
        if kind in opened:
            _known[kind] = _Known(None, opened[kind])
        elif not usage.latest or shelf.is_shipped(game):
            return {}
        else:
            try:
                _known[kind] = _Known(source_of(game)[1], bundle_of(game))
            except GameError:
                _known[kind] = _Known(folder_of(game), GameBundle(game.name))
    folder, bundle = _known[kind]
    files = {name: (key, bundle.files[name]) for name, key in bundle.digests.items()}
    if folder:
        held = usage.held_by(game)
        for path, file in {**usage.latest, **read, **held}.items():
            if (name := name_in(folder, path)) in files or (
                path in held and carrying.may_travel(name)
            ):
                files[name] = file.digest, file.data
    return files
