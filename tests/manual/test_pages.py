"""The manual hangs together: its links, its pictures, and the pages that come from the code."""

import re

import pytest

from gamekit.cli import gamekit as commands
from tests.support.manual import DOCS, FENCED, PAGES, ROOT
from tools import pictures, reference_pages


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`\n]*`", "", prose(page)))


def test_the_links_of_the_pages_that_mkdocs_does_not_check_lead_to_files():
    pages = ROOT.glob("*.md")
    assert [link for page in pages for link in links(page) if not (ROOT / link).exists()] == []


def test_every_picture_is_shown_and_has_a_script_that_makes_it():
    shown = {
        link.rpartition("/")[2] for page in PAGES for link in links(page) if "pictures/" in link
    }
    assert shown == set(pictures.MAKERS) == {file.name for file in (DOCS / "pictures").iterdir()}


def test_the_pages_that_come_from_the_code_are_up_to_date():
    stale = [p.name for p, text in reference_pages.pages().items() if p.read_text("utf-8") != text]
    assert stale == [], "Run: python -m tools.reference_pages"


@pytest.mark.parametrize("folder", ["start", "students", "making", "action", "recipes", "testing"])
def test_a_guide_leaves_its_limits_to_the_reference(folder):
    pages = sorted((DOCS / folder).glob("*.md"))
    assert pages
    assert [page.name for page in pages if re.search(r"(?mi)^#+ .*\blimits$", prose(page))] == []


def test_a_command_that_is_named_in_a_sentence_exists_with_its_options():
    found = {call for page in PAGES for call in re.findall(r"`gamekit ([^`]+)`", prose(page))}
    assert len(found) > 10
    for name, *words in map(str.split, found):
        known = {option for part in commands.get_command(None, name).params for option in part.opts}
        assert {word for word in words if word.startswith("--")} <= known, (name, words)
