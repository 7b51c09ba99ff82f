"""Levels as text, and as saved files."""

from pathlib import Path

import pytest

import gamekit as gk
from gamekit.parts import level_files, maze
from gamekit.parts.levels import FLOOR, GOAL, START, WALL, Tile, read_grid

TILES = (
    FLOOR,
    WALL,
    *(Tile(n[0].upper(), f"{n} ball", least=1, most=1) for n in ("black", "white")),
)
CLEAN = "#B..\n..#.\n#..W"
SAMPLE = Path(__file__).parents[1] / "samples" / "level-1.txt"


def cells(separator, text=CLEAN):
    return "\n".join(map(separator.join, text.split("\n")))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"\ufeff{CLEAN}",
        f"\n  \n{CLEAN}\n\n\t\n",
        CLEAN.replace("\n", "\n    "),
        "\t" + CLEAN.replace("\n", "\t\n\t"),
        CLEAN.replace("\n", "\xa0\n\n"),
        CLEAN.lower(),
        f"```text\n{CLEAN}\n```",
        f"Level one\n{CLEAN}",
        f"// a comment\n{CLEAN}",
        *map(cells, ["\t", ",", ";", " ", ", "]),
        cells("\t").replace(".", ""),
        cells(",").replace(".", ""),
        "My level,,,,\n,,,,\n," + cells(",").replace("\n", ",\r\n,") + ",\n,,,,",
        '"' + cells('","').replace("\n", '"\n"') + '"',
        "\ufeff\r\n  " + cells("\t").lower().replace("\n", "\r\n  ") + "\r\n",
    ],
)
def test_a_level_as_people_paste_it_reads_as_the_clean_one(text):
    assert read_grid(text, TILES).text == CLEAN


def test_an_empty_row_of_a_sheet_is_floor_where_empty_cells_are():
    assert read_grid("B\t\t\n\t\t\n\t\tW", TILES).text == "B..\n...\n..W"
    assert read_grid("\t\t\t\nB\t\tW\t\n", TILES).text == "....\nB.W."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#B.#", "line 1, column 1: .* no white ball. A level has one B and one W."),
        ("\n\n  #.W#", "line 3, column 3: .* no black ball"),
        ("B..\n.W.\n..b", "line 3, column 3: a second black ball"),
        ("\r\n  B.W\r\n  .W.", "line 3, column 4: a second white ball"),
        ("#B?W#", r'line 1, column 3: "\?" is not a tile'),
        ("xyz\nB.W", 'line 1, column 1: "x"'),
        ("B.W\n.,.\n...", 'line 2, column 2: ","'),
        ("B\t.\tW\n.\tx\t.", 'line 2, column 2: "x"'),
        ("B..\n..\n..W", "line 2, column 3: this row is 2 long"),
        (" \n", "no level here"),
    ],
)
def test_a_fault_gives_its_line_and_column(text, words):
    with pytest.raises(gk.GameError, match=words):
        read_grid(text, TILES)


def test_a_level_saved_in_format_1_still_opens_and_is_a_layout_too():
    game, text = gk.load("yin_yang"), SAMPLE.read_text()
    found = level_files.from_text(game, text)
    assert (found.grid.text, found.name) == ("B..\n...\n..W", "Sample: open yard")
    assert level_files.to_text(game.with_rules(**found.rules), found.grid, found.name) == text
    assert len(gk.solve(game, layout=text).line) == 2


def test_a_newer_or_oversized_file_is_refused():
    game = gk.load("yin_yang")
    with pytest.raises(gk.GameError, match="newer gamekit"):
        level_files.from_text(game, SAMPLE.read_text().replace("format 1", "format 2"))
    with pytest.raises(gk.GameError, match="layout, line 1: this level is for a newer gamekit"):
        game.with_rules(layout=SAMPLE.read_text().replace("format 1", "format 2"))
    with pytest.raises(gk.GameError, match="up to 65 by 65"):
        level_files.from_text(game, "." * 66)


def test_a_contest_maze_opens_as_tiles():
    grid = level_files.from_text(gk.load("yin_yang"), maze.generate(16, 16).to_text()).grid
    assert (grid.width, set(grid.text)) == (33, set("#.\n"))


ROUNDED = " ##### \n##   ##\n#S   G#\n#######"
SOKOBAN = (Tile(" ", "floor"), WALL, Tile("@", "keeper"), Tile("$", "box"), Tile(".", "target"))
WAREHOUSE = "  ####\n###  #\n#@$ .##\n#######"


@pytest.mark.parametrize("floor", [FLOOR, Tile(" ", "floor")])
def test_spaces_at_the_ends_of_even_rows_are_floor(floor):
    grid = read_grid(f"{ROUNDED}\n", (floor, WALL, START, GOAL))
    assert grid.text == ROUNDED.replace(" ", floor.char)


@pytest.mark.parametrize(
    "text",
    [
        WAREHOUSE,
        f"; 1\n\n{WAREHOUSE}\nTitle: Sample\nAuthor: Sample\n".replace("\n", "\r\n"),
        f"Level one\n{WAREHOUSE}",
        f"\n{WAREHOUSE}\n".replace("\n", "\n        "),
    ],
)
def test_where_a_space_is_a_tile_a_level_reads_as_sokobans_files_do(text):
    assert read_grid(text, SOKOBAN).rows == ("  #### ", "###  # ", "#@$ .##", "#######")


@pytest.mark.parametrize("text", ["   \n   ", "    \n @ $\n    ", "# @ #\n# $ #"])
def test_a_painted_level_of_spaces_keeps_its_size(text):
    assert read_grid(text, SOKOBAN).text == text


def test_a_space_is_spelt_out_in_the_list_of_tiles():
    with pytest.raises(gk.GameError, match=r"line 2, column 4: .* a space \(floor\)"):
        read_grid("  ###\n  #?#", SOKOBAN)
