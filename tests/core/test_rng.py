import random
from collections import Counter

import pytest

from gamekit.core import Rng


def test_every_draw_is_built_on_the_one_stream_that_python_keeps_stable():
    plain, rng = random.Random(7), Rng(7)
    assert rng.randint(1, 6) == 1 + int(plain.random() * 6)
    assert rng.choice("abcde") == "abcde"[int(plain.random() * 5)]
    assert rng.random() == plain.random()


def test_a_stream_is_taken_up_where_it_was_left():
    rng = Rng(3)
    rng.sample(range(50), 9)
    assert Rng(3, rng.drawn).random() == rng.random()


def shuffled(rng):
    things = [1, 2, 3]
    rng.shuffle(things)
    return things


@pytest.mark.parametrize("order", [shuffled, lambda rng: rng.sample([1, 2, 3], 3)])
def test_every_order_is_as_likely(order):
    rng = Rng(1)
    counts = Counter(tuple(order(rng)) for _ in range(12_000))
    assert len(counts) == 6
    assert all(1850 < count < 2150 for count in counts.values())


def test_a_set_is_drawn_from_in_sorted_order():
    assert Rng(5).sample(set("abcdefgh"), 4) == Rng(5).sample("abcdefgh", 4)


def test_a_huge_range_is_never_expanded():
    assert len(set(Rng(1).sample(range(10**15), 3))) == 3


def test_choices_follow_their_weights():
    counts = Counter(Rng(1).choices("abc", [3, 0, 1], k=4000))
    assert counts["b"] == 0
    assert 2900 < counts["a"] < 3100
