import json
import pickle
import re
import sys
import zipfile
from pathlib import Path

import cloudpickle
import nbformat
import pytest

import gamekit as gk
from gamekit.classroom import hand_ins
from gamekit.cli import main
from gamekit.core import Rng
from gamekit.core.game import is_real_time, still_knows
from gamekit.lab.checking import quick_check
from gamekit.lab.checking.turns import random_move
from gamekit.library import shelf
from gamekit.parts.looking import default_names, scene_for, scene_of
from gamekit.scene.scene import Screen
from gamekit.server.copies import usual_folder
from tests.support.playthroughs import turns

STARTERS = Path(__file__).parents[1] / "samples" / "starters-0.1.zip"
COIN = """
import gamekit as gk

class Coin(gk.Game):
    "Call the toss."
    sides = gk.rule(2, 2, 6)
    def start(self, rng): return "up"
    def moves(self, state): return range(self.sides)
    def apply(self, state, move, rng): return move == rng.randint(0, self.sides - 1)
    def outcome(self, state): return {"up": None, True: gk.win(0), False: gk.loss()}[state]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def game_in(path, old="", new=""):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert old in code
    names = {"__name__": "__main__"}
    exec(re.sub(r"(?m)^gk\.(play|check).*", "", code.replace(old, new)), names)
    return names["game"]


@pytest.mark.parametrize("name", shelf.names())
def test_a_new_game_plays_and_looks_as_the_game_that_it_came_from(name):
    assert main(["new", "my_game", "--from", name]) == 0
    mine, model = game_in("my_game.ipynb"), gk.load(name)
    assert (mine.name, mine.title, mine.rules) == ("my_game", "My Game", model.rules)
    assert list(mine.bots(0)) == list(model.bots(0))
    assert not still_knows(mine, "fast_solve")
    quick_check(mine)
    if is_real_time(model):
        screen = Screen(names=default_names(model.players))
        ours, theirs = (scene_for(g, g.view(g.start(Rng()), 0), screen) for g in (mine, model))
        assert ours.text == theirs.text
        return
    assert list(turns(mine)) == list(turns(model))
    matches, rng = (gk.Match(mine), gk.Match(model)), Rng(5)
    while not matches[0].outcome and len(matches[0].history) < 8:
        move = random_move(matches[0].moves(), rng)
        for match in matches:
            match.play(move)
        ours, theirs = (scene_of(match, 0).svg() for match in matches)
        assert ours.replace("My Game", model.title) == theirs, (
            "The look differs over a copy of the rules. It should read views by attribute, and "
            "not test them against the classes or enums of rules.py."
        )


@pytest.mark.parametrize("name", [file.name for file in zipfile.Path(STARTERS).iterdir()])
def test_a_notebook_from_the_first_release_still_plays_with_todays_look(name, folder):
    with zipfile.ZipFile(STARTERS) as starters:
        starters.extract(name, folder)
    assert quick_check(game_in(name)).pictures


def test_an_edit_to_the_open_rules_reaches_the_board_the_solver_and_other_processes():
    main(["new", "party", "--from", "warm_up_dj"])
    mine = game_in("party.ipynb", "if None not in party.tokens:", "if len(party.played) == 2:")
    mine = pickle.loads(cloudpickle.dumps(mine.with_rules(choose_hand=False, winnable_deal=True)))
    assert len(gk.solve(mine).line) == 2
    assert gk.playtest(mine, games=10, bots="best").win_rates[0] == 1


@pytest.mark.parametrize("name", ["2048 again", "None", "party", "Zoë's-game.ipynb", "a/b"])
@pytest.mark.parametrize("model", [[], ["--from", "warm_up_dj"]])
def test_any_name_gives_a_notebook_that_runs(name, model, folder):
    assert main(["new", name, *model]) == 0
    (file,) = folder.rglob("*.ipynb")
    assert gk.Match(game_in(file)).moves()


def test_new_never_overwrites_and_writes_nothing_when_it_refuses(folder, capsys):
    (folder / "mine.ipynb").write_text("my work")
    assert main(["new", "mine"]) == 1
    assert main(["new", "other", "--from", "warmup_dj"]) == 1
    assert main(["new", "..."]) == 1
    assert 'Did you mean "warm_up_dj"' in capsys.readouterr().err
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"mine.ipynb": "my work"}


def test_check_reads_a_notebook_without_playing_or_writing_in_the_journal(capsys):
    cells = [COIN, "board = gk.play(Coin())\nboard.match.play(0)", "%%journal Title\nWords"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    nbformat.write(notebook, "coin.ipynb")
    assert main(["check", "coin.ipynb", "--json"]) == 0
    assert [found["title"] for found in json.loads(capsys.readouterr().out)] == ["Coin"]
    assert not gk.Journal().entries


def test_check_hands_nothing_in_and_keeps_a_tune(folder):
    source = COIN + (
        "    def look(self, view): return Scene(9, 9, sounds=[PING])\n"
        "from gamekit.scene import Scene, tune\n"
        "from gamekit import critique\n"
        "PING = tune('C4')\n"
        "gk.hand_in(Coin())\n"
        "critique('No such work', like='It would fail')\n"
    )
    (folder / "coin.py").write_text(source)
    assert main(["check", "coin.py"]) == 0
    assert hand_ins.listed() == []


def test_new_in_a_cell_points_at_the_list_of_files(capsys, monkeypatch):
    monkeypatch.setenv("JPY_PARENT_PID", "1")
    main(["new", "from_a_cell"])
    assert "double-click it" in capsys.readouterr().out


def test_new_says_when_the_lab_will_not_show_the_notebook(capsys, monkeypatch):
    monkeypatch.delenv("JPY_PARENT_PID", raising=False)
    main(["new", "astray"])
    assert f"move it to {usual_folder()}" in capsys.readouterr().out
    main(["new", str(usual_folder() / "at_home")])
    assert "move it" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        (COIN.replace("return move ==", "move =="), "apply gave nothing back"),
        (COIN.replace("Game):", "Game)"), "line 4"),
        ("x = 1", "has no game in it"),
        (COIN.replace("return move ==", "move ==") + "raise SystemExit", "apply gave nothing"),
    ],
    ids=["a fault", "bad Python", "no game", "an exit"],
)
def test_check_fails_with_one_line(source, sentence, folder, capsys):
    (folder / "coin.py").write_text(source)
    assert main(["check", "coin.py"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert sentence in line


def test_an_installed_package_adds_a_game_through_its_entry_point(folder, monkeypatch):
    (folder / "coin_game.py").write_text(COIN)
    (info := folder / "coin_game-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: coin-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[gamekit.games]\ncoin = coin_game:Coin\n")
    monkeypatch.syspath_prepend(folder)
    shelf._added.cache_clear()
    try:
        assert "coin" in gk.catalog()
        assert shelf.listing("coin").pitch == "Call the toss."
        match = gk.Match(gk.load("coin", sides=3))
        match.play(2)
        match.save("toss.json")
        assert gk.Match.open("toss.json").outcome == match.outcome
    finally:
        shelf._added.cache_clear()
        sys.modules.pop("coin_game", None)
