"""A second lesson, in a class that has assignments, marks and critiques from the first."""

import os
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.classroom import classes, critiques, hand_ins, joining, people
from gamekit.classroom.marking import assignments, marks
from gamekit.classroom.table import entry
from gamekit.store.visitor import Visitor, acting_as
from tests.support.browser import PHONE
from tests.support.servers import Shared
from tests.support.steps import go, press, sees
from tests.widgets.classes.test_class_in_browser import look

pytestmark = pytest.mark.browser
WORDY = dict.fromkeys(("like", "wish", "what_if"), "The last record decides too much of it. " * 4)


def variant(title, hand_size, **options):
    work = hand_ins.work_of(gk.load("warm_up_dj", hand_size=hand_size))
    return hand_ins.hand_in(work, title, **options)


def named_twice(tab):
    controls = tab.page.locator("body").aria_snapshot()
    names = Counter(re.findall(r'- (?:button|link|tab|combobox) "([^"]+)"', controls))
    return [name for name in ("Class", "Grade", "Journal") if names[name] > 1]


def test_a_second_lesson_keeps_marks_drafts_and_places(visit, home):
    calm = {"reduced_motion": "reduce"}
    shared = Shared(env={"GAMEKIT_HOME": str(home)})
    with shared as server, classes.teaching((today := classes.last_opened()).id):
        tasks = [
            assignments.save(f"Week {n}", "A brief.", due="2001-01-01", rubric="Rules: 4\nFun: 6")
            for n in range(1, 5)
        ]
        classes.start_lesson("warm_up_dj", "Is it fair?", {"rank_bonus": 4})
        classes.set_lesson(critique=True)
        teacher = server.teach(visit(**calm))
        ada = server.join(visit(**calm), "Sample A")
        ada_ = Visitor(people.students()[0].id, "Sample A", "student", today.id)
        ben_, cal_ = (joining.visitor_with(joining.join(today.code, f"Sample {n}")) for n in "BC")
        with acting_as(ada_):
            own = variant("Small hand", 4, assignment=tasks[0], partners=[cal_.id])
        with acting_as(ben_):
            other = variant("Big hand", 6)
            table = hand_ins.Work("table", content={"data": entry.sample().to_data()})
            hand_ins.hand_in(table, "Test entry", form="design_test", blind=True)
            for _ in range(3):
                critiques.write(own.id, WORDY)

        sees(ada, "Assignments (3 to do)")
        expect(ada.page.locator(".gk-board")).to_be_in_viewport(ratio=0.95)
        assert named_twice(ada) == named_twice(teacher) == []
        look(ada, "today")

        go(teacher, "Work")
        card = teacher.page.locator(".gkc-work", has_text="Small hand")
        expect(card).to_contain_text("Late")
        card.get_by_text("Mark", exact=True).click()
        card.get_by_label("Rules").press_sequentially("1.1")
        card.get_by_label("Fun").press_sequentially("2.2")
        teacher.reload()
        expect(card.get_by_label("Fun")).to_have_value("2.2")
        expect(card).to_contain_text("A draft")
        assert marks.listed() == {}
        press(teacher, "Save the mark")
        sees(teacher, "Marked: 3.3 of 10")
        sees(teacher, "Saved.")
        card.get_by_label("Private comment").fill("Not sent")
        expect(card).not_to_contain_text("Saved.")

        go(ada, "Classmates")
        press(ada, "Play and critique: Big hand")
        ada.page.locator("select[name=form]").select_option("mda")
        ada.page.get_by_role("checkbox", name=re.compile("challenge", re.IGNORECASE)).check()
        ada.page.locator("[name=part-mechanics]").fill("Six records")
        ada.reload()
        expect(ada.page.locator("[name=part-mechanics]")).to_have_value("Six records")
        expect(ada.page.locator("[name=part-fun]:checked")).to_have_count(1)
        press(ada, "Send critique")
        sees(ada, "Your critique is sent")
        go(ada, "My work")
        with acting_as(ben_):
            critiques.reply(critiques.about(other.id)[0].id, "Try the next one")
            variant("Big hand", 7)
        badge = ada.page.get_by_role("button", name="Classmates").locator(".gkc-badge")
        expect(badge).to_have_text("3")  # Two reviews to do, and a reply.
        go(ada, "Classmates")
        replied = ada.page.locator(".gkc-replied")
        expect(replied.get_by_text("Try the next one")).to_be_visible()
        expect(replied).to_contain_text("You critiqued version 1")
        expect(replied).not_to_contain_text("✓ Critiqued")
        expect(badge).to_have_text("2")
        look(ada, "replied")

        go(teacher, "Projector")
        teacher.page.locator("select[name=Left]").select_option(label="Small hand")
        teacher.page.locator("select[name=Right]").select_option(label="Test entry")
        sides = teacher.reload().page.locator("select:is([name=Left], [name=Right]) :checked")
        expect(sides).to_have_text(["Small hand", "Test entry"])
        wall = teacher.page.locator(".gkc-wall")
        expect(wall).to_contain_text("It uses")
        expect(wall).not_to_contain_text("Sample B")
        press(teacher, "Full screen")
        expect(teacher.page.locator(".gkc-wall:fullscreen")).to_be_visible()
        expect(wall.locator(".gkc-critique").nth(1)).to_be_in_viewport(ratio=1)
        if folder := os.environ.get("SCREENSHOTS"):
            teacher.page.screenshot(path=f"{folder}/wall.png")
        press(teacher, "More critiques of Small hand")
        expect(wall.locator(".gkc-critique")).to_have_count(1)
        teacher.page.evaluate("document.exitFullscreen()")

        go(ada, "My work")
        press(ada, "Make the next version")
        sees(ada, "Open today's game")
        ada.reload()
        sees(ada, "Open today's game")
        press(ada, "Hand in")
        offer = ada.page.locator(".gkc-offer")
        expect(offer.locator("[name=revises]")).to_have_value(own.id)
        offer.get_by_label("Sample C").uncheck()
        offer.locator("[name=assignment]").select_option(label="Week 2")
        ada.page.set_viewport_size({"width": PHONE, "height": 844})
        look(ada, "next-version")
        press(ada, "Hand it in")
        sees(ada, "Handed in: Small hand, version 2, for Week 2.")
        assert [*hand_ins.get(own.id).latest.authors.values()] == ["Sample A"]
        go(teacher, "Work")
        sees(teacher, "Version 1. Marked: 3.3 of 10")
        look(teacher, "versions")
        for tab in (teacher, ada):
            tab.assert_clean()
