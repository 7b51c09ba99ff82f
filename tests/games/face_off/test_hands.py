from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.face_off import best_hand
from gamekit.parts.cards import DECK, RANKS, SUITS, read_cards


@pytest.mark.parametrize(
    ("cards", "bet", "points", "top"),
    [
        ("2C 2D KH", 1, 1, 13),
        ("2C 2D KH", 2, 2, 2),
        ("2C 2D KH KS 5C", 3, 2, 13),
        ("2C 2D KH KS 5C", 4, 3, 13),
        ("7C 7D 7H KS KC", 5, 4, 7),
        ("AC 2D 3H 4S 5C", 5, 5, 5),
        ("QC KD AH 2S 3C", 5, 1, 14),
        ("4C 5D 6H 7S 8C 9D", 5, 5, 9),
        ("4C 5D 6H 7S 8C 9D", 6, 6, 9),
        ("10H JH QH KH AH 9H", 5, 7, 14),
        ("10H JH QH KH AH 9H", 6, 8, 14),
        ("10H JH QH KH AH 9C", 6, 7, 14),
        ("2H 5H 9H JH KH", 5, 1, 13),
        ("9C 9D 9H 9S 8C 10D JH QS KC", 6, 6, 13),
    ],
)
def test_a_hand_scores_its_best_row_of_the_table(cards, bet, points, top):
    best = best_hand(cards.split(), bet)
    assert (best.points, best.top) == (points, top)


def test_all_five_card_hands_score_in_the_known_numbers():
    counts = Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        held = Counter(ranks)
        if ways := prod(comb(4, times) for times in held.values()):
            # Suits matter only when all five are the same, which four of these ways are.
            flushes = 4 * (len(held) == 5)
            mixed = [rank + "CDHS"[place % 4] for place, rank in enumerate(ranks)]
            counts[best_hand(mixed, 5).points] += ways - flushes
            for suit in list(SUITS)[:flushes]:
                counts[best_hand([rank + suit for rank in ranks], 5).points] += 1
    assert counts == {7: 4, 6: 624, 5: 10_236, 4: 58_656, 3: 123_552, 2: 1_098_240, 1: 1_307_648}


@cache
def exactly(cards):
    """The points and top card, if these very cards make one combination."""
    values = sorted(card.value for card in cards)
    shape = tuple(sorted(Counter(values).values()))
    if points := {(1,): 1, (2,): 2, (2, 2): 3, (3,): 4, (4,): 6}.get(shape):
        return points, values[-1]
    for run in (values, sorted(1 if value == 14 else value for value in values)):
        if len(run) >= 5 and run == list(range(run[0], run[0] + len(run))):
            royal = run[-1] == 14 and len({card.suit for card in cards}) == 1
            return len(run) + 2 * royal, run[-1]
    return None


def subsets(hand, most):
    return (cards for size in range(1, most + 1) for cards in combinations(hand, size))


def rich_hands(count, most):
    """Some from the whole deck, and some from parts of it that are thick with the rarer rows."""
    rng = Rng(5)
    decks = [
        DECK,
        [card for card in DECK if card.value > 11],
        [card for card in DECK if card.value > 7 and card.suit == "H"] + [*read_cards("9S AS 7S")],
        [card for card in DECK if not 7 < card.value < 14 and card.red],
    ]
    for number in range(count):
        hand = rng.sample(decks[number % 4], rng.randint(max(1, most - number % 11), most))
        yield tuple(sorted(hand)), rng.randint(1, most)


def test_the_best_hand_agrees_with_a_search_over_subsets():
    kinds = set()
    for hand, bet in rich_hands(400, 9):
        best = best_hand(hand, bet)
        assert best.strength == max(filter(None, map(exactly, subsets(hand, bet)))), (hand, bet)
        assert exactly(best.cards) == best.strength
        assert set(best.cards) <= set(hand)
        assert len(best.cards) <= bet
        kinds.add(best.kind)
    assert len(kinds) == 7


def test_adding_up_agrees_with_a_search_over_ways_to_split_the_hand():
    @cache
    def most(hand, bet):
        found = [(0, 0)]
        for cards in subsets(hand, bet):
            if part := exactly(cards):
                rest = tuple(card for card in hand if card not in cards and card > cards[0])
                points, top = most(rest, bet - len(cards))
                found.append((points + part[0], max(top, part[1])))
        return max(found)

    game = gk.load("face_off", add_up=True)
    for hand, bet in rich_hands(80, 8):
        assert game.show(hand, bet).strength == most(hand, bet), (hand, bet)


def test_a_full_house_adds_up_only_with_the_option():
    hand = read_cards("7C 7D 7H KS KC")
    assert gk.load("face_off").show(hand, 5).points == 4
    assert gk.load("face_off", add_up=True).show(hand, 5).points == 4 + 2


def test_a_hand_of_49_cards_finds_its_whole_suit():
    assert best_hand(DECK[3:], 25).strength == (7 + 8, 14)
    assert best_hand(DECK[3:], 4).strength == (6, 14)


def test_an_ace_is_never_both_ends_of_a_straight():
    hand = [rank + "CD"[place % 2] for place, rank in enumerate(RANKS)]
    assert best_hand([*hand, "AS"], 14).strength == (5 + 8, 14)


def test_the_points_are_rules():
    hand = read_cards("4C 5D 6H 7S 7C")
    assert gk.load("face_off", high_card=9).show(hand, 5).kind == "high card"
    assert gk.load("face_off", straight_length=3, further_card=2).show(hand, 5).strength == (7, 7)


@pytest.mark.parametrize(
    ("cards", "bet", "words"),
    [
        (["1X"], 1, "not a card"),
        (["2C", "2c"], 2, "listed twice"),
        ([], 1, "needs a card"),
        (["2C"], 0, "1 or more"),
        (["2C"], 2.0, "whole number"),
    ],
)
def test_a_bad_hand_or_bet_is_refused_with_its_cause(cards, bet, words):
    with pytest.raises(gk.GameError, match=words):
        best_hand(cards, bet)
