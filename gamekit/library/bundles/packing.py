"""Makes the bundle of a game: its code, and the files in its folder that it needs."""

import os
from dataclasses import replace
from pathlib import Path

from gamekit.core import Game
from gamekit.library import own_games, shelf
from gamekit.library.bundles.bundle import GameBundle, opened
from gamekit.library.bundles.slicing import source_in, source_of
from gamekit.parts.folders import carrying, usage
from gamekit.parts.folders.gathering import gather
from gamekit.parts.folders.listings import Listing, OnDisk


def bundle_of(game: str | os.PathLike[str] | Game | type[Game]) -> GameBundle:
    """Of a game, its class, its name on the shelf, or FILE or FILE:Class, which is run."""
    if isinstance(game, (str, os.PathLike)):
        if not own_games.FILE.fullmatch(game := os.fspath(game)):
            return bundle_of(shelf.load(game))
        with own_games.games_of_file(game) as games:
            return bundle_of(games[-1])
    game = shelf.find(game)
    if shelf.has(game):
        return GameBundle(game.name, "", type(game).__name__, game.rules)
    if type(game) in opened:
        return replace(opened[type(game)], name=game.name, rules=game.rules)
    code, folder = source_of(game)
    read = usage.held_by(game) | usage.read_by(code, folder)
    files, left_out = gather(
        [code], OnDisk(folder), [name_in(folder, path) for path in read if path.exists()]
    )
    carrying.check_files(files)
    return GameBundle(game.name, code, type(game).__name__, game.rules, files, left_out)


def bundle_in(data: bytes, file_name: str, folder: Listing) -> GameBundle:
    """Of the last game in somebody else's notebook or Python file, which is not run."""
    code, class_name = source_in(data, file_name, folder)
    files, left_out = gather([code], folder)
    return GameBundle("", code, class_name, {}, files, left_out)


def name_in(folder: Path, file: Path) -> str:
    """One outside the folder keeps only its own name, since the rest tells of its owner's disk."""
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else f"../{file.name}"
