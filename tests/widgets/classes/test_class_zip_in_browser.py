"""A teacher takes a whole class to another, and both pages cope with a term's worth of work."""

import pytest
from playwright.sync_api import expect

from gamekit.classroom import access, classes, hand_ins
from gamekit.classroom.marking import assignments, exports
from gamekit.store.tables import classroom as tables
from tests.support.browser import PHONE
from tests.support.classes import SampleClass
from tests.support.servers import Shared
from tests.support.steps import go, press, sees
from tests.widgets.classes.test_class_in_browser import look

pytestmark = pytest.mark.browser


def test_a_class_zip_is_uploaded_and_its_work_and_assignments_show(visit, home, tmp_path):
    with Shared(env={"GAMEKIT_HOME": str(home)}) as server:
        today, earlier = classes.last_opened(), SampleClass("Sample A", "Sample B", called="Old")
        with earlier.teacher():
            tasks = [assignments.save(f"Week {n}", f"Brief {n}.", rubric="Fun: 4") for n in (1, 2)]
            for n in range(32):
                earlier.variant(n % 2, f"Work {n}", assignment=tasks[0])
            (file := tmp_path / "class.zip").write_bytes(b"".join(exports.whole_class()))
        classes.open_class(today.id)
        teacher = server.teach(visit(reduced_motion="reduce"))
        student = server.join(visit(width=PHONE, reduced_motion="reduce"), "Sample A")

        go(teacher, "Manage class")
        teacher.page.get_by_label("Choose files").set_input_files(file)
        sees(teacher, "private journals do not come back")
        sees(teacher, "Sample B: 16 new versions of 16 hand-ins.")
        look(teacher, "zip")
        press(teacher, "Import these files")
        sees(teacher, "2 of 2 files imported.")

        press(student, "Assignments (1 to do)")
        sees(student, "Brief 2.")
        sees(student, "✓ Handed in")
        look(student, "assignments-open")

        go(teacher, "Work")
        cards = teacher.page.locator(".gkc-work")
        expect(cards).to_have_count(30)
        press(teacher, "Show more (2 left)")
        expect(cards).to_have_count(32)
        with classes.teaching(today.id):
            doubted = hand_ins.listed()[0]
            with access.writing() as me:  # The first release could leave more than a line's most.
                mark = {"mark": {"points": {"Fun": 9}, "comment": ""}}
                me.update(tables.versions, mark, hand_in_id=doubted.id)
        teacher.page.locator("select[name=filter]").select_option(label="Marks to check")
        expect(cards).to_have_count(1)
        cards.get_by_text("Check this mark").click()
        look(teacher, "marks-to-check")
        cards.get_by_label("Fun").fill("4")
        press(teacher, "Save the mark")
        expect(teacher.page.locator("select[name=filter] :checked")).to_have_text("Everything")
        for tab in (teacher, student):
            tab.assert_clean()
