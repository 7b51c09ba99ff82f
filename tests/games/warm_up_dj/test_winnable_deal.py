"""A winnable deal can be won, whatever was picked, and is the same for a seed."""

from itertools import permutations

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.warm_up_dj.rules import Party, Rules
from gamekit.games.warm_up_dj.solver import Solver
from gamekit.parts.cards import DECK, read_cards

GAME = gk.load("warm_up_dj", winnable_deal=True)


def some_order_wins(rules, party):
    for order in permutations(party.hand):
        state = party
        for record in order:
            if None not in (state := Rules.apply(rules, state, record, None)).tokens:
                return True
    return False


def picked(game, seed):
    match, rng = gk.Match(game, seed), Rng(seed)
    while match.state.crate:
        match.play(rng.choice(match.moves()))
    return match


@pytest.mark.parametrize("seed", range(25))
def test_any_blind_picks_can_win_against_dancers_that_nobody_had_seen(seed):
    match = picked(GAME, seed)
    assert some_order_wins(GAME, match.state)
    assert len(set(match.state.dancers) - set(match.positions[0].state.crate)) == 10
    assert gk.Match.from_replay(match.replay()).state == match.state


@pytest.mark.parametrize("hand", ["10H JH QH KH AH", "JH JS JD JC QH", "AH AS KH KS QH"])
def test_even_a_hand_that_pleases_few_can_win(hand):
    hand = read_cards(hand)
    others = [card for card in DECK if card not in hand]
    party = Party(tuple(others[:10]), (None,) * 10, hand[:4], (*hand, *others[-16:]))
    after = GAME.apply(party, ("pick", str(hand[4])), Rng())
    assert some_order_wins(GAME, after)
    assert len({*after.dancers, *after.hand}) == 15


@pytest.mark.parametrize(
    "rules",
    [{"winnable_deal": False}, {"dancers_visible": True}, {"dancer_cards": "6H 4D KD 10H 8C QH"}],
)
def test_dancers_that_were_seen_or_set_and_those_of_the_designers_game_are_never_swapped(rules):
    for seed in range(8):
        match = picked(GAME.with_rules(**rules), seed)
        assert match.state.dancers == match.positions[0].state.dancers


def test_a_hand_is_called_hopeless_exactly_when_no_order_wins():
    rng, verdicts = Rng(5), set()
    for _ in range(30):
        rules = Rules(choose_hand=False, dancers=rng.randint(3, 7), tiredness=rng.randint(0, 3))
        party = rules.start(rng)
        verdicts.add(hopeless := Solver(rules).is_hopeless(party, (), 0))
        assert hopeless != some_order_wins(rules, party)
    assert verdicts == {True, False}


def test_a_harsh_deal_is_the_one_that_version_1_dealt_with_few_sets_tried(monkeypatch):
    tried, shortest = [], Solver.shortest
    monkeypatch.setattr(Solver, "shortest", lambda *given: tried.append(1) or shortest(*given))
    game = GAME.with_rules(hand_size=10, choose_hand=False, tiredness=3)
    assert " ".join(gk.Match(game, 1).state.dancers[:4]) == "8D 6D 5D 5C"
    assert len(tried) < 2000
