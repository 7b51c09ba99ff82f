"""A run and its rules survive all but a new game, and what replaces them offers a way back."""

import random

import pytest

import gamekit as gk
from gamekit.presenters.stage.leaderboard import board_of
from tests.support.stage_games import Walker
from tests.widgets.stage.test_stage import SCREEN, Viewer


class Visit(Viewer):
    """A page that has just been opened, or reloaded."""

    def __init__(self, name="invaders", query=""):
        self.stage = gk.play(name)
        self.stage.surface.canvas.manager.send = lambda tags, buffers: None
        self.send("screen", **SCREEN | {"query": query})

    def play(self, ticks):
        self.ask("play")
        # A key in each tick, because a slow machine skips idle ones.
        self.beat("left +left", ticks)
        return self.stage.match.state

    def set(self, rule, value):
        panel = self.stage.tabs.show("Change")
        panel.show_all()
        panel.controls[rule].value = value

    def go_back(self):
        self.stage.keeper.go_back(self.stage.keeper.ways_back[0])


def test_a_reload_brings_the_run_back_paused_with_the_rule_that_changed_on_the_way():
    visit = Visit()
    visit.play(30)
    visit.set("march_ticks", 9)
    state = visit.play(20)
    visit.ask("pause")
    again = Visit()
    assert (again.stage.match.state, again.shown["phase"]) == (state, "paused")
    assert again.stage.game.march_ticks == 9
    assert again.stage.director.help == "the rules changed on the way"


def test_a_page_that_dies_in_mid_play_has_kept_its_run():
    visit = Visit()
    visit.play(10)
    assert Visit().stage.match.tick == 10


def test_a_rule_that_restarts_the_game_offers_the_run_back_even_after_a_reload():
    visit = Visit()
    state, usual = visit.play(30), visit.stage.game.shields
    visit.set("shields", 1)
    assert "way back" in visit.stage.status
    again = Visit()
    assert (again.stage.game.shields, again.stage.match.tick) == (1, 0)
    again.go_back()
    assert (again.stage.match.state, again.stage.game.shields) == (state, usual)


def test_a_watched_run_plays_at_once_and_never_takes_the_place_of_ones_own():
    other = gk.Run(gk.load("invaders"), seed=5)
    for _ in range(50):
        other.step()
    visit = Visit()
    state = visit.play(30)
    visit.stage.open_replay(other.replay())
    assert visit.shown["phase"] == "playing"
    visit.beat("", 5), visit.ask("pause")
    assert Visit().stage.match.state == state
    visit.go_back()
    assert visit.stage.match.state == state


def test_rules_changed_during_a_run_outlast_its_end(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    viewer = Viewer(Walker(goal=9))
    viewer.beat("right", 2)
    viewer.stage.change_rules(Walker(goal=9, speed=3))
    viewer.beat("right", 9)
    again = Viewer(Walker(goal=9), play=False)
    assert (again.stage.game.speed, again.shown["phase"]) == (3, "title")


def test_a_reload_stays_on_the_level():
    Visit("block_game").set("level", 3)
    assert Visit("block_game").stage.game.level == 3


def test_a_seed_in_the_address_is_played_and_kept_for_another_go():
    visit = Visit(query="?seed=123")
    assert visit.stage.match.seed == 123
    state = visit.play(10)
    again = Visit(query="?seed=123")
    assert again.stage.match.state == state
    again.ask("restart")
    assert again.stage.match.seed == 123


def test_the_level_slider_works_after_a_painted_level_was_played():
    visit = Visit("tilt_maze")
    game = visit.stage.game
    visit.stage.change_rules(game.with_rules(layout=game.levels[1].layout))
    visit.set("level", 3)
    assert visit.stage.game.board() == game.with_rules(level=3).board()


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_pressed_the_last_run_is_on_the_stage_or_offered(seed):
    rng, visit = random.Random(seed), Visit()
    for _ in range(6):
        if visit.stage.director.is_watched:
            visit.ask("take")
        visit.play(rng.randint(1, 9))
        visit.ask("pause")
        mine = visit.stage.match.replay()
        match rng.choice(["shields", "seed", "bot", "restart", "scrub"]):
            case "shields":
                visit.set("shields", visit.stage.game.shields % 3 + 1)
            case "seed":
                visit.stage.seed_box.value = str(rng.randint(1, 9999))
            case "scrub":
                visit.stage.tabs.show("Replay").slider.value = 0
                visit.ask("take")
            case action:
                visit.ask(action)
        visit = Visit() if rng.random() < 0.5 else visit
        offered = [kept.replay for kept in visit.stage.keeper.ways_back]
        assert mine in [visit.stage.match.replay(), *offered]


def test_a_name_typed_after_a_run_goes_on_it_though_another_name_was_in_the_box():
    viewer = Viewer(Walker(goal=5))
    panel = viewer.stage.tabs.show("Scores")
    panel.children[0].value = "First"
    viewer.beat("right", 9)
    panel.children[0].value = "Second"
    assert [entry.name for entry in board_of(Walker(goal=5))] == ["Second"]
    panel.children[-1].children[0].click()
    assert [entry.name for entry in board_of(Walker(goal=5))] == ["First"]
