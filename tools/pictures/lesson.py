"""Follows the teacher's first lesson with a sample class, and takes its pictures on the way."""

from playwright.sync_api import Browser

from tests.support.browser import PHONE, Shared, Tab
from tests.support.manual import DOCS, examples_above
from tests.support.steps import change_rule, fill, go, press, sees, upload
from tools.pictures.taking import calm_tab, makes, shoot

STEPS = "key projector join start today hand-in classmates critique mine compare mark export"
LATER = "assignments roster homework approve consent rooms room your-classes"


def hand_in(tab: Tab, title: str, hand_size: int, picture: str = "") -> None:
    change_rule(tab, "Hand size", hand_size)
    if picture:
        press(tab, "Journal")
        fill(tab, "Title", "My guess")
        fill(tab, "Entry", "With fewer records, it should be harder to win.")
        press(tab, "Save entry")
        tab.page.locator(".gk-tabs .gk-entry").wait_for()
    press(tab, "Hand in")
    tab.page.locator(".gkc-offer").get_by_label("Title").fill(title)
    if picture:
        tab.page.get_by_role("checkbox", name="My guess").check()
        shoot(picture, tab, ".gkc-offer")
    press(tab, "Hand it in")
    sees(tab, f"Handed in: {title}")


@makes(*(f"lesson-{step}.png" for step in STEPS.split()), *(f"{n}.png" for n in LATER.split()))
def lesson(browser: Browser) -> None:
    with Shared("--class", "Sample class") as server:
        teacher = calm_tab(browser, f"{server.address}/teacher", width=1100)
        shoot("lesson-key.png", teacher, height=540)
        server.teach(teacher)
        go(teacher, "Projector")
        shoot("lesson-projector.png", teacher)
        ada, ben = calm_tab(browser, width=1100), calm_tab(browser, width=PHONE)
        shoot("lesson-join.png", ben.goto(f"{server.address}/join?code={server.code}"), height=600)
        server.join(ada, "Sample Ada")
        server.join(ben, "Sample Ben")
        first_lesson(teacher, ada, ben)
        later_lessons(teacher, ada)
        teacher.page.goto(f"{server.address}/you")
        shoot("your-classes.png", teacher, height=720)
        rooms(server, ada, ben)
        for tab in (teacher, ada, ben):
            tab.close()


def first_lesson(teacher: Tab, ada: Tab, ben: Tab) -> None:
    go(teacher, "Lesson")
    teacher.page.locator("select[name=game]").select_option("warm_up_dj")
    fill(teacher, "Question", "What makes a puzzle hard without making it unfair?")
    shoot("lesson-start.png", teacher, height=620)
    press(teacher, "Start the lesson")
    for student in (ada, ben):
        sees(student, "What makes a puzzle hard")
    shoot("lesson-today.png", ada.at_rest())
    hand_in(ada, "Small hand", 4, "lesson-hand-in.png")
    hand_in(ben, "Big hand", 6)

    teacher.page.get_by_role("switch", name="The critique is open").click()
    go(ada, "Classmates")
    sees(ada, "Big hand")
    shoot("lesson-classmates.png", ada, height=400)
    press(ada, "Play and critique: Big hand")
    fill(ada, "I like", "There is room for one mistake.")
    fill(ada, "I wish", "The last record mattered more.")
    shoot("lesson-critique.png", ada.at_rest())
    press(ada, "Send critique")
    go(ben, "My work")
    sees(ben, "room for one mistake")
    ben.page.set_viewport_size({"width": 1100, "height": 800})
    shoot("lesson-mine.png", ben, height=730)
    ben.page.set_viewport_size({"width": PHONE, "height": 844})

    go(teacher, "Projector")
    teacher.page.locator(".gkc-wall img.gkc-scene").nth(1).wait_for()
    shoot("lesson-compare.png", teacher)
    go(teacher, "Work")
    teacher.page.get_by_text("Mark", exact=True).first.click()
    shoot("lesson-mark.png", teacher, height=900)
    go(teacher, "Manage class")
    shoot("lesson-export.png", teacher)


def later_lessons(teacher: Tab, ada: Tab) -> None:
    go(teacher, "Assignments")
    press(teacher, "Set Sample: a game in five colours")
    sees(teacher, "0 of 2 handed in")
    shoot("assignments.png", teacher, height=700)
    go(teacher, "Students")
    teacher.page.get_by_label("Import a roster").set_input_files(DOCS / "samples/students.csv")
    sees(teacher, "Import this roster")
    shoot("roster.png", teacher, height=700)
    press(teacher, "Import this roster")
    go(teacher, "Manage class")
    nim = "\n".join(examples_above("nim.png"))
    files = [upload("Sample Ada - nim.py", nim), upload("untitled.py", nim.replace("12", "15"))]
    teacher.page.get_by_label("Choose files").set_input_files(files)
    sees(teacher, "Import these files")
    form = teacher.page.locator("section", has_text="Import these files").last
    shoot("homework.png", teacher, form)
    press(teacher, "Import these files")
    go(teacher, "Work")
    teacher.page.get_by_text("Read the code of version 1").click()
    sees(teacher, "class Nim")
    shoot("approve.png", teacher, teacher.page.locator(".gkc-work", has_text="class Nim"))
    go(ada, "My work")
    consent = ada.page.locator(".gkc-card", has_text="may publish this").first
    consent.wait_for()
    shoot("consent.png", ada, consent)


def rooms(server: Shared, ada: Tab, ben: Tab) -> None:
    ada.goto(server.page(["import gamekit as gk\ngk.rooms(gk.load('face_off', players=2))"]))
    press(ada, "Open a room")
    sees(ada, "Start the game")
    sees(ben.goto(server.url("rooms")), "Sample Ada")
    shoot("rooms.png", ben, height=700)
    press(ben, "Join")
    sees(ada, "Sample Ben")
    press(ada, "Start the game")
    sees(ada, "to move")
    shoot("room.png", ada.at_rest(), height=720)
