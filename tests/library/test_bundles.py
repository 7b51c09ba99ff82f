import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import gamekit as gk
from gamekit.lab.running.packing import pack
from gamekit.library.bundles import GameBundle, bundle_of, open_bundle
from gamekit.library.bundles.bundle import zipped
from gamekit.parts.decks.faces import art_file
from gamekit.parts.folders import read_file
from gamekit.parts.folders.gathering import gather
from gamekit.parts.folders.listings import Listed, OnDisk
from gamekit.parts.folders.reloading import watch
from tests.support.folders import GAME, files_of, png, write, write_game

SAMPLES = Path(__file__).parents[1] / "samples"


def moves_to_win(game):
    match = gk.Match(game)
    while not match.outcome:
        match.play("Bat")
    return len(match.history)


def test_a_game_opens_from_its_bundle_when_its_folder_is_gone(tmp_path):
    bundle = bundle_of(write_game(tmp_path / "ada"))
    shutil.rmtree(tmp_path / "ada")
    assert (bundle.name, bundle.class_name, bundle.left_out) == ("hunt", "Hunt", ())
    assert bundle.files == files_of()
    assert GameBundle.from_bytes(bundle.to_bytes()) == bundle
    game = open_bundle(replace(bundle, rules={"stride": 2}))
    assert moves_to_win(game) == 2
    assert read_file(art_file(game.cards, game.cards["Bat"].picture), 999).data == png("red")
    assert bundle_of(game) == replace(bundle, rules=game.rules)


def test_a_shipped_game_is_its_name_and_rules():
    bundle = bundle_of(game := gk.load("warm_up_dj", hand_size=4))
    assert (bundle.source, bundle.files, open_bundle(bundle)) == ("", {}, game)


def test_two_modules_of_one_name_never_meet(tmp_path):
    bundles = [bundle_of(write_game(tmp_path / str(speed), speed=speed)) for speed in (1, 4)]
    assert [moves_to_win(open_bundle(bundle)) for bundle in bundles] == [4, 1]
    assert [bundle.left_out for bundle in bundles] == [(), ()]
    assert "enemies" not in sys.modules


def test_a_worker_gets_the_folder_with_the_game():
    files = {"pack/__init__.py": b"from .deep import WORD", "pack/deep.py": b"WORD = 'a'"}
    source = (
        "import gamekit as gk\nclass GAME(gk.Game):\n  def start(self, rng):\n"
        "    import pack.deep\n    return pack.WORD + pack.deep.WORD + open('b.txt').read()"
    )
    game = open_bundle(GameBundle("game", source, files=files | {"b.txt": b"b"}))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).start(None))"
    said = subprocess.run([sys.executable, "-c", code], input=pack(game), capture_output=True)
    assert said.stdout.strip() == b"aab", said.stderr
    assert pickle.loads(pack(game)).start(None) == "aab"


def test_a_game_may_be_in_a_module_that_a_file_plays(tmp_path):
    write_game(tmp_path)
    write(tmp_path, {"main.py": "import gamekit as gk\nfrom hunt import Hunt\ngk.play(Hunt())"})
    bundle = bundle_of(tmp_path / "main.py")
    assert bundle.files == files_of() | {"hunt.py": GAME.encode()}
    assert moves_to_win(open_bundle(bundle)) == 4


def workbook(*cells):
    book = openpyxl.Workbook()
    book.active.append(cells)
    book.save(saved := BytesIO())
    return saved.getvalue()


FOLDER = dict.fromkeys(["art/a.png", "art/b & c.png", "me.png", "bat.png", "level10.txt"], b"") | {
    "maps/one.tmx": b'<map><tileset source="../sets/t.tsj"/></map>',
    "sets/t.tsj": b'{"image": "..\\/art\\/a.png"}',
    "cards.xlsx": workbook("art/b & c.png"),
    "random.py": b"",
    "lib/waves.py": b"from . import bosses\nimport random",
    "lib/bosses.py": b"FACE = 'me.png'",
}


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("f('Maps\\\\One.tmx')", ["art/a.png", "maps/one.tmx", "sets/t.tsj"]),
        ("f('cards.xlsx')", ["art/b & c.png", "cards.xlsx"]),
        ("f(f'level{n}.txt')", ["level10.txt"]),
        ("f('level%d.txt' % n)", ["level10.txt"]),
        ("f('art/' + name)", ["art/a.png", "art/b & c.png"]),
        ("f(join('art', 'a.png'))", ["art/a.png"]),
        ("[f(f'{name}.png') for name in ['bat']]", ["bat.png"]),
        ("from lib import waves", ["lib/bosses.py", "lib/waves.py", "me.png"]),
    ],
)
def test_what_is_named_comes_and_nothing_else(code, wanted, tmp_path):
    for folder in (Listed.of(FOLDER), OnDisk(write(tmp_path, FOLDER))):
        files, left_out = gather([code], folder)
        assert (list(files), left_out) == (wanted, ())


