"""The class page and the dashboard, and handing in and critiquing from a cell."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gamekit.api.games import play
from gamekit.classroom import checks, critiques, hand_ins, offering, people
from gamekit.classroom.homework import parcels
from gamekit.classroom.journal.choosing import as_list, entries_named
from gamekit.classroom.journal.entries import Entry
from gamekit.classroom.journal.journal import Journal
from gamekit.classroom.works import HandIn
from gamekit.core import GameError, Match
from gamekit.core.errors import brief, suggest
from gamekit.core.run import Run
from gamekit.library import shelf
from gamekit.store.tables import digest
from gamekit.widgets.classes.class_page import ClassPage, receipt_html
from gamekit.widgets.download import Download
from gamekit.widgets.kit import prose, row
from gamekit.widgets.shown import Shown


class Receipt(Shown):
    """Says what was kept, and offers the hand-in file. The saved notebook carries the work too."""

    def __init__(self, title: str, words: str, kept: str) -> None:
        self._title, self._words, self._parcel = title, words, parcels.pack([kept])
        said = prose(Markup("<p><b><bdi>{}</bdi></b>. {}</p>").format(title, words))
        super().__init__([said, row(Download("Download my hand-in file", parcels.as_file))])

    def still(self) -> str:
        return receipt_html(self._title, self._words, self._parcel)

    def __repr__(self) -> str:
        return f"{self._title}. {self._words}"


def class_page() -> ClassPage:
    """The student's page: today's game, classmates' work to critique, your own, and the journal."""
    return ClassPage(play)


def dashboard() -> Any:
    """The teacher's page."""
    from gamekit.widgets.dashboard.dashboard import Dashboard

    return Dashboard(play)


def hand_in(
    game: Any = None,
    title: str = "",
    note: str = "",
    *,
    entries: Any = (),
    name: str = "",
    partners: str | Iterable[str] = (),
    opinions: bool = False,
) -> Receipt:
    """Offer a game, or a board's, with any journal entries. The same title is its next version.

    `entries` are entries or their titles. `name` is yours, and is remembered; `partners` are the
    other authors' names. With `opinions`, critics may give theirs on forms that ask leave first.
    """
    if isinstance(game, (Journal, Entry, list)):
        game, entries = None, game
    played = None if game is None else shelf.find(getattr(game, "game", game))
    work = offering.work_from(played, entries_named(entries), opinions)
    if others := as_list(partners):
        named = [checks.line(o, "a partner's name", people.MAX_NAME, needed=True) for o in others]
        work = replace(work, content={**work.content, "partners": named})
    parcels.signature(name)
    made = hand_ins.hand_in(work, title or (played.title if played else "Journal"), note)
    words = f"Version {made.latest.number} is handed in.{offering.words_on_files(work)}"
    return Receipt(made.title, words, made.id)


def critique(
    work: str | None = None,
    /,
    *,
    form: str = "",
    board: Any = None,
    move: int | None = None,
    name: str = "",
    **answers: Any,
) -> Any:
    """Critique the hand-in with that title: `gk.critique("Slow start", like="...", wish="...")`.

    With no answers it opens the hand-in beside the form. `board` is a board or match whose replay
    the critique points at, after `move` moves. Running it again rewrites the same critique.
    """
    if work is None:
        return ClassPage(play, {"tab": "classmates"})
    played = getattr(board, "match", board)
    if board is not None and not isinstance(played, (Match, Run)):
        raise GameError(f"board is what gk.play gave, or a gk.Match, not {brief(board)}.")
    replay = None if board is None else played.replay()
    parcels.signature(name)
    if parcels.TICKET.fullmatch(str(work)):
        kept = parcels.critique_from_afar(work, form, answers, replay, move)
        return Receipt("Your critique", "Save this notebook, and bring it to class.", kept)
    found = _called(str(work))
    if not answers:
        return ClassPage(play, {"tab": "classmates", "id": found.id})
    uid = digest([found.uid, found.latest.digest, form, move])
    kept = critiques.write(found.id, answers, form=form, replay=replay, move=move, uid=uid)
    return Receipt(found.title, f"Your critique of version {found.latest.number} is kept.", kept)


def _called(title: str) -> HandIn:
    others = [found for found in hand_ins.listed() if not found.mine]
    names = {
        f"{h.title} by {', '.join(h.authors.values())}".removesuffix(" by "): h for h in others
    }
    fits = [h for n, h in names.items() if title.casefold() in (n.casefold(), h.title.casefold())]
    if len(fits) == 1:
        return fits[0]
    problem = "More than one hand-in is" if fits else "No classmate's hand-in is"
    known = list(names) if fits else [found.title for found in others]
    raise GameError(f"{problem} called {brief(title)}. {suggest(title, known)}")
