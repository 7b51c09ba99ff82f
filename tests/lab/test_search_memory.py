from dataclasses import dataclass, field

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.lab.bots import positions
from gamekit.lab.bots.positions import shared_positions
from gamekit.lab.bots.search import Search
from tests.support.lab_games import Nim, Pig, TicTacToe


def thoughts(game, seed):
    match, rng, said = gk.Match(game, seed), Rng(seed), []
    bots = [Search(game, seat, 60) for seat in range(2)]
    while not match.outcome:
        bot = bots[match.mover]
        match.play(bot(match.state, match.moves(), rng))
        said.append((match.history[-1], bot.worths, bot.tried))
    return said


@pytest.mark.parametrize("game", [TicTacToe(), Nim(), Pig(goal=8)])
@pytest.mark.parametrize("room", [0, 40])
def test_search_thinks_alike_whatever_it_remembers(game, room, monkeypatch):
    with shared_positions():
        remembering = [thoughts(game, seed) for seed in range(4)]
    monkeypatch.setattr(positions, "_MOST", room)
    assert [thoughts(game, seed) for seed in range(4)] == remembering


def test_the_rules_are_asked_about_a_move_once_in_a_playtest_and_again_in_the_next():
    asked = []

    class Counted(Nim):
        def apply(self, state, move, rng):
            asked.append(move)
            return super().apply(state, move, rng)

    def cost(game):
        asked.clear()
        Search(game, 0)(game.start(None), [1, 2, 3], Rng(0))
        return len(asked)

    with shared_positions():
        first, second = cost(game := Counted(stones=12)), cost(game)
    assert second == 3 < first <= 2 * 12 * 3
    assert cost(game) == first


def test_states_that_are_equal_but_differ_are_not_taken_for_each_other():
    @dataclass(frozen=True)
    class Line:
        turn: int
        picks: tuple = field(compare=False)

    class Password(gk.Game):
        def start(self, rng):
            return Line(0, ())

        def moves(self, line):
            return [0, 1, 2]

        def apply(self, line, move, rng):
            return Line(line.turn + 1, (*line.picks, move))

        def outcome(self, line):
            return None if line.turn < 3 else gk.win() if line.picks == (2, 0, 1) else gk.loss()

    assert gk.playtest(Password(), "search", 5).win_rates == (1,)


def test_a_win_that_was_proved_needs_no_search_on_later_turns():
    match, rng = gk.Match(Nim(stones=9)), Rng(0)
    bot, counts = Search(match.game, 0), []
    while not match.outcome:
        match.play(1 if match.mover else bot(match.state, match.moves(), rng))
        counts.append(bot.simulated)
    assert match.outcome == gk.win(0)
    assert counts[0] == counts[-1] > 0
