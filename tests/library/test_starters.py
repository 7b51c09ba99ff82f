"""The four table games that `gamekit new --from` builds in steps."""

import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.core import Rng
from gamekit.lab.bots.search import Search
from gamekit.library import starters
from gamekit.library.bundles import bundle_of, open_bundle
from gamekit.library.starters import lessons
from tests.support.folders import write
from tests.support.starters import ACTION, TABLE, code_cells, starter


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_help_names_every_lesson(capsys):
    main(["new", "--help"])
    said = capsys.readouterr().out
    assert lessons() == sorted(TABLE + ACTION)
    assert all(name in said for name in lessons())


@pytest.mark.parametrize("model", TABLE)
def test_a_starter_runs_and_passes_its_check_with_short_rules_and_no_look(model, tmp_path, capsys):
    assert main(["new", "my game", "--from", model]) == 0
    *cells, last = code_cells(tmp_path / "my game.ipynb")
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell, names)
    assert "No faults found" in str(eval(last, names)) + capsys.readouterr().out
    rules = [cell for cell in cells if cell.startswith(("class MyGame(", "def "))]
    assert 20 < sum(len(cell.splitlines()) for cell in rules) <= 60
    assert not {"view", "guess", "look"} & set(vars(names["MyGame"]))
    assert names["game"].title == "My Game"
    if model == "drafting":  # It also finds its overpowered card, and fixes it.
        fix = names["fix"]
        assert names["report"].too_strong == ["Stray Cat"] and fix.met
        assert {change.card for change in fix.changes} == {"Stray Cat"}
        assert gk.Deck("MyGame-levelled.csv")["Stray Cat"].text == "+2 for each Snack"


@pytest.mark.parametrize(
    ("model", "rules"),
    [
        ("drafting", {"players": 2, "hand_size": 5}),
        ("bluffing", {"players": 2, "hand_size": 3}),
        ("deck_builder", {"rounds": 4}),
        ("skirmish", {"rounds": 3}),
    ],
)
def test_search_beats_random_from_either_seat(model, rules):
    game, wins, losses = starter(model).with_rules(**rules), 0, 0
    for seed in range(20):
        match, rng, side = gk.Match(game, seed), Rng(seed + 99), seed % 2
        while not match.outcome:
            seat = match.mover
            if seat % 2 == side:
                match.play(Search(game, seat, simulations=40)(match.view(seat), match.moves(), rng))
            else:
                match.play(rng.choice(match.moves()))
        wins += side in match.outcome.winners
        losses += 1 - side in match.outcome.winners
    assert wins >= 14 and losses <= 5, (wins, losses)


def test_a_spreadsheet_that_is_already_there_is_left_alone(tmp_path, capsys):
    (tmp_path / "Market.csv").write_text("mine")
    assert main(["new", "market", "--from", "drafting"]) == 1
    assert "Market.csv" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.glob("?arket.*")] == ["mine"]


def test_the_drafting_game_is_bundled_with_its_spreadsheet(tmp_path):
    main(["new", "market", "--from", "drafting"])
    bundle = bundle_of("market.ipynb")
    (tmp_path / "Market.csv").unlink()
    assert "Stray Cat" in open_bundle(bundle).cards


def test_a_near_miss_names_the_starter(capsys):
    assert main(["new", "mine", "--from", "deckbuilder"]) == 1
    assert '"deck_builder"' in capsys.readouterr().err


def test_a_starters_folder_is_copied_beside_the_notebook_and_never_over_anything(
    tmp_path, monkeypatch, capsys
):
    lesson = '# $title\n```python\nart = "$files/art/hero.png"\n```\n'
    write(tmp_path / "lessons", {"hop.md": lesson, "hop/art/hero.png": "art", "hop/a.tmx": "map"})
    monkeypatch.setattr(starters, "_LESSONS", tmp_path / "lessons")
    assert main(["new", "my game", "--from", "hop"]) == 0
    assert "MyGame_files" in capsys.readouterr().out
    assert (tmp_path / "MyGame_files/art/hero.png").read_text() == "art"
    assert "MyGame_files/art/hero.png" in (tmp_path / "my game.ipynb").read_text()
    write(tmp_path, {"Other_files/art/hero.png": "mine"})
    assert main(["new", "other", "--from", "hop"]) == 1
    assert [file.read_text() for file in tmp_path.glob("?ther*/**/*.*")] == ["mine"]
    assert not (tmp_path / "other.ipynb").exists()
