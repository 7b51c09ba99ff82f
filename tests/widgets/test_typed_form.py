"""What is typed at a table is called saved only when it is, and is never lost before that."""

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.classroom import classes, critiques
from gamekit.classroom.table import entry, grading, views
from gamekit.classroom.table.benches import Bench
from gamekit.store import rooms
from gamekit.store.visitor import acting_as
from tests.support.rooms import sample_class
from tests.widgets.rooms.test_room_pages import buttons, press, seen

GRADE = {"anyone": "Yes", "original": "Yes", "fun": "No", "grade": "C"}


def send(page, rules, *known):
    sheets = [{"title": "", "rules": text} for text in (rules, *known, rules)]
    return page.view.sheet.form.answer({"ask": "save", "values": sheets[0], "known": sheets[1:]})


@pytest.mark.parametrize(
    ("stored", "began_from", "typed", "kept"),
    [
        ("Roll.", ["Roll."], "Flip.", "Flip."),
        ("Roll.", ["Roll."], "", ""),
        ("Flip it.", ["Roll.", "Flip it."], "Flip.", "Flip."),  # A reply was lost on its way.
        ("From my phone.", ["Roll."], "Roll twice.", "From my phone.\n\n---\n\nRoll twice."),
        ("From my phone.", ["Roll."], "Roll.", "From my phone."),
    ],
)
def test_a_draft_replaces_only_the_text_that_it_began_from(stored, began_from, typed, kept):
    Bench.mine().write_rules("", stored)
    assert send(seen(gk.table()), typed, *began_from)["rules"] == kept == Bench.mine().rules()


def test_a_draft_that_arrives_after_the_deadline_is_refused_and_not_called_saved():
    page = seen(gk.table())
    press(page, "The test", "Start the clock")
    send(page, "In time.", "")
    with rooms.changing(page.view.bench.id) as (record, _):
        record.details["deadline"] = 1
    with pytest.raises(gk.GameError, match="Time was up"):
        send(seen(page), "Too late.", "In time.")
    assert page.view.bench.rules() == "In time."


def test_the_grade_list_shows_a_grade_given_elsewhere_and_says_why_it_is_empty():
    teacher, maker, grader = sample_class("Sample A", "Sample B")
    with acting_as(maker):
        test = Bench.start_test()
        test.write_rules("Sample game", "Roll high.")
        handed = grading.hand_in(test)
    with acting_as(teacher):
        classes.set_lesson(critique=True)
    with acting_as(grader):
        critiques.write(handed.id, GRADE)
        page = seen(gk.table())
        press(page, "Entries to grade")
        lines, why = page._list
        assert "You gave it C" in lines.children[0].children[0].value
        assert not why.text
        press(page, "Play it", "Grade")
        assert page.view.tabs.built["Grade"].answers == GRADE
        names = [button.description for button in buttons(page)]
        assert len(names) == len(set(names))
        press(page, "Entries to grade")
    with acting_as(teacher):
        classes.start_lesson("gridiron")
    with acting_as(grader):
        assert "critique is closed" in seen(page)._list[1].text


def test_a_set_up_is_pictured_with_the_pieces_that_it_uses():
    html = views.setup_html(entry.sample().to_data())
    assert "data:image/png" in html and "48 black tokens" in html


@pytest.mark.browser
def test_typing_with_no_kernel_is_not_called_saved_and_is_there_after_a_reload(visit, voila):
    stop = """
import os
from gamekit.widgets.kit import button
button("End the kernel", lambda: os._exit(0))
"""
    tab = visit(voila.page(["import gamekit as gk\ngk.table()", "gk.Journal()", stop]))
    page, saved = tab.page, tab.page.get_by_text("Saved.", exact=True)
    sheet, note = page.get_by_label("Rules sheet"), page.get_by_label("Entry", exact=True)
    sheet.fill("Roll high.")
    expect(saved).to_be_visible()
    note.fill("A thought.")
    page.get_by_role("button", name="End the kernel").click()
    sheet.press("End")
    sheet.press_sequentially(" Then flip.")
    expect(saved).to_have_count(0)
    note.press("Control+Enter")
    for part in (".gk-typed", ".gkj-form"):
        expect(page.locator(part)).to_contain_text("Not saved", timeout=15_000)
    assert Bench.mine().rules() == "Roll high."

    tab.reload()
    expect(saved).to_be_visible()
    expect(sheet).to_have_value("Roll high. Then flip.")
    expect(note).to_have_value("A thought.")
    assert Bench.mine().rules() == "Roll high. Then flip."
