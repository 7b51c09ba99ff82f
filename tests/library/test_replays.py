import json
import sys
from pathlib import Path

import pytest

import gamekit as gk
from tests.support.small_games import Nim, Rolls

SAMPLE = Path(__file__).parents[1] / "samples" / "replay-format-1.json"


def test_a_replay_repeats_its_dice_and_tuples_come_back_as_tuples(tmp_path):
    match = gk.Match(Rolls(), seed=4)
    match.play(("roll", (2, "dice")))
    match.save(tmp_path / "r.json")
    again = gk.Match.open(tmp_path / "r.json", game=Rolls())
    assert (again.state, again.history) == (match.state, (("roll", (2, "dice")),))


def test_a_replay_brings_its_own_rules(tmp_path):
    gk.Match(Nim(stones=5)).save(tmp_path / "r.json")
    assert gk.Match.open(tmp_path / "r.json", game=Nim(stones=9)).state == (5, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_the_frozen_sample_opens_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "r.json").write_bytes(SAMPLE.read_text().replace("\n", "\r\n").encode(encoding))
    assert gk.Match.open(tmp_path / "r.json").outcome == gk.win(0)


def changed(**fields):
    return json.dumps(json.loads(SAMPLE.read_text()) | fields)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SAMPLE.read_text()[:80], "cut off"),
        ("", "empty"),
        ("hello", "not a replay"),
        ("[" * 100_000, "not a replay"),
        (changed(format=3), "newer"),
        (changed(version=99), "version 99"),
        (changed(moves=["2C", "2C"]), "Move 1 of this replay"),
        (changed(moves=[1.5]), "1.5 is not a move"),
        (changed(seed="x"), '"seed" is missing or unreadable'),
        (changed(rules={"handsize": 2}), 'Did you mean "hand_size"'),
        (changed(game="antigravity"), "not an installed game"),
        pytest.param(" " * 60_000_001, "the limit is 60 MB", id="too big"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_replay_names_the_cause_and_imports_nothing(tmp_path, text, words):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(gk.GameError, match=words):
        gk.Match.open(tmp_path / "r.json")
    assert "antigravity" not in sys.modules


def test_a_replay_of_another_game_is_refused():
    with pytest.raises(gk.GameError, match='not of "nim"'):
        gk.Match.open(SAMPLE, game=Nim())


def test_a_save_that_fails_says_so(tmp_path):
    (tmp_path / "file").write_text("kept")
    with pytest.raises(gk.GameError, match="was not saved"):
        gk.Match(Nim()).save(tmp_path / "file" / "r.json")
    assert (tmp_path / "file").read_text() == "kept"
