"""Maps made of text, and maps in a game."""

from io import BytesIO

import pytest
from PIL import Image

import gamekit as gk
from gamekit.scene import Rect, Scene

ROWS = ["..o..G", "S.D.^.", "######"]
TEXT = "\n".join(ROWS)


class Dig(gk.Game):
    layout = gk.rule("")
    level = gk.rule(1, 1, 2)
    world = gk.TileMap.by_level(ROWS, ["S.G", "###"])

    def start(self, rng):
        return gk.State(world=self.world.copy(), me=self.world.body("start", 12, 14, keys=[]))

    def step(self, state, inputs, rng):
        state.me.vx = 2 * inputs[0].x
        for spot in state.me.move(state.world):
            state.world.remove(spot)
            state.me.keys.append(spot.name)

    def outcome(self, state):
        return None


def pixels(world):
    png = Scene(world.width, world.height, [world], background="black").png(world.width)
    return Image.open(BytesIO(png)).convert("RGB")


@pytest.mark.parametrize(
    "written",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n\r\n") + "\r\n",
        "\n" + "".join(f"    {row}\n" for row in ROWS) + "    ",
        "  o  G\nS D ^\n######",
        "// name: Saved\n" + TEXT,
        "\n".join(",".join(row).replace(".", "") for row in ROWS),
        [list(row) for row in ROWS],
    ],
)
def test_rows_are_read_however_they_were_written(written):
    assert gk.TileMap.from_text(written) == gk.TileMap.from_text(ROWS)
    assert gk.TileMap.from_text(written) != gk.TileMap.from_text(ROWS[::-1])


def test_a_text_file_is_a_map_with_tiles_and_objects(tmp_path):
    (tmp_path / "one.txt").write_text(TEXT)
    world = gk.TileMap(tmp_path / "one.txt", tile_size=10)
    assert (world.columns, world.rows, world.tile_size, world.width) == (6, 3, 10, 60)
    assert [(o.name, o.x, o.y) for o in world.objects] == [("coin", 20, 0), ("start", 0, 10)]
    assert [world.tile(x, 1) for x in range(4)] == [0, 0, ord("D"), 0]
    assert world.is_solid(25, 15) and not world.is_solid(45, 15)
    me = world.body("start", 6, 14)
    assert (me.centre[0], me.bottom) == (5, 20)


def test_a_legend_gives_looks_and_names_and_roles(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    legend = {
        "r": gk.Sprites(tmp_path / "red.png"),
        "g": "lime",
        "b": Rect(0, 0, 16, 16, fill="blue"),
    }
    world = gk.TileMap.from_text(["rgbo#"], legend, names={"r": "brick"}, solid="brick")
    colours = [pixels(world).getpixel((16 * x + 12, 3)) for x in range(4)]
    assert colours == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)]
    assert [world.is_solid(16 * x, 0) for x in range(5)] == [True, False, False, False, False]


def test_a_changed_map_looks_like_one_that_was_written_so():
    world = gk.TileMap.from_text(["###.", "###D", "###."]).copy()
    world.remove("door", world.find_all("wall")[4])
    world.put(3, 2, "wall")
    written = gk.TileMap.from_text(["###.", "#.#.", "####"])
    assert pixels(world).tobytes() == pixels(written).tobytes()
    assert world.draw() == list(world) != [] == world.draw([])
    assert world.find_all("#") == written.find_all("#")


def test_a_removed_tile_comes_back_on_rewinding_and_never_leaves_the_game():
    run = gk.Run(Dig())
    for _ in range(20):
        run.step([gk.Input(held=["right"])])
    assert run.state.me.keys == ["door"] and not run.state.world.find_all("door")
    run.rewind(15)
    assert run.state.me.keys == [] and run.state.world == Dig().world
    assert len(gk.Run(Dig()).state.world.find_all("door")) == 1


def test_the_map_follows_the_level_and_the_layout():
    assert [Dig(level=n).world.columns for n in (1, 2)] == [6, 3]
    assert Dig(level=2, layout="S...G\n#####").world.columns == 5


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Dig.world.remove("door"), r"self.world.copy\(\)"),
        (lambda: Dig.world.find("key"), "Put K in it"),
        (lambda: Dig.world.find_all("spiks"), 'Did you mean "spikes"'),
        (lambda: Dig.world.tile(1.5, 0), "x // world.tile_size"),
        (lambda: Dig.world.copy().put(9, 0, "#"), "not on the map"),
        (lambda: gk.TileMap(ROWS), "from_text"),
        (lambda: gk.TileMap.from_text("\n\n"), "is empty"),
        (lambda: gk.TileMap.from_text("##\t##\n####"), "line 1, column 3: there is a tab"),
        (lambda: gk.TileMap.from_text(ROWS, {"x": "lava"}), r'names=\{"x": "lava"\}'),
    ],
)
def test_a_slip_is_named(slip, words):
    with pytest.raises(gk.GameError, match=words):
        slip()
