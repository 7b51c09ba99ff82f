"""A replay opens on the files that it was played on."""

import json
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.classroom.journal.journal import Journal
from gamekit.core import Replay
from gamekit.library.own_games import games_of_file
from gamekit.parts.folders import usage
from gamekit.presenters.desk.bookmark import Kept
from gamekit.store import database, journals
from tests.support.folders import files_of, write_game
from tests.support.presenting import Page

SAMPLE = Path(__file__).parents[1] / "samples" / "replay-with-files-1.json"


@pytest.fixture
def hunt(tmp_path):
    """The game, as a new run of its cell gives it after these changes to its files."""

    def run(**changes):
        usage._played_on.clear()
        with games_of_file(str(write_game(tmp_path, **changes))) as (game,):
            return game

    return run


def won(game):
    match = gk.Match(game)
    while not match.outcome:
        match.play("Bat")
    return match


def test_a_saved_replay_plays_on_its_old_map_and_says_so(hunt, tmp_path, capsys):
    won(hunt()).save(file := tmp_path / "won.json")
    assert gk.Match.open(file, game=(same := hunt())).game == same
    assert not capsys.readouterr().err
    opened = gk.Match.open(file, game=hunt(trail="........"))
    assert opened.outcome and opened.game.trail == "...."
    assert '"trail.txt" has changed since this replay was made' in capsys.readouterr().err


def test_a_replay_with_files_from_the_first_format_opens(hunt):
    assert gk.Match.open(SAMPLE, game=hunt(trail="........")).outcome


def test_a_match_names_the_map_that_it_has_even_after_the_file_changes(hunt):
    match = won(hunt())
    hunt(trail="........")
    assert b"...." in match.replay().contents.values()


def test_a_replay_never_brings_a_module(hunt):
    replay = won(hunt()).replay()
    assert b"SPEED = 1\n" not in replay.contents.values()
    data = json.loads(replay.to_json())
    data["contents"][replay.files["enemies.py"]] = "U1BFRUQgPSAxCg=="
    with pytest.raises(gk.GameError, match=r'"enemies\.py" has changed.*what is there now'):
        gk.Match.from_replay(Replay.from_data(data), hunt(speed=4))


def test_a_replay_whose_files_were_altered_is_refused():
    data = json.loads(SAMPLE.read_bytes())
    with pytest.raises(gk.GameError, match="files are damaged"):
        Replay.from_data(data | {"contents": dict.fromkeys(data["contents"], "AAAA")})


def test_pins_share_one_copy_of_the_art_and_open_on_the_board_with_it(hunt):
    game, sizes = hunt(), []
    for title in ("One", "Two"):
        entry = Journal().add(title, pins=[won(game).replay()])
        with database.reading() as db:
            sizes.append(journals.picture_bytes(db))
    assert sizes == [sum(len(d) for n, d in files_of().items() if n != "enemies.py")] * 2
    page = Page(hunt(trail="........"))
    page.presenter.open_replay(Journal().replay_in(entry.latest.pins[0]))
    assert page.presenter.match.outcome
    assert '"trail.txt" has changed' in page.presenter.match.changed_files


def test_a_match_that_was_left_goes_on_with_the_new_map(hunt):
    kept = Kept(won(hunt()).replay()).to_data()
    assert not gk.Match.from_replay(Kept.from_data(kept).replay, hunt(trail="......")).outcome
