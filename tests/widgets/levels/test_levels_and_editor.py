"""The level list and the editor, with no browser."""

import json
import threading
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.parts import maze
from gamekit.parts.levels import Grid, Verdict
from gamekit.scene import Scene
from gamekit.store import shelves
from gamekit.widgets.levels import editor_judge
from gamekit.widgets.levels.editor_draft import Draft

SAMPLES = Path(__file__).parents[2] / "samples"
SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": True, "query": ""}


def seen(surface):
    surface.receive({"type": "screen", **SCREEN})


def win(board, *moves):
    for move in moves:
        board.showing().on_move(move)
    assert board.match.outcome


def draft_of(text):
    return Draft(Grid(tuple(text.split())), gk.load("yin_yang").tiles)


def stroke(draft, char, *cells):
    draft.begin(cells[0], char)
    draft.extend(cells[1:])
    draft.end()
    return " ".join(draft.grid.rows)


class Runner(gk.Game):
    layout: str = gk.rule("S.#\n..G")
    tiles = maze.TILES

    def start(self, rng):
        return maze.parse(self.layout, self.tiles).start

    def step(self, state, inputs, rng):
        return state

    def outcome(self, state):
        return None

    def look(self, view):
        return Scene(100, 100)


def test_a_record_lasts_and_only_gets_better():
    board = gk.play("yin_yang")
    board.open_level(2)
    for moves, best in (
        (("up", "down", "left"), 3),
        (("up", "up", "left"), 2),
        (("up", "down", "left"), 2),
    ):
        board.retry()
        win(board, *moves)
        standing = gk.play("yin_yang").standings[1]
        assert (standing.best, standing.in_par) == (best, best == 2)
    assert [s.number for s in board.standings if s.best] == [2]


def test_other_rules_have_their_own_records_and_pars():
    board = gk.play(gk.load("yin_yang", slide=False))
    win(board, *["left"] * 4)
    assert (board.standings[0].best, board.standings[0].par) == (4, 4)
    assert gk.play("yin_yang").standings[0].best is None


def test_a_level_of_your_own_sets_no_record():
    board = gk.play(gk.load("yin_yang", layout="BW"))
    win(board, "left")
    assert not any(standing.best for standing in board.standings)
    board.open_level(3)
    assert board.match.game.layout == ""


def test_records_and_drafts_in_format_1_still_open():
    for kept in json.loads((SAMPLES / "level-shelves-1.json").read_text()):
        shelves.remember(**kept)
    board = gk.play("yin_yang")
    assert [(s.best, s.in_par) for s in board.standings[:3]] == [
        (1, True),
        (3, False),
        (None, False),
    ]
    seen(board.board.surface)
    assert board.match.game.level == 3
    editor = gk.edit("yin_yang").editor
    seen(editor.canvas.surface)
    assert (editor.text, editor.draft.past[-1].text) == ("B#W", "B.W")


def test_a_quick_stroke_leaves_no_gaps_spares_the_balls_and_is_one_step():
    draft = draft_of("..B.. W....")
    assert stroke(draft, "#", (0, 0), (9, 0)) == "##B## W...."
    draft.undo()
    assert draft.grid.rows == ("..B..", "W....")
    draft.redo()
    assert stroke(draft, "#", (0, 0), (3, 0)) == "..B.# W...."


def test_a_ball_is_moved_and_never_doubled():
    draft = draft_of("B#.. W...")
    assert stroke(draft, "#", (0, 0), (3, 0)) == ".#.B W..."
    assert stroke(draft, "W", (2, 1)) == ".#.B ..W."


def test_the_verdict_follows_each_change():
    editor = gk.edit("yin_yang").editor
    for text, verdict in (("B.W", (True, 1)), ("B#W", (False, None)), ("B..", (None, None))):
        editor.paste(text)
        assert editor.verdict[:2] == verdict
    assert "Not ready: it has no white ball" in editor.make_pin().caption


def test_a_search_past_its_budget_is_unknown(monkeypatch):
    monkeypatch.setattr(editor_judge, "BUDGETS", (5,))
    editor = gk.edit(gk.load("yin_yang", level=30)).editor
    assert editor.verdict.winnable is None
    assert "Unknown" in editor.make_pin().caption


def test_painting_goes_on_while_the_solver_works_and_only_the_last_verdict_counts():
    free = threading.Event()

    class Slow(Runner):
        def judge_level(self, budget):
            free.wait(60)
            return Verdict(True, self.layout.count("#"))

    editor = gk.edit(Slow).editor
    editor.paste("S##\n#.G")
    assert editor.canvas.surface.bridge.controls["status"] == "Solving…"
    free.set()
    assert editor.verdict.par == 3


def test_a_real_time_game_is_judged_by_a_walk_and_played_at_once():
    stage = gk.edit(Runner)
    assert stage.editor.verdict.par == 3
    stage.editor.paste("G#S")
    assert stage.editor.verdict.winnable is False
    stage.editor.play()
    assert (stage.editing, stage.match.state) == (False, (2, 0))


def test_a_saved_level_comes_back_with_its_name_and_rules(tmp_path):
    board = gk.edit("yin_yang", SAMPLES / "level-1.txt")
    assert (board.game.slide, board.editor.verdict.par) == (False, 4)
    saved = board.editor.save(tmp_path / "level.txt")
    assert saved.read_text() == (SAMPLES / "level-1.txt").read_text()


def test_bad_text_leaves_the_draft_as_it_was():
    editor = gk.edit(gk.load("yin_yang", layout="B.W")).editor
    with pytest.raises(gk.GameError, match="line 1, column 2"):
        editor.paste("B?W")
    assert editor.text == "B.W"


def test_a_pinned_level_opens_on_the_board():
    board = gk.edit(gk.load("yin_yang", layout="B..\n..W"))
    pin = board.editor.make_pin()
    assert (pin.kind, pin.caption) == ("level", "A level. Can be won. Par: 2 moves.")
    other = gk.play("yin_yang")
    other.open_replay(gk.core.Replay.from_data(pin.data))
    assert other.match.state.yin == (2, 1)


def test_a_game_with_no_tiles_is_told_what_it_needs():
    with pytest.raises(gk.GameError, match="no grid to paint"):
        gk.edit("warm_up_dj")
