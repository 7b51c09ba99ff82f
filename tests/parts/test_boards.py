"""Boards know their neighbours, distances and paths, and say what is wrong with a place."""

import math
from itertools import combinations, product

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.parts.boards.pieces import pieces_in
from gamekit.parts.boards.spreading import points_of
from gamekit.scene import Screen
from gamekit.scene.checking import check_drawable
from gamekit.scene.geometry import clickables
from gamekit.scene.picking import chosen

TOWN = {"Mill": ["Ford", "Inn"], "Ford": ["Keep"], "Inn": "Keep", "Isle": []}


def cell(place):
    return ord(place[0]) - ord("A"), int(place[1:]) - 1


def cube(place):
    column, row = cell(place)
    return column - row // 2, row, -(column - row // 2) - row


@pytest.mark.parametrize(
    ("board", "place_of", "measure"),
    [
        (gk.Board.squares(5, 4), cell, sum),
        (gk.Board.squares(5, 4, diagonals=True), cell, max),
        (gk.Board.hexes(5, 6), cube, max),
    ],
)
def test_distance_on_an_open_grid_is_what_the_coordinates_give(board, place_of, measure):
    for a, b in product(board, repeat=2):
        steps = measure(abs(p - q) for p, q in zip(place_of(a), place_of(b), strict=True))
        assert board.distance(a, b) == steps
        assert (b in board.neighbours(a)) == (steps == 1)
        assert (b in board.within(a, 2)) == (0 < steps <= 2)


def test_a_path_is_a_shortest_walk_that_keeps_off_what_it_avoids():
    rng, board = Rng(3), gk.Board.hexes(5, 4)
    for _ in range(60):
        start, end, *walls = rng.sample(list(board), 9)
        reached, steps = {start}, 0
        while end not in reached and steps < len(board):
            reached |= {n for p in reached for n in board.neighbours(p) if n not in walls}
            steps += 1
        way = board.path(start, end, avoid=walls)
        if end not in reached:
            assert way is None
            continue
        assert len(way) == steps and way[-1] == end and not set(way) & set(walls)
        assert all(b in board.neighbours(a) for a, b in zip([start, *way], way, strict=False))


def test_a_path_may_end_on_a_piece_but_a_run_may_not():
    board = gk.Board.squares(3, 1)
    assert board.path("A1", "B1", avoid={"B1": "🐱"}) == ["B1"]
    assert board.within("A1", 5, avoid={"B1": "🐱"}) == []
    assert board.distance("A1", "C1", avoid="B1") == math.inf


def test_a_picture_gives_holes_and_kinds():
    board = gk.Board.squares("""
        .#T
        ...""")
    assert list(board) == ["A1", "C1", "A2", "B2", "C2"]
    assert (board["C1"], board["A1"], board.distance("A1", "C1")) == ("T", "", 4)
    steps = [board.step("A1", way) for way in ("up", "down", "left", "right")]
    assert steps == [None, "A2", None, None]


def test_links_run_both_ways_and_an_island_is_out_of_reach():
    board = gk.Board(TOWN)
    assert board.neighbours("Keep") == ["Ford", "Inn"]
    assert board.path("Keep", "Mill", avoid=["Ford"]) == ["Inn", "Mill"]
    assert board.path("Mill", "Isle") is None


@pytest.mark.parametrize(
    "text",
    [
        'Place,Links\nMill,"Ford, inn"\nFord,Keep\nInn,Keep\nKeep,\n',
        "From;To\r\nMill;Ford\r\nMill;Inn\r\nFord;Keep\r\nInn;Keep\r\n",
    ],
)
def test_a_spreadsheet_has_a_row_for_each_place_or_for_each_link(text, tmp_path, capsys):
    (tmp_path / "map.csv").write_text(text, "utf-8-sig")
    board = gk.Board(tmp_path / "map.csv")
    assert sorted(board) == ["Ford", "Inn", "Keep", "Mill"]
    assert board.neighbours("Mill") == board.neighbours("Keep") == ["Ford", "Inn"]
    assert capsys.readouterr().err == ""


def test_what_a_spreadsheet_leaves_in_doubt_is_said(tmp_path, capsys):
    (tmp_path / "map.csv").write_text("place,links,x,y,toll\nMill,Frod,0,0,2\nFord,,1,0,3\n")
    gk.Board(tmp_path / "map.csv")
    notes = capsys.readouterr().err
    assert 'row 2: "Frod" has no row' in notes and '"toll"' in notes and "no x and y" in notes


