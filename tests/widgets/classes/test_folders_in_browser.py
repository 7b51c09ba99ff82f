"""A game with art, a module and a spreadsheet goes from a student's folder to a classmate."""

import io
import zipfile

import pytest

from tests.support.browser import PHONE
from tests.support.folders import files_of, write_game
from tests.support.servers import Shared
from tests.support.steps import downloaded, go, press, sees
from tests.widgets.classes.test_class_in_browser import look

pytestmark = pytest.mark.browser


def test_a_folder_is_handed_in_read_approved_and_played(visit, tmp_path):
    folder = write_game(tmp_path / "Sample A", speed=4).parent
    with Shared() as server:
        teacher = server.teach(visit(reduced_motion="reduce"))
        go(teacher, "Manage class")
        teacher.page.get_by_label("Choose a folder").set_input_files(
            write_game(tmp_path / "all" / "Sample B").parents[1]
        )
        sees(teacher, "A module of Sample B/hunt.py.")
        sees(teacher, "The game beside it does not use it.")

        student = server.join(visit(width=PHONE, reduced_motion="reduce"), "Sample A")
        go(student, "My work")
        student.page.get_by_text("Hand in journal entries, or a game of your own").click()
        student.page.get_by_label("Or its whole folder").set_input_files(folder)
        student.page.locator(".gkc-more").get_by_label("Title").fill("Hunt")
        press(student, "Hand it in")
        sees(student, "It has 4 files")
        look(student, "folder-handed-in")

        go(teacher, "Work")
        teacher.page.get_by_text("Read the code of version 1").click()
        sees(teacher, "SPEED = 4")
        look(teacher, "folder-approval")
        press(teacher, "Approve this version")
        sees(teacher, "Withdraw approval")

        classmate = server.join(visit(width=PHONE, reduced_motion="reduce"), "Sample C")
        go(classmate, "Classmates")
        with zipfile.ZipFile(io.BytesIO(downloaded(classmate, "Download Hunt as a notebook"))) as z:
            assert z.read("Hunt/data/art/bat.png") == files_of()["data/art/bat.png"]
        press(classmate, "Play and critique: Hunt")
        press(classmate, "Bat", exact=False)
        sees(classmate, "Fun")
        student.assert_clean()
        classmate.assert_clean()
