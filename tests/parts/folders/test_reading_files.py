import runpy

import pytest

from gamekit.core import GameError
from gamekit.parts.files import READABLE
from gamekit.parts.folders import places, read_file

READ = "from gamekit.parts.folders import read_file\nread = lambda name: read_file(name, 100)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("game/art/hero.png", "game/maps/one.tmx", "elsewhere/cards.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "game/game.py").write_text(READ)
    monkeypatch.chdir(tmp_path / "elsewhere")
    return tmp_path / "game"


@pytest.fixture
def read(folder):
    return runpy.run_path(str(folder / "game.py"))["read"]


def test_a_name_is_meant_from_the_games_own_file_and_else_from_the_working_directory(read):
    assert read("art/hero.png").data == read("art\\hero.png").data == b"game/art/hero.png"
    assert read("cards.csv").text == "elsewhere/cards.csv"


def test_a_file_in_both_places_is_the_games_own_and_that_is_said(read, folder, capsys):
    (folder / "cards.csv").write_text("own")
    assert read("cards.csv").text == "own"
    assert "not from the working directory" in capsys.readouterr().err


def test_a_file_names_another_from_where_it_is_in_any_letter_case(read):
    assert read("maps/one.tmx").beside("..\\Art\\HERO.png", 100) == read("art/hero.png")
    with pytest.raises(GameError, match=r'no file "tiles\.tsx", which one\.tmx names'):
        read("maps/one.tmx").beside("tiles.tsx", 100)


@pytest.mark.parametrize("name", ["art/heor.png", "hero.png", "art/hero.jpg", "Art/Hero.PNG"])
def test_a_missing_file_names_the_near_miss(read, name):
    with pytest.raises(GameError, match=r'Did you mean "art/hero\.png"\?'):
        read(name)


def test_a_file_is_the_same_until_it_changes(read, folder):
    first = read("art/hero.png")
    assert read("art/hero.png") is first
    (folder / "art/hero.png").write_text("game/art/HERO.png")
    assert read("art/hero.png").text == "game/art/HERO.png"
    assert read("art/hero.png") != first


def test_the_limit_holds_for_a_file_that_was_read_before(folder):
    read_file(folder / "art/hero.png", 100)
    with pytest.raises(GameError, match="too big"):
        read_file(folder / "art/hero.png", 5)


def test_a_class_server_neither_reads_nor_names_what_is_out_of_reach(read, folder, monkeypatch):
    read("art/hero.png")
    monkeypatch.setenv(READABLE, str(folder / "maps"))
    for name in ("art/hero.png", "art/heor.png"):
        with pytest.raises(GameError, match=f'^"{name}" is out of reach'):
            read(name)


def test_a_carried_game_reads_its_own_files_and_no_others(folder):
    names = {"__file__": str(places.carry("sample", {"art/Hero.png": b"carried"}) / "game.py")}
    exec(READ, names)
    assert names["read"]("art/hero.png").data == b"carried"
    for name in ("cards.csv", "../game/game.py", str(folder / "game.py")):
        with pytest.raises(GameError, match="came with this game"):
            names["read"](name)
