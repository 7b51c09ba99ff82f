"""A page of what one student handed in, heard and said. No marks, and no private journal."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from gamekit.classroom.journal import journal_html as pages
from gamekit.classroom.journal.entries import moment
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.marking.notebooks import folder_zip, notebook_of, playing
from gamekit.classroom.marking.term import Term
from gamekit.classroom.offering import reading_html
from gamekit.classroom.people import Person
from gamekit.classroom.works import Contents, Edition, HandIn, Work
from gamekit.parts.html import render


def page(term: Term, student: Person, works: Contents) -> str:
    """`works` holds every version of the student's hand-ins."""
    own, heard = term.made_by(student.id), term.heard_by(student.id)

    def versions(found: HandIn) -> Iterator[dict[str, Any]]:
        editions = [edition for edition in found.versions if student.id in edition.authors]
        before = editions[0].given
        for edition in editions:
            place = found.id, edition.number
            yield {
                "edition": edition,
                "facts": _facts(term, found, edition),
                "changes": pages.changes_html(changes(before, edition.rules)),
                "reading": reading_html(works[place], code=True, setup=True),
                # Only the last, since a page can't share one copy of the art among versions.
                "folder": edition is editions[-1] and _folder(found, works[place]),
                "heard": [said for said in heard if (said.hand_in, said.version) == place],
            }
            before = edition.rules

    made = [(h.title, pages.game_title(h.latest.game), versions(h)) for h in own]
    written = [(said, term.works[said.hand_in].title) for said in term.written_by(student.id)]
    body = render(__file__, "portfolio.html.j2", made=made, written=written)
    return pages.book(student.name, [term.name, student.team, f"Hand-ins: {len(own)}"], body)


def _folder(found: HandIn, work: Work) -> tuple[str, str] | None:
    """A name and a zip in base64, for a game that has files."""
    if not work.files:
        return None
    name, data = folder_zip(found.title, notebook_of(playing(work)), work)
    return name, b64encode(data).decode()


def _facts(term: Term, found: HandIn, edition: Edition) -> list[str]:
    task, played = term.tasks[edition.assignment or ""], term.played.of(found, edition.number)
    facts = [f"{moment(edition.created):%d %b %Y}", *edition.authors.values()]
    if task.id:
        facts.append(f"for {task.title}{', late' if task.was_late(found) else ''}")
    if played.games:
        facts.append(f"games by people: {played.games}")
    ratings = {"fun": played.fun, "confusion": played.confusion}
    facts += [f"{name} {mean:.1f} of 5" for name, mean in ratings.items() if mean]
    return facts
