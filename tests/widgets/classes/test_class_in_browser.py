"""One lesson, from joining to export, with a teacher and three students on a class server."""

import base64
import csv
import io
import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.classes import HOSTILE, OWN_GAME
from tests.support.kept import kept, until_kept
from tests.support.servers import Shared
from tests.support.steps import change_rule, downloaded, fill, go, press, sees, upload
from tests.test_accessibility import serious_faults

pytestmark = pytest.mark.browser

# Each visit has an empty disk, as after Binder has dropped a server.
ALONE = """
import os, tempfile
import gamekit as gk
from gamekit.widgets.kit import button

home = os.environ["GAMEKIT_HOME"] = tempfile.mkdtemp(dir=os.environ["GAMEKIT_HOME"])
down = {"GAMEKIT_DATABASE_URL": f"postgresql://gamekit@/gamekit?host={home}"}
display(gk.class_page(), button("Stop the database", lambda: os.environ.update(down)))
"""


def look(tab, name):
    expect(tab.page.locator(".gkc-page [aria-busy]")).to_have_count(0)
    assert serious_faults(tab.page) == [], name
    assert not tab.scrolls_sideways()
    if folder := os.environ.get("SCREENSHOTS"):
        tab.page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def hand_in_variant(tab, title, hand_size):
    change_rule(tab, "Hand size", hand_size)
    press(tab, "Hand in")
    box = tab.page.locator(".gkc-offer").get_by_label("Title")
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport()
    box.fill(title)
    press(tab, "Hand it in")
    sees(tab, f"Handed in: {title}")


