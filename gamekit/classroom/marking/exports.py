"""What leaves a class as a file: the gradebook, portfolios, and a game to open in a notebook."""

import json
import zipfile
from collections.abc import Iterator

from gamekit.classroom import access, forms, hand_ins
from gamekit.classroom.checks import file_stem
from gamekit.classroom.homework import parcels
from gamekit.classroom.marking import portfolios
from gamekit.classroom.marking.gradebook import rows
from gamekit.classroom.marking.notebooks import folder_zip, notebook_of, playing
from gamekit.classroom.marking.term import Term
from gamekit.classroom.offering import modules_of
from gamekit.core import GameError
from gamekit.parts.spreadsheets.csv_text import csv_text
from gamekit.parts.words import count


def gradebook() -> bytes:
    return _gradebook(_term())


def portfolio(student_id: str) -> str:
    """It holds only what the student may see, so it can be given to them."""
    term = _term()
    student = next((p for p in term.students if p.id == student_id), None)
    if student is None:
        raise GameError("That student is not in this class.")
    return portfolios.page(term, student, term.contents(student.id))


def whole_class() -> Iterator[bytes]:
    """A zip of the gradebook, portfolios and hand-in files, in pieces made when asked for."""
    return _zipped(_term())


def notebook(hand_in_id: str, version: int | None = None) -> str:
    """A notebook in which a classmate plays a version, and writes a critique to bring back."""
    found = hand_ins.get(hand_in_id)
    edition, work = found.version(version), hand_ins.work(hand_in_id, version)
    form = forms.shipped().get(found.form) or forms.shipped()[forms.DEFAULT]
    if not (work.game or work.kind == "code"):
        raise GameError("This hand-in has no game to open in a notebook.")
    blanks = "".join(
        f'    {p.key}="",  # {" ".join([p.ask, " / ".join(p.choices)]).strip()}\n'
        for p in form.prompts
        if work.content.get("opinions") or not p.if_asked
    )
    sources = [
        *playing(work),
        f'gk.critique(\n    "{found.ticket(edition.number)}",\n    form="{form.key}",\n'
        f'    name="",  # Your name\n{blanks})',
    ]
    advice = (
        "# A classmate's game\n\nRead any code before you run it: it can do all that you can on "
        "this computer. Play, fill in the last cell and run it, and save the notebook. Then add it "
        "under **My work** on the class page, or give it to your teacher."
    )
    if modules := len(modules_of(work)):
        advice += f"\n\nMore of its code is beside this notebook, in {count(modules, 'module')}."
    return notebook_of(sources, advice, borrowed=True)


def download(hand_in_id: str, version: int | None = None) -> tuple[str, str | bytes]:
    """The name and content of that notebook, or of a zip of its folder if the game has files."""
    title, text = hand_ins.get(hand_in_id).title, notebook(hand_in_id, version)
    work = hand_ins.work(hand_in_id, version)
    return folder_zip(title, text, work) if work.files else (f"{file_stem(title)}.ipynb", text)


def _term() -> Term:
    with access.reading(teacher=True) as me:
        return Term(me)


class _Spout(list[bytes]):
    """Collects what a zip file writes. It has no `seek`, so nothing is written twice."""

    def write(self, data: bytes) -> int:
        self.append(data)
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...


def _zipped(term: Term) -> Iterator[bytes]:
    # Most of a portfolio is pictures, which harder squeezing makes slower and hardly smaller.
    with zipfile.ZipFile(spout := _Spout(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("gradebook.csv", _gradebook(term))
        for number, student in enumerate(term.students, 1):
            name, works = f"{number:02}-{file_stem(student.name)}", term.contents(student.id)
            archive.writestr(f"portfolios/{name}.html", portfolios.page(term, student, works))
            parcel = parcels.pack_for(term, student, works)
            if parcel["hand_ins"] or parcel["critiques"]:
                archive.writestr(f"hand-ins/{name}.hand-in.json", json.dumps(parcel))
            yield from spout
            spout.clear()
    yield from spout


def _gradebook(term: Term) -> bytes:
    return csv_text(rows(term)).encode("utf-8-sig")  # Without the mark, Excel misreads accents.
