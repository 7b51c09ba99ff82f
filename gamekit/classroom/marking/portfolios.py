"""A page of what one student handed in, heard and said. No marks, and no private journal."""

from collections.abc import Mapping, Sequence
from html import escape

from gamekit.classroom import access, hand_in_rows
from gamekit.classroom.critiques import Critique
from gamekit.classroom.journal import journal_html as pages
from gamekit.classroom.journal.entries import moment
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.marking.term import Term
from gamekit.classroom.offering import reading_html
from gamekit.classroom.people import Person
from gamekit.classroom.works import Edition, HandIn, Work


def page(term: Term, student: Person) -> str:
    own, heard = term.made_by(student.id), term.heard_by(student.id)
    with access.reading(teacher=True) as me:
        works = hand_in_rows.all_stored(me, own)
    body = "".join(_hand_in_html(term, found, student.id, heard, works) for found in own)
    if written := term.written_by(student.id):
        body += '<h2 class="gkj-part">Critiques written</h2><section class="gkj-timeline">'
        for critique in written:
            body += _critique_html(critique, f"On {term.works[critique.hand_in].title}", False)
        body += "</section>"
    return pages.book(student.name, [term.name, student.team, f"Hand-ins: {len(own)}"], body)


def _hand_in_html(
    term: Term,
    found: HandIn,
    student: str,
    heard: Sequence[Critique],
    works: Mapping[tuple[str, int], Work],
) -> str:
    own = [edition for edition in found.versions if student in edition.authors]
    stops, before = "", own[0].given
    for edition in own:
        said = (c for c in heard if (c.hand_in, c.version) == (found.id, edition.number))
        stops += (
            f'<li><span class="gkj-number" aria-hidden="true">v{edition.number}</span>'
            f"<h3>Version {edition.number}</h3><p>{_facts(term, found, edition)}</p>"
            f"<p>{pages.changes_html(changes(before, edition.rules))}</p>{_words(edition.note)}"
            f"{reading_html(works[found.id, edition.number], code=True, setup=True)}"
            f"{''.join(_critique_html(c, c.author) for c in said)}</li>"
        )
        before = edition.rules
    return (
        f'<section class="gkj-timeline"><h2 dir="auto">{escape(found.title)}</h2>'
        f"<p>{escape(pages.game_title(found.latest.game))}</p><ol>{stops}</ol></section>"
    )


def _facts(term: Term, found: HandIn, edition: Edition) -> str:
    task, played = term.tasks[edition.assignment or ""], term.played.of(found, edition.number)
    facts = [f"{moment(edition.created):%d %b %Y}", *edition.authors.values()]
    if task.id:
        facts.append(f"for {task.title}{', late' if task.was_late(found) else ''}")
    if played.games:
        facts.append(f"games by people: {played.games}")
    ratings = {"fun": played.fun, "confusion": played.confusion}
    facts += [f"{name} {mean:.1f} of 5" for name, mean in ratings.items() if mean]
    return " · ".join(f"<bdi>{escape(fact)}</bdi>" for fact in facts)


def _critique_html(critique: Critique, source: str, replies: bool = True) -> str:
    parts = [_words(answer.text, answer.ask) for answer in critique.answers]
    parts += [_words(reply.text, f"{reply.author}:") for reply in critique.replies if replies]
    if critique.move is not None:
        source += f", at move {critique.move}"
    if critique.addressed:
        source += f". Addressed in version {critique.addressed}"
    return (
        f'<blockquote class="gkj-prose">{"".join(parts)}<cite>{escape(source)}</cite></blockquote>'
    )


def _words(text: str, label: str = "") -> str:
    words = escape(text).replace("\n", "<br>")
    return text and f"<p><b><bdi>{escape(label)}</bdi></b> <bdi>{words}</bdi></p>"
