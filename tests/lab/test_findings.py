import pytest

import gamekit as gk
from tests.support.lab_games import Coin, Nim, Race, TicTacToe, Whirlpool


class TossedTicTacToe(TicTacToe):
    def start(self, rng):
        return (None,) * 9, rng.randint(0, 1), None


class TossedNim(Nim):
    def start(self, rng):
        return rng.randint(9, 16), rng.randint(0, 1)


class Lottery(Race):
    steps = {"left": 2, "right": 2}


class HeadStart(Race):
    def start(self, rng):
        return rng.choice([(12, -20), (-20, 12)]), 0


class Crowd(gk.Game):
    """Fifty players pass a parcel, and it stops at random."""

    players = 50

    def start(self, rng):
        return 0, rng.randint(50, 99)

    def mover(self, state):
        return state[0] % 50

    def moves(self, state):
        return ["pass", "toss"]

    def apply(self, state, move, rng):
        return state[0] + 1, state[1]

    def outcome(self, state):
        return gk.win(state[0] % 50) if state[0] == state[1] else None


def warnings(game, **options):
    return {finding.kind: finding for finding in gk.playtest(game, **options).warnings}


def test_a_first_player_win_is_flagged_though_random_play_hides_it():
    found = warnings(Nim(stones=13))
    assert list(found) == ["forced_win"]
    assert "the first player always wins" in found["forced_win"].text
    assert gk.Match.from_replay(found["forced_win"].replay, Nim()).outcome == gk.win(0)


def test_a_seat_that_wins_far_more_is_flagged():
    found = warnings(TicTacToe())
    assert list(found) == ["seat"]
    assert gk.Match.from_replay(found["seat"].replay, TicTacToe()).outcome == gk.win(0)


def test_unequal_bots_are_not_blamed_on_the_seats():
    assert "seat" not in warnings(TossedTicTacToe(), bots=["greedy", "random"])


def test_a_dominant_move_and_a_useless_one_are_named():
    found = warnings(Race())
    assert set(found) == {"dominant", "useless"}
    assert found["dominant"].text.startswith('"stride" is')
    assert '"trip"' in found["useless"].text


def test_a_move_that_the_bots_never_choose_is_noted():
    unused = [f for f in gk.playtest(Race(), "greedy", 100).findings if f.kind == "unused"]
    assert '"trip"' in unused[0].text


def test_a_loop_with_no_end_is_flagged_with_a_game_that_is_stuck_in_it():
    replay = warnings(Whirlpool(), max_moves=40)["endless"].replay
    assert replay.moves == ("dive", *["swim"] * 39)


@pytest.mark.parametrize("game", [Coin(), Lottery()], ids=["alone", "with a rival"])
def test_pure_luck_is_flagged(game):
    assert list(warnings(game)) == ["luck"]


def test_a_runaway_leader_is_flagged():
    assert "runaway" in warnings(HeadStart())


@pytest.mark.parametrize("game", [TossedTicTacToe(), TossedNim()], ids=lambda game: game.name)
@pytest.mark.parametrize("seed", range(3))
def test_a_sound_game_is_not_flagged(game, seed):
    assert not warnings(game, seed=seed)


def test_fifty_fair_seats_are_not_flagged_and_still_have_a_chart():
    report = gk.playtest(Crowd())
    assert len(report.win_rates) == 50
    assert "seat" not in [finding.kind for finding in report.warnings]
    assert report.scenes()[0].text.startswith("Wins by seat")


def test_every_finding_has_a_replay_that_plays():
    findings = gk.playtest(Race(), measure="score").findings
    assert {"score", "wins", "edge", "length", "choices", "lead", "skill"} < {
        f.kind for f in findings
    }
    for finding in findings:
        assert gk.Match.from_replay(finding.replay, Race()).history == finding.replay.moves


def test_choices_and_forced_moves_are_counted_per_turn():
    # From two stones: take both (one turn of 2 choices), or take one, and the last is forced.
    figures = gk.playtest(Nim(stones=2)).figures()
    assert figures["Choices per turn"].low < 5 / 3 < figures["Choices per turn"].high
    assert figures["Forced moves"].low < 1 / 3 < figures["Forced moves"].high


def test_a_fault_in_the_closer_look_is_a_finding_and_spares_the_rest():
    class BadScore(Nim):
        def score(self, state, player):
            return state[5]

    assert "IndexError" in warnings(BadScore())["fault"].text
