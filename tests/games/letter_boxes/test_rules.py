from fractions import Fraction
from functools import cache
from itertools import groupby
from string import ascii_uppercase

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.letter_boxes.rules import BIDDER, CHOOSER
from gamekit.lab.bots import make_bot
from gamekit.parts.looking import scene_of
from gamekit.scene import Screen
from gamekit.scene.geometry import clickables

VALUES = [1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 250, 500, 750, 1_000, 2_000, 2_500, 5_000, 7_500]
VALUES += [10_000, 20_000, 30_000, 50_000, 100_000, 200_000, 250_000, 500_000]


def after(*moves, seed=1, **rules):
    match = gk.Match(gk.load("letter_boxes", **rules), seed)
    for move in moves:
        match.play(move)
    return match


def played(offers, lock=None, last_box=750, **rules):
    """A whole game that keeps the box with this value, and locks the offer of that number."""
    match = after(**rules)
    while not match.outcome:
        show = match.state
        if show.phase == "offer":
            match.play(offers[len(show.offers)])
        elif show.phase == "answer":
            match.play("lock" if len(show.offers) == lock else "refuse")
        else:
            match.play(next(box for box in show.standing if show.inside(box) != last_box))
    return match


def test_26_boxes_hide_the_values_shuffled():
    assert after().moves() == list(ascii_uppercase)
    assert sorted(after().state.boxes) == VALUES
    assert after(seed=1).state.boxes != after(seed=2).state.boxes


@pytest.mark.parametrize("narrow", [False, True])
def test_the_boxes_stand_in_rows_of_7_6_7_6_with_the_short_rows_shifted_half_a_box(narrow):
    boxes = [thing for thing, _ in clickables(scene_of(after(), 0, narrow=narrow).things)]
    rows = [list(row) for _, row in groupby(boxes, key=lambda box: box.y)]
    assert ["".join(box.move for box in row) for row in rows] == [
        "ABCDEFG",
        "HIJKLM",
        "NOPQRST",
        "UVWXYZ",
    ]
    half = (rows[0][1].x - rows[0][0].x) / 2
    assert [row[0].x - rows[0][0].x for row in rows] == [0, half, 0, half]


def test_seven_rounds_leave_one_box_with_an_offer_between_each_and_none_after_the_last():
    match = played([5] * 6)
    turns = [(at.state.phase, at.mover) for at in match.positions[:-1]]
    expected = []
    for boxes in (4, 4, 4, 4, 4, 3, 2):
        expected += [("remove", CHOOSER)] * boxes + [("offer", BIDDER), ("answer", CHOOSER)]
    assert turns == expected[:-2]
    assert len(match.state.standing) == 1


@pytest.mark.parametrize(("offer", "winner"), [(749, BIDDER), (750, CHOOSER), (751, CHOOSER)])
def test_a_chooser_who_locked_wins_if_the_last_box_holds_no_more_than_that_offer(offer, winner):
    assert played([1, offer], lock=2).outcome == gk.win(winner)


@pytest.mark.parametrize(("offer", "winner"), [(749, CHOOSER), (750, BIDDER), (751, BIDDER)])
def test_a_chooser_who_refused_all_wins_if_the_last_box_holds_more_than_the_last(offer, winner):
    assert played([1, 500_000, 1, 500_000, 1, offer]).outcome == gk.win(winner)


def test_the_tie_can_be_given_to_the_chooser():
    assert played([750] * 6, tie_to_bidder=False).outcome == gk.win(CHOOSER)


def test_after_a_lock_the_boxes_are_still_opened_and_no_more_offers_come():
    show = played([100], lock=1).state
    assert (len(show.removed), show.offers) == (25, (100,))


@pytest.mark.parametrize("seat", [CHOOSER, BIDDER, None])
def test_a_removed_box_shows_its_value_unless_the_rule_is_off(seat):
    match = after("B")
    assert match.view(seat).boxes == (None, match.state.boxes[1], *[None] * 24)
    assert after("B", reveal=False).view(seat).boxes == (None,) * 26


def test_typing_a_letter_picks_its_box():
    assert scene_of(after(), CHOOSER).keys["q"] == after().read("q") == "Q"


@pytest.mark.parametrize("text", ["1500", "1,500", "$1500", "1.5k", " $1.5K "])
def test_an_offer_is_read_as_people_type_it(text):
    assert after(*"ABCD").read(text) == 1_500