def test_a_lesson_runs_from_joining_to_export(visit):
    calm = {"reduced_motion": "reduce"}
    with Shared() as server:
        teacher = server.teach(visit(**calm))
        ada = server.join(visit(**calm), "Sample A")
        ben = server.join(visit(width=PHONE, **calm), "Sample B")
        cal = server.join(visit(width=PHONE, dark=True, **calm), HOSTILE)
        look(cal, "waiting")
        go(teacher, "Projector")
        sides = teacher.page.locator("select[name=Left] :checked, select[name=Right] :checked")
        expect(sides).to_have_text(["How to join", "Nothing"])
        go(teacher, "Lesson")

        teacher.page.locator("select[name=game]").select_option("warm_up_dj")
        fill(teacher, "Question", "Does a bigger hand make it easier?")
        press(teacher, "Start the lesson")
        for student in (ada, ben, cal):
            sees(student, "Does a bigger hand make it easier?")
        hand_in_variant(ada, "Small hand", 4)
        hand_in_variant(ben, "Big hand", 6)
        look(ada, "today")
        press(ada, "Playtest")
        press(ada, "Playtest it")
        press(ada, "Pin in the journal")
        fill(ada, "Entry", "I expected fewer wins.")
        expect(ada.page.locator(".gkj-attached figure")).to_have_count(1)
        press(ada, "Save entry")
        entry = ada.page.locator(".gk-entry").filter(visible=True).first
        expect(entry).to_contain_text("“Hand size” from 5 to 4")

        ada.page.get_by_role("switch", name="Let classmates watch").click()
        go(cal, "Classmates")
        press(cal, "Watch Sample A")
        fill(cal, "What did you see?", "A long pause")
        press(cal, "Keep this note")
        sees(cal, "Noted at move 0")
        look(cal, "watching")
        go(ada, "My work")
        sees(ada, "A long pause")

        go(cal, "My work")
        cal.page.get_by_text("Hand in journal entries, or a game of your own").click()
        cal.page.locator("input[name=file]").set_input_files(upload("nim.py", OWN_GAME))
        cal.page.locator(".gkc-more").get_by_label("Title").fill("Three stones")
        press(cal, "Hand it in")
        sees(cal, "Classmates can play it in their browsers")
        go(cal, "Today")

        go(ben, "Classmates")
        sees(ben, "when your teacher opens the critique")
        teacher.page.get_by_role("switch", name="The critique is open").click()
        sees(ben, "Runs in the browser")
        go(teacher, "Work")
        teacher.page.get_by_text("Read the code of version 1").click()
        sees(teacher, "class Stones")
        press(teacher, "Approve this version")
        sees(ben, re.compile("^Approved"))
        look(ben, "classmates")

        press(ben, "Play and critique: Three stones")
        press(ben, "3")
        press(ben, "Fun: 4 of 5")
        press(ben, "Confusion: 2 of 5")
        sees(ben, "Both are kept")
        fill(ben, "I like", HOSTILE)
        ben.page.get_by_role("switch", name="Point at a moment").click()
        ben.page.get_by_label("After move 1 of 1").fill("0")
        sees(ben, "Replay: move 0 of 1")
        look(ben, "critique")
        press(ben, "Send critique")
        sees(ben, "Your critique is sent")

        ben.page.get_by_role("button", name="Back").press("Enter")
        expect(ben.page.locator(".gkc-page").first).to_be_focused()
        done = ben.page.get_by_role("button", name="Play again: Three stones")
        expect(done).to_have_class("gk-button")

        unread = cal.page.get_by_role("button", name="My work").locator(".gkc-badge")
        expect(unread).to_have_text("1")
        go(cal, "My work")
        expect(cal.page.locator(".gkc-answer .gkc-words")).to_have_text(HOSTILE)
        cal.page.get_by_text("Reply", exact=True).click()
        fill(cal, "Your reply", "More stones next time")
        press(cal, "Send reply")
        expect(cal.page.locator(".gkc-reply")).to_contain_text("More stones next time")
        look(cal, "mine")
        go(cal, "Today")
        expect(unread).to_have_count(0)  # Their own reply is no news to them.
        go(cal, "My work")
        cal.page.locator(".gkc-split").get_by_role("button", name="See move 0").click()
        press(cal, "Play on from here")
        press(cal, "3")
        sees(cal, "You win")

        go(ada, "Classmates")
        press(ada, "Play and critique: Big hand")
        fill(ada, "I wish", "An unkind remark")
        look(ada, "critique-wide")
        press(ada, "Send critique")
        go(ben, "My work")
        sees(ben, "An unkind remark")
        card = teacher.page.locator(
            ".gkc-work", has=teacher.page.get_by_role("heading", name="Big")
        )
        card.get_by_text("1 critique").click()
        card.get_by_role("button", name="Hide", exact=True).click()
        sees(ben, "0 critiques")
        card.get_by_text("Mark", exact=True).click()
        card.get_by_label("Overall").fill("7.5")
        card.get_by_role("button", name="Save the mark").click()
        sees(teacher, "Marked: 7.5 of 10")
        look(teacher, "work")

        go(teacher, "Projector")
        expect(teacher.page.locator(".gkc-wall img.gkc-scene")).to_have_count(2)
        expect(teacher.page.locator(".gkc-wall")).to_contain_text("4.0 of 5")
        expect(teacher.page.locator(".gkc-wall")).not_to_contain_text("unkind")
        look(teacher, "projector")
        go(teacher, "Lesson")
        expect(teacher.page.locator(".gkc-figure").nth(1)).to_have_text("3 of 3handed in")
        look(teacher, "lesson")
        go(teacher, "Assignments")
        press(teacher, "Set Sample: a game in five colours")
        sees(teacher, "0 of 3 handed in")
        look(teacher, "assignments")
        go(teacher, "Students")
        roster = upload("roster.csv", "Name;Team\nSample A;Reds\nSample D;Reds\n")
        teacher.page.get_by_label("Import a roster").set_input_files(roster)
        press(teacher, "Import this roster")
        sees(teacher, "New students from the roster: 1")
        look(teacher, "students")
        press(teacher, "Deal new teams")
        sees(teacher, "The new teams are below.")
        go(teacher, "Class")
        teacher.page.get_by_role("textbox", name="Name", exact=True).fill("Sample class")
        press(teacher, "Rename")
        sees(teacher, "Renamed.")
        look(teacher, "class")
        exported = zipfile.ZipFile(io.BytesIO(downloaded(teacher, "Export the class")))
        book = csv.DictReader(io.StringIO(exported.read("gradebook.csv").decode("utf-8-sig")))
        marks = {row["Name"]: row["Other work: total (of 10)"] for row in book}
        assert marks == {f"'{HOSTILE}": "", "Sample A": "", "Sample B": "7.5", "Sample D": ""}
        assert len(exported.namelist()) == 8

        go(cal, "My work")
        assert b"Sample B" in downloaded(cal, "Download my journal")
        go(ada, "My work")
        assert b"I expected fewer wins." in downloaded(ada, "Download my journal")
        assert not any(b"I expected fewer" in frame for frame in teacher.received + ben.received)
        for tab in (teacher, ada, ben, cal):
            assert tab.page.evaluate("window.hacked") is None
            tab.assert_clean()
        assert not any(b"7.5" in frame and b"points" in frame for frame in ben.received)

        teacher.page.evaluate("{ const now = Date.now; Date.now = () => now() + 7 * 86400e3 }; 0")
        go(teacher, "Projector")
        expect(sides).to_have_text(["How to join", "Nothing"])


