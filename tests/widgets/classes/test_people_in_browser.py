"""A teacher checks a roster and a folder of homework, and merges a student who joined twice."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.classes import OWN_GAME
from tests.support.homework import HOMEWORK, ROSTERS
from tests.support.servers import Shared, wait_until
from tests.support.steps import go, press, sees, upload
from tests.widgets.classes.test_class_in_browser import look

pytestmark = pytest.mark.browser


def test_a_teacher_corrects_a_roster_and_a_match_and_merges_a_student_who_joined_again(visit):
    with Shared() as server:
        teacher = server.teach(visit(reduced_motion="reduce"))
        page = teacher.page
        go(teacher, "Students")
        page.get_by_label("Import a roster").set_input_files(ROSTERS / "roster-canvas.csv")
        sees(teacher, "Left out: it is Canvas's test student.")
        expect(page.get_by_role("heading", name="Check roster-canvas.csv")).to_be_in_viewport()
        sees(teacher, "No students yet.")
        page.locator("select[name=column-team]").select_option(label="Section")
        sees(teacher, "Team: Section.")
        look(teacher, "roster")
        press(teacher, "Import this roster")
        sees(teacher, "New students from the roster: 2.")
        tags = page.locator(".gkc-student .gkc-tag")
        press(teacher, "Deal new teams")
        expect(tags).to_have_text(["Team 1"] * 2)
        press(teacher, "Put back the teams that I set")
        expect(tags).to_have_text(["Games 1"] * 2)

        go(teacher, "Manage class")
        files = [upload(p.name, p.read_text()) for p in (HOMEWORK / "import-canvas").iterdir()]
        page.get_by_label("Choose files").set_input_files([*files, upload("game.py", OWN_GAME)])
        sees(teacher, "1 file will stay out until you choose a student.")
        expect(page.get_by_role("heading", name="Check whose work this is")).to_be_in_viewport()
        look(teacher, "import")
        page.get_by_label("Whose is game.py?").select_option(label="Vance, Tomas (502)")
        press(teacher, "Import these files")
        sees(teacher, "4 of 4 files imported.")
        wide = page.viewport_size
        page.set_viewport_size({"width": PHONE, "height": 800})
        look(teacher, "imported-phone")
        page.set_viewport_size(wide)

        mira = server.join(visit(width=PHONE, reduced_motion="reduce"), "Mira Holt")
        sees(mira, "Someone with your name is already in this class.")
        look(mira, "hint")
        mira.page.get_by_role("link", name="Get your earlier work back").click()
        sees(mira, "Have you been here before?")
        look(mira, "been-here")
        with mira.page.expect_navigation():
            press(mira, "Carry on")
        expect(mira.ready().page.get_by_text("Someone with your name")).to_have_count(0)
        go(teacher, "Students")
        sees(teacher, "One student, or two?")
        look(teacher, "namesakes")
        press(teacher, "One student: merge")
        sees(teacher, "Merged.")
        students = page.locator(".gkc-student > summary")
        expect(students).to_contain_text(["1 hand-in", "2 hand-ins"])
        mira.page.reload()
        go(mira.ready(), "My work")
        sees(mira, "Pebbles")
        teacher.assert_clean()

        key = server.key
        for tab in (teacher, mira):
            tab.page.close()
        server.restart()
        wait_until(lambda: server.log.count("Teacher's key:") == 2, "the second announcement")
        assert server.key == key
