"""The class page and the dashboard, asked as their scripts ask them."""

import json

import pytest

import gamekit as gk
from gamekit.classroom import classes, critiques, hand_ins
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.homework import importing
from gamekit.classroom.table import entry
from gamekit.link.transfers import Incoming
from gamekit.store import database
from gamekit.widgets.classes.critique_form import CritiqueForm
from tests.support.classes import OWN_GAME, SampleClass


def ask(widget, name, /, **details):
    return getattr(widget, "page", widget).answer({"ask": name, **details})


def test_the_dashboard_answers_a_student_nothing():
    sample = SampleClass("Sample A")
    dashboard = gk.dashboard()
    requests = [name[4:] for name in dir(dashboard.page) if name.startswith("ask_")]
    with sample.student(0):
        for name in ("class", *requests):
            with pytest.raises(NotAllowed):
                dashboard.page.answer({"ask": name, "name": "x", "class": sample.made.id})


def test_a_request_meant_for_one_class_does_not_land_in_another():
    dashboard = gk.dashboard()
    assert ask(dashboard, "state")["classes"] == []
    first, second = SampleClass(), SampleClass(called="Another sample")
    with pytest.raises(gk.GameError, match="another class"):
        ask(dashboard, "set", settings={"blind": True}, **{"class": first.made.id})
    assert ask(dashboard, "state")["id"] == second.made.id


def test_a_page_is_sent_nothing_until_there_is_news():
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()
    with sample.student(0):
        stamp = ask(page, "state")["stamp"]
        assert ask(page, "state", stamp=stamp) is None
        sample.variant(1)
        assert len(ask(page, "state", stamp=stamp)["works"]) == 1


@pytest.mark.parametrize("teaches", [False, True])
def test_an_ask_with_no_news_builds_no_state_and_gets_a_bare_reply(teaches, monkeypatch):
    sample, sent = SampleClass("Sample A"), []
    sample.variant(0)
    page = (gk.dashboard() if teaches else gk.class_page()).page
    with sample.teacher() if teaches else sample.student(0):
        request = json.dumps({"ask": "state", "stamp": ask(page, "state")["stamp"]})
        monkeypatch.setattr(page, "state", lambda me: pytest.fail("The state was built again."))
        monkeypatch.setattr(page, "send", lambda message, *_: sent.append(message))
        page.link.receive({"ticket": "a", "piece": request, "last": True})
    assert sent == [{"ticket": "a", "answer": None}]


def test_a_page_is_sent_only_the_parts_that_have_changed_for_its_reader():
    sample, page = SampleClass("Sample A", "Sample B", "Sample C"), gk.class_page()
    theirs, own = sample.variant(1), sample.variant(0)
    with sample.student(0):
        first = news = ask(page, "state")
    for work, parts in ((theirs, set()), (own, {"critiques", "signature"})):
        with sample.teacher():
            critiques.write(work.id, {"like": "It"})
        with sample.student(0):
            news = ask(page, "state", stamp=news["stamp"])
        assert news.keys() == {"stamp", *parts}
    with sample.student(0):  # A page that has missed an answer is sent everything.
        assert ask(page, "state", stamp=first["stamp"]).keys() == first.keys()


@pytest.mark.parametrize("name", gk.catalog())
def test_every_game_can_be_handed_in_opened_pointed_at_and_projected(name):
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()
    with sample.student(0):
        ask(page, "bench", game=name)
        bar = page.page.places["today"].children[0].class_bar
        work = ask(bar, "hand_in", title="Mine")["id"]
    with sample.student(1):
        ask(page, "visit", id=work)
        desk = page.page.stage.children[0].children[0]
        assert "Change" not in desk.tabs.makers
        form = desk.tabs.built["Critique"]
        move = ask(form, "moves")["at"]
        ask(form, "write", form="like_wish", answers={"like": "It"}, move=move, uid="a")
    with sample.student(0):
        ask(page, "moment", id=critiques.about()[0].id)
        assert page.page.stage.children[0].match.seed == desk.match.seed
    assert ask(gk.dashboard(), "picture", id=work, **{"class": sample.made.id}).startswith("data:")


def test_an_uploaded_game_is_not_run_by_opening_it(tmp_path):
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()
    code = f"{OWN_GAME}    ran = open({str(tmp_path / 'ran')!r}, 'w')\n"
    with sample.student(0):
        (file := Incoming("game.py", len(code))).add(0, code.encode())
        work = ask(page, "hand_in", title="Mine", upload=file)["id"]
        for name in ("bench", "bots"):
            with pytest.raises(NotAllowed):
                ask(page, name, id=work)
    with sample.student(1):
        ask(page, "visit", id=work)
    assert not (tmp_path / "ran").exists()


def test_a_table_entry_opens_beside_the_design_tests_form():
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()
    with sample.student(0):
        work = hand_ins.Work("table", content={"data": entry.sample().to_data()})
        work = hand_ins.hand_in(work, "Entry", form="design_test", blind=True)
    with sample.student(1):
        ask(page, "visit", id=work.id)
        _table, form = page.page.stage.children[0].children
        assert [shown["key"] for shown in ask(form, "form")["forms"]] == ["design_test"]


def test_only_the_ticked_entries_leave_the_journal():
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()
    with sample.student(0):
        shown = gk.Journal().add("For the class")
        gk.Journal().add("For me alone")
        work = ask(page, "hand_in", title="Notes", entries=[shown.id])["id"]
    with sample.student(1):
        ask(page, "visit", id=work)
        html = page.page.stage.children[0].children[0].value
        assert "For the class" in html and "For me alone" not in repr(hand_ins.work(work))


def test_a_full_disk_tells_the_critic_not_saved():
    sample = SampleClass("Sample A", "Sample B")
    with sample.student(1):
        form = CritiqueForm(sample.variant(0).id, 1)
    with database.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1")
    answers = dict.fromkeys(("like", "wish", "what_if"), "Long " * 1000)
    with pytest.raises(gk.GameError, match="Not saved: the disk is full"):
        ask(form, "write", form="like_wish", answers=answers, uid="a")


def test_what_was_handed_in_on_the_page_is_in_the_saved_notebook():
    gk.hand_in("warm_up_dj", "Homework", name="Sample A")
    output = {"data": {"text/html": gk.class_page().still()}}
    saved = json.dumps({"nbformat": 4, "cells": [{"outputs": [output]}]})
    with classes.teaching(classes.create("Sample class").id):
        importing.import_file(saved.encode(), "class.ipynb")
        assert [found.title for found in hand_ins.listed()] == ["Homework"]


@pytest.mark.parametrize("ending", ["switched off", "finished"])
def test_an_abandoned_game_is_not_left_open_to_watchers(ending):
    sample, page = SampleClass("Sample A", "Sample B"), gk.class_page()

    def live():
        with sample.student(1):
            return ask(page, "state")["live"]

    with sample.student(0):
        ask(page, "bench", game="warm_up_dj")
        desk = page.page.places["today"].children[0]
        for _ in range(2):
            desk.new_game()
            ask(desk.class_bar, "watched", on=True)
        assert len(live()) == 1
        if ending == "switched off":
            ask(desk.class_bar, "watched", on=False)
        while ending == "finished" and not desk.match.outcome:
            desk.match.play(desk.match.moves()[0])
    assert live() == []
