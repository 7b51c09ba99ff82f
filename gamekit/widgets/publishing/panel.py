"""What a board's Publish button shows."""

from collections.abc import Callable, Sequence

from gamekit.classroom.checks import file_stem
from gamekit.classroom.journal.journal import Journal, watchers
from gamekit.classroom.journal.templates import name_of
from gamekit.core import Game, GameError
from gamekit.library.bundles.bundle import zipped
from gamekit.link.link import Request
from gamekit.link.transfers import Outgoing
from gamekit.player import publishing, sites
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import plain, static
from gamekit.widgets.modules import module


class PublishPanel(Answering):
    _esm = module(__file__, "panel.js")
    _css = static("publish.css")

    def __init__(
        self, game: Game, opening: Game, seats: Callable[[], Sequence[str] | None]
    ) -> None:
        super().__init__(**plain())
        self._game, self._opening, self._seats = game, opening, seats
        self._notes: list[str] = []
        watchers.add(self)

    def set_game(self, game: Game) -> None:
        self._game = game

    def journal_changed(self, _name: str) -> None:
        if self.comm is not None:
            self.link.tell("entries")

    def ask_entries(self, _request: Request) -> list[Request]:
        return [
            {
                "id": entry.id,
                "title": entry.title or entry.text[:60] or name_of(entry.latest.kind),
                "day": f"{entry.created.day} {entry.created:%b}",
            }
            for entry in reversed(Journal().entries)
        ]

    def ask_zip(self, request: Request) -> Outgoing:
        entries = [entry for entry in Journal().entries if entry.id in request["ticked"]]
        if len(entries) < len(request["ticked"]):
            raise GameError("An entry that you ticked has been removed. Reload the page.")
        game = self._game
        if "level" in game.rules:  # Players begin at the beginning, however far the author has got.
            game = game.with_rules(level=self._opening.rules["level"])
        edition = publishing.edition_of(game, self._seats())
        journal, notes = sites.journal_page(game.title, entries)
        self._notes = [*edition.notes, *notes]
        files = sites.site_of(edition, journal)
        return Outgoing(f"{file_stem(game.title, 'game')}.zip", zipped(files))

    def ask_notes(self, _request: Request) -> list[str]:
        return self._notes
