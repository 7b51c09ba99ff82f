"""The journal as a widget: the form and the entries, in a column or on a whole page."""

from collections.abc import Callable
from html import escape
from typing import Any

from IPython.display import DisplayHandle

from gamekit.classroom import journal_html
from gamekit.classroom.journal import Journal, watchers
from gamekit.classroom.pins import Pin
from gamekit.core import Game, GameError, Replay
from gamekit.parts.files import MB
from gamekit.parts.words import count
from gamekit.widgets.journal_requests import JournalRequests
from gamekit.widgets.kit import script
from gamekit.widgets.shown import Shown

_STILL_PICTURE_BYTES = 3 * MB


class JournalPanel(Shown):
    """Entries written here are kept with the rules of `game`."""

    def __init__(
        self,
        journal: Journal | None = None,
        *,
        game: Game | None = None,
        on_replay: Callable[[Replay], Any] | None = None,
    ) -> None:
        self.journal = journal or Journal()
        self._page = _Page(self.journal, game, on_replay)
        super().__init__([self._page], css=("journal",))
        watchers.add(self)

    def attach(self, pin: Pin) -> None:
        """Add a pin to the entry being written."""
        self._page.hold(pin)

    def set_game(self, game: Game) -> None:
        self._page.game = game

    def keep_still_in(self, outputs: list[DisplayHandle]) -> None:
        """For a panel inside another widget: keep the entries' still copy in these outputs."""
        self._stills = outputs
        self.refresh_still()

    def journal_changed(self, name: str) -> None:
        if name == self.journal.name and self._page.comm is not None:
            self._page.send({"news": "entries"})
            self.refresh_still()

    def still(self) -> str:
        """The entries, newest first, with as many of their pictures as a notebook can bear."""
        try:
            entries = self.journal.entries[::-1]
            wanted = dict.fromkeys(key for entry in entries for key in entry.digests)
            found, room = {}, _STILL_PICTURE_BYTES
            for key in wanted:
                found.update(self.journal.pictures([key]))
                if (room := room - len(found.get(key, b""))) < 0:
                    break
        except GameError as error:
            return f"<p>{escape(str(error))}</p>"
        html = "".join(journal_html.entry_html(entry, restorable=True) for entry in entries)
        heading = f"{escape(self.journal.name)}: {count(len(entries), 'entry', 'entries')}"
        html = f'<p class="gkj-aside">{heading}</p>{html}'
        return journal_html.sheet(journal_html.with_pictures(html, found))

    def close(self) -> None:
        watchers.discard(self)
        self._page.close()
        super().close()


class _Page(JournalRequests):
    _esm = script("link", "dom", "journal_mirror", "journal_form", "journal")
    _css = journal_html.style()


class _KeeperPage(JournalRequests):
    _esm = script("link", "dom", "journal_mirror", "journal_keeper")


class JournalKeeper(Shown):
    """Mirrors a journal in the browser, for someone who writes only in cells."""

    def __init__(self, journal: Journal) -> None:
        super().__init__([_KeeperPage(journal, None, None)])

    def still(self) -> str:
        return ""
