import random

import pytest

from gamekit.lab.estimates import Sum, change, mean, ratio, share


def covers(truth, estimate, times=2000):
    found = (estimate() for _ in range(times))
    return sum(figure.low <= truth <= figure.high for figure in found) / times


@pytest.mark.parametrize("chance", [0.045, 0.3, 0.585])
def test_a_shares_interval_covers_the_truth_95_times_in_100(chance):
    draw = random.Random(1).random
    covered = covers(chance, lambda: share(sum(draw() < chance for _ in range(200)), 200))
    assert 0.93 < covered < 0.975


@pytest.mark.parametrize("games", [3, 5, 40])
def test_a_means_interval_covers_the_truth_95_times_in_100(games):
    source = random.Random(2)
    assert 0.935 < covers(7, lambda: mean(source.gauss(7, 2) for _ in range(games))) < 0.965


def test_a_paired_changes_interval_covers_the_truth_95_times_in_100():
    draw = random.Random(3).random

    def estimate():
        deals = [draw() for _ in range(100)]
        return change([d < 0.3 for d in deals], [0.05 < d < 0.45 for d in deals])

    assert 0.93 < covers(0.1, estimate, 1500) < 0.975


def test_a_figure_per_turn_allows_for_turns_that_go_together():
    source = random.Random(4)

    def estimate():
        turns = [source.randint(5, 15) for _ in range(40)]
        return ratio([(count * source.uniform(2, 6), count) for count in turns])

    assert 0.925 < covers(4, estimate) < 0.97


def test_the_order_of_adding_changes_nothing():
    parts = [Sum.of([(value, 1)]) for value in (1e9, 0.1, -1e9, 0.7)]
    assert sum(parts, Sum()) == sum(reversed(parts), Sum())
