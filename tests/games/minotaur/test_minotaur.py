"""Minotaur's rules, with loaded dice, and its measure of luck."""

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.minotaur import GAME, luck, measure_luck


class Loaded:
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def randint(self, least, most):
        return self.rolls.pop(0)


def walked(layout, steps, rolls=(), **rules):
    game, dice = GAME(layout=layout, **({"scent": 0} | rules)), Loaded(rolls)
    quest = game.start(Rng())
    for _ in range(steps):
        quest = game.apply(quest, "right", dice)
    assert not dice.rolls
    return quest, game.outcome(quest)


@pytest.mark.parametrize("number", range(1, len(GAME.levels) + 1))
def test_every_dungeon_can_be_won_and_lost(number):
    game = GAME(level=number)
    for name, wanted in (("careful", gk.win()), ("reckless", gk.loss())):
        assert any(luck.play(game, game.bots(0)[name], n).outcome == wanted for n in range(30))
    assert game.judge_level(200_000).winnable is True


@pytest.mark.parametrize(
    ("layout", "steps", "least"), [("SRMG", 1, 3), ("SKMG", 1, 5), ("SWKMG", 2, 3), ("SAMG", 2, 4)]
)
def test_a_blow_hits_when_roll_and_weapon_reach_the_monsters_strength(layout, steps, least):
    assert walked(layout, steps, [least])[0].lives == 3
    assert walked(layout, steps, [least - 1])[0].lives == 2


def test_a_six_always_hits_and_a_one_always_misses():
    assert walked("SMG", 1, [6])[0].wounds == 1
    assert walked("SARMG", 2, [1])[0].lives == 2


def test_the_better_weapon_is_kept():
    assert walked("SAWMG", 2)[0].weapon == walked("SWAMG", 2)[0].weapon == "A"


def test_a_chest_takes_a_life_or_gives_one_or_sharpens():
    quests = [walked("SCMG", 1, [roll])[0] for roll in range(1, 7)]
    assert [(q.lives, q.sharpened) for q in quests] == [(2, 0)] * 2 + [(4, 0)] * 2 + [(3, 1)] * 2


def test_the_door_opens_only_when_the_minotaur_is_dead():
    assert walked("SG.M", 1)[1] is None
    assert walked("SMG", 4, [6, 6])[1] == gk.win()
    assert walked("SMG", 3, [1, 2, 3])[1] == gk.loss()


def test_the_minotaur_hunts_within_his_scent_at_half_your_pace():
    places = [walked("S.....MG", n, scent=s)[0].minotaur for n, s in ((1, 9), (2, 4), (2, 3))]
    assert places == [(6, 0), (5, 0), (6, 0)]


def test_a_walled_off_minotaur_is_unwinnable_and_long_odds_are_unknown():
    assert GAME(layout="SG#M").judge_level(200_000).winnable is False
    assert GAME(layout="SMG", lives=1, wounds=6).judge_level(200_000).winnable is None


def test_luck_is_all_where_heroes_do_alike_and_nothing_where_the_hero_decides():
    assert measure_luck(GAME(layout="SMG", lives=6), 40).share == pytest.approx(1)
    assert luck.Luck({"a": [(1, True)] * 2, "b": [(1, False)] * 2}).share == 0
    assert luck.Luck({"a": [(1, True)] * 2}).share is None
