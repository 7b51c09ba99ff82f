"""No bot raises a false warning about a fair game, and a real edge is still found."""

import pytest

import gamekit as gk
from tests.support.fair_games import CoOpDice, Dice, HighPick, Showdown, TeamDice
from tests.support.lab_games import TicTacToe

# In HighPick, 5 really is the best pick, and two players who know that really do draw.
TRUE_WARNINGS = {HighPick: {"dominant", "useless", "draws"}}
BOTS = ["random", "greedy", "search", gk.human_like("greedy", slip=0.2)]


@pytest.mark.parametrize("game", [Dice, TeamDice, CoOpDice, Showdown, HighPick])
@pytest.mark.parametrize("seed", range(len(BOTS)), ids=["random", "greedy", "search", "slips"])
def test_no_bot_raises_a_false_warning_about_a_fair_game(game, seed):
    report = gk.playtest(game(), BOTS[seed], games=60, seed=seed, workers=1)
    assert {finding.kind for finding in report.warnings} <= TRUE_WARNINGS.get(game, set())


def test_an_edge_that_only_one_kind_of_bot_finds_is_told_as_a_disagreement():
    report = gk.playtest(HighPick(), "greedy", games=300)
    assert report.win_rates[0] == 0
    assert "The bots disagree about the seats" in str(report)
    assert "Where you sit matters" not in str(report)


def test_a_real_edge_names_the_second_bot_that_found_it():
    (warning,) = gk.playtest(TicTacToe(), games=300).warnings
    assert "Where you sit matters" in warning.text
    assert '"greedy" bots' in warning.text


class SecondWinsTies(HighPick):
    def outcome(self, picks):
        return gk.win(int(picks[1] >= picks[0])) if len(picks) == 2 else None


def test_a_real_edge_among_hidden_picks_is_confirmed_by_random_play():
    assert "Where you sit matters" in str(gk.playtest(SecondWinsTies(), "greedy", games=200))


def test_an_edge_with_no_second_bot_to_ask_is_said_to_be_unconfirmed():
    class Blind(SecondWinsTies):
        guess = gk.Game.guess

    report = gk.playtest(Blind())
    assert not report.warnings
    assert "No second kind of bot has confirmed it" in str(report)
