"""Every game in the catalogue passes the one suite, and still plays as it was recorded."""

import difflib

import pytest

from gamekit.lab.checking import check, quick_check
from gamekit.library import shelf
from tests.support.playthroughs import FOLDER, playthrough

RECORD = "python -m tests.support.playthroughs {}"


@pytest.mark.parametrize("name", shelf.names())
def test_the_game_conforms(name):
    game = shelf.load(name)
    quick_check(game)
    findings = check(game, seconds=1)
    assert findings.steps
    assert findings.pictures
    assert not [note for note in findings.notes if "guess" in note]


@pytest.mark.parametrize("name", shelf.names())
def test_each_scenario_conforms(name):
    game = shelf.load(name)
    for rules in ({}, *game.scenarios.values()):
        assert quick_check(game.with_rules(**rules)).pictures


@pytest.mark.parametrize("name", shelf.names())
def test_the_game_plays_as_recorded(name):
    file = FOLDER / f"{name}.txt"
    assert file.exists(), f"{name} has no playthrough yet. Run: {RECORD.format(name)}"
    recorded, now = file.read_text("utf-8"), playthrough(shelf.load(name))
    diff = difflib.unified_diff(
        recorded.splitlines(), now.splitlines(), "recorded", "now", n=1, lineterm=""
    )
    if now != recorded:
        pytest.fail(
            "\n".join(list(diff)[:12])
            + f"\n\nIf this change is meant, run: {RECORD.format(name)}\n"
            "If saved replays would now play differently, raise the game's version too."
        )