def test_alone_a_student_makes_one_file_and_the_browser_keeps_a_copy(visit, voila):
    tab = visit(voila.page([ALONE]), reduced_motion="reduce")
    press(tab, "Warm-Up DJ")
    hand_in_variant(tab, "Homework", 4)

    until_kept(tab, "copy-")
    press(tab, "Hand in")
    fill(tab, "Title", "Kept in the box")
    press(tab, "Stop the database")
    press(tab, "Hand it in")
    sees(tab, "Not saved")
    expect(tab.page.get_by_role("textbox", name="Title")).to_have_value("Kept in the box")

    tab.reload()
    press(tab, "Bring them back")
    go(tab, "My work")
    sees(tab, "Homework")

    # The first release kept the copy in localStorage, as base64.
    [(key, text)] = [item for item in kept(tab.page).items() if "copy-" in item[0]]
    old = {"marks": ["variant Homework 1"], "stamp": ""}
    old["base64"] = base64.b64encode(json.loads(text)["file"].encode()).decode()
    plant = f"localStorage.setItem({json.dumps(f'gamekit-{key}')}, {json.dumps(json.dumps(old))})"
    tab.page.add_init_script(plant)
    tab.reload()
    press(tab, "Bring them back")
    go(tab, "My work")
    sees(tab, "Homework")
    fill(tab, "Your name", "Sample A")
    file = json.loads(downloaded(tab, "Download my hand-in file"))
    assert file["author"]["name"] == "Sample A"
    assert file["hand_ins"][0]["versions"][0]["rules"]["hand_size"] == 4
    tab.assert_clean()


def test_in_jupyterlab_a_teacher_makes_a_class_and_imports_files(visit, lab):
    tab = visit(lab.page(["import gamekit as gk\ngk.dashboard()"])).run_all()
    fill(tab, "The new class's name", "Sample class")
    press(tab, "Make the class")
    go(tab, "Class")
    sample = Path(__file__).parents[2] / "samples" / "hand-in-1.json"
    files = [upload("broken.json", "{"), upload("renamed.txt", sample.read_text())]
    tab.page.get_by_label("Choose files").set_input_files(files)
    press(tab, "Import these files")
    sees(tab, "1 of 2 files imported")
    go(tab, "Work")
    press(tab, "Open: Sample variant")
    fill(tab, "I like", "The larger hand")
    press(tab, "Send critique")
    sees(tab, "Your critique is sent")
    assert not tab.scrolls_sideways()
