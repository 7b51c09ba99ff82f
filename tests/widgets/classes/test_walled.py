"""What a class server does with games that run in browsers, asked as their page asks it."""

import json

import pytest

import gamekit as gk
from gamekit.classroom import classes, critiques, hand_ins, plays, reviews
from gamekit.classroom.works import Work
from gamekit.library.bundles import GameBundle
from gamekit.widgets.classes import critique_form
from gamekit.widgets.walled.visit import WalledVisit
from tests.support.classes import HOSTILE, SampleClass

NEVER_RUN = "raise SystemExit('This ran on the server.')"
REPLAY = {"format": 1, "game": "stones", "seed": 1, "moves": [1, 2]}
ENDED = {"type": "ended", "replay": REPLAY, "seats": [0], "winners": [0], "length": 2}


@pytest.fixture(autouse=True)
def class_server(monkeypatch):
    monkeypatch.setenv("GAMEKIT_JOIN_URL", "http://127.0.0.1/join")
    monkeypatch.setenv("GAMEKIT_PLAYER_URL", "/player")


def handed_in(code=NEVER_RUN):
    sample = SampleClass("Sample A", "Sample B")
    with sample.teacher():
        classes.start_lesson("invaders")
        classes.set_lesson(critique=True)
    with sample.student(0):
        return sample, hand_ins.hand_in(Work.of(GameBundle("", code)), "Stones")


def says(wall, message):
    wall.link.receive({"type": "host", "text": json.dumps(message)})


def test_unapproved_code_is_played_rated_and_pointed_at_and_never_run():
    sample, work = handed_in()
    with sample.student(1):
        gk.class_page().page.answer({"ask": "state"})
        assert reviews.mine() == [work.id]
        game = critique_form.visit(work, 1, None, critique=True).children[0]
        assert game.wall.answer({"ask": "game"}).size
        says(game.wall, ENDED)
        says(game.wall, ENDED)
        brought = REPLAY | {"files": {"rules.py": "0"}, "contents": {"0": ""}}
        says(game.wall, {"type": "place", "replay": brought, "at": 2, "length": 2})
        results = plays.results(work.id)
        assert (results.games, results.unchecked, results.wins) == (1, 1, (1,))
        said = critiques.write(work.id, {"like": "It"}, replay=game.replay(), move=1)
    with sample.student(0):
        moment = critique_form.at_critique(said, None)
        first = moment.wall.answer({"ask": "open", "query": ""})["first"]
    assert (first["replay"]["moves"], first["at"]) == ((1, 2), 1)
    assert "files" not in first["replay"]


@pytest.mark.parametrize(
    "forged",
    [{"winners": [10**9]}, {"seats": HOSTILE}, {"seats": [HOSTILE]}, {"length": -1}, {"replay": 7}],
)
def test_a_forged_report_is_refused_in_words(forged):
    sample, work = handed_in()
    with sample.student(1):
        says((game := WalledVisit(work.id, 1)).wall, ENDED | forged)
        assert plays.results(work.id).games == 0
    assert "was not kept" in game.note.text
    assert "<img" not in game.note.value


def test_a_walled_games_saves_are_each_visitors_own():
    sample, work = handed_in()
    with sample.student(1):
        WalledVisit(work.id, 1).wall.answer({"ask": "keep", "key": "match/1", "text": "7"})
    for number, saves in enumerate([{}, {"match/1": "7"}]):
        with sample.student(number):
            assert (
                WalledVisit(work.id, 1).wall.answer({"ask": "open", "query": ""})["saves"] == saves
            )


def test_code_that_a_browser_cannot_run_waits_for_approval_and_says_why():
    sample, work = handed_in(f"import pymunk\n{NEVER_RUN}")
    with sample.student(1):
        assert "needs pymunk" in critique_form.visit(work, 1, None, True).children[0].value


def test_without_the_runtime_the_server_plays_and_tells_only_the_teacher(monkeypatch):
    monkeypatch.setenv("GAMEKIT_PLAYER_URL", "")
    sample = SampleClass("Sample A")
    for who, is_told in ((sample.teacher(), True), (sample.student(0), False)):
        with who:
            place = gk.play("invaders").in_browser
        assert place.wall is None
        assert ("runs on the server" in place.note.text) == is_told
    assert "gamekit.player.runtime" in gk.dashboard().page.answer({"ask": "state"})["lacks"]


def test_the_server_takes_over_a_stage_that_stops_in_the_browser():
    with SampleClass("Sample A").student(0):
        stage = gk.play("invaders")
        (wall := stage.in_browser.wall).answer({"ask": "open", "query": "?seed=5"})
        wall.link.receive({"type": "stopped", "text": "This browser could not start the game."})
    assert stage.surface in stage.in_browser.content[0].content
    assert (stage.presenter.send, stage.match.seed) == (None, 5)
    assert "could not start" in stage.in_browser.note.text
