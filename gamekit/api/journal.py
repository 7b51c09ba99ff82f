"""`gk.Journal` and the `%%journal` cell."""

import os
import re
import sys
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from gamekit.classroom.journal import journal, journal_html, writing
from gamekit.classroom.journal.entries import Entry
from gamekit.classroom.journal.reruns import Origin, new_entry
from gamekit.core import Game
from gamekit.library import links, shelf
from gamekit.parts.files import read_text, say_notes

_SAMPLE = re.compile(r"sample\s*:\s*", re.IGNORECASE)
_seen: dict[str, Origin] = {}


class Journal(journal.Journal):
    """Your design journal. With no name it is the one beside every board.

    As the last line of a cell, it shows the form and the entries.
    """

    def add_feedback(
        self, feedback: str | os.PathLike[str], game: str | Game | type[Game] | None = None
    ) -> Entry:
        """Take in a friend's file or link. Give a game of your own, to check their replay on."""
        is_link = isinstance(feedback, str) and ("#feedback=" in feedback or "://" in feedback)
        text = str(feedback) if is_link else read_text(feedback, links.MAX_BYTES)
        entry, words = self.receive(text, None if game is None else shelf.find(game))
        say_notes([words] if words else [])
        return entry

    def _origin(self) -> Origin:
        cell, run = _running_cell()
        # Without a cell to tell by, a second `add` is a second entry, however like the first.
        return Origin(cell, bool(cell), run, _seen)

    def _wrote(self, entry: Entry, origin: Origin) -> None:
        earlier = _seen.get(entry.id)
        if earlier and earlier.cell == entry.latest.cell:
            origin = replace(origin, cell=earlier.cell)  # A copy does not take the entry over.
        _seen[entry.id] = origin

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from gamekit.widgets.journal.panel import JournalPanel

        display(JournalPanel(self))


class _CellsJournal(Journal):
    def _origin(self) -> Origin:
        origin = super()._origin()
        return replace(origin, may_edit=True, run=origin.run or object())


@dataclass(frozen=True, repr=False)
class Card:
    """What a `%%journal` cell shows. It is plain HTML, so it is in the saved notebook too."""

    html: Markup
    words: str

    def _repr_html_(self) -> str:
        return str(journal_html.sheet(self.html + journal_html.aside(self.words)))

    def __repr__(self) -> str:
        return self.words


def journal_cell(line: str, cell: str) -> Card:
    """`%%journal Title`. A title that starts with "Sample:" is shown and not stored."""
    title = line.strip()
    if sample := _SAMPLE.match(title):
        entry = new_entry(writing.version_of(title[sample.end() :], cell))
        return Card(
            journal_html.entry_html(entry, label="Sample"),
            "A sample, which is not in your journal. "
            "To keep your own words, take “Sample:” out of the title and run the cell.",
        )
    book = _CellsJournal()
    entry = book.add(cell, title)
    _mirror_in_browser(book)
    html = journal_html.entry_html(entry, restorable=True)
    words = "Saved in your journal."
    if entry.latest.cell is None:
        words += " You have edited it there since, so this cell's text is an earlier draft."
    return Card(journal_html.with_pictures(html, book.pictures(entry.digests)), words)


def _mirror_in_browser(book: Journal) -> None:
    if hasattr(_shell(), "kernel"):
        from gamekit.widgets.journal.panel import JournalKeeper

        JournalKeeper(book)._ipython_display_()


def _shell() -> Any:
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def _running_cell() -> tuple[str, object]:
    """The id of the cell that is running, if any, and something that stands for this run of it."""
    run = getattr(getattr(_shell(), "displayhook", None), "exec_result", None)
    if run is None:
        return "", None
    return str(getattr(run.info, "cell_id", None) or ""), run
