from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from gamekit.scene import Camera, Circle, Parallax, Scene
from gamekit.scene.pictures import Piece, at_tick, picture_of
from gamekit.scene.sprites import Sprite
from gamekit.scene.tiles import Tile, TileGrid, Tiles
from tests.support.art import BOXES, OFFSETS, SHEET, D, H, V, drawn, motley, saved


def as_tiled_says(grid, milliseconds=0):
    """One tile after another: the diagonal flip first, and each on its cell's bottom left."""
    level = Image.new("RGBA", grid.size, "black")
    across, down = grid.order.split("-")
    for row, line in sorted(enumerate(grid.cells), reverse=down == "up"):
        for column, cell in sorted(enumerate(line), reverse=across == "left"):
            if not (number := cell & 0xFFFF):
                continue
            if number == 4:
                number = 1 if milliseconds % 400 < 100 else 2
            x, y, width, height = BOXES.get(number, BOXES[1])
            tile = SHEET.crop((x, y, x + width, y + height))
            if number == 5:
                tile = Image.new("RGBA", (16, 16), "teal")
            for bit, way in ((D, "TRANSPOSE"), (H, "FLIP_LEFT_RIGHT"), (V, "FLIP_TOP_BOTTOM")):
                tile = tile.transpose(Image.Transpose[way]) if cell & bit else tile
            right, lower = OFFSETS.get(number, (0, 0))
            level.paste(tile, (16 * column + right, 16 * row + 16 - tile.height + lower))
    return level


@pytest.mark.parametrize(
    ("order", "tick"), [("right-down", 0), ("right-up", 6), ("left-down", 23), ("left-up", 24)]
)
def test_a_layer_is_drawn_pixel_for_pixel_where_four_patches_meet(order, tick):
    grid = motley(24, 24, order)
    with at_tick(tick):
        camera = Camera([Tiles(grid)], follow=(256, 256))
    seen = drawn(Scene(120, 100, [camera], background="black"), 240)
    wanted = as_tiled_says(grid, tick * 1000 / 60).crop((196, 206, 316, 306))
    assert seen.tobytes() == wanted.resize((240, 200), Image.Resampling.NEAREST).tobytes()


@pytest.mark.parametrize("zoom", [0.3, 0.77, 1.37, 3.1])
def test_no_zoom_shows_a_seam(zoom):
    grid = TileGrid([[1] * 60] * 60, (16, 16), {1: Tile("white")})
    camera = Camera([Tiles(grid)], follow=(511.3, 512.6), zoom=zoom)
    assert drawn(Scene(99, 99, [camera], background="black")).getcolors() == [(9801, (255,) * 4)]


@pytest.mark.parametrize("width", [100, 137, 480])
def test_pictures_side_by_side_show_no_seam(width):
    white = Piece(picture_of(saved(Image.new("RGB", (16, 16), "white"))), 0, 0, 16, 16)
    wall = Parallax([Sprite(0, 0, white)], 0.3, repeat=(16, 16))
    seen = drawn(Scene(100, 60, [Camera([wall], follow=(333.3, 77.7))], background="black"), width)
    assert seen.crop((0, 0, width, seen.height - 1)).getextrema() == ((255, 255),) * 4


def test_changed_cells_are_drawn_as_if_the_grid_had_them():
    grid = motley(20, 3)
    cells = [list(row) for row in grid.cells]
    cells[1][15], cells[2][16] = 3, 0
    changed = Tiles(grid, changes=(((15, 1), 3), ((16, 2), 0)))
    seen = drawn(Scene(*grid.size, [changed], background="black"))
    assert seen.tobytes() == as_tiled_says(replace(grid, cells=cells)).tobytes()
    assert seen.tobytes() != as_tiled_says(grid).tobytes()


def test_a_layer_has_a_tint_an_opacity_a_clear_colour_and_tiles_that_are_things():
    sheet = Image.new("RGB", (8, 8), "white")
    sheet.paste("magenta", (4, 0, 8, 8))
    piece = Piece(replace(picture_of(saved(sheet)), clear="#ff00ff"), 0, 0, 8, 8)
    grid = TileGrid([[1, 2]], (8, 8), {1: Tile(piece), 2: Tile(Circle(4, 4, 3, fill="blue"))})
    seen = drawn(Scene(16, 8, [Tiles(grid, tint="red", opacity=0.6)], background="black"))
    colours = [seen.getpixel((x, 4))[:3] for x in (1, 6, 12)]
    assert colours == [(153, 0, 0), (0, 0, 0), (0, 0, 153)]


def test_a_level_too_wide_for_one_picture_is_drawn_smaller_and_whole():
    grid = TileGrid([[1] * 1000 + [2] * 1000], (16, 16), {1: Tile("red"), 2: Tile("blue")})
    seen = drawn(Scene(2000, 1, [Camera([Tiles(grid)], zoom=1 / 16)])).convert("RGB")
    wanted = Image.new("RGB", (2000, 1), "red")
    wanted.paste("blue", (1000, 0, 2000, 1))
    assert ImageChops.difference(seen, wanted).getbbox() in (None, (999, 0, 1001, 1))
