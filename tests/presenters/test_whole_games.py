"""Whole games on the presenters alone. The last test runs the others with no widgets to import."""

import os
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gamekit as gk
from gamekit import presenters
from gamekit.presenters.board.levels import LevelPresenter
from gamekit.presenters.stage.stage import StagePresenter
from tests.support.presenting import Page
from tests.support.small_games import Nim
from tests.support.stage_games import Walker
from tests.support.table_games import Hands, Stones

WIDGETS = ("ipywidgets", "ipycanvas", "anywidget", "IPython", "traitlets", "gamekit.widgets")


def test_hints_beat_a_bot_after_an_undo_and_a_reload():
    page = Page(Nim(stones=9), seats=["person", "random"])
    page.click("2"), page.wait()
    assert page.desk.values["position"][:2] == [2, 2]
    page.use("undo")
    page.click("1")
    page = Page(Nim(stones=9), seats=["person", "random"])
    assert page.presenter.match.history == (1,)
    for _ in range(2):  # Eight are left, so each round of a perfect player takes four.
        page.wait(), page.use("hint")
        page.click(next(b["label"] for b in page.controls["buttons"] if b["marked"]))
    assert page.controls["status"] == "You win!"
    assert any("fillText" in command for command in page.canvas.frames[0])


def test_a_replay_rolls_to_its_end_under_its_own_rules():
    match, page = gk.Match(Nim(stones=4)), Page(Nim())
    match.play(1), match.play(3)
    page.presenter.open_replay(match.replay())
    assert page.controls["status"] == "Replay: move 0 of 2."
    page.wait(), page.wait()
    assert (page.controls["status"], page.presenter.game.stones) == ("Player 2 wins!", 4)


def test_a_change_of_rules_and_a_typed_seed_each_leave_a_way_back():
    page = Page(Nim(), seed=1)
    page.click("1")
    page.presenter.change_rules(Nim(stones=5))
    page.click("2")
    page.desk.tell("seed", text=" 77 ")
    assert page.desk.values["seed"]["text"] == "77"
    assert [kept.replay.moves for kept in page.presenter.keeper.ways_back] == [(2,), (1,)]


def test_a_won_level_is_recorded_and_a_reload_goes_on_to_the_next():
    game = gk.load("yin_yang")
    page = Page(game, LevelPresenter)
    for move in gk.solve(game).line:
        page.act("key", key=next(key for key in page.controls["keys"] if key.endswith(move)))
    assert page.presenter.standings[0].in_par
    assert Page(game, LevelPresenter).controls["status"].startswith("Welcome back: level 2")


def test_a_move_on_a_level_changes_a_state_once():
    class Heaps(Stones):
        level = gk.rule(1, 1, 1)
        levels = (("One heap", ""),)

    page = Page(Heaps(), LevelPresenter)
    page.click("3")
    assert page.presenter.match.state.left == 7


def test_people_who_pick_at_once_hand_the_device_on_and_learn_no_pick():
    def after_picking(pick):
        page = Page(Hands(), seed=1, seats=["person", "person"], on_page=False)
        page.act("key", key="enter")
        page.click(pick)
        return page

    page = after_picking("0")
    assert page.controls == after_picking("2").controls
    assert page.controls["said"] == "Player 1 picked."
    assert not {"0", "1", "2"} & {button["label"] for button in page.controls["buttons"]}
    page.act("key", key="enter")
    page.click("1")
    assert page.presenter.match.outcome == gk.win(1)


def test_a_run_plays_to_its_end_and_its_score_is_there_after_a_reload():
    page = Page(Walker(goal=8), StagePresenter)
    page.act("action", action="play")
    frames = len(page.canvas.frames)
    page.act("beat", inputs=["right"] * 4)
    assert len(page.canvas.frames) == frames + 1
    page.act("beat", inputs=["right"] * 4)
    assert (page.controls["phase"], page.controls["card"]["title"]) == ("over", "You win!")
    assert Page(Walker(goal=8), StagePresenter).controls["best"] == "Best: 8"


def test_every_presenter_imports():
    for module in pkgutil.walk_packages(presenters.__path__, "gamekit.presenters."):
        import_module(module.name)


def test_all_of_these_pass_with_the_widget_libraries_unimportable(tmp_path):
    arguments = [
        __file__,
        "-qk",
        "not unimportable",
        "-pno:cacheprovider",
        f"--basetemp={tmp_path}",
    ]
    program = (
        f"import sys, pytest; sys.modules.update(dict.fromkeys({WIDGETS}))\n"
        f"sys.exit(pytest.main({arguments}))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
