"""Replays that version 1 of a mended game saved. The expected values are what it gave then."""

from pathlib import Path

import pytest

import gamekit as gk
from gamekit.core import Replay
from gamekit.games.warm_up_dj import WarmUpDJ
from gamekit.parts.revised import latest

FOLDER = Path(__file__).parents[1] / "samples" / "version-1"


def test_a_warm_up_dj_replay_keeps_the_dancers_that_its_hand_could_not_win():
    match = gk.Match.open(FOLDER / "warm_up_dj.json")
    assert " ".join(match.state.dancers) == "6S 2S QD 4D 4H KD 5S 9D 6C 10H"
    assert (match.state.tokens, match.outcome) == (
        (1, 1, None, 0, 1, None, 2, None, 7, 1),
        gk.loss(),
    )


def test_a_pile_up_replay_keeps_its_shared_win():
    assert gk.Match.open(FOLDER / "pile_up.json").outcome == gk.win(0, 1)


def test_a_race_maze_replay_keeps_its_way_and_its_time():
    run = gk.Run.open(FOLDER / "race_maze.json")
    assert (run.outcome, run.tick) == (gk.win(), 200)
    assert run.state.trail == ((0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 2), (3, 3))


@pytest.mark.parametrize("name", ["warm_up_dj", "pile_up", "race_maze"])
def test_an_old_replay_is_saved_again_as_it_was_and_a_new_game_is_the_mended_one(name):
    file = FOLDER / f"{name}.json"
    opened = (gk.Run if name == "race_maze" else gk.Match).open(file)
    assert opened.replay() == Replay.from_json(file.read_text("utf-8"))
    assert latest(opened.game) == gk.load(name, **opened.game.rules)


def test_a_students_subclass_opens_its_old_replays_too():
    class Mine(WarmUpDJ):
        name = "warm_up_dj"

    assert gk.Match.open(FOLDER / "warm_up_dj.json", Mine()).state.dancers[0] == "6S"


def test_a_version_that_never_was_is_refused():
    with pytest.raises(gk.GameError, match="needs version 3 of pile_up, and this is version 2"):
        gk.Match.from_replay(Replay("pile_up", {}, 0, (), version=3))
