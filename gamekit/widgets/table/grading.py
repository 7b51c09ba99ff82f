"""The tabs for handing an entry in, and for grading one."""

import time
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.classroom import access
from gamekit.classroom.checks import file_stem
from gamekit.classroom.markup import literal
from gamekit.classroom.table import grading
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.grading import Grade
from gamekit.parts.html import render
from gamekit.widgets.download import Download
from gamekit.widgets.kit import prose, row
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.rooms.parts import guarded, stacked
from gamekit.widgets.table.panels import Panel
from gamekit.widgets.typed_form import Box, TypedForm

_AS_IT_STANDS = ("The table as it stands", "")
_GRADES_EVERY = 5


def open_questions(count: int) -> str:
    return f"{count or 'No'} open question{'s' * (count != 1)}"


def file_name(bench: Bench, ending: str) -> str:
    return file_stem(bench.record.details["title"], "table") + ending


class EntryPanel(Panel):
    def __init__(self, bench: Bench, sheet: Panel) -> None:
        super().__init__(bench)
        self._sheet, self._version, self._graded = sheet, -1, 0.0
        self.setup = widgets.Dropdown(description="Players start from")
        on_person(self.setup, self._chosen)
        self._uses, self._grades = prose(), prose()
        blind = "Graders get the rules sheet and the set-up. They get no name, and can't ask you."
        self.children = [
            prose(blind if bench.record.kind == "test" else "Offer this set-up to the class."),
            stacked(self.setup),
            self._uses,
            row(
                guarded("Hand it in", self.hand_in, self.note, "primary"),
                Download("Download", self._file),
            ),
            self.note,
            self._grades,
        ]

    def follow(self) -> None:
        bench = self.bench
        self.setup.disabled = bench.frozen
        if self._version != bench.record.version:
            details = bench.record.details
            options = (_AS_IT_STANDS, *((name, name) for name in details["setups"]))
            chosen = details.get("chosen") or ""
            put(self.setup, options=options, value=chosen)
            uses = bench.entry(chosen).uses() if chosen else bench.table.uses()
            listed = ", ".join(uses) or "nothing from the box"
            self._uses.value = Markup("<p><b>It uses</b> {}.</p>").format(listed)
            self._version = bench.record.version
        if time.monotonic() > self._graded + _GRADES_EVERY:
            self._graded = time.monotonic()
            self._grades.value = render(
                __file__, "grades.html.j2", grades=grading.received(bench), words=open_questions
            )

    def hand_in(self) -> None:
        self._sheet.save()
        number = grading.hand_in(self.bench).latest.number
        alone = " With no class server, give your teacher the download." * (not access.in_class())
        self.note.say(f"Handed in, as version {number}.{alone}", "good")

    def _chosen(self, name: str | None) -> None:
        with self.note.catching():
            self.bench.choose_setup(name or None)

    def _file(self) -> tuple[str, str]:
        self._sheet.save()
        return file_name(self.bench, ".table.json"), self.bench.as_file()


class GradePanel(Panel):
    """The form is kept as it is filled in, so questions can be noted over a long game."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        boxes = [
            Box(p.key, p.ask, 0 if p.choices else 4 if p.kind == "lines" else 2, p.choices)
            for p in grading.form().prompts
        ]
        hint = "Your answers are kept as you type. The maker gets them when you give the grade."
        self.form = TypedForm(("grade", bench.id), boxes, partial(grading.keep_draft, bench), hint)
        self.form.saved = "Your answers are kept. “Give the grade” sends them."
        self.form.show(grading.draft(bench))
        self._count = prose()
        give = guarded("Give the grade", self.give, self.note, "primary")
        buttons = row(give, Download("Download", self._file))
        self.children = [self.form, self._count, buttons, self.note]

    @property
    def answers(self) -> dict[str, str]:
        return {key: text for key, text in self.form.values.items() if text}

    def save(self) -> None:
        self.form.save()

    def follow(self) -> None:
        lines = self.answers.get("questions", "").splitlines()
        asked = open_questions(sum(bool(line.strip()) for line in lines))
        self._count.value = Markup("<b>{}</b>").format(asked)

    def give(self) -> None:
        grade = grading.give(self.bench, self.answers)
        sent = self.bench.record.details.get("handin")
        self.note.say(
            f"Graded {grade.answers['grade']}, with {open_questions(len(grade.questions)).lower()}."
            + ("" if sent else " It is kept here; download it to pass it on."),
            "good",
        )

    def _file(self) -> tuple[str, str]:
        answers = grading.form().filled(self.answers)
        parts = [f"# {literal(self.bench.record.details['title'])}"]
        parts += [f"{open_questions(len(Grade.of(answers).questions))}."]
        for answer in answers:
            parts += [f"## {answer.ask}", *map(literal, answer.text.splitlines())]
        return file_name(self.bench, ".grade.md"), "\n\n".join(parts) + "\n"
