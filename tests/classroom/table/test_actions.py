import copy
import json
import random
from collections import Counter

import pytest

import gamekit as gk
from gamekit.classroom.table import views
from gamekit.classroom.table.actions import Action, add_hand
from gamekit.classroom.table.entry import Entry
from gamekit.classroom.table.pieces import Table

THE_KIT = {"deck": 52, "die": 4, "black": 50, "white": 50, "bat": 2, "ball": 1, "whiteboard": 1}


@pytest.fixture
def table():
    made = Table()
    for holder in "ab":
        add_hand(made, holder)
    return made


def do(table, verb, actor="a", permanent=False, **details):
    action = Action(table, actor, {"do": verb, **details}, permanent)
    action.run()
    return action.focus


def test_the_box_holds_the_kit_of_the_test(table):
    assert table.box().items() >= THE_KIT.items()
    assert (table.kit.minutes, table.kit.sides) == (240, 6)


def test_nothing_can_be_taken_that_is_not_in_the_box(table):
    do(table, "take", what="black", count=50)
    with pytest.raises(gk.GameError, match="no more black tokens"):
        do(table, "take", what="black")
    with pytest.raises(gk.GameError, match="from 1 to 50"):
        do(table, "take", what="white", count=51)
    with pytest.raises(gk.GameError, match="not in the kit"):
        do(table, "take", what="meeple")
    assert table.uses() == ["50 black tokens"]


def test_a_piece_taken_with_no_place_given_never_hides_another(table):
    for what in ("deck", "die", "black", "index", *["page"] * 4, *["die"] * 3):
        do(table, "take", what=what)
    assert len({(pile.x, pile.y) for pile in table.piles}) == 11


def test_a_deal_goes_round_from_the_top(table):
    deck = do(table, "take", what="deck", count=52)
    top = [name for name, _ in table.pile(deck).cards[::-1]]
    do(table, "deal", pile=deck, count=3)
    assert [hand.cards for hand in table.hands] == [top[0:6:2], top[1:6:2]]
    with pytest.raises(gk.GameError, match="takes 48 cards, and this pile has 46"):
        do(table, "deal", pile=deck, count=24)


def test_gathering_leaves_hands_and_other_kinds_of_card_alone(table):
    deck, card = do(table, "take", what="deck", count=52), do(table, "take", what="index")
    do(table, "deal", pile=deck)
    do(table, "flip", pile=do(table, "move", pile=deck, count=5))
    do(table, "gather", pile=deck)
    assert {pile.id: pile.count for pile in table.piles} == {deck: 50, card: 1}
    assert not any(up for _, up in table.pile(deck).cards)


def test_a_cut_keeps_the_order_round_and_a_shuffle_does_not(table):
    deck = do(table, "take", what="deck", count=52)
    before = copy.deepcopy(table.pile(deck).cards)
    turns = [before[n:] + before[:n] for n in range(1, 52)]
    do(table, "cut", pile=deck)
    assert table.pile(deck).cards in turns
    do(table, "shuffle", pile=deck)
    assert table.pile(deck).cards not in [before, *turns]
    assert sorted(table.pile(deck).cards) == sorted(before)


def test_tokens_move_singly_or_by_the_handful_and_stack_only_on_their_colour(table):
    heap, white = (do(table, "take", what=colour, count=10) for colour in ("black", "white"))
    one = do(table, "move", pile=heap, count=1, x=100, y=100)
    do(table, "move", pile=heap, count=4, onto=one)
    assert (table.pile(heap).count, table.pile(one).count) == (5, 5)
    with pytest.raises(gk.GameError, match="one colour"):
        do(table, "move", pile=white, onto=one)


def test_dice_show_every_face_and_no_other(table):
    for _ in range(4):
        do(table, "take", what="die")
    seen = Counter()
    for _ in range(150):
        do(table, "roll", all=True)
        seen.update(die.number for die in table.piles)
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert min(seen.values()) > 65


