"""Gridiron Solitaire's rules, a line at a time."""

from collections import Counter
from itertools import combinations

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.gridiron import story
from gamekit.games.gridiron.football import CARDS, COMPUTER, YOU, Play, pairs

GAME = gk.load("gridiron")
# The first two slots go on giving pairs, and the other four never do.
TABLE = ("2H", "3S", "9C", "9S", "KC", "KS")
DECK = ("4H", "5S", "6H", "7S", "2D", "3C", "4D", "5C", "6D", "7C", "JH", "QS", "JD", "QC")
DECK += ("W1", "W2")


def at(side=YOU, spot=30, game=GAME, **more):
    start = game.start(Rng(1))._replace(received=YOU)
    return game.first_and_long(start, side, spot)._replace(**more)


def live(call, matches=0, side=YOU, most=0, game=GAME, **more):
    play = Play(call, "run", 6, TABLE, DECK, most)
    match = at(side, game=game, phase="cards", play=play, **more)
    for _ in range(matches):
        match = after(match, match.play.table[:2], game=game)
    return match


def after(match, *moves, seed=0, game=GAME):
    rng = Rng(seed)
    for move in moves:
        assert move in game.moves(match)
        match = game.apply(match, move, rng)
    return match


def snaps(match, move, count=300, game=GAME):
    return [after(match, move, seed=seed, game=game) for seed in range(count)]


def test_a_pair_is_of_opposite_colour_and_one_rank_apart_with_king_next_to_ace():
    ring = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    near = {frozenset(ring[n : n + 2]) for n in range(13)}
    for one, other in combinations([card for card in CARDS if card[0] != "W"], 2):
        opposite = (one[-1] in "HD") != (other[-1] in "HD")
        assert bool(pairs((one, other))) == (opposite and {one[:-1], other[:-1]} in near)


def test_the_two_wilds_match_anything():
    assert len(set(CARDS)) == 54
    assert all(pairs((wild, card)) for wild in ("W1", "W2") for card in CARDS if card != wild)


def test_slots_refill_at_once_until_the_deck_runs_out():
    assert live("run", 1).play.table == ("4H", "5S", *TABLE[2:])
    assert live("run", 9).play.table == ("", "", *TABLE[2:])


def test_each_down_starts_from_a_fresh_shuffle():
    first = after(at(), "run")
    second = after(first, "end play", "run", seed=1)
    assert first.play.table != second.play.table
    assert sorted(second.play.table + second.play.deck) == sorted(CARDS)


def test_a_play_with_no_pair_left_waits_for_the_player_to_end_it():
    stuck = live("run", 9)
    assert (stuck.phase, GAME.moves(stuck)) == ("cards", ["big play", "end play"])


def test_offence_has_seven_slots_if_the_computer_guessed_wrong_and_else_six():
    seen = {(m.play.expected, len(m.play.table)) for m in snaps(at(), "run", 40)}
    assert seen == {("pass", 7), ("run", 6)}


@pytest.mark.parametrize(
    ("call", "matches", "yards", "complete"),
    [
        ("run", 0, 0, False),
        ("run", 3, 12, False),
        ("pass", 1, 0, False),
        ("pass", 2, 0, True),
        ("pass", 3, 8, True),
        ("pass", 5, 24, True),
    ],
)
def test_a_run_gains_4_a_match_and_a_pass_8_after_the_two_that_complete_it(
    call, matches, yards, complete
):
    match = after(live(call, matches), "end play")
    assert (match.spot, match.down, match.log[-1].complete) == (30 + yards, 2, complete)


def test_there_are_four_downs_to_make_40_yards():
    assert at().to_go == 40
    made = after(live("pass", 7, spot=10, down=4), "end play")
    assert (made.side, made.down, made.spot, made.to_go) == (YOU, 1, 50, 40)
    short = after(live("run", 9, spot=10, down=4), "end play")
    assert (short.side, short.down, short.spot) == (COMPUTER, 1, 54)
    assert after(live("run", 9, spot=10, down=3), "end play").down == 4


