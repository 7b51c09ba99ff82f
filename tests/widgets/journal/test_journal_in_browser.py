import base64
import re

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.classroom.journal.templates import templates
from gamekit.store import database, erasing
from tests.support.browser import PHONE
from tests.support.journals import picture, played
from tests.test_accessibility import serious_faults

pytestmark = pytest.mark.browser

BESIDE_A_GAME = """
import gamekit as gk
from gamekit.classroom.journal.pins import pin_of
from gamekit.widgets.journal.panel import JournalPanel

class Flip(gk.Game):
    def start(self, rng): return 0
    def moves(self, state): return [1]
    def apply(self, state, move, rng): return 1
    def outcome(self, state): return gk.win(0) if state else None

match = gk.Match(Flip(), 2**53 + 1)
match.play(1)
note = lambda replay: gk.Journal().add(f"Opened {replay.seed}")
panel = JournalPanel(game=Flip(), on_replay=note)
panel.attach(pin_of(match))
panel
"""
PASTE = """(box, uri) => fetch(uri).then(reply => reply.blob()).then(blob => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([blob], "pasted.png", {type: "image/png"}));
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
})"""


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_work_outlives_a_reload_a_failed_save_and_a_lost_server(visit, voila, home, tmp_path):
    tab = visit(voila.page([BESIDE_A_GAME]), width=PHONE)
    page, cards = tab.page, tab.page.locator(".gk-entry")
    box = page.get_by_role("textbox", name="Entry", exact=True)
    page.wait_for_selector(".gk-journal[data-ready]")
    click(page, "Development log")
    page.get_by_role("textbox", name="Title").fill("<b>Day one</b> 🎲")
    page.get_by_label("Today's goal").press_sequentially("Win")
    box.fill("Half written")
    box.evaluate(PASTE, f"data:image/png;base64,{base64.b64encode(picture('red')).decode()}")
    files = {"big.png": bytes(10_000_001), "padded.png": picture() + bytes(9_000_000)}
    page.locator(".gkj-form input[type=file]").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text('"big.png" is too big: the limit is 10 MB.')).to_be_visible()
    expect(page.locator(".gkj-attached img")).to_have_count(3)

    tab.reload()
    page.wait_for_selector(".gk-journal[data-ready]")
    expect(box).to_have_value("Half written")
    with database.writing() as db:
        db.exec_driver_sql("ALTER TABLE pictures RENAME TO away")
    click(page, "Save entry")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(box).to_have_value("Half written")
    with database.writing() as db:
        db.exec_driver_sql("ALTER TABLE away RENAME TO pictures")
    box.press("Control+Enter")
    expect(cards).to_contain_text(re.compile(r"<b>Day one</b> 🎲Today's goal\s*\d\d:\d\d Win"))
    expect(cards.locator("img[src]")).to_have_count(3)
    expect(box).to_have_value("")
    assert not tab.scrolls_sideways()
    expect(box).to_be_focused()
    assert serious_faults(page) == []

    click(page, "Edit <b>Day one</b> 🎲")
    expect(box).to_have_value(re.compile("Half written"))
    box.fill("Finished")
    click(page, "Save entry")
    expect(cards).to_contain_text("1 earlier draft")
    click(page, "Open on the board")
    expect(cards.first).to_contain_text(f"Opened {2**53 + 1}")
    with page.expect_download() as download:
        click(page, "Download the journal")
    download.value.save_as(tmp_path / "mine.html")
    before = gk.Journal().bundle()

    erasing.erase("local")
    tab.reload()
    click(page, "Bring my work back")
    expect(cards).to_have_count(2)
    expect(page.locator(".gkj-offer")).to_be_hidden()
    assert gk.Journal().bundle() == before

    erasing.erase("local")
    page.locator("header input[type=file]").set_input_files(tmp_path / "mine.html")
    expect(page.get_by_text("Restored 2 entries.")).to_be_visible()
    assert gk.Journal().bundle() == before
    click(page, "Remove <b>Day one</b> 🎲")
    expect(cards).to_have_count(1)
    click(page, "Put back")
    expect(cards).to_have_count(2)
    tab.assert_clean()


def test_a_pin_that_arrives_while_someone_types_leaves_them_typing(visit, voila):
    pin_late = """
from gamekit.widgets.kit import button
button("Pin late", lambda: panel.attach(pin_of(gk.Match(Flip(), 1))))
"""
    page = visit(voila.page([BESIDE_A_GAME, pin_late])).page
    page.wait_for_selector(".gk-journal[data-ready]")
    click(page, "Development log")
    box = page.get_by_label("Today's goal")
    box.press_sequentially("Half a ")
    page.get_by_role("button", name="Pin late").dispatch_event("click")
    expect(page.locator(".gkj-attached figure")).to_have_count(2)
    page.keyboard.type("sentence")
    assert box.input_value().endswith("Half a sentence")


@pytest.mark.parametrize("dark", [False, True])
def test_an_exported_journal_fits_a_phone_and_has_no_serious_fault(visit, tmp_path, dark):
    wide = f"```\n{'code ' * 40}\n```\n\n{'| heading ' * 12}|\n{'|-' * 12}|"
    for kind in templates():
        gk.Journal().add(f"## A part\n{wide}", f"Sample {kind}", pins=played(stones=9), kind=kind)
    page = gk.Journal().export(tmp_path / "journal.html").as_uri()
    tab = visit(width=PHONE, dark=dark)
    tab.page.goto(page)
    assert serious_faults(tab.page) == []
    assert not tab.scrolls_sideways()


def test_in_jupyterlab_keys_stay_in_the_form_and_entries_reach_the_saved_notebook(visit, lab):
    cells = ["import gamekit as gk\ngk.Journal()", "%%journal From a cell\nIt costs $5 or $10."]
    tab = visit(lab.page(cells, "diary")).run_all()
    page, cards = tab.page, tab.page.locator(".gkj-live .gk-entry")
    expect(cards).to_contain_text("It costs $5 or $10.")
    count = page.locator(".jp-Cell").count()
    page.get_by_role("button", name="Note", exact=True).press("b")
    box = page.get_by_role("textbox", name="Entry", exact=True)
    box.click()
    box.press_sequentially("dd a b x from the form")
    box.press("Shift+Enter")
    box.press("Control+Enter")
    expect(cards).to_have_count(2)
    assert page.locator(".jp-Cell").count() == count
    expect(page.locator(".gk-still").first).to_contain_text("from the form")
    tab.save()
    assert gk.Journal("Teacher").restore(lab.folder / "diary.ipynb") == 2
    assert gk.Journal("Teacher").entries[1].text == "dd a b x from the form"
    tab.assert_clean()


def test_an_entry_written_only_in_a_cell_comes_back_from_the_browser(visit, voila, home):
    here = f"import os, gamekit as gk\nos.environ['GAMEKIT_HOME'] = {str(home)!r}"
    tab = visit(voila.page([here, "%%journal Monday\nThe first idea."]))
    tab.page.wait_for_selector("[data-kept=true]", state="attached")
    erasing.erase("local")
    tab.goto(voila.page([here, "%%journal Tuesday\nSomething else."]))
    click(tab.page, "Bring my work back")
    tab.until(lambda: {entry.title for entry in gk.Journal().entries} == {"Monday", "Tuesday"})
    tab.assert_clean()
