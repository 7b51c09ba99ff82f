from dataclasses import dataclass

import pytest

import gamekit as gk
from gamekit.core.game import still_knows
from tests.support.small_games import Nim


class Knobs(Nim):
    speed: float = gk.rule(0.5, 0, 2)
    loud: bool = gk.rule(True)
    size: str = gk.rule("small", choices=["small", "large"])
    motto: str = gk.rule("")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"stone": 3}, 'knobs has no rule "stone". Did you mean "stones"?'),
        ({"zzz": 3}, "Choose from: stones, speed"),
        ({"stones": 51}, "stones must be a whole number from 1 to 50, not 51."),
        ({"stones": 2.5}, "a whole number"),
        ({"stones": True}, "a whole number"),
        ({"stones": 10**400}, "from 1 to 50"),
        ({"stones": "many"}, 'not "many"'),
        ({"speed": float("nan")}, "a number from 0 to 2"),
        ({"loud": "maybe"}, "true or false"),
        ({"size": "larg"}, 'Did you mean "large"?'),
        ({"motto": 3}, "put it in quotes"),
        ({"motto": "x" * 200_001}, "the limit is 200,000"),
    ],
)
def test_a_bad_rule_names_the_cause_and_the_fix(rules, words):
    with pytest.raises(gk.GameError) as refusal:
        Knobs(**rules)
    assert words in str(refusal.value)


def test_rules_are_read_as_they_would_be_typed():
    typed = Knobs(stones=" 7 ", speed="1.5", loud="No", size="LARGE")
    assert typed == Knobs(stones=7, speed=1.5, loud=False, size="large")


def test_a_game_takes_its_rules_by_keyword():
    with pytest.raises(gk.GameError, match=r"Nim\(stones=12\)"):
        Nim(5)


def test_a_game_never_changes_even_with_no_decorator():
    with pytest.raises(gk.GameError, match=r"with_rules\(stones=3\)"):
        Knobs().stones = 3


@pytest.mark.parametrize("decorate", [dataclass(frozen=True), lambda cls: cls])
def test_a_rule_overridden_with_no_annotation_takes_effect_and_keeps_its_range(decorate):
    @decorate
    class Short(Nim):
        stones = 3
        players = 3

    assert (Short().stones, Short().players, Short(stones=4).stones) == (3, 3, 4)
    with pytest.raises(gk.GameError, match="from 1 to 50"):
        Short(stones=0)


def test_a_rule_may_not_take_the_name_of_a_method():
    with pytest.raises(gk.GameError, match='already has a "moves"'):

        class Limited(Nim):
            moves: int = gk.rule(3)


def test_a_fast_solver_knows_new_values_and_looks_but_not_new_methods():
    class Solved(Nim):
        def fast_solve(self, state, budget): ...

    class Dressed(Solved):
        stones = 5

        def look(self, view): ...

    class Twist:
        def moves(self, state): ...

    class Mixed(Twist, Solved): ...

    assert [still_knows(g(), "fast_solve") for g in (Dressed, Mixed, Nim)] == [True, False, False]


def test_the_rules_page_is_the_nearest_docstring():
    assert Knobs().rules_page() == "Take the last stone."


def test_an_unknown_game_suggests_the_near_miss():
    with pytest.raises(gk.GameError, match='Did you mean "warm_up_dj"'):
        gk.load("Warmup DJ")