@pytest.mark.parametrize("side", [YOU, COMPUTER])
def test_big_play_gives_one_more_card_or_an_event_in_words_good_or_bad(side):
    before = live("run", 1, side, most=30)
    seen = Counter()
    for match in snaps(before, "big play"):
        event, gain = match.play.event, GAME.gain(match, match.play)
        seen[event and event.twist, gain] += 1
        if event:
            assert event.words
            assert GAME.moves(match) == ["end play"]
            assert (after(match, "end play").side != side) == (event.twist == "turnover")
        else:
            assert match.play.table == (*before.play.table, "6H")
    kept, burst = (4, 14) if side == YOU else (28, 30)
    assert set(seen) == {(None, kept), ("burst", burst), ("stop", 0), ("turnover", kept)}
    assert seen[None, kept] == pytest.approx(0.65 * 300, abs=30)


def test_a_card_from_a_big_play_is_not_replaced():
    match = live("run")
    match = match._replace(play=match.play._replace(table=(*TABLE, "8H")))
    assert after(match, ("8H", "9C")).play.table == ("2H", "3S", "4H", "9S", "KC", "KS", "")


def test_big_play_has_no_limit_on_offence_and_is_rationed_on_defence():
    game = GAME.with_rules(card_percent=95)
    assert len(after(live("run"), *["big play"] * 10, game=game).play.table) == 16
    spent = after(live("run", side=COMPUTER, most=30), "big play", "big play", game=game)
    assert "big play" not in game.moves(spent)
    assert "no Big Plays left" in game.refusal(spent, "big play")


def test_on_defence_the_player_calls_first_and_the_computer_does_not_peek():
    match = at(COMPUTER)
    assert (GAME.moves(match), match.play) == (["defend run", "defend pass"], None)
    calls = [[m.play.call for m in snaps(match, move, 40)] for move in GAME.moves(match)]
    assert calls[0] == calls[1]
    assert set(calls[0]) == {"run", "pass"}


@pytest.mark.parametrize(
    ("situation", "usual"),
    [
        ({}, "run"),
        ({"down": 3}, "pass"),
        ({"down": 3, "marker": 35}, "run"),
        ({"period": 4, "scores": (14, 0)}, "pass"),
        ({"period": 2, "clock": 100}, "pass"),
        ({"period": 4, "clock": 100, "down": 3, "scores": (0, 7)}, "run"),
    ],
)
def test_the_computer_calls_by_down_distance_score_and_clock(situation, usual):
    rng = Rng(3)
    calls = Counter(GAME.computer_calls(at(COMPUTER, **situation), rng) for _ in range(300))
    assert 190 < calls[usual] < 280


def test_the_most_is_15_for_a_right_call_and_30_or_a_big_gain_of_50_for_a_wrong_one():
    plays = [match.play for match in snaps(at(COMPUTER), "defend run")]
    assert {(p.call, p.most, p.big_gain) for p in plays} == {
        ("run", 15, False),
        ("pass", 30, False),
        ("pass", 50, True),
    }
    assert {len(play.table) for play in plays} == {6}


@pytest.mark.parametrize(("matches", "gain"), [(0, 15), (1, 13), (7, 1), (8, 0)])
def test_each_match_takes_2_yards_off_and_the_gain_is_settled_when_the_play_is_ended(matches, gain):
    match = live("run", matches, COMPUTER, most=15)
    assert match.spot == 30
    assert (GAME.moves(match) == ["end play"]) == (gain == 0)
    assert after(match, "end play").spot == 30 + gain


@pytest.mark.parametrize(("side", "scores"), [(YOU, (7, 0)), (COMPUTER, (0, 7))])
def test_the_extra_point_is_automatic_and_the_next_drive_starts_at_the_30(side, scores):
    match = after(live("run", 2, side, most=15, spot=92), "end play")
    assert (match.scores, match.side, match.spot, match.down) == (scores, 1 - side, 30, 1)
    assert GAME.start(Rng(5)).spot == 30


@pytest.mark.parametrize("down", [1, 2, 3, 4])
def test_the_player_may_kick_or_kneel_on_any_down_however_often(down):
    kicked = after(at(), "punt").log * 30
    assert {"punt", "field goal", "kneel"} <= set(GAME.moves(at(down=down, log=kicked)))


