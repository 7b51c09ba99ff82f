"""What the journal's page asks for and is told, with no browser."""

import pytest

import gamekit as gk
from gamekit.classroom import markup
from gamekit.classroom.journal import journal_html, pictures
from gamekit.classroom.journal.pins import pin_of
from gamekit.widgets.journal.panel import JournalPanel
from tests.support.journals import picture, played
from tests.support.small_games import Nim
from tests.widgets.test_transfers import ask, exchange


def upload(content):
    page = JournalPanel()._page
    exchange(page, [content], push="k", name="a.png", size=len(content), at=0)
    return ask(page, "upload", upload="k")


def test_a_picture_comes_as_a_file_and_one_past_the_limit_is_refused():
    assert pictures.from_uri(upload(picture())["answer"]["uri"]) == picture()
    assert "the limit is 10 MB" in upload(picture() + bytes(10_000_000))["error"]


def test_a_page_is_told_of_a_new_entry_and_of_a_pin():
    panel, told = JournalPanel(), []
    panel._page.send = told.append
    gk.Journal().add("A thought.")
    panel.attach(pin_of(played()))
    assert told == [{"type": "entries"}, {"type": "pins"}]
    panel.close()


def test_only_a_report_on_other_rules_begins_a_rule_change():
    panel, quick = JournalPanel(), {"games": 4, "bots": "random"}
    for thing in (
        played(),
        gk.playtest(Nim(), **quick),
        gk.playtest("warm_up_dj", **quick),
        gk.playtest(Nim(stones=5), **quick),
        gk.compare(Nim(stones=5), Nim(), **quick),
        gk.sweep(Nim(), stones=[5, 6], **quick),
    ):
        panel.attach(pin_of(thing))
    pins = ask(panel._page, "pins")["answer"]
    assert [pin["showsChange"] for pin in pins] == [False] * 3 + [True] * 3
    panel.close()


@pytest.mark.parametrize("html", [markup.to_html, journal_html.prose, journal_html.aside])
def test_words_become_markup_in_which_they_stay_text(html):
    assert "&lt;i&gt;a &amp; b" in html("<i>a & b").__html__()
