"""The browser's one copy of a student's work, and the one notice of a lost connection."""

import json

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.classroom.journal import pictures
from gamekit.classroom.table import benches, entry
from gamekit.store import erasing
from gamekit.store.tables import digest
from tests.support.journals import picture
from tests.support.kept import kept, until_kept

pytestmark = pytest.mark.browser

FORM = """
from gamekit.widgets.typed_form import Box, TypedForm
TypedForm("sample", [Box("idea", "Idea")], lambda values: None)
"""
AS_265B268_WROTE = """({owner, copy, picture, texts}) => new Promise((resolve) => {
    for (const [key, text] of Object.entries(texts)) localStorage.setItem(key, text);
    const opening = indexedDB.open(`gamekit-journal-${owner}`, 1);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("entries").put(copy, copy.stamp);
        opening.result.createObjectStore("pictures").put(picture, copy.digests[0]);
    };
    opening.onsuccess = resolve;
})"""
NEVER_WRITTEN = """() => {
    IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = () => { throw new Error(); };
}"""


def test_what_the_last_release_kept_in_either_store_comes_back(visit, voila):
    written = gk.Journal().add("The first idea.", "Monday", images=[picture()])
    before, document = gk.Journal().bundle(), json.dumps(written.to_data())
    owner, [shown] = digest(["local", gk.Journal().name]), written.digests
    erasing.erase("local")
    copy = {"stamp": digest(document), "id": written.id, "title": "Monday", "removed": False}
    copy |= {"marks": [written.latest.mark], "digests": [shown], "document": document}
    draft = {"format": 1, "id": "ab" * 12, "editing": False, "title": "", "text": "Half written"}
    draft |= {"kind": "", "answers": {}, "images": [["a.png", shown]], "pins": []}
    typed = {"known": [{"idea": ""}], "values": {"idea": "Roll high."}}
    texts = {
        f"gamekit-draft-{owner}-": json.dumps(draft),
        f"gamekit-typed-1-{digest(['local', 'sample'])}": json.dumps(typed),
        "gamekit-table-1:lost": entry.sample().to_json(),
        "gamekit-muted": "true",
    }
    url = voila.page(["import gamekit as gk\ngk.Journal()", FORM, "gk.table()"])
    tab = visit()
    page, old = tab.page, tab.context.new_page()  # The old release's tab is left open.
    old.route("**/*", lambda route: route.fulfill(body="", content_type="text/html"))
    old.goto(url)
    held = {"owner": owner, "copy": copy, "picture": pictures.to_uri(picture()), "texts": texts}
    old.evaluate(AS_265B268_WROTE, held)

    tab.goto(url)
    expect(page.get_by_label("Idea")).to_have_value("Roll high.")
    page.wait_for_selector(".gk-journal[data-ready]")
    page.wait_for_function("Object.keys(localStorage).join() === 'gamekit-muted'")
    tab.reload()
    expect(page.get_by_label("Entry", exact=True)).to_have_value("Half written")
    expect(page.locator(".gkj-attached img[src]")).to_have_count(1)
    page.get_by_role("button", name="Bring my work back").click()
    expect(page.get_by_text("Your work is back.")).to_be_visible()
    assert gk.Journal().bundle() == before
    page.get_by_role("button", name="Bring it back").click()
    tab.until(lambda: not any(key.startswith("table-1:lost") for key in kept(page)))
    rules = [benches.Bench(record.id).rules() for record in benches.my_tables()]
    assert entry.sample().rules in rules
    tab.assert_clean()


def test_a_tab_that_closes_before_the_database_is_written_loses_no_keystroke(visit, voila):
    url = voila.page(["import gamekit as gk\ngk.Journal()"])
    tab = visit(url)
    box, other = tab.page.get_by_label("Entry", exact=True), tab.context.new_page()
    box.fill("Half")
    until_kept(tab, "Half")
    tab.page.evaluate(NEVER_WRITTEN)
    box.press_sequentially(" written")
    tab.page.close()
    tab.page = other
    box = tab.goto(url).page.get_by_label("Entry", exact=True)
    expect(box).to_have_value("Half written")

    until_kept(tab, "Half written")
    other.evaluate(NEVER_WRITTEN)
    box.press("Control+Enter")
    expect(other.get_by_text("Saved.", exact=True)).to_be_visible()
    tab.reload().page.wait_for_selector(".gk-journal[data-ready]")
    expect(box).to_have_value("")


IMPATIENT = """() => {
    const wait = setTimeout;
    setTimeout = (act, ms, ...rest) => wait(act, ms > 20000 && ms < 20100 ? 50 : ms, ...rest);
}"""


@pytest.mark.parametrize(("server", "action"), [("voila", "Reload"), ("lab", "Close")])
def test_silence_shows_one_notice_until_python_is_heard(visit, request, tmp_path, server, action):
    wake = tmp_path / "wake"
    cell = f"""
import os, time
from gamekit.widgets.kit import Frame
from gamekit.widgets.typed_form import Box, TypedForm
def store(values):
    while not os.path.exists({str(wake)!r}):
        time.sleep(0.02)
Frame([TypedForm(name, [Box("idea", name)], store) for name in ("First", "Second")])
"""
    tab = visit(request.getfixturevalue(server).page([cell]))
    page = (tab.run_all() if server == "lab" else tab).page
    notice = page.get_by_role("alert").filter(has_text="lost touch")
    page.evaluate(IMPATIENT)
    try:
        for name in ("First", "Second"):
            page.get_by_label(name, exact=True).fill("Roll high.")
        expect(page.get_by_text("Not saved")).to_have_count(2)
        expect(notice).to_have_count(1)
        expect(notice.get_by_text(action, exact=True)).to_be_visible()
    finally:
        wake.touch()
    expect(notice).to_have_count(0)