@pytest.mark.parametrize(
    ("board", "place", "fix"),
    [
        (gk.Board(TOWN), "Mil", 'Did you mean "Mill"?'),
        (gk.Board(TOWN), None, "Choose from: Mill, Ford"),
        (gk.Board.hexes(3), "b2", 'Did you mean "B2"?'),
        (gk.Board.squares(3), (0, 1), 'from "A1" to "C3".'),
        (gk.Board.squares(3), ["A1"], 'from "A1" to "C3".'),
    ],
)
def test_an_unknown_place_names_the_students_line_and_the_fix(board, place, fix):
    with pytest.raises(gk.GameError) as raised:
        board.distance(next(iter(board)), place)
    assert fix in str(raised.value)
    assert "test_boards.py, line" in str(raised.value) and "board.distance(" in str(raised.value)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: gk.Board(8), "gk.Board.squares"),
        (lambda: gk.Board({}), "no places"),
        (lambda: gk.Board({1: [2]}), "a name in quotes"),
        (lambda: gk.Board.squares(10**9), "1 to 26 columns"),
        (lambda: gk.Board.hexes(2.5), "columns and rows"),
        (lambda: gk.Board.hexes("##"), "no places"),
        (lambda: gk.Board.hexes(2).step("A1", "up"), "neighbours"),
        (lambda: gk.Board.squares(2).step("A1", "rigth"), '"right"'),
        (lambda: gk.looks.board(gk.Board.squares(2), {"A1": "x", "Z9": "o"}), '"Z9"'),
    ],
)
def test_a_slip_with_a_board_says_the_fix(make, words):
    with pytest.raises(gk.GameError, match=words):
        make()


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"A1": 1, "B1": None}, [("A1", "", 1)]),
        ({"A1": ["🐱", "🐭"]}, [("A1", "🐱", None), ("A1", "🐭", None)]),
        ({"Fox": "B1"}, [("B1", "Fox", None)]),
        (["A1", "B2"], [("A1", "", 0), ("B2", "", 1)]),
        ([["A1"], ["B1", "B2"]], [("A1", "", 0), ("B1", "", 1), ("B2", "", 1)]),
        ([gk.State(name="Fox", player=1, place="A2")], [("A2", "Fox", 1)]),
        ({"B2": {"name": "Fox", "owner": 0}}, [("B2", "Fox", 0)]),
    ],
)
def test_pieces_are_found_however_they_are_kept(value, expected):
    found = pieces_in(gk.Board.squares(2), value)
    assert [(piece.place, piece.name, piece.player) for piece in found] == expected


def test_a_board_whose_size_is_a_rule_is_kept_in_the_state():
    class Dash(gk.Game):
        size = gk.rule(3, 2, 5)

        def start(self, rng):
            return gk.State(board=gk.Board.hexes(self.size), runner="A1")

        def moves(self, state):
            return state.board.neighbours(state.runner)

        def apply(self, state, move, rng):
            state.runner = move

        def outcome(self, state):
            return gk.win() if state.runner == "B2" else None

    match = gk.Match(Dash())
    match.play("B1")
    assert match.state.board is match.positions[0].state.board
    assert match.positions[0].state == gk.Match(Dash()).state


def test_places_with_only_links_are_drawn_apart():
    rng = Rng(1)
    for size in (1, 2, 5, 12, 25):
        names = [f"P{number}" for number in range(size)]
        board = gk.Board({name: rng.sample(names, min(size, 2)) for name in names})
        assert all(math.dist(*two) > 0.2 for two in combinations(points_of(board).values(), 2))
        check_drawable(gk.looks.board(board, {"P0": "🐱"}))


def test_a_piece_is_picked_and_then_only_its_own_targets_are_offered():
    board, moves = gk.Board.squares(3), [("A1", "A2"), ("A1", "B1"), ("C3", "C2")]

    def clicks(*picked):
        scene = gk.looks.board(board, {"A1": 0, "C3": 0}, Screen(moves=moves, picked=picked))
        return {t.label[:2]: t.move or chosen(t.pick) for t, _ in clickables(scene.things)}

    assert clicks() == {"A1": ("A1",), "C3": ("C3",)}
    assert clicks("A1") == {"A1": (), "C3": ("C3",), "A2": moves[0], "B1": moves[1]}
