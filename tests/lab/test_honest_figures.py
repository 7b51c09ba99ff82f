"""Rare events, tunings, the default bot, and the words and figures on one card."""

import json
import random
import weakref

import pytest

import gamekit as gk
from gamekit.lab.estimates import mean, share
from gamekit.lab.playtesting import before_and_after
from tests.support.lab_games import Coin, Nim


class Jackpot(Coin):
    def score(self, state, player):
        return 100 * (state == "won")


@pytest.mark.parametrize(("chance", "games"), [(0.02, 20), (0.02, 50), (0.02, 200), (0.1, 50)])
def test_an_interval_for_a_rare_prize_holds_the_true_average(chance, games):
    draw = random.Random(games).random
    found = [mean(100.0 * (draw() < chance) for _ in range(games)) for _ in range(300)]
    assert not any(figure.low == figure.high for figure in found)
    given = [figure for figure in found if figure.high < float("inf")]
    assert sum(f.low <= 100 * chance <= f.high for f in given) >= 0.95 * len(given) > 50
    assert all(figure.low >= 0 for figure in given)


def test_an_interval_for_a_very_rare_share_holds_it():
    # 0.17 hits are expected: 84% of runs have none, 14% one and 1% two.
    assert all(share(hits, 100).low <= 0.0017 for hits in (0, 1))


def test_games_that_all_gave_one_number_have_no_interval_and_say_why():
    report = gk.playtest(Jackpot(chance=0), games=50, measure="score")
    assert "no interval: all 50 games gave the same" in report.findings[0].text
    row = next(r for r in json.loads(report.to_json())["rows"] if r["figure"] == "Final score")
    assert (row["value"], row["low"], row["high"]) == (0, None, None)
    assert report.scenes()[1].svg()


def test_a_change_in_every_game_is_real_though_it_has_no_interval():
    assert gk.compare(Nim(most=1), stones=20, measure="length", games=20).real
    assert not gk.compare(Nim(most=1), stones=20, measure="length", games=2).real


def tuned(chances, target, games, seed=0):
    return gk.tune(Coin(), chance=chances, target=target, bots="random", games=games, seed=seed)


def test_five_games_never_meet_a_target():
    for seed in range(20):
        found = tuned([0, 0.05, 0.1], 0.3, 5, seed)
        assert not found.met
        assert "too few games" in str(found)


def test_a_setting_at_the_target_is_never_called_out_of_reach_and_is_mostly_met():
    found = [tuned([0.2, 0.393, 0.6], 0.4, 500, seed) for seed in range(30, 55)]
    assert not any("Nothing tried" in str(one) for one in found)
    assert sum(one.met for one in found) >= 21


def test_a_setting_well_off_the_target_is_not_met():
    assert not any(
        tuned([0.1, 0.3], 0.4, games, seed).met for games in (30, 500) for seed in range(10)
    )


def test_a_tunings_chart_shows_the_figure_that_its_sentence_gives():
    found = tuned([0.2, 0.4], 0.4, 500)
    assert f"chance 0.4: {found.result}" in found.scenes()[0].text
    assert len(found.figures()) == 2


class Lock(gk.Game):
    """Say 7 six times running. The lock then opens, unless it jams."""

    jam_chance: float = gk.rule(0.5, 0.0, 1.0)

    def start(self, rng):
        return 0

    def moves(self, state):
        return range(10)

    def apply(self, state, move, rng):
        jammed = state == 5 and rng.random() < self.jam_chance
        return state + 1 if move == 7 and not jammed else -1

    def outcome(self, state):
        return {6: gk.win(), -1: gk.loss()}.get(state)

    def bots(self, seat):
        return {"all_thumbs": lambda *_: 0, "lock_picker": lambda *_: 7}


def test_a_bot_that_can_win_replaces_the_default_that_cannot_and_the_card_says_so():
    for found in (
        gk.playtest(Lock(), games=100),
        gk.compare(Lock(), jam_chance=0.1, games=100),
        gk.sweep(Lock(), jam_chance=[0.1, 0.5], games=100),
        gk.tune(Lock(), jam_chance=[0.1, 0.5], games=100),
        before_and_after(Lock(), Lock(jam_chance=0.1), "", 100, "winnable")[0],
    ):
        assert 'the "lock picker" bot' in found.basis
        assert "Random play won none" in found.basis


def test_gridirons_default_playtest_wins_some_games():
    assert 0 < gk.playtest("gridiron", games=10, workers=1).win_rates[0] < 1


def test_a_bot_that_was_asked_for_is_kept():
    assert gk.playtest(Lock(), "random", games=100).win_rates == (0,)


def test_when_no_bot_can_win_the_card_says_that_wins_show_nothing():
    stuck = Lock(jam_chance=1)
    for found in (
        gk.playtest(stuck, games=50),
        gk.compare(stuck, stuck, games=50),
        gk.sweep(stuck, jam_chance=[1], games=50),
    ):
        assert "cannot show whether a rule" in str(found)
        assert '"lock picker" won 0 of' in found.basis


def test_code_names_do_not_reach_a_card():
    for found in (
        gk.playtest(Lock(jam_chance=0.4), "lock_picker", games=50),
        gk.compare(Lock(), jam_chance=0.1, bots="all_thumbs", bots_after="lock_picker", games=50),
        gk.sweep(Lock(), jam_chance=[0.1, 0.5], games=50),
        gk.tune(Lock(), jam_chance=[0.1, 0.5], games=50),
    ):
        said = [str(found), *found.figures(), *(scene.text for scene in found.scenes())]
        assert "_" not in " ".join(said)


@pytest.mark.parametrize(
    ("game", "bots", "rung"),
    [(Coin(), "random", "random"), (Coin(), "greedy", "greedy"), (Lock(), "best", "lock picker")],
)
def test_a_bot_has_one_win_rate_on_a_card(game, bots, rung):
    report = gk.playtest(game, bots, games=777)
    assert report.figures()[f'Skill: "{rung}" wins'] == report.wins[0]


@pytest.mark.parametrize("seed", range(4))
def test_no_bot_beats_the_share_of_deals_that_can_be_won(seed):
    report = gk.playtest(Lock(), "random", games=150, seed=seed, measure="winnable")
    ceiling = report.measures["winnable"].value
    skills = [figure.value for name, figure in report.figures().items() if "Skill" in name]
    assert max(skills) == pytest.approx(ceiling)


def test_a_formula_after_a_semicolon_is_text_in_a_reports_csv():
    assert "A;'=1+1" in gk.playtest(Coin(), games=5, measure={"A;=1+1": "length"}).to_csv()


def test_the_closer_look_holds_no_more_states_for_more_games():
    class State:
        alive, most = weakref.WeakSet(), 0

        def __init__(self, total):
            self.total = total
            State.alive.add(self)
            State.most = max(State.most, len(State.alive))

    class Count(gk.Game):
        search_steps = 20

        def start(self, rng):
            return State(0)

        def moves(self, state):
            return [1, 2]

        def apply(self, state, move, rng):
            return State(state.total + move)

        def outcome(self, state):
            return gk.win() if state.total >= 30 else None

    def most_held(games):
        report, State.most = gk.playtest(Count(), games=games, workers=1), 0
        assert "fault" not in [finding.kind for finding in report.findings]
        return State.most

    assert most_held(100) < 1.5 * most_held(20)