@pytest.mark.parametrize(
    ("situation", "call"),
    [
        ({"down": 4}, "punt"),
        ({"down": 4, "spot": 80}, "field goal"),
        ({"spot": 80, "period": 2, "clock": 10}, "field goal"),
        ({"period": 4, "clock": 60, "scores": (0, 3)}, "kneel"),
    ],
)
def test_the_computer_punts_kicks_and_kneels(situation, call):
    assert after(at(COMPUTER, **situation), "defend run").log[-1].call == call


def test_a_punt_goes_30_to_50_yards_and_a_touchback_comes_out_to_the_30():
    assert {m.spot for m in snaps(at(spot=10), "punt")} == set(range(40, 61))
    assert {(m.side, m.spot) for m in snaps(at(spot=75), "punt", 20)} == {(COMPUTER, 30)}


@pytest.mark.parametrize(("spot", "share"), [(92, 1), (67, 0.55), (54, 0)])
def test_a_field_goal_scores_3_and_is_harder_from_further_out(spot, share):
    kicks = Counter((m.scores[YOU], m.spot) for m in snaps(at(spot=spot), "field goal"))
    assert set(kicks) <= {(3, 30), (0, 100 - spot)}
    assert kicks[3, 30] / 300 == pytest.approx(share, abs=0.08 if 0 < share < 1 else 0)


def test_a_kneel_loses_a_yard_and_a_down_but_never_leaves_the_field():
    assert after(at(), "kneel")[2:6] == (260, YOU, 29, 2)
    assert after(at(spot=1), "kneel").spot == 1


def test_runs_use_more_clock_than_passes():
    assert [after(live(call), "end play").clock for call in ("run", "pass")] == [270, 280]


def test_a_drive_goes_on_into_the_next_period_but_not_past_half_time():
    second = after(at(clock=5, big_plays=0), "kneel")
    assert (second.period, second.clock, second.down, second.big_plays) == (2, 300, 2, 0)
    third = after(at(spot=80, period=2, clock=5, big_plays=0), "kneel")
    assert (third.period, third.side, third.spot, third.big_plays) == (3, COMPUTER, 30, 2)


def test_the_match_ends_after_four_periods_unless_it_is_tied():
    def last_play(scores, period=4):
        return after(at(period=period, clock=5, scores=scores), "kneel")

    assert GAME.outcome(last_play((7, 3), period=3)) is None
    assert GAME.outcome(last_play((7, 3))) == gk.win(0)
    assert GAME.outcome(last_play((3, 7))) == gk.loss()
    assert (GAME.outcome(last_play((7, 7))), last_play((7, 7)).period) == (None, 5)


def test_overtime_ends_at_the_first_score_or_in_a_draw():
    assert GAME.outcome(after(at(spot=95, period=5), "field goal")) == gk.win(0)
    assert GAME.outcome(after(at(period=5), "punt")) is None
    assert GAME.outcome(after(at(period=5, clock=5), "kneel")) == gk.draw()


def test_the_box_score_and_play_by_play_record_each_play():
    run = after(live("run", 3), "end play")
    miss = after(live("pass", 1, log=run.log), "end play")
    match = after(live("pass", 4, spot=90, log=miss.log), "end play")
    assert [story.commentary(result) for result in match.log] == [
        "Run for 12.",
        "Pass incomplete.",
        "Pass for 10. Touchdown!",
    ]
    rows = {name: yours for name, yours, _ in story.box_score(match)}
    assert (rows["Rushing"], rows["Passing"]) == ("1 for 12", "1/2 for 10")
    assert rows["Possession"] == "1:10"
    assert story.line_score(GAME, match) == [("Q1", 7, 0), ("Q2", 0, 0), ("Q3", 0, 0), ("Q4", 0, 0)]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (("9C", "KS"), "both black"),
        (("2H", "9C"), "not one rank apart"),
        (("2H", "AS"), "not on the table"),
        (("2H", "2H"), "Match two cards"),
        ("punt", "The ball is live"),
    ],
)
def test_a_refusal_gives_its_reason_and_never_lists_the_pairs(move, reason):
    assert move not in GAME.moves(live("run"))
    assert reason in GAME.refusal(live("run"), move)
    assert "3S" not in GAME.refusal(live("run"), move)


def test_an_illegal_move_leaves_the_match_as_it_was():
    match = gk.Match(GAME.with_rules(first_ball="computer"))
    before = match.state
    with pytest.raises(gk.GameError, match="The computer has the ball"):
        match.play("run")
    assert match.state is before
