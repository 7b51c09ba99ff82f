"""Players who pick at once, and teams."""

from itertools import permutations

import pytest

from gamekit.core import GameError, IllegalMove, Match, Replay, draw, most_points, win
from tests.support.table_games import Draft, Hands, Stones


def test_a_pick_changes_no_view_until_the_last_is_in():
    match = Match(Draft())
    views = [match.view(seat) for seat in (0, 1, 2, None)]
    picks = {seat: match.moves(seat)[seat] for seat in (2, 0, 1)}
    for seat, card in picks.items():
        assert [match.view(seat) for seat in (0, 1, 2, None)] == views
        match.play(card, player=seat)
    assert match.state.kept == [[picks[seat]] for seat in range(3)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_any_order_of_picking_gives_the_same_game_and_undo_and_replays_follow_it(order):
    plain, match, seen = Match(Draft()), Match(Draft()), []
    while not match.outcome:
        for count, seat in enumerate(order):
            assert match.movers == tuple(sorted(order[count:]))
            assert match.mover == match.movers[0]
            seen.append((match.state, match.mover, match.moves(), match.picks))
            plain.play(plain.moves()[0])
            match.play(match.moves(seat)[0], player=seat)
            again = Match.from_replay(Replay.from_json(match.replay().to_json()), Draft())
            assert (again.positions, again.picks) == (match.positions, match.picks)
    assert match.state == plain.state
    assert [at.mover for at in match.positions[:3]] == list(order)
    while seen:
        match.undo()
        assert (match.state, match.mover, match.moves(), match.picks) == seen.pop()


def test_a_move_for_the_wrong_player_names_the_line_and_who_may_move():
    match = Match(Hands())
    match.play(0, player=1)
    assert match.moves(1) == []
    with pytest.raises(IllegalMove, match=r"picked already.*player=0.*match.play\(2, player=1\)"):
        match.play(2, player=1)
    with pytest.raises(IllegalMove, match=r"no player 7.*line \d+"):
        match.play(2, player=7)
    with pytest.raises(IllegalMove, match=r"not player 1's turn. Play for player=0.*line \d+"):
        Match(Stones()).play(1, player=1)


def test_a_last_pick_that_fails_leaves_the_others_in():
    class Clumsy(Hands):
        def apply(self, shown, picks, rng):
            return picks[0], 2 // picks[1]

    match = Match(Clumsy())
    match.play(1)
    with pytest.raises(ZeroDivisionError):
        match.play(0)
    assert (match.picks, match.mover) == ({0: 1}, 1)
    match.play(1)
    assert match.outcome == win(1)


@pytest.mark.parametrize("given", [0, [], [0, 2], None])
def test_movers_must_list_real_players(given):
    with pytest.raises(GameError, match="movers gave"):
        Match(type("Mine", (Hands,), {"movers": lambda self, state: given})())


def test_a_game_of_turns_may_keep_its_own_movers_and_teams():
    class Mine(Stones):
        teams = ("Red", "Blue")

        def movers(self, state):
            return ["pawn"]

    match = Match(Mine(stones=1))
    match.play(1)
    assert match.outcome == win(0)


@pytest.mark.parametrize(
    ("declared", "points", "outcome"),
    [
        (None, [1, 3, 2, 0], win(1)),
        (None, [3, 3, 2, 0], win(0, 1)),
        (None, [2, 2, 2, 2], draw()),
        ([(0, 2), (1, 3)], [2, 3, 2, 0], win(0, 2)),
        ([(0, 2), (1, 3)], [1, 3, 2, 0], draw()),
        ([(0, 1)], [2, 2, 3, 0], win(0, 1)),
    ],
)
def test_most_points_goes_by_teams_and_a_tie_among_all_is_a_draw(declared, points, outcome):
    class Scored(Stones):
        players, teams = 4, declared

        def score(self, state, player):
            return state[player]

    assert most_points(Scored(), points) == outcome
