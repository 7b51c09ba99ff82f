"""What crosses the link when sprites and tiles are painted."""

from gamekit.presenters.painting.painter import Painter
from gamekit.scene import Camera, Image, Scene
from gamekit.scene.sprites import Sprite
from gamekit.scene.tiles import TileGrid, Tiles
from tests.support.art import SHEET, motley, saved
from tests.support.presenting import WordCanvas


class Counting(WordCanvas):
    pictures = 0

    def picture(self, data, kind):
        self.pictures += 1
        return "sheet"


class Watched(list):
    """Rows that count how often they are read."""

    reads = 0

    def __getitem__(self, row):
        self.reads += 1
        return super().__getitem__(row)


def frames_of(things, places, canvas=None):
    painter = Painter(canvas or Counting())
    for place in places:
        scene = Scene(320, 180, [Camera(things, follow=place)])
        painter.fit(scene, 640, False)
        painter.paint(scene, scene.things)
    return painter, [" ".join(frame) for frame in painter.canvas.frames]


def test_a_picture_crosses_once_and_a_patch_is_made_once_until_the_page_loses_it():
    grid = motley(60, 10)
    things = [Tiles(grid), Sprite(200, 50, grid.tiles[1].art), Image(200, 9, 9, 9, saved(SHEET))]
    painter, frames = frames_of(things, [(x, 100) for x in (200, 201, 400, 200)])
    assert [frame.count("'slot'") for frame in frames] == [2, 0, 1, 0]
    painter.forget()
    painter.paint(scene := Scene(320, 180, [Camera(things, follow=(200, 100))]), scene.things)
    assert (" ".join(painter.canvas.frames[-1]).count("'slot'"), painter.canvas.pictures) == (2, 1)


def test_a_world_ten_times_the_size_costs_the_same():
    small, costs = motley(50, 20), []
    for times in (1, 10):
        rows = Watched(row * times for row in small.cells)
        crowd = [Sprite(x, 50, small.tiles[1].art) for x in range(0, 800 * times, 20)]
        things = [Tiles(TileGrid(rows, (16, 16), small.tiles)), crowd]
        costs.append((frames_of(things, [(200, 90), (300, 90)])[1], rows.reads))
    assert costs[0] == costs[1]


def test_a_long_journey_reuses_the_pages_slots():
    grid = TileGrid([[5] * 6400], (16, 16), motley(1, 1).tiles)
    journey = " ".join(frames_of([Tiles(grid)], [(x, 0) for x in range(0, 102_400, 256)])[1])
    assert journey.count("'slot'") == 400
    assert "'slot': 160" not in journey
