"""Partners, co-op games, shared wins and games that were cut off."""

from itertools import pairwise

import pytest

import gamekit as gk
from tests.support.fair_games import CoOpDice, Dice, HighPick, TeamDice, most_points


def lead_changes(match):
    scores = [position.state[0] for position in match.positions]
    ahead = [points[0] > points[1] for points in scores if points[0] != points[1]]
    return sum(was != now for was, now in pairwise(ahead))


def test_the_lead_changes_hands_between_teams():
    report = gk.playtest(TeamDice(), games=100, measure=lead_changes)
    counted = report.measures["lead_changes"].value
    assert counted > 2
    assert report.figures()["Lead changes per game"].value == pytest.approx(counted)
    assert "The team of players 1 and 3 wins" in str(report)
    assert report.win_rates[0] == report.win_rates[2]


def test_partners_picked_by_the_deal_lead_together():
    class Dealt(TeamDice):
        def partner_of_first(self, state):
            return 1 + state[1] % 3

        def score(self, state, player):
            return state[0][player not in (0, self.partner_of_first(state))]

    report = gk.playtest(Dealt(), games=60, measure=lead_changes)
    counted = report.measures["lead_changes"].value
    assert report.figures()["Lead changes per game"].value == pytest.approx(counted)


def test_a_co_op_game_has_one_win_rate_and_no_talk_of_seats_or_rivals():
    report = gk.playtest(CoOpDice(), games=100)
    said = str(report) + report.to_csv() + " ".join(scene.text for scene in report.scenes())
    assert f"The team wins {report.wins[0]}" in said
    for word in ("first player", "seat", "the lead", "against random"):
        assert word not in said.lower()
    assert len(report.win_rates) == 3


def test_a_co_op_games_comparison_and_sweep_speak_of_games_won():
    for found in (gk.compare(CoOpDice(), goal=40), gk.sweep(CoOpDice(), goal=[40, 45])):
        assert found.findings[0].text.startswith("Games won:")


def test_best_play_is_not_worked_out_as_if_partners_were_rivals():
    class Relay(gk.Game):
        players = 3

        def start(self, rng):
            return ()

        def mover(self, calls):
            return len(calls)

        def moves(self, calls):
            return [0, 1]

        def apply(self, calls, call, rng):
            return (*calls, call)

        def outcome(self, calls):
            if len(calls) < 3:
                return None
            return gk.win(0, 1, 2) if all(calls) else gk.loss()

    assert "best play" not in str(gk.playtest(Relay(), games=100))


def test_shared_wins_are_counted_and_explained():
    report = gk.playtest(Dice(), games=200)
    shared = sum(len(row["winners"]) > 1 for row in report.game_rows())
    assert f"In {shared / 2:g}% (" in str(report)
    assert "the win is shared" in str(report)


def test_rivals_who_always_tie_are_not_taken_for_partners():
    class Generous(HighPick):
        def outcome(self, picks):
            if len(picks) < 2:
                return None
            return gk.win(0, 1) if picks[0] == picks[1] else most_points(self, picks)

    report = gk.playtest(Generous(), lambda view, moves, rng: 5, games=100)
    assert "together" not in str(report)
    assert "the win is shared" in str(report)


class Endless(gk.Game):
    players = 2
    ends: float = gk.rule(0.0, 0.0, 1.0)

    def start(self, rng):
        return 0, rng.random() < self.ends

    def step(self, state, inputs, rng):
        return state[0] + 1, state[1]

    def outcome(self, state):
        return gk.draw() if state == (30, True) else None


def test_games_that_never_ended_have_no_length_and_no_verdict_on_the_seats():
    report = gk.playtest(Endless(), games=4, max_moves=600)
    assert report.length.games == 0
    assert not {"length", "edge"} & {finding.kind for finding in report.findings}
    assert "No game ended" in str(report)


def test_the_length_is_that_of_the_games_that_ended():
    report = gk.playtest(Endless(ends=0.5), games=20, max_moves=120)
    assert report.length.value == 0.5
    assert "Every finished game lasted 0.5 seconds" in str(report)
    assert "that had not ended" in str(
        gk.compare(Endless(ends=0.5), ends=1, max_moves=40, games=20)
    )
