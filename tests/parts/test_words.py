"""The phrases that games share."""

import gamekit as gk
from gamekit.parts import words


def test_only_one_of_a_thing_is_singular():
    assert [words.count(n, "box", "boxes") for n in (0, 1, 1200)] == [
        "0 boxes",
        "1 box",
        "1,200 boxes",
    ]


def test_a_list_has_commas_and_then_and():
    assert [words.joined("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_stopwatch_counts_up_and_near_the_limit_down():
    assert [words.stopwatch(n, 60) for n in (3.5, 53, 61)] == ["3.5 s", "7 s left", "0 s left"]


def test_an_ending_offers_to_play_on_only_when_another_level_follows():
    first = gk.load("tilt_maze")
    assert words.what_next(first, won=True).endswith("play on")
    assert words.what_next(first, won=False).endswith("try again")
    for last in (first.with_rules(level=len(first.levels)), first.with_rules(layout="S.G")):
        assert words.what_next(last, won=True).endswith("play again")
