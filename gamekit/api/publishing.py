"""`gk.publish`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamekit.api.options import under
from gamekit.core import Game
from gamekit.library import own_games
from gamekit.parts.files import say_notes
from gamekit.player import publishing


@dataclass(frozen=True, repr=False)
class Published(os.PathLike[str]):
    """Where a game was written. A notebook shows what to do with it."""

    title: str
    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        if self.path.is_dir():
            return (
                f"{self.title} is published in {self.path}. Open its index.html to play, "
                "or put the whole folder on any web host."
            )
        return (
            f"{self.title} is published as {self.path}. Upload it to itch.io as an HTML game, "
            "or send it to a friend, who unzips it and opens index.html."
        )


def publish(
    game: str | os.PathLike[str] | Game | type[Game], out: str | os.PathLike[str], **rules: Any
) -> Published:
    """Write a game as a web page that needs no Python: a folder, or a zip if `out` ends in .zip.

    `game` is a game, its name, or a notebook or Python file. Further keywords are rules.
    """
    place = publishing.checked_place(out)
    game = os.fspath(game) if isinstance(game, os.PathLike) else game
    if isinstance(game, str) and own_games.FILE.fullmatch(game):
        with own_games.games_of_file(game) as games:
            edition = publishing.edition_of(under(games[-1], rules, publish))
    else:
        edition = publishing.edition_of(under(game, rules, publish))
    publishing.write_site(publishing.site_of(edition), place)
    say_notes(edition.notes)
    return Published(edition.about.title, place)
