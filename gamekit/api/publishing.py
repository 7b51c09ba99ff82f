"""`gk.publish`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gamekit.api.options import under
from gamekit.classroom import checks
from gamekit.classroom.journal.choosing import entries_named
from gamekit.core import Game, GameError
from gamekit.library import own_games
from gamekit.parts.files import say_notes
from gamekit.player import publishing, sites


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


Publishable = str | os.PathLike[str] | Game | type[Game]


def publish(
    game: Publishable | Sequence[Publishable],
    out: str | os.PathLike[str],
    *,
    entries: Any = (),
    title: str = "",
    **rules: Any,
) -> Published:
    """Write a game as a web page that needs no Python: a folder, or a zip if `out` ends in .zip.

    `game` is a game, its name, or a notebook or Python file. A list of them makes an arcade.
    `entries` are journal entries to show with it, or their titles. Further keywords are rules.
    """

    @contextmanager
    def opened(given: Any) -> Iterator[Game]:
        given = os.fspath(given) if isinstance(given, os.PathLike) else given
        if isinstance(given, str) and own_games.FILE.fullmatch(given):
            with own_games.games_of_file(given) as games:
                yield under(games[-1], rules, publish)
        else:
            yield under(given, rules, publish)

    if isinstance(game, (list, tuple)):
        return publish_opened([*map(opened, game)], out, entries, title, arcade=True)
    return publish_opened([opened(game)], out, entries, title, arcade=False)


def publish_opened(
    games: Sequence[AbstractContextManager[Game]],
    out: str | os.PathLike[str],
    entries: Any,
    title: str,
    arcade: bool,
) -> Published:
    """A game from a file is in its own folder only while it is open."""
    place, chosen = publishing.checked_place(out), entries_named(entries)
    title = checks.line(title, "a title", 120)
    if not games:
        raise GameError("There is nothing to publish. Put at least one game in the list.")
    exhibits: list[sites.Exhibit] = []
    for opening in games:
        with opening as game:
            edition = publishing.edition_of(game)
        folder = sites.folder_name(edition.about.title, [other.folder for other in exhibits])
        exhibits.append(sites.Exhibit(edition, folder))
    title = title or ("Arcade" if arcade else edition.about.title)
    journal, notes = sites.journal_page(title, chosen)
    if arcade:
        files = sites.arcade_of(title, exhibits, journal)
    else:
        files = sites.site_of(replace(edition, about=edition.about._replace(title=title)), journal)
    publishing.write_site(files, place)
    for edition, *_ in exhibits:
        say_notes(f"{edition.about.title}: " * arcade + note for note in edition.notes)
    say_notes(notes)
    return Published(title, place)
