"""The stage's kernel side, spoken to as the browser speaks to it."""

import pytest

import gamekit as gk
from gamekit.presenters.stage.leaderboard import board_of
from gamekit.scene import Scene
from gamekit.widgets.stage.stage import Stage
from tests.support.stage_games import BEEP, Walker

SCREEN = {"width": 800, "height": 600, "ratio": 1, "dark": False, "calm": False, "query": ""}


class Viewer:
    def __init__(self, game, play=True):
        self.stage, self.frames = Stage(game, seed=1), []
        self.stage.surface.canvas.manager.send = lambda tags, buffers: self.frames.append(tags)
        self.send("screen", **SCREEN)
        if play:
            self.ask("play")

    def send(self, kind, **details):
        self.stage.surface.receive({"type": kind, **details})

    def ask(self, action):
        self.send("action", action=action)

    def beat(self, code, ticks=1, **details):
        self.send("beat", inputs=[code] * ticks, **details)

    @property
    def shown(self):
        return self.stage.surface.bridge.controls


def test_gk_play_gives_a_stage_whose_match_is_a_run():
    assert isinstance(gk.play("invaders").match, gk.Run)


def test_a_beat_of_many_ticks_gets_one_frame_and_loses_no_sound():
    viewer = Viewer(Walker())
    del viewer.frames[:]
    viewer.send("beat", inputs=["right", "space +space", "right", "right"])
    [frame] = viewer.frames
    assert (frame["tick"], viewer.stage.match.state.x) == (4, 3)
    assert [sound["length"] for sound in frame["sounds"]] == [BEEP.length]


def test_a_paused_game_ignores_late_beats():
    viewer = Viewer(Walker())
    viewer.ask("pause")
    viewer.beat("right")
    assert viewer.stage.match.tick == 0


def test_a_slider_acts_at_once_and_outlasts_a_rewind():
    viewer = Viewer(Walker())
    viewer.beat("right", 50), viewer.beat("right", 50), viewer.beat("right", 50)
    viewer.stage.tabs.show("Change").controls["speed"].value = 4
    viewer.beat("right", 2)
    assert viewer.stage.match.state.x == 158
    viewer.ask("rewind"), viewer.ask("play"), viewer.beat("right")
    assert viewer.stage.match.state.x == (152 - 120) + 4


def test_a_rule_that_shapes_the_start_says_to_restart():
    class Ahead(Walker):
        head_start: int = gk.rule(0, 0, 9)

        def start(self, rng):
            return super().start(rng)._replace(x=self.head_start)

    viewer = Viewer(Ahead())
    viewer.beat("right")
    viewer.stage.change_rules(Ahead(speed=2))
    assert not viewer.stage.note.text
    viewer.stage.change_rules(Ahead(speed=2, head_start=5))
    assert "Restart" in viewer.stage.note.text


def test_a_new_level_starts_again():
    viewer = Viewer(Walker())
    viewer.beat("right", 3)
    viewer.stage.change_rules(Walker(level=2))
    assert (viewer.stage.match.tick, viewer.shown["phase"]) == (0, "title")


def test_a_win_offers_the_next_level_until_the_last():
    viewer = Viewer(Walker(goal=5))
    viewer.beat("right", 9)
    assert (viewer.shown["next"], viewer.shown["card"]["title"]) == (True, "You win!")
    viewer.ask("next"), viewer.beat("right", 9)
    assert (viewer.stage.match.game.level, viewer.shown["next"]) == (2, False)


def test_each_set_of_rules_has_its_own_leaderboard():
    for game in (Walker(goal=5), Walker(goal=5), Walker(goal=6)):
        Viewer(game).beat("right", 9)
    assert [entry.score for entry in board_of(Walker(goal=5))] == [5, 5]
    assert Viewer(Walker(goal=6), play=False).shown["best"] == "Best: 6"


def test_a_name_typed_after_a_run_goes_on_that_score_and_stays_text():
    Viewer(Walker(goal=5)).beat("right", 9)
    viewer = Viewer(Walker(goal=5))
    viewer.beat("right", 9)
    name, listed, *_ = viewer.stage.tabs.show("Scores").children
    name.value = "<b>Me"
    name.value = "Next in line"
    assert [entry.name for entry in board_of(Walker(goal=5))] == ["Player", "<b>Me"]
    assert "&lt;b&gt;Me" in listed.children[1].children[0].value


def test_watching_a_run_again_does_not_record_it_again():
    viewer = Viewer(Walker(goal=5))
    viewer.beat("right", 9), viewer.ask("watch"), viewer.beat("left", 3)
    assert viewer.stage.director.shown.state.x == 3
    viewer.beat("", 9)
    assert (viewer.shown["phase"], len(board_of(Walker(goal=5)))) == ("over", 1)


@pytest.mark.parametrize(
    "aid",
    [
        lambda viewer: viewer.ask("rewind"),
        lambda viewer: viewer.ask("step"),
        lambda viewer: viewer.beat("", slow=True),
        lambda viewer: (viewer.ask("bot"), viewer.beat(""), viewer.ask("take")),
        lambda viewer: [
            (viewer.stage.change_rules(Walker(goal=5, speed=speed)), viewer.beat(""))
            for speed in (2, 1)
        ],
    ],
)
def test_a_run_that_had_help_is_not_recorded(aid):
    viewer = Viewer(Walker(goal=5))
    viewer.beat("right", 2)
    aid(viewer)
    viewer.ask("play"), viewer.beat("right", 9)
    assert "Not for the leaderboard" in viewer.shown["card"]["lines"][1]
    assert board_of(Walker(goal=5)) == []


def test_a_pinned_run_is_a_gif_whose_replay_opens_on_the_stage():
    viewer = Viewer(Walker())
    viewer.beat("right", 20)
    pin = viewer.stage.make_pin()
    assert pin.pictures[0].startswith(b"GIF8")
    other = Viewer(Walker(speed=3)).stage
    other.open_replay(gk.core.Replay.from_data(pin.data))
    assert (other.match.state, other.game) == (viewer.stage.match.state, Walker())
    other.tabs.show("Replay").slider.value = 7
    other.director.take_over()
    assert other.match.state.x == 7


@pytest.mark.parametrize("hook", ["step", "look", "sounds"])
def test_an_exception_pauses_the_game_and_shows_the_line(hook):
    def broken(self, walk, *rest):
        1 / (3 - walk.x)
        return getattr(Walker, hook)(self, walk, *(() if hook == "look" else rest))

    viewer = Viewer(type(Walker)("Broken", (Walker,), {hook: broken})())
    for _ in range(6):
        viewer.beat("right")
    assert viewer.shown["phase"] == "paused"
    assert "ZeroDivisionError" in viewer.stage.status
    assert "in broken: 1 / (3 - walk.x)" in viewer.stage.status


@pytest.mark.parametrize("calm", [False, True])
def test_a_look_is_told_of_reduced_motion(calm):
    class Sparkling(Walker):
        def look(self, view, screen):
            return Scene(100, 100, text="still" if screen.calm else "sparks")

    viewer = Viewer(Sparkling())
    viewer.send("screen", **SCREEN | {"calm": calm})
    viewer.beat("right")
    assert viewer.stage.surface.scene.text == ("still" if calm else "sparks")
