"""Maze files, clean and as people save them."""

from pathlib import Path

import pytest

from gamekit import GameError
from gamekit.parts import maze
from gamekit.parts.levels import Tile

SAMPLES = Path(__file__).parents[2] / "samples" / "mazes"
REAL = Path(__file__).parents[4] / "shared" / "data" / "mazes"
MOUSE, YARD = ((SAMPLES / name).read_text() for name in ("mouse.txt", "yard.map"))


def test_a_micromouse_file_has_thin_walls_a_start_and_a_goal():
    found = maze.read(SAMPLES / "mouse.txt")
    assert (found.width, found.height) == (5, 3)
    assert found.shortest_path() == [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (1, 1)]


def test_with_no_marks_a_contest_starts_at_the_bottom_left_and_aims_for_the_centre():
    for side, centre in ((4, {(1, 1), (1, 2), (2, 1), (2, 2)}), (5, {(2, 2)})):
        found = maze.parse(maze.generate(side, side).marked(start=None, goals=()).to_text())
        assert (found.start, set(found.goals)) == ((0, side - 1), centre)


def test_a_map_marks_no_ends_and_its_letters_are_terrain():
    found = maze.read(SAMPLES / "yard.map")
    assert (found.width, found.height) == (6, 4)
    assert len(found.shortest_path((3, 1), (5, 1))) == 13
    assert found.shortest_path((0, 1), (4, 1)) is None
    assert found.shortest_path((4, 1), (4, 1)) is None
    with pytest.raises(GameError, match="marks no start"):
        found.shortest_path()
    with pytest.raises(GameError, match=r"\(6, 0\) is outside"):
        found.shortest_path((0, 1), (6, 0))


def test_a_saved_round_maze_still_opens():
    found = maze.read(SAMPLES / "round-1.txt")
    assert found.rings == (1, 3, 6)
    assert found.shortest_path() == [(2, 0), (2, 1), (1, 0), (0, 0)]


def test_a_round_maze_is_saved_with_its_format_and_a_newer_one_is_refused(tmp_path):
    sample = SAMPLES / "round-1-numbered.txt"
    found = maze.read(sample)
    assert found == maze.read(SAMPLES / "round-1.txt")
    assert found.save(tmp_path / "maze.txt").read_text() == sample.read_text()
    with pytest.raises(GameError, match="line 1: this maze is for a newer gamekit"):
        maze.parse(sample.read_text().replace("format 1", "format 2").upper())


@pytest.mark.parametrize("text", [MOUSE, YARD], ids=["mouse", "map"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: f"\n \n{text}\n\n".encode(),
        lambda text: text.replace("\n", "  \n\n").encode(),
        lambda text: ("\t" + text.replace("\n", "\n\t")).encode(),
        lambda text: f"The spring final\n{text}".encode(),
        lambda text: text.lower().encode(),
        lambda text: text.upper().encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, text, saved):
    (tmp_path / "maze").write_bytes(saved(text))
    assert maze.read(tmp_path / "maze") == maze.parse(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MOUSE.replace("G", "?"), 'line 4, column 7: "\\?"'),
        (MOUSE.replace("G", "S"), "line 6, column 3: a second start"),
        (MOUSE[:-22], "line 6, column 1: .* no bottom wall"),
        (MOUSE[:-8], "line 7, column 15"),
        ("o---o", "no bottom wall"),
        (YARD.replace("W", "x"), 'line 6, column 5: "x"'),
        (YARD.replace("height 4", "height 5"), "4 rows, but its heading says 5"),
        (YARD.replace("width 6", "width 99999999"), "line 5, column 7"),
        (YARD.replace("width 6", "width six"), "width 49"),
        ("round\n...\n....", "line 3"),
        ("", "no level here"),
    ],
)
def test_a_fault_is_named_with_its_place(text, words):
    with pytest.raises(GameError, match=words):
        maze.parse(text)


def test_no_damage_to_a_file_raises_anything_but_a_game_error():
    for text in (MOUSE, YARD, (SAMPLES / "round-1.txt").read_text()):
        cuts = [text[:at] for at in range(len(text))]
        swaps = [text[:at] + c + text[at + 1 :] for at in range(len(text)) for c in "x \n,"]
        refused = 0
        for damaged in cuts + swaps:
            try:
                maze.parse(damaged).statistics()
            except GameError:
                refused += 1
        assert refused > len(text)


def test_a_game_gets_a_start_a_goal_and_its_own_tiles_from_any_format():
    tiles = (*maze.TILES, Tile("O", "hole"))
    assert maze.parse(MOUSE.replace("|           |", "| O         |"), tiles).find("O") == ((0, 0),)
    assert maze.parse("s.o\n#.g", tiles).find("O") == ((2, 0),)
    assert len(maze.parse(YARD, tiles).shortest_path()) == 10


def test_the_real_files_have_the_sizes_and_paths_in_their_readme():
    if not REAL.is_dir():
        pytest.skip("Other people's maze files are not part of this project.")
    lines = (REAL / "README.md").read_text().splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if " by " in line]
    assert {row[0] for row in rows} == {file.name for file in REAL.iterdir()} - {"README.md"}
    for name, size, third, fourth in rows:
        found, ends, length = maze.read(REAL / name), (), third
        if name.endswith(".map"):
            numbers = [int(part.strip(" ()")) for part in third.split(",")]
            ends, length = (numbers[:2], numbers[2:]), fourth.replace(",", "")
        path = found.shortest_path(*ends)
        assert (f"{found.width} by {found.height}", str(len(path)) if path else "none") == (
            size,
            length,
        )
