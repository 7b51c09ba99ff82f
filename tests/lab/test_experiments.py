"""compare, sweep and tune."""

import json

import pytest

import gamekit as gk
from tests.support.lab_games import Coin, Nim, Pig


class Picky(Coin):
    def check_rules(self):
        if self.chance > 0.8:
            raise gk.GameError("That is too easy.")


def test_paired_seeds_find_a_change_too_small_for_separate_runs():
    found = gk.compare(Coin(), chance=0.32)
    assert found.real
    assert found.difference.low < 0.02 < found.difference.high
    assert found.before.wins[0].high > found.after.wins[0].low


def test_the_comparisons_replay_is_a_game_that_the_change_turned():
    replay = gk.compare(Coin(), {"chance": 0.32}).findings[0].replay
    assert gk.Match.from_replay(replay, Coin()).outcome == gk.win()
    before = gk.Match(Coin(), replay.seed)
    before.play(replay.moves[0])
    assert before.outcome == gk.loss()


def test_a_change_that_does_nothing_is_called_real_about_one_time_in_20():
    class Reshuffled(Coin):
        def start(self, rng):
            rng.random()
            return "calling"

    real = [gk.compare(Coin(), Reshuffled(), games=100, seed=seed).real for seed in range(200)]
    assert 2 <= sum(real) <= 18


def test_a_sweep_follows_the_rule():
    found = gk.sweep(Coin(), "chance", [0, 0.25, 0.5, 1]).results
    assert [f.value for f in found.values()] == pytest.approx(list(found), abs=0.05)


def test_a_sweep_of_two_rules_is_a_heat_map():
    found = gk.sweep(Nim(), stones=range(1, 4), most=[1, 2], games=50)
    assert [found.results[stones, 1].value for stones in (1, 2, 3)] == [1, 0, 1]
    assert "stones 3, most 1: 100%" in found.scenes()[0].text
    assert list(found.to_frame().columns[:3]) == ["stones", "most", "measure"]


def test_settings_that_the_game_refuses_are_left_out_and_reported():
    found = gk.sweep(Picky(), "chance", games=20)
    assert max(found.results) == 0.8
    assert "refused 2 settings. That is too easy." in str(found)


def test_six_records_make_about_40_percent_of_dealt_hands_winnable():
    options = {"measure": "winnable", "choose_hand": False, "games": 400, "workers": 1}
    found = gk.tune("warm_up_dj", hand_size=(3, 7), target="40%", **options)
    assert (found.rules, found.met) == ({"hand_size": 6}, True)


def test_a_tuned_number_is_checked_on_fresh_seeds():
    found = gk.tune(Picky(), "chance", 0.4)
    assert found.game.chance == pytest.approx(0.4, abs=0.04)
    assert found.report.replay(0).seed > 1000


def test_an_interrupted_tuning_gives_its_best_so_far_and_says_it_is_unchecked():
    settings = set()

    def wins(match):
        settings.add(match.game.chance)
        if len(settings) == 4:
            raise KeyboardInterrupt
        return bool(match.outcome.winners)

    found = gk.tune(Coin(), "chance", 0.4, measure=wins, games=50, workers=1)
    assert (found.stopped, len(found.rows())) == (True, 3)
    assert "not checked on fresh deals" in str(found)


def test_a_target_out_of_reach_is_reported_as_missed():
    found = gk.tune(Coin(), chance=(0, 0.2), target=0.9, trials=6, games=100)
    assert not found.met
    assert "Nothing tried reaches 90%" in str(found)


@pytest.mark.parametrize(
    "run",
    [
        lambda: gk.compare(Pig(), goal=9, games=1, measure=lambda match: None),
        lambda: gk.compare(Pig(), toss=False, games=30, measure=["edge", "score"]),
        lambda: gk.sweep(Pig(), "toss", games=1, measure="length"),
        lambda: gk.sweep(Pig(), goal=[5], games=30, measure="edge"),
        lambda: gk.tune(Pig(), ["goal", "toss"], 12, measure="length", games=30, trials=5),
        lambda: gk.playtest(Coin(chance=0), games=1),
    ],
)
def test_all_evidence_has_words_charts_and_data(run):
    evidence = run()
    assert evidence.title in evidence._repr_html_()
    assert "fun" in evidence.markdown()
    assert evidence.charts()[0].startswith(b"\x89PNG")
    assert json.loads(json.dumps(evidence.to_data(), allow_nan=False))["format"] == 1


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda: gk.compare(Nim()), "Say what changes"),
        (lambda: gk.sweep(Nim()), "one rule or two"),
        (lambda: gk.sweep(Nim(), "stone"), 'Did you mean "stones"'),
        (lambda: gk.sweep(Nim(), stones=[99]), "from 1 to 50"),
        (lambda: gk.sweep(Nim(), stones=range(10**9)), "from 1 to 400 values"),
        (lambda: gk.sweep(Nim(), stones=[]), "from 1 to 400 values"),
        (lambda: gk.tune(Nim()), "Name the rules"),
        (lambda: gk.tune(Nim(), "stones", 40), "write 40% as 0.4"),
        (lambda: gk.tune(Nim(), "stones", "half"), "target is a number"),
    ],
)
def test_bad_questions_name_the_cause(run, words):
    with pytest.raises(gk.GameError, match=words):
        run()
