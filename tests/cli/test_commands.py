import json
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from PIL import Image

import gamekit as gk
from gamekit.cli import main
from gamekit.cli._shared import load_game
from gamekit.library import shelf
from gamekit.server import binder
from tests.support import added_games
from tests.support.servers import GAMEKIT, notebook_of, write_notebook

REPLAY = {"format": 1, "game": "nim", "rules": {"stones": 5}, "seed": 0, "moves": [1, 3, 1]}


@pytest.fixture(autouse=True)
def folder_with_added_games(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(added_games.install_in(tmp_path / "site", "broken = nowhere:X\n"))
    monkeypatch.chdir(tmp_path)
    shelf._added.cache_clear()
    yield
    shelf._added.cache_clear()


@pytest.fixture
def output(capsys):
    def run(*words):
        assert main(words) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def refusal(capsys):
    def run(*words):
        assert main(words) != 0
        said = capsys.readouterr()
        assert said.out == ""
        assert len(said.err.splitlines()) == 1
        return said.err

    return run


def test_list_gives_every_game_but_one_whose_package_is_broken(output):
    names = [game["name"] for game in json.loads(output("list", "--json"))]
    assert names == [name for name in shelf.names() if name != "broken"]
    assert {"nim", "warm_up_dj"} <= set(names)
    assert "Take one, two or three stones." in output("list")


def test_list_of_one_game_gives_its_rules_and_their_ranges(output):
    assert output("list", "nim") == "stones=12  Stones at the start (1 to 50)\n"


def test_a_rule_is_read_as_it_is_typed():
    assert load_game("nim", [" stones = 7"]).stones == 7
    for typed, said in [("stones", "name=value"), ("stone=3", '"stones"'), ("stones=0", "1 to 50")]:
        with pytest.raises(gk.GameError, match=said):
            load_game("nim", [typed])


def test_replay_prints_who_made_each_move_and_who_won(output):
    Path("game.json").write_text(json.dumps(REPLAY))
    assert output("replay", "game.json").splitlines() == [
        "Nim, seed 0, stones=5",
        "  1. Player 1: 1",
        "  2. Player 2: 3",
        "  3. Player 1: 1",
        "Player 1 wins!",
    ]
    data = json.loads(output("replay", "game.json", "--json", "--picture", "end.png"))
    assert (data["moves"], data["outcome"]) == ([1, 3, 1], {"kind": "win", "winners": [0]})
    with Image.open("end.png") as picture:
        assert len(picture.getcolors(10**6)) > 2


def test_replay_plays_a_real_time_run(output):
    run = gk.Run("countdown")
    while not run.outcome:
        run.step()
    run.save("run.json")
    assert "90 ticks, 1.5 seconds\nYou win!" in output("replay", "run.json", "--picture", "a.svg")
    assert "<svg" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(REPLAY)[:40], "cut off"),
        (json.dumps(REPLAY | {"format": 99}), "newer"),
        (json.dumps(REPLAY | {"moves": [1, 9]}), "Move 2"),
        (json.dumps(REPLAY | {"game": "os.system"}), "not an installed game"),
        (json.dumps(REPLAY | {"rules": {"stones": 99}}), "1 to 50"),
        ("", "empty"),
    ],
)
def test_a_bad_replay_names_its_cause(refusal, text, cause):
    Path("bad.json").write_text(text)
    assert cause in refusal("replay", "bad.json")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("serv", 'Did you mean "serve"?'),
        ("_shared", "no command"),
        ("list nimm", 'Did you mean "nim"?'),
        ("list --jsn", "--json"),
        ("replay", "FILE"),
        ("replay absent.json", "no file"),
        ("replay absent.json --picture a.bmp", ".png or .svg"),
        ("serve --port 99999", "65535"),
        ("serve my_gam.ipynb", 'Did you mean "my_game.ipynb"?'),
        ("serve cut.ipynb", "cut off"),
        ("serve notes.txt", "not a notebook"),
        ("serve site", "no notebooks"),
        ("serve --base-url <b>", "base URL"),
        ("lab notes.txt", "is a file"),
        ("lab notes.txt/inside", "not saved"),
        ("binder cut.ipynb", "cut off"),
        ("binder my_game.ipynb site", "already there"),
    ],
)
def test_bad_input_gets_one_line(refusal, words, cause):
    whole = write_notebook(Path("my_game.ipynb"), ["1"]).read_text()
    Path("cut.ipynb").write_text(whole[:50])
    Path("notes.txt").write_text("notes")
    assert cause in refusal(*words.split())


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_port_in_use_gets_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        words = [*GAMEKIT, command, "--no-browser", "--port", port]
        done = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr == f"Port {port} is in use. Choose another, or leave out --port.\n"


def test_help_loads_no_server():
    code = "import sys; from gamekit.cli import main; main([]); print(sorted(sys.modules))"
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert all(f"\n  {name} " in said for name in ("serve", "lab", "list", "replay", "binder"))
    assert not any(f"'{name}'" in said for name in ("voila", "jupyterlab", "matplotlib", "pandas"))


def test_a_binder_folder_has_the_files_that_the_notebook_names_and_nothing_private(output):
    Path("mine/art").mkdir(parents=True)
    for name in ("deck.csv", "art/cat.png", "helpers.py", "diary.txt", ".env.txt", "../up.txt"):
        Path("mine", name).write_text(name)
    Path("mine/helpers.py").write_text("MAP = 'one.tmx'")
    Path("mine/one.tmx").write_text('<image source="art/tiles.png"/>')
    Path("mine/art/tiles.png").write_text("tiles")
    code = "import helpers\nopen('deck.csv'), '.env.txt', '../up.txt'"
    notebook = notebook_of(["md:![A cat](art/cat.png)", code])
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="Dear diary")]
    nbformat.write(notebook, "mine/my game.ipynb")

    said = output("binder", "mine/my game.ipynb", "out")

    assert "art/cat.png, art/tiles.png, deck.csv, helpers.py, my game.ipynb, one.tmx." in said
    found = {path.name for path in Path("out").iterdir()}
    yours = {"art", "deck.csv", "helpers.py", "my game.ipynb", "one.tmx"}
    assert found == {"README.md", "binder", *yours}
    assert "Dear diary" not in Path("out/my game.ipynb").read_text()
    required = Path("out/binder/requirements.txt").read_text().split()[0]
    with zipfile.ZipFile(Path("out", required)) as wheel:
        assert "gamekit/notebooks/index.ipynb" in wheel.namelist()


def test_the_projects_own_binder_folder_is_the_one_that_the_command_writes():
    ours = Path(__file__).parents[2] / "binder"
    written = {file.name: file.read_text() for file in ours.iterdir() if file.is_file()}
    assert written == binder.settings(".", "notebooks")
