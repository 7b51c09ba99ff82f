import csv
import json
import time

import pytest

import gamekit as gk
from gamekit.lab import playtesting
from gamekit.lab.plan import Fault
from tests.support.lab_games import Coin, Nim, Pig, TicTacToe, Whirlpool


class Reflex(gk.Game):
    """Real time: press space once a second has passed."""

    last: int = gk.rule(120, 1, 10**6)

    def start(self, rng):
        return 0, False

    def step(self, state, inputs, rng):
        return state[0] + 1, "space" in inputs[0].held and state[0] >= 60

    def outcome(self, state):
        return gk.win() if state[1] else gk.loss() if state[0] >= self.last else None

    def bots(self, seat):
        return {"idle": lambda *_: gk.Input(), "keen": lambda *_: gk.Input(held=("space",))}


def test_random_tic_tac_toe_has_the_known_odds():
    report = gk.playtest(TicTacToe(), games=40_000, workers=1)
    found = (*report.win_rates, report.draws.value)
    assert found == pytest.approx((0.585, 0.288, 0.127), abs=0.008)


def test_a_reports_intervals_cover_the_truth_95_times_in_100():
    wins = [gk.playtest(Coin(), games=100, seed=seed).wins[0] for seed in range(400)]
    assert 0.92 < sum(figure.low <= 0.3 <= figure.high for figure in wins) / 400 < 0.98


@pytest.mark.parametrize(
    ("hand_size", "winnable", "random"), [(5, 0.243, 0.0445), (6, 0.397, 0.063), (7, 0.553, 0.081)]
)
def test_warm_up_dj_has_its_reference_figures(hand_size, winnable, random):
    game, games = gk.load("warm_up_dj", choose_hand=False, hand_size=hand_size), 2000
    report = gk.playtest(game, games=games, seed=1, measure="winnable", workers=1)
    for found, true in ((report.measures["winnable"], winnable), (report.wins[0], random)):
        assert abs(found.value - true) < 3 * (true * (1 - true) / games) ** 0.5


@pytest.mark.parametrize("bots", ["random", "greedy"])
def test_each_game_replays_in_a_match_from_its_seed(bots):
    report = gk.playtest(Pig(), bots, games=300, seed=5)
    for number, row in list(enumerate(report.game_rows()))[::13]:
        match = gk.Match(Pig(), row["seed"])
        for move in report.replay(number).moves:
            match.play(move)
        assert (match.outcome.winners, len(match.history)) == (row["winners"], row["length"])


def test_moves_given_as_a_set_play_as_a_sorted_list_does():
    class Loose(Nim):
        def moves(self, state):
            return set(super().moves(state))

    assert gk.playtest(Loose()).game_rows() == gk.playtest(Nim()).game_rows()


def test_a_measure_is_averaged_over_the_games_that_it_counts():
    def first_take(match):
        return match.history[0]

    def three_wins(match):
        return match.outcome.winners == (0,) if match.history[0] == 3 else None

    found = gk.playtest(Nim(stones=3), measure=[first_take, three_wins]).measures
    assert found["first_take"].low < 2 < found["first_take"].high
    assert (found["three_wins"].value, found["three_wins"].unit) == (1, "share")
    assert found["three_wins"].games == pytest.approx(333, abs=50)


def test_a_game_that_never_ends_is_cut_off_and_counted():
    report = gk.playtest(Whirlpool(), games=400, max_moves=50)
    assert report.unfinished.value == pytest.approx(0.5, abs=0.08)
    assert report.unfinished.value + report.win_rates[0] == pytest.approx(1)
    assert report.length.value == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_game_that_raises_gives_the_seed_and_a_replay_up_to_the_fault(workers):
    class Brittle(Pig):
        def apply(self, state, move, rng):
            return 1 / 0 if state[2] == 17 else super().apply(state, move, rng)

    with pytest.raises(Fault, match=r"seed \d+.*ZeroDivisionError.*test_playtesting.py") as caught:
        gk.playtest(Brittle(), games=5000, workers=workers)
    assert f"seed {caught.value.seed}," in str(caught.value)
    assert gk.Match.from_replay(caught.value.replay, Brittle()).state[2] == 17


@pytest.mark.parametrize("move", [3, 2.0, None])
def test_an_illegal_move_names_the_bot_and_gives_a_replay(move):
    def cheat(view, moves, rng):
        moves.append(move)
        return move

    with pytest.raises(Fault, match=r"second player \(cheat\) moved illegally with seed 0") as bad:
        gk.playtest(Nim(stones=3), [lambda *_: 1, cheat])
    assert bad.value.replay.moves == (1,)


def test_a_slow_game_answers_in_time_by_default_and_says_so(monkeypatch):
    class Slow(Nim):
        def start(self, rng):
            time.sleep(0.005)
            return super().start(rng)

    monkeypatch.setattr(playtesting, "_SECONDS", 0.05)
    report = gk.playtest(Slow())
    assert report.games < 1000
    assert "Time ran out" in report.basis
    assert gk.playtest(Slow(), games=40).games == 40


def test_real_time_games_are_playtested_in_seconds_of_play():
    report = gk.playtest(Reflex(), "keen", games=10)
    assert (report.win_rates, report.length.value) == ((1,), pytest.approx(61 / 60))
    assert gk.compare(Reflex(), bots="idle", bots_after="keen", games=20).difference.value == 1
    assert "seconds" in str(report)


def test_a_real_time_fault_gives_a_replay_up_to_it():
    class Brittle(Reflex):
        def step(self, state, inputs, rng):
            return 1 / 0 if state[0] == 30 else super().step(state, inputs, rng)

    with pytest.raises(Fault) as caught:
        gk.playtest(Brittle())
    assert gk.Run.from_replay(caught.value.replay, Brittle()).tick == 30


def test_a_report_exports_its_figures(tmp_path):
    report = gk.playtest(Nim(), measure={"=1+1 <b>": lambda match: 1})
    for ending in ("csv", "json", "md", "html"):
        report.save(tmp_path / f"report.{ending}")
    rows = list(csv.DictReader((tmp_path / "report.csv").read_text().splitlines()))
    assert float(rows[0]["value"]) == report.win_rates[0] == report.to_frame().value[0]
    assert "'=1+1 <b>" in [row["figure"] for row in rows]
    assert json.loads((tmp_path / "report.json").read_text()) == report.to_data()
    assert "=1+1 &lt;b&gt;" in (tmp_path / "report.html").read_text()
    assert "whether it is fun" in (tmp_path / "report.md").read_text()
    assert len(report.to_frame(each_game=True)) == 1000
    assert {chart[:4] for chart in report.charts()} == {b"\x89PNG"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": "many"}, "games must be a whole number"),
        ({"games": 10**9}, "10,000,000"),
        ({"seed": -1}, "A seed is"),
        ({"seconds": 0}, "seconds must be"),
        ({"workers": 0}, "workers must be"),
        ({"measure": "winable"}, 'Did you mean "winnable"'),
        ({"measure": lambda match: "long"}, "return a number"),
        ({"stone": 3}, 'Did you mean "stones"'),
    ],
)
def test_bad_options_name_the_cause(options, words):
    with pytest.raises(gk.GameError, match=words):
        gk.playtest(Nim(), **options)