@pytest.mark.parametrize(
    ("moves", "text", "reason"),
    [
        ("ABCD", "lots", "not a whole number"),
        ("ABCD", "1.5", "not a whole number"),
        ("ABCD", "0", "offers run from"),
        ("ABCD", "-5", "offers run from"),
        ("ABCD", "1m", "offers run from"),
        ("A", "a", "Box A has gone already"),
        ("AB", "AB", "not a box"),
        ([*"ABCD", 5], "e", "First answer the offer"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(moves, text, reason):
    match = after(*moves)
    with pytest.raises(gk.GameError, match=reason):
        match.play(match.read(text))
    assert match.history == tuple(moves)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"values": "1 2 3"}, "26 different"),
        ({"values": "5 " * 26}, "26 different"),
        ({"values": "1 two"}, "whole numbers"),
        ({"rounds": "4 4"}, "add up to 25"),
        ({"rounds": ""}, "add up to 25"),
        ({"first_round": 7}, "would have no offer"),
    ],
)
def test_rules_that_do_not_fit_are_refused(rules, reason):
    with pytest.raises(gk.GameError, match=reason):
        gk.load("letter_boxes", **rules)


@pytest.mark.parametrize("rounds", ["10 10 5", "10,10,5", "10, 10, 5,", "10; 10; 5"])
def test_a_list_of_numbers_is_read_however_it_is_separated(rounds):
    assert gk.load("letter_boxes", rounds=rounds).round_ends == [10, 20, 25]


def test_the_title_screen_offers_three_modes():
    game = gk.load("letter_boxes")
    offered = [thing.move for thing, _ in clickables(game.title_screen(Screen()).things)]
    people = [[kind == "person" for kind in game.modes[mode]] for mode in offered]
    assert people == [[True, True], [True, False], [False, True]]


def test_the_finale_says_who_won_and_why():
    text = scene_of(played([1_000], lock=1), BIDDER, names=("Computer", "You")).text
    assert "Computer wins as the chooser" in text
    assert "locked in $1,000" in text
    assert "holds less: $750" in text


@pytest.mark.parametrize(
    ("rules", "share"), [({}, 2 / 3), ({"last_offer_round": 7}, 1), ({"reveal": False}, 1 / 2)]
)
def test_with_best_play_the_chooser_wins_the_known_share(rules, share):
    games = 600
    report = gk.playtest(gk.load("letter_boxes", **rules), bots="best", games=games, workers=1)
    margin = 3 * (share * (1 - share) / games) ** 0.5
    assert report.win_rates[CHOOSER] == pytest.approx(share, abs=margin)


@cache
def choosers_chance(left):
    """Minimax over how many of the values left an offer covers. Their sizes do not matter."""
    return min(max(Fraction(covered, left), refusing(left, covered)) for covered in range(left + 1))


def refusing(left, covered):
    later = {22: 18, 18: 14, 14: 10, 10: 6, 6: 3}
    return choosers_chance(later[left]) if left in later else Fraction(left - covered, left)


def test_the_top_bot_makes_the_minimax_move_at_every_offer():
    assert choosers_chance(22) == Fraction(2, 3)
    match, rng = played([1] * 6), Rng()
    game, best = match.game, make_bot(match.game, "best")
    for position in (at for at in match.positions if at.state.phase == "offer"):
        view = game.view(position.state, BIDDER)
        left = sorted(map(position.state.inside, view.standing))

        def chances(offer, left=left):
            covered = sum(value <= offer for value in left)
            return {"lock": Fraction(covered, len(left)), "refuse": refusing(len(left), covered)}

        for _ in range(30):
            assert max(chances(best(view, position.moves, rng)).values()) == Fraction(2, 3)
        for offer in left:
            answer = best(game.apply(view, offer, rng), ["lock", "refuse"], rng)
            assert chances(offer)[answer] == max(chances(offer).values())


@pytest.mark.parametrize("seat", [CHOOSER, BIDDER])
def test_the_top_bot_beats_the_random_one_in_either_role_by_more_than_chance(seat):
    bots, games = ["best", "random"][:: 1 - 2 * seat], 300
    report = gk.playtest("letter_boxes", bots=bots, games=games, workers=1)
    assert report.win_rates[seat] > 0.5 + 1.96 * 0.5 / games**0.5


def test_against_the_top_bot_each_strength_does_better_than_the_one_below():
    def share(bots):
        return gk.playtest("letter_boxes", bots=bots, games=300, workers=1, first_round=5).win_rates

    strengths = list(gk.load("letter_boxes").bots(CHOOSER))
    assert len(strengths) == 3
    totals = [share([bot, "best"])[CHOOSER] + share(["best", bot])[BIDDER] for bot in strengths]
    assert totals == sorted(totals)
