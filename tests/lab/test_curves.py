import json
from statistics import fmean

import pytest

import gamekit as gk
from gamekit.classroom.journal.pins import pin_of
from gamekit.cli import main
from gamekit.lab.course.tracks import numbers_of
from gamekit.lab.playtesting import over_a_game
from tests.support.course_games import Climber, Hands, Savers


def coins(state, player):
    return state.coins[player]


def test_a_curve_is_the_average_of_the_very_games_that_were_played():
    report = gk.playtest(Savers(), games=60, track={"coins": coins})
    matches = [gk.Match.from_replay(report.replay(n), Savers()) for n in range(60)]
    plain = [fmean(fmean(m.positions[turn].state.coins) for m in matches) for turn in range(5)]
    curve = report.curves["coins"]
    assert [point.value for point in curve] == pytest.approx(plain)
    assert curve[-1].low < 4 < curve[-1].high
    won = sorted(max(m.state.coins) for m in matches if m.outcome.winners)
    assert curve.winners[-1] == (won[len(won) // 10], won[len(won) // 2], 6)
    assert curve.losers[-1].low == 2
    assert report.tally.rows == gk.playtest(Savers(), games=60).tally.rows


def test_workers_give_the_same_curve():
    one, two = (gk.playtest(Savers(), games=50, track=coins, workers=n).curves for n in (1, 2))
    assert one == two


def test_a_states_numbers_are_offered_by_name_with_no_code():
    offered = numbers_of(Savers())
    assert [(name, track.label) for name, track in offered.items()] == [
        ("score", "Score"),
        ("coins", "Coins"),
        ("bank", "Bank"),
        ("hands", "Cards in hands"),
    ]
    named = gk.playtest(Savers(), games=20, track="coins").curves
    assert named == gk.playtest(Savers(), games=20, track=coins).curves
    assert gk.playtest(Savers(), games=20).curves["coins"] == named["coins"]
    with pytest.raises(gk.GameError, match='Did you mean "coins"'):
        gk.playtest(Savers(), track="coin")


def test_of_the_offered_numbers_only_those_that_differ_are_drawn():
    course = over_a_game(Savers(), Savers(), "", 30, "")
    assert [scene.text.partition(".")[0] for scene in course.scenes()] == ["Score", "Bank"]
    assert "not drawn: coins and cards in hands" in repr(course)


def test_an_offered_number_that_stops_being_one_is_left_out_and_named():
    class Broke(Savers):
        def apply(self, state, move, rng):
            state.bank, state.turn = None, state.turn + 1

    report = gk.playtest(Broke(), "random", 5, track=True)
    assert "bank" not in report.curves
    assert "not always a number: bank" in repr(report.course)


def test_picks_at_once_are_one_turn():
    assert [point.value for point in gk.playtest(Hands(), games=9).curves["rounds"]] == [0, 1]


def test_a_run_is_read_each_second_and_one_that_has_ended_keeps_its_last_value():
    report = gk.playtest(Climber(), "random", 12, track="height")
    curve, tall = report.curves["height"], report.win_rates[0]
    assert 0 < tall < 1
    expected = [0, 60, 90 + 30 * tall, 90 + 60 * tall]
    assert [point.value for point in curve] == pytest.approx(expected)
    assert (curve.winners[-1].middle, curve.losers[-1].middle) == (150, 90)
    assert "has ended keeps its last value" in report.basis


def dividing(state, player):
    return 6 / (2 - state.turn)


def forgetful(state, player):
    if state.turn < 3:
        return 1
    return "lots"


@pytest.mark.parametrize(
    ("function", "turn", "line"),
    [(dividing, 2, "return 6 / (2 - state.turn)"), (forgetful, 3, 'return "lots"')],
)
def test_a_tracked_function_that_goes_wrong_names_its_line_and_the_turn(function, turn, line):
    with pytest.raises(gk.GameError) as raised:
        gk.playtest(Savers(), games=5, track={"mine": function})
    assert f'"mine" failed at turn {turn}' in str(raised.value)
    assert f"in {function.__name__}: {line}" in str(raised.value)
    assert len(raised.value.replay.moves) == turn


@pytest.mark.parametrize("value", [None, [1], float("nan"), float("inf")])
def test_only_a_number_can_be_tracked(value):
    with pytest.raises(gk.GameError, match=r"turn 0.*return a number.*test_curves.py, line"):
        gk.playtest(Savers(), games=5, track=lambda state, player: value)


def test_only_a_number_that_feeds_itself_is_said_to_run_away():
    steady, rich = (
        gk.playtest(Savers(turns=12, interest=n), games=20, track="coins").course for n in (0, 1)
    )
    assert "snowball" not in [finding.kind for finding in steady.findings]
    assert "Not seen to run away: coins." in repr(steady)
    assert "Coins: it runs away" in repr(rich) and "Not seen" not in repr(rich)


def test_changed_rules_are_drawn_beside_the_old_and_pinned_and_exported():
    course = over_a_game(Savers(), Savers(interest=1), "", 20, "coins")
    assert "That is a real rise" in repr(course)
    assert len(pin_of(course).pictures) == 2
    rows = course.to_csv().splitlines()
    assert rows[0] == "number,of,turn,value,low,high,games,10th,median,90th,playing"
    assert len(rows) == 1 + 4 * 5


def test_the_command_tracks_by_name(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(
        "from tests.support.course_games import Savers\nclass Mine(Savers): pass\n"
    )
    assert main(["playtest", str(file), "--games", "9", "--track", "bank", "--json"]) == 0
    rows = {row["figure"]: row["value"] for row in json.loads(capsys.readouterr().out)["rows"]}
    assert rows["Bank, turn 0"] == 20


def test_a_comparison_tracks_too():
    found = gk.compare(Savers(), interest=1, games=20, track="coins")
    assert "Coins at the end" in repr(found)
    assert found.after.curves["coins"][-1] > found.before.curves["coins"][-1]


def test_a_rule_called_track_is_still_a_rule():
    class Racing(Savers):
        track = gk.rule(10, 1, 50)

    assert gk.playtest(Racing(), games=2, track=7).game.track == 7
    assert gk.compare(Racing(), games=2, track=7).game.track == 7
    assert list(gk.playtest(Racing(), games=2, track=["coins"]).curves) == ["coins"]
