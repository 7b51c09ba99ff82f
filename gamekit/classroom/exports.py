"""What leaves a class as a file: the gradebook, portfolios, and a game to open in a notebook."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Sequence
from html import escape
from typing import Any

from gamekit.classroom import (
    access,
    assignments,
    classes,
    critiques,
    forms,
    hand_ins,
    people,
    plays,
)
from gamekit.classroom import journal_html as pages
from gamekit.classroom.assignments import PLAIN_RUBRIC, Assignment, Mark
from gamekit.classroom.checks import file_stem
from gamekit.classroom.critiques import Critique
from gamekit.classroom.entries import moment
from gamekit.classroom.hand_ins import HandIn
from gamekit.classroom.offering import reading_html
from gamekit.classroom.timeline import changes
from gamekit.core import GameError
from gamekit.store import visitor

_OTHER = Assignment("", "Other work", "", "", "", PLAIN_RUBRIC)


def gradebook() -> bytes:
    """CSV with a row for each student. Of several hand-ins for one assignment, the last marked."""
    marks, works, said = assignments.marks(), hand_ins.listed(), critiques.about()
    tasks = [*assignments.listed(), _OTHER]
    head = ["Name", "Reference", "Team", "Hand-ins", "Critiques written", "Critiques received"]
    for task in tasks:
        parts = [f"{name} (of {most:g})" for name, most in task.rubric.items()]
        total = f"total (of {sum(task.rubric.values()):g})"
        head += [f"{task.title}: {part}" for part in ("work", "late", *parts, total, "comment")]
    rows: list[list[Any]] = [head]
    for student in people.students():
        own = [found for found in works if student.id in found.authors]
        written = sum(c.author_id == student.id and not c.hidden for c in said)
        received = sum(c.hand_in in {h.id for h in own} and not c.hidden for c in said)
        rows.append([student.name, student.reference, student.team, len(own), written, received])
        for task in tasks:
            answers = [found for found in own if (found.assignment or "") == task.id]
            rows[-1] += _marked(task, sorted(answers, key=lambda h: h.id in marks), marks)
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def portfolio(student_id: str) -> str:
    """A page of what a student handed in, heard and said. No marks, and no private journal."""
    with access.reading(teacher=True):
        student = next((p for p in people.students() if p.id == student_id), None)
    if student is None:
        raise GameError("That student is not in this class.")
    # It is read as the student, so it can be given to them: blind critics stay unnamed.
    as_student = visitor.Visitor(student.id, student.name, "student", classes.current().id)
    titles = {found.id: found.title for found in hand_ins.listed()}
    written = [c for c in critiques.about() if c.author_id == student.id and not c.hidden]
    with visitor.acting_as(as_student):
        own = [found for found in hand_ins.listed() if found.mine]
        body = "".join(map(_hand_in_html, own))
    if written:
        body += '<h2 class="gkj-part">Critiques written</h2><section class="gkj-timeline">'
        body += "".join(_critique_html(c, f"On {titles[c.hand_in]}", False) for c in written)
        body += "</section>"
    facts = [classes.current().name, student.team, f"Hand-ins: {len(own)}"]
    return pages.book(student.name, facts, body)


def whole_class() -> bytes:
    """A zip file of the gradebook and every portfolio."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("gradebook.csv", gradebook())
        for number, student in enumerate(people.students(), 1):
            name = f"portfolios/{number:02}-{file_stem(student.name)}.html"
            archive.writestr(name, portfolio(student.id))
    return packed.getvalue()


def notebook(hand_in_id: str, version: int | None = None) -> str:
    """A notebook in which a classmate plays a version, and writes a critique to bring back."""
    found = hand_ins.get(hand_in_id)
    edition, work = found.version(version), hand_ins.work(hand_in_id, version)
    form = forms.shipped().get(found.form) or forms.shipped()[forms.DEFAULT]
    if not (work.game or work.kind == "code"):
        raise GameError("This hand-in has no game to open in a notebook.")
    made = "GAME" if work.kind == "code" else f"gk.load({work.game!r})"
    if rules := {change.rule: change.after for change in changes(work.usual, work.rules)}:
        made += f".with_rules(**{rules!r})"
    blanks = "".join(
        f'    {p.key}="",  # {" ".join([p.ask, " / ".join(p.choices)]).strip()}\n'
        for p in form.prompts
        if work.content.get("opinions") or not p.if_asked
    )
    sources = [
        work.content.get("code", ""),
        f"import gamekit as gk\n\nboard = gk.play({made})\nboard",
        f'gk.critique(\n    "{ticket(found, edition.number)}",\n    form="{form.key}",\n'
        f'    name="",  # Your name\n{blanks})',
    ]
    advice = (
        "# A classmate's game\n\nRead any code before you run it: it can do all that you can on "
        "this computer. Play, fill in the last cell and run it, and save the notebook. Then add it "
        "under **My work** on the class page, or give it to your teacher."
    )
    cell: dict[str, Any] = {"cell_type": "code", "metadata": {}, "outputs": []}
    cells: list[Any] = [{"cell_type": "markdown", "metadata": {}, "source": advice}]
    cells += [cell | {"source": source, "execution_count": None} for source in sources if source]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    top = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel, "borrowed": True}}
    return json.dumps(top | {"cells": cells}, indent=1)


def ticket(found: HandIn, number: int) -> str:
    """Names one version wherever it has travelled."""
    return f"{found.uid}.{found.version(number).digest}"


def _marked(task: Assignment, answers: Sequence[HandIn], marks: dict[str, Mark]) -> list[Any]:
    if not answers:
        return [""] * (len(task.rubric) + 4)
    found = answers[-1]
    mark = marks.get(found.id, Mark({}, ""))
    points = [mark.points.get(name, "") for name in task.rubric]
    given = [value for value in points if isinstance(value, (int, float))]
    late = "late" if task.is_late(found.versions[0].created) else ""
    return [found.title, late, *points, sum(given) if given else "", mark.comment]


def _as_text(cell: Any) -> str:
    """A spreadsheet would work out text that starts like a formula, unless a quote comes first."""
    if not isinstance(cell, str):
        return f"{cell:g}"
    # Where the separator is a semicolon or a tab, what follows one starts a cell too.
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", cell)


def _hand_in_html(found: HandIn) -> str:
    said, stops, before = critiques.about(found.id), "", found.versions[0].usual
    for edition in found.versions:
        played = plays.results(found.id, edition.number)
        facts = [f"{moment(edition.created):%d %b %Y}"]
        if played.games:
            facts.append(f"games by people: {played.games}")
        if played.fun and played.confusion:
            facts.append(f"fun {played.fun:.1f} and confusion {played.confusion:.1f}, of 5")
        heard = (_critique_html(c, c.author) for c in said if c.version == edition.number)
        stops += (
            f'<li><span class="gkj-number" aria-hidden="true">v{edition.number}</span>'
            f"<h3>Version {edition.number}</h3><p>{' · '.join(facts)}</p>"
            f"<p>{pages.changes_html(changes(before, edition.rules))}</p>{_words(edition.note)}"
            f"{reading_html(hand_ins.work(found.id, edition.number), code=True)}"
            f"{''.join(heard)}</li>"
        )
        before = edition.rules
    facts = [pages.game_title(found.latest.game), *found.authors.values()]
    return (
        f'<section class="gkj-timeline"><h2 dir="auto">{escape(found.title)}</h2>'
        f"<p>{' · '.join(f'<bdi>{escape(fact)}</bdi>' for fact in facts if fact)}</p>"
        f"<ol>{stops}</ol></section>"
    )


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
