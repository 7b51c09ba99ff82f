"""check, playtest and solve take the same files, and none of them hangs or leaves in silence."""

import json

import nbformat
import pytest

from gamekit.cli import main

PILE = """import sys
import gamekit as gk

class Pile(gk.Game):
    stones = gk.rule(4, 1, 9)
    def start(self, rng): return self.stones
    def moves(self, left): return [take for take in (1, 2) if take <= left]
    def outcome(self, left): return None if left else gk.win()
    def apply(self, left, take, rng):
        print("taking", take)
        return left - take
"""
COMMANDS = ["check", "playtest", "solve"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def test_solve_and_playtest_take_a_file_or_a_notebook_with_its_rules(folder, capsys):
    (folder / "pile.py").write_text(PILE)
    cells = map(nbformat.v4.new_code_cell, [PILE, "gk.play(Pile())"])
    nbformat.write(nbformat.v4.new_notebook(cells=[*cells]), folder / "pile.ipynb")
    assert main(["solve", "work/pile.ipynb", "--rule", "stones=6", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["line"] == [2, 2, 2]
    assert main(["playtest", "work/pile.py", "--games", "9", "--json", "--out", "out.json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 9
    assert (folder.parent / "out.json").exists()


def test_of_several_games_the_one_that_was_played_is_named_and_can_be_chosen(folder, capsys):
    more = "class Big(Pile): stones = 8\nclass Small(Pile): stones = 2\n"
    (folder / "pile.py").write_text(PILE + more)
    assert main(["solve", "work/pile.py"]) == 0
    out, err = capsys.readouterr()
    assert "in 1 move" in out
    assert "this is Small. For another, write work/pile.py:Big." in err
    assert main(["solve", "work/pile.py:Big"]) == 0
    assert "in 4 moves" in capsys.readouterr().out
    assert main(["solve", "work/pile.py:Bigg"]) == 1
    assert 'Did you mean "Big"?' in capsys.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("line", ["sys.exit()", "raise SystemExit(0)", "while left: print(left)"])
def test_a_game_that_leaves_or_loops_fails_with_its_line(
    command, line, folder, capsys, monkeypatch
):
    monkeypatch.setenv("GAMEKIT_PATIENCE", "0.15")
    (folder / "pile.py").write_text(PILE.replace('print("taking", take)', line))
    assert main([command, "work/pile.py"]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert err.endswith(f"pile.py, line 10, in apply: {line}\n")


def test_a_loop_outside_the_game_is_stopped(folder, capsys, monkeypatch):
    monkeypatch.setenv("GAMEKIT_PATIENCE", "0.03")
    (folder / "pile.py").write_text(PILE + "while True:\n    pass\n")
    assert main(["check", "work/pile.py"]) == 1
    assert "pile.py, line 12: while True:" in capsys.readouterr().err
