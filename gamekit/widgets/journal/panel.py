"""The journal as a widget: the form and the entries, in a column or on a whole page."""

from collections.abc import Callable
from typing import Any

from IPython.display import DisplayHandle
from markupsafe import Markup

from gamekit.classroom.journal import journal_html
from gamekit.classroom.journal.journal import Journal, watchers
from gamekit.classroom.journal.journal_bundle import left_out
from gamekit.classroom.journal.pins import Pin
from gamekit.core import Game, GameError, Replay
from gamekit.parts.files import MB
from gamekit.parts.words import count
from gamekit.widgets.journal.requests import JournalRequests
from gamekit.widgets.modules import module
from gamekit.widgets.shown import Shown

_STILL_BYTES = _STILL_PICTURE_BYTES = 4 * MB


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
            self._page.link.tell("entries")
            self.refresh_still()

    def still(self) -> str:
        """The entries, newest first, as far as a notebook and one message can bear them."""
        try:
            entries, damaged = self.journal.contents()
            entries = [entry for entry in reversed(entries) if not entry.removed]
            cards, room, picture_room = [], _STILL_BYTES, _STILL_PICTURE_BYTES
            for entry in entries:
                card = journal_html.entry_html(entry, restorable=True)
                if (room := room - len(card)) < 0:
                    break
                if picture_room > 0:
                    filled = journal_html.with_pictures(card, self.journal.pictures(entry.digests))
                    picture_room -= len(filled) - len(card)
                    card = filled if picture_room > 0 else card
                cards.append(card)
        except GameError as error:
            return Markup("<p>{}</p>").format(error)
        heading = f"{self.journal.name}: {count(len(entries), 'entry', 'entries')}"
        if len(cards) < len(entries):
            heading += f", of which this copy has the newest {len(cards):,}"
        if damaged:
            heading += f". {left_out(damaged)}"
        return journal_html.sheet(journal_html.aside(heading) + Markup().join(cards))

    def close(self) -> None:
        watchers.discard(self)
        self._page.close()
        super().close()


class _Page(JournalRequests):
    _esm = module(__file__, "panel.js")
    _css = journal_html.style()


class _KeeperPage(JournalRequests):
    _esm = module(__file__, "keeper.js")


class JournalKeeper(Shown):
    """Mirrors a journal in the browser, for someone who writes only in cells."""

    def __init__(self, journal: Journal) -> None:
        super().__init__([_KeeperPage(journal, None, None)])

    def still(self) -> str:
        return ""
