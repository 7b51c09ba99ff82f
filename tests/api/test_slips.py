"""What someone in their first week types by mistake, and the sentence that they get."""

import numpy as np
import pytest

import gamekit as gk
from gamekit.scene import Circle, Line, Scene, tune
from tests.support.small_games import Nim


def nim(**methods):
    return type(Nim)("Mine", (Nim,), {"__module__": __name__, **methods})()


def red_circle(self, view):
    return Scene(9, 9, [Circle(1, 1, 1, color="red")])


SLIPS = {
    "is a file, and not a game's name": lambda: gk.playtest("mine.ipynb"),
    'no option "bot". Did you mean "bots"': lambda: gk.playtest(Nim, bot="greedy"),
    'no option "seat". Did you mean "seats"': lambda: gk.play(Nim, seat=["person"]),
    'no rule "stone". Did you mean "stones"': lambda: gk.compare(Nim, stone=3),
    'no rule "n". Choose from: stones': lambda: gk.playtest(Nim, n=10),
    "seats is a list": lambda: gk.play(Nim, seats=2),
    "def my_bot(view, moves, rng)": lambda: gk.playtest(Nim, lambda view: 1),
    "def my_bot(view, rng)": lambda: gk.playtest("invaders", lambda view, moves, rng: 1),
    "gave 1e+305: return a number": lambda: gk.playtest(Nim, measure=lambda match: 1e305),
    "target is a number": lambda: gk.tune(Nim, "stones", 10**400),
    "with choices=[...]": lambda: gk.rule("easy", ["easy", "hard"]),
    "Leave one out for no limit": lambda: gk.rule(5, 1, float("inf")),
    "choices is a list": lambda: gk.rule("a", choices="abc"),
    "write gk.win(*winners)": lambda: gk.win([0, 1]),
    "apply gave nothing back": lambda: gk.solve(nim(apply=lambda self, state, move, rng: None)),
    "The game is stuck": lambda: gk.solve(nim(outcome=lambda self, state: None)),
    "rng has only these: random, randint": lambda: gk.check(
        nim(start=lambda self, rng: (rng.randrange(9), 0))
    ),
    "A game has no __init__": lambda: nim(__init__=lambda self: None),
    "players is 2.0": lambda: nim(players=2.0),
    "bots is a method": lambda: gk.playtest(nim(bots={"bold": max})),
    "modes is a dict": lambda: gk.play(nim(modes=["Alone"])),
    'end "film.png" with .gif': lambda: gk.Run("invaders").save_gif("film.png"),
    "use fill=": lambda: gk.check(nim(look=red_circle)),
    "is not a replay": lambda: gk.Match.from_replay("won.json"),
    "a whole number of ticks": lambda: gk.Run("invaders").rewind(0.5),
    'There is no player "0"': lambda: gk.Run("invaders").view("0"),
    "An input holds lists": lambda: gk.Run("invaders").step(gk.Input(held=None)),
    "board is what gk.play gave": lambda: gk.critique("Theirs", board=Nim(), like="It"),
    "from 1 to 7,071 pixels": lambda: Scene(100, 100).png(10**6),
    "Points are pairs": lambda: Line([1, 2, 3, 4]),
    "sounds is a list": lambda: Scene(9, 9, sounds=tune("C4")).svg(),
    '"song.mp3" is not a sound': lambda: Scene(9, 9, music="song.mp3").svg(),
    "keys pairs keys with moves": lambda: Scene(9, 9, keys=["a"]).svg(),
    'Did you mean "sawtooth"': lambda: tune("C4", wave="saw"),
    "tempo is beats a minute": lambda: tune("C4", 0),
}


@pytest.mark.parametrize("sentence", SLIPS)
def test_a_slip_is_told_with_its_fix(sentence):
    with pytest.raises(gk.GameError) as raised:
        SLIPS[sentence]()
    assert sentence in str(raised.value)


def test_a_name_from_the_scene_package_says_where_it_is():
    with pytest.raises(AttributeError, match=r"from gamekit\.scene import Rect"):
        _ = gk.Rect


def test_load_and_play_take_a_game_and_rules_as_the_lab_does():
    assert gk.load(Nim, stones=5) == Nim(stones=5) == gk.play(Nim(), stones=5).match.game


def test_a_reports_replay_opens_as_a_match_of_its_installed_game():
    report = gk.playtest("warm_up_dj", games=3, choose_hand=False)
    match = gk.Match.from_replay(report.replay(np.int64(2)))
    assert (match.seed, match.game.choose_hand, bool(match.outcome)) == (2, False, True)


def test_a_figure_compares_and_rounds_as_its_value():
    length = gk.playtest(Nim(stones=1), games=3).length
    assert 0.5 < length <= 1
    assert round(length, 1) == 1
