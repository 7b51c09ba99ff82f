import pytest

import gamekit as gk
from gamekit.games.warm_up_dj import WarmUpDJ
from gamekit.games.warm_up_dj.story import why
from gamekit.parts.cards import DECK, Card


def tokens_after(dancer, records, **rules):
    """One dancer's tokens after each record."""
    game, tokens, seen = WarmUpDJ(**rules), None, []
    for record in records.split():
        tokens = game.dance(Card(dancer), tokens, Card(record))
        seen.append(tokens)
    return seen


def test_the_designers_example():
    match = gk.Match(WarmUpDJ(dancer_cards="7H 2D 7C", hand_cards="7D AS"))
    match.play("7D")
    assert match.state.tokens == (4, 1, None)


def test_the_opposite_card_throws_a_dancer_off_the_floor():
    assert tokens_after("7C", "7H 7D") == [4, None]
    assert tokens_after("KH", "KD KS") == [3, None]


def test_a_dancer_at_exactly_zero_stays_until_the_next_turn():
    assert tokens_after("4H", "6S KC") == [0, None]


def test_a_dancer_who_ran_out_can_come_straight_back():
    assert tokens_after("4H", "6S KH") == [0, 2]


def test_a_dancer_below_zero_leaves_at_once():
    assert tokens_after("4H", "6C 7C") == [1, None]


def test_court_cards_and_aces_have_no_parity():
    assert tokens_after("QH", "AC 4C") == [None, None]
    assert tokens_after("4H", "4C QC") == [4, 3]


def test_the_dancers_turn_over_only_when_the_hand_is_picked():
    match = gk.Match(WarmUpDJ(), seed=2)
    assert len(match.moves()) == 21
    for _ in range(5):
        assert match.view(0).dancers == match.view(None).dancers == (None,) * 10
        match.play(match.moves()[0])
    assert match.view(0).dancers == match.state.dancers
    assert len(match.moves()) == 5
    assert None not in gk.Match(WarmUpDJ(dancers_visible=True)).view(0).dancers


def test_set_cards_are_not_dealt_again():
    party = gk.Match(WarmUpDJ(dancer_cards=" ".join(DECK[:15]), crate_size=28)).state
    assert not set(party.dancers) & set(party.crate)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"dancer_cards": "7D 2C", "hand_cards": "7d"}, "7D is listed twice"),
        ({"hand_cards": " ".join(DECK[:11])}, "the most is 10"),
        ({"crate_size": 4}, "Raise crate_size"),
        ({"handsize": 4}, 'warm_up_dj has no rule "handsize". Did you mean "hand_size"'),
    ],
)
def test_rules_that_do_not_fit_name_the_cause(rules, words):
    with pytest.raises(gk.GameError, match=words):
        gk.load("warm_up_dj", **rules)


def test_a_record_that_is_not_held_is_refused_with_the_hand():
    with pytest.raises(gk.GameError, match=r"not in your hand\. You hold 6D KC"):
        gk.Match(WarmUpDJ(hand_cards="6D KC")).play("7D")


@pytest.mark.parametrize("choose_hand", [True, False])
def test_a_winnable_deal_can_always_be_won(choose_hand):
    for seed in range(15):
        game = WarmUpDJ(winnable_deal=True, choose_hand=choose_hand)
        match = gk.Match(game, seed)
        for move in gk.solve(game, seed).line:
            match.play(move)
        assert match.outcome == gk.win(0)


def test_a_deal_that_cannot_be_made_winnable_says_so():
    with pytest.raises(gk.GameError, match="No winnable deal"):
        gk.Match(WarmUpDJ(winnable_deal=True, dancer_cards="KS", hand_cards="2H"))


def test_the_reasons_add_up_to_the_tokens():
    game = WarmUpDJ()
    for record in DECK[1:]:
        for tokens in (None, 0, 1, 4):
            after = game.dance(DECK[0], tokens, record)
            if after is not None:
                _, reasons = why(game, DECK[0], tokens, record)
                changes = [int(reason.split()[0].replace("−", "-")) for reason in reasons]
                assert (tokens or 0) + sum(changes) == after
