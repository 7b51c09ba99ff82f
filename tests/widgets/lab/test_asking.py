import pytest

import gamekit as gk
from tests.support.lab_games import Nim


def test_a_question_waits_for_its_button(monkeypatch):
    monkeypatch.delenv("GAMEKIT_ASK", raising=False)
    question = gk.ask("Is <it> fair?", lambda: 1 / 0)
    assert (question.answer, question.view.job) == (None, None)
    assert "Is &lt;it&gt; fair?" in question.still()


def test_asked_now_it_leaves_its_answer_in_the_still_copy(monkeypatch):
    monkeypatch.setenv("GAMEKIT_ASK", "now")
    question = gk.ask("Is it fair?", lambda: [gk.playtest(Nim(stones=1)), "<b>So there</b>"])
    assert "The first player wins 100%" in question.still()
    assert "data:image/png" in question.still()
    assert "&lt;b&gt;So there" in question.still()


def test_evidence_in_place_of_a_function_is_refused_with_the_fix():
    with pytest.raises(gk.GameError, match="Put lambda: in front"):
        gk.ask("Is it fair?", gk.playtest(Nim(), games=1))
