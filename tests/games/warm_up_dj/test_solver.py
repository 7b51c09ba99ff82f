from math import sqrt

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.warm_up_dj import WarmUpDJ

DEALS = [
    ("6H 4D KD 10H 8C QH KS 2C 2D 2H", "6D KC QS QC 6C", 38, "KC 6D QC"),
    ("10D 6D 7S 10H 7C 8D 6S 9D 9S KC", "10S 3S JC 8S 6H", 2, "10S 8S JC 6H 3S"),
    ("6H AD JC 9C KD 10H KC 3S 7H 10D", "8S 7C 6S 6D 8H", 9, "8S 6S 8H 6D 7C"),
    ("KS JH 8H QD 6C JD 7S KH 5S 4C", "8D JS AS 6D 7H", 0, ""),
]


def every_win(game, state, line=()):
    if outcome := game.outcome(state):
        return [line] if outcome.kind == "win" else []
    return [
        win
        for move in game.moves(state)
        for win in every_win(game, game.apply(state, move, None), (*line, move))
    ]


@pytest.mark.parametrize(("dancers", "hand", "count", "example"), DEALS)
def test_the_known_deals_have_their_known_wins(dancers, hand, count, example):
    game = WarmUpDJ(dancer_cards=dancers, hand_cards=hand)
    wins, solution = every_win(game, gk.Match(game).state), gk.solve(game)
    assert len(wins) == count
    assert solution.solvable == bool(count)
    if count:
        assert tuple(example.split()) in wins
        assert solution.line in wins


@pytest.mark.parametrize("seed", range(60))
def test_the_fast_solver_agrees_with_a_plain_search_under_any_rules(seed):
    rng = Rng(seed)
    rules = {"choose_hand": False}
    if seed % 3:
        numbers = ("rank_bonus", "suit_bonus", "parity_bonus", "parity_penalty", "repel_penalty")
        rules = {name: rng.randint(0, 3) for name in numbers} | {
            "tiredness": rng.randint(0, 2),
            "opposite_throws": rng.random() < 0.5,
            "dancers": rng.randint(3, 8),
            "hand_size": rng.randint(2, 3 if seed % 3 == 1 else 5),
            "choose_hand": seed % 3 == 1,
            "crate_size": 6,
        }
    game = WarmUpDJ(**rules)
    match = gk.Match(game, seed)
    while not match.outcome:
        wins, line = every_win(game, match.state), game.fast_solve(match.state, 10**6)
        assert (line is not None) == bool(wins)
        if wins:
            assert line in wins
            assert len(line) == min(map(len, wins))
        match.play(rng.choice(match.moves()))


def test_a_hand_too_big_for_one_bit_set_is_still_solved():
    game = WarmUpDJ(choose_hand=False, hand_size=10)
    match = gk.Match(game, seed=1)
    for move in gk.solve(game, seed=1).line:
        match.play(move)
    assert match.outcome == gk.win(0)


def test_a_changed_method_is_not_solved_by_the_fast_solver():
    class OpenDoor(WarmUpDJ):
        def dance(self, dancer, tokens, record):
            return 1

    dancers, hand, _, _ = DEALS[3]
    assert len(gk.solve(OpenDoor(dancer_cards=dancers, hand_cards=hand)).line) == 1


def agrees(wins, deals, rate):
    return abs(wins / deals - rate) < 3 * sqrt(rate * (1 - rate) / deals)


@pytest.mark.parametrize(
    ("hand_size", "deals", "rate"),
    [(5, 10_000, 0.243), (6, 3000, 0.397), (7, 600, 0.553), (8, 150, 0.694)],
)
def test_the_share_of_winnable_deals_is_the_reference_figure(hand_size, deals, rate):
    game = WarmUpDJ(choose_hand=False, hand_size=hand_size)
    assert agrees(sum(gk.solve(game, seed).solvable for seed in range(deals)), deals, rate)


@pytest.mark.parametrize(("hand_size", "rate"), [(5, 0.0445), (6, 0.063), (7, 0.081)])
def test_random_play_wins_as_often_as_the_reference_figure(hand_size, rate):
    game = WarmUpDJ(choose_hand=False, hand_size=hand_size)
    assert agrees(gk.playtest(game, games=5000, workers=1).win_rates[0] * 5000, 5000, rate)


def test_nearly_every_crate_holds_a_winning_hand():
    game = WarmUpDJ(dancers_visible=True)
    assert sum(gk.solve(game, seed).solvable for seed in range(100)) >= 96
