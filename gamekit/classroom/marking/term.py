"""A whole class, read once, from which the gradebook and every portfolio are made."""

from collections.abc import Iterator

from gamekit.classroom import access, critiques, hand_in_rows, people, plays
from gamekit.classroom.access import Member
from gamekit.classroom.critiques import Critique
from gamekit.classroom.marking import assignments, marks
from gamekit.classroom.works import Contents, Edition, HandIn
from gamekit.store.tables import classroom as tables


class Term:
    """For the teacher alone. It holds no version's content, which is most of a class's size."""

    def __init__(self, me: Member) -> None:
        self.marks = marks.of_class(me)
        self.name: str = row.name if (row := me.class_row()) else ""
        self.students = people.students_of(me)
        self.works = {found.id: found for found in hand_in_rows.visible(me)}
        self.tasks = assignments.by_id(me)
        self.played = plays.Played(me)
        said = me.rows(tables.comments, "replay", kind={"critique", "reply"})
        self._talk = critiques.Talk(me, said)
        self._made: dict[str, list[HandIn]] = {}
        self._critiqued: dict[str, dict[str, HandIn]] = {}
        for found in self.works.values():
            for author in found.authors:
                self._made.setdefault(author, []).append(found)
        for row in said:
            if row.about in self.works:
                self._critiqued.setdefault(row.visitor_id, {})[row.about] = self.works[row.about]

    def made_by(self, student: str) -> list[HandIn]:
        return self._made.get(student, [])

    def contents(self, student: str) -> Contents:
        """Every version of the student's hand-ins, with all that it holds."""
        with access.reading(teacher=True) as me:
            return hand_in_rows.all_stored(me, self.made_by(student))

    def versions_by(self, student: str) -> Iterator[tuple[HandIn, Edition]]:
        for found in self.made_by(student):
            yield from ((found, v) for v in found.versions if student in v.authors)

    def heard_by(self, student: str) -> list[Critique]:
        """Critiques of the student's versions, as the student sees them: blind critics unnamed."""
        own = {(found.id, edition.number) for found, edition in self.versions_by(student)}
        said = self._talk.heard_by(student, False, self.made_by(student))
        return [critique for critique in said if (critique.hand_in, critique.version) in own]

    def written_by(self, student: str) -> list[Critique]:
        said = self._talk.heard_by(student, False, self._critiqued.get(student, {}).values())
        return [critique for critique in said if critique.mine]