def test_only_the_whiteboard_can_be_erased(table):
    page, board, card = (do(table, "take", what=w) for w in ("page", "whiteboard", "index"))
    for pen in ("blue", "red", "green"):
        do(table, "stroke", pile=page, pen=pen, points=[1, 1, 90, 90])
    for y in (50, 200):
        do(table, "stroke", pile=board, pen="marker", points=[10, y, 400, y])
    do(table, "erase", pile=board, points=[200, 20, 200, 80])
    assert table.ink["whiteboard:0"] == [{"pen": "marker", "points": [10, 200, 400, 200]}]
    do(table, "write", pile=card, text="Ace")
    do(table, "write", permanent=True, pile=card, text="Ace wins")
    for verb, details in (("erase", {"pile": page}), ("write", {"pile": card, "text": "Two"})):
        with pytest.raises(gk.GameError, match=r"nly the whiteboard can be erased"):
            do(table, verb, permanent=True, **details)
    do(table, "box", pile=page)
    assert len(table.ink[table.pile(do(table, "take", what="used")).sheet]) == 3


def test_the_ball_goes_away_from_the_bat_and_bounces_off_the_rails(table):
    bat = do(table, "take", what="bat", x=100, y=300)
    ball = table.pile(do(table, "take", what="ball", x=160, y=300))
    do(table, "hit", pile=bat, power=20)
    assert ball.x == pytest.approx(160 + 300, abs=2)
    do(table, "hit", pile=bat, x=ball.x - 50, y=ball.y, power=60)
    assert ball.x == pytest.approx(2 * 985 - (460 + 900), abs=6)


def test_a_hand_is_its_holders_alone(table):
    do(table, "deal", pile=do(table, "take", what="deck", count=52), count=2)
    mine, theirs = table.hands
    for verb in ("play", "give", "lay", "sort", "write", "drop_hand"):
        with pytest.raises(gk.GameError, match="someone else's hand"):
            do(table, verb, hand=theirs.id, card=theirs.cards[0], to=mine.id, text="x")
    held = views.view(table, None, "a", {}, theirs.id)["held"]
    assert [card["card"] for card in held] == mine.cards


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_asked_no_piece_is_made_or_lost_and_no_hidden_card_is_seen(table, seed):
    chance, done = random.Random(seed), set()
    verbs = [name[3:] for name in dir(Action) if name.startswith("do_")]
    for what in ("deck", "die", "bat", "ball", "whiteboard", "index"):
        do(table, "take", what=what, count=20 if what == "deck" else 1)
    out = table.out()
    for _ in range(450):
        hand = chance.choice(table.hands)
        ids = [pile.id for pile in table.piles] or [0]
        asked = {
            "do": chance.choice([*verbs, "take", "take", "move"]),
            "what": chance.choice([*table.box(), "deck", "deck"]),
            "pile": chance.choice(ids),
            "onto": chance.choice([None, None, chance.choice(ids)]),
            "count": chance.choice([1, 1, 2, 9]),
            "x": chance.uniform(-50, 1100),
            "y": chance.uniform(-50, 700),
            "hand": hand.id,
            "to": chance.choice(table.hands).id,
            "card": chance.choice(hand.cards or [""]),
            "up": chance.random() < 0.5,
            "text": f"secret {chance.random()}",
            "pen": chance.choice(["red", "marker"]),
            "points": [5, 5, 60, 60],
        }
        if chance.random() < 0.3:
            junk = [None, -1, 2.5, True, "x", [], {}, 10**400, float("nan"), [[1], 2]]
            asked[chance.choice(list(asked))] = chance.choice(junk)
        trial = Table.from_data(copy.deepcopy(table.to_data()))
        try:
            Action(trial, hand.holder, asked).run()
        except gk.GameError:
            continue
        table, done = trial, done | {asked["do"]}
        table.check_kit()
        assert min(table.box().values()) >= 0
        if asked["do"] not in ("take", "box"):
            assert table.out() == out
        out = table.out()
        seen = json.dumps(views.view(table, None, "a", {}))
        allowed = {pile.cards[-1][0] for pile in table.piles if pile.cards and pile.cards[-1][1]}
        allowed |= set(next(hand for hand in table.hands if hand.holder == "a").cards)
        for name in set(table.cards_out()) - allowed:
            assert (
                table.writing.get(name, (name[:-2] if "deck" in name else name) + '"') not in seen
            )
    assert len(done) > 12
    assert Entry.from_data(Entry("", "", table).to_data()).uses() == table.uses()