def test_what_is_missing_outside_hidden_or_a_link_is_left_out_and_named(tmp_path):
    folder = write(tmp_path, {"marks.csv": "", "game/.secret.txt": ""}) / "game"
    os.symlink(tmp_path / "marks.csv", folder / "a.csv")
    os.symlink(tmp_path, folder / "up")
    names = ["gone.png", "../marks.csv", str(tmp_path / "marks.csv"), "a.csv", "up/marks.csv"]
    files, left_out = gather([repr([*names, ".secret.txt"])], OnDisk(folder))
    reasons = ["not found", "outside", "outside", "a link", "a link", "can't travel"]
    assert not files
    assert all(reason in note for reason, note in zip(reasons, left_out, strict=True))


def test_a_folder_over_the_limit_names_its_largest_file():
    folder = Listed.of({"song.wav": bytes(20_000_000), "hum.wav": bytes(6_000_000)})
    with pytest.raises(gk.GameError, match=r'over 25 MB.*"song\.wav"'):
        gather(["'hum.wav', 'song.wav'"], folder)


@pytest.mark.parametrize(
    ("name", "size", "said"),
    [
        ("../up.py", 1, "no file in its folder"),
        ("/etc/a.txt", 1, "no file in its folder"),
        ("C:a.txt", 1, "no file in its folder"),
        ("enemies.pyc", 1, "no file in its folder"),
        ("enemies.py", 5, "invisible"),
        ("zeros.wav", 26_000_000, "over 25 MB"),
    ],
)
def test_a_bundle_from_elsewhere_is_checked(name, size, said):
    head = zipfile.ZipFile(BytesIO(GameBundle("game").to_bytes())).read("game.json")
    with pytest.raises(gk.GameError, match=said):
        GameBundle.from_bytes(zipped({"game.json": head, f"files/{name}": bytes(size)}))


def test_the_first_format_of_a_bundle_opens():
    bundle = GameBundle.from_bytes((SAMPLES / "game-bundle-1.zip").read_bytes())
    assert moves_to_win(open_bundle(bundle)) == 4


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Runs cells as a notebook in `tmp_path` does, and gives its names."""
    monkeypatch.chdir(write_game(tmp_path).parent)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    watch(shell)

    def run(cell):
        shell.run_cell(cell, store_history=True).raise_error()
        return shell.user_ns

    yield run
    shell.cleanup()
    InteractiveShell.clear_instance()
    sys.modules.pop("enemies", None)


def test_a_notebooks_game_takes_its_own_files_even_after_a_change_of_directory(notebook):
    notebook("import os, gamekit as gk\nfrom gamekit.parts.folders import read_file")
    notebook("os.chdir('data')\nother = read_file('diary.txt', 99)")
    names = notebook(GAME.replace('"trail.txt"', '"txt.liart"[::-1]'))
    assert bundle_of(names["Hunt"]).files == files_of()


def test_a_changed_module_shows_on_the_next_run_of_any_cell(notebook, tmp_path, capsys):
    notebook("import enemies\nfrom enemies import SPEED")
    write(tmp_path, {"enemies.py": "SPEED = 2\n"})
    assert notebook("both = enemies.SPEED, SPEED")["both"] == (2, 2)
    write(tmp_path, {"enemies.py": "SPEED = (\n"})
    assert notebook("now = enemies.SPEED")["now"] == 2
    assert "enemies.py has changed, and can't be run" in capsys.readouterr().err
    write(tmp_path, {"enemies.py": "SPEED = 3\n"})
    assert notebook("both = enemies.SPEED, SPEED")["both"] == (3, 3)
