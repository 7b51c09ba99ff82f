"""The manual as a site, which MkDocs builds and gamekit serves."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.manual import DOCS, ROOT, blocks
from tests.support.servers import Shared
from tests.test_accessibility import serious_faults

FIRST_FOUND = {"hidden hands": "Hide a card", "timer": "Add a timer", "save my game": "first hour"}


def test_it_builds_with_no_broken_link_and_no_page_left_out(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr


@pytest.mark.browser
def test_a_student_opens_it_from_the_gallery_searches_and_copies_an_example(visit, voila):
    tab = visit(voila.page("index"), width=PHONE, permissions=["clipboard-read"])
    page = tab.page
    link = page.get_by_role("link", name="Manual", exact=True).get_attribute("href")
    page.goto(voila.address + link)
    for words, found in FIRST_FOUND.items():
        page.get_by_role("searchbox").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator("#mkdocs-search-results a").first).to_contain_text(found)
    page.get_by_role("searchbox").fill("hide: a card?")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Hide a card", exact=True).first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Hide a card")
    page.wait_for_load_state()
    assert page.locator("main img").evaluate("picture => picture.naturalWidth") > 0
    page.get_by_role("button", name="Copy").first.click()
    example = blocks(DOCS / "recipes/hide-a-card.md", "python")[0]
    assert page.evaluate("navigator.clipboard.readText()").strip() == example.strip()
    assert (serious_faults(page), tab.scrolls_sideways()) == ([], False)
    tab.assert_clean()


def test_a_class_server_shows_it_to_anyone_and_nothing_beside_it():
    with Shared(spares=0) as server:
        visitor = Client(server)
        assert visitor.ask("/manual").headers["Location"] == "/manual/index.html"
        assert "Your first lesson" in visitor.ask("/manual/start/first-lesson.html").text
        for path in ("start/none.html", "theme/hooks.py", "../made/bundle.js", "%2e%2e/x"):
            refusal = visitor.ask(f"/manual/{path}")
            assert (refusal.status, "no such page" in refusal.text) == (404, True)


@pytest.mark.browser
def test_jupyterlab_has_it_too_and_its_cells_know_the_gamekit_command(visit, lab):
    assert f"The manual is at {lab.address}/manual/index.html" in lab.log
    assert "The gamekit manual" in Client(lab).ask("/manual/index.html").text
    tab = visit(lab.page(blocks(DOCS / "start/install.md", "ipython"))).run_all()
    expect(tab.page.locator(".jp-OutputArea-output").first).to_contain_text("warm_up_dj")
    assert "Warning" not in lab.log
