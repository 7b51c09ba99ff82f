"""Maps from Tiled mean what its documentation says."""

import json
import pickle
from io import BytesIO
from itertools import product

import pytest
from PIL import Image

import gamekit as gk
from gamekit.scene import Camera, Scene
from tests.support import tiled_maps as maps
from tests.support.tiled_maps import ACROSS, DIAGONAL, DOWN, SIDE, layer, write_map

FLIPS = [a | b | c for a, b, c in product((0, ACROSS), (0, DOWN), (0, DIAGONAL))]
ROWS = [[(n | flips) * (n + at != 9) for at, flips in enumerate(FLIPS)] for n in range(1, 7)]
FLOOR = [[0] * 8] * 5 + [[1, 1, 1, 2, 1, 1, 1, 1]]
FORMATS = [("tmx", e) for e in ("xml", "csv", *maps.PACKERS)]
FORMATS += [("tmj", e) for e in ("csv", *maps.PACKERS)]


@pytest.fixture
def tiles(tmp_path):
    return maps.write_tileset(tmp_path)


def picture(world, *things):
    camera = Camera(things or [world], within=world)
    png = Scene(world.width, world.height, [camera], background="black").png(world.width)
    return Image.open(BytesIO(png)).convert("RGB")


def documented(tiles, rows):
    """The diagonal flip swaps x and y, and comes first."""
    image = Image.new("RGB", (len(rows[0]) * SIDE, len(rows) * SIDE))
    for x, y in product(range(image.width), range(image.height)):
        if cell := rows[y // SIDE][x // SIDE]:
            across = SIDE - 1 - x % SIDE if cell & ACROSS else x % SIDE
            down = SIDE - 1 - y % SIDE if cell & DOWN else y % SIDE
            source = (down, across) if cell & DIAGONAL else (across, down)
            image.putpixel((x, y), tiles[cell & 0xFF].getpixel(source))
    return image


@pytest.mark.parametrize(("ending", "encoding"), FORMATS)
@pytest.mark.parametrize("corners", [None, [(-8, -6), (0, -6)]], ids=["finite", "infinite"])
def test_every_encoding_gives_the_same_tiles_and_flips(tmp_path, tiles, ending, encoding, corners):
    make = layer if ending == "tmx" else maps.json_layer
    layers = [make("ground", ROWS, encoding, corners)]
    layers += [make("unused", ROWS, encoding, [])] * bool(corners)
    more = {"tileset": "art/noise.tsj" if encoding == "csv" else "art/noise.tsx"}
    path = write_map(tmp_path / f"a.{ending}", *layers, infinite=int(bool(corners)), **more)
    world, rows = gk.TileMap(path), [row * len(corners or [0]) for row in ROWS]
    left, top = corners[0] if corners else (0, 0)
    assert (world.columns, world.rows, world.tile_size) == (len(rows[0]), 6, SIDE)
    assert (world.left, world.top) == (left * SIDE, top * SIDE)
    found = [
        [world.tile(left + x, top + y, "ground") for x in range(world.columns)] for y in range(6)
    ]
    assert found == [[cell & 0xFF for cell in row] for row in rows]
    assert world.tile(left - 1, top, "ground") == world.tile(0, 99, "ground") == 0
    assert picture(world).tobytes() == documented(tiles, rows).tobytes()


def test_objects_have_their_places_and_plain_properties(tmp_path, tiles):
    objects = """<group offsetx="100"><objectgroup name="things">
    <object name="Start" x="1.5" y="2" width="3" height="4"><properties>
      <property name="lives" type="int" value="3"/><property name="boss" type="bool" value="true"/>
      <property name="hue" type="color" value="#80112233"/>
      <property name="no" type="color" value=""/>
      <property name="song" type="file" value="a/b.ogg"/><property name="says">two\nlines</property>
      <property name="gun" type="class"><properties>
        <property name="rate" type="float" value="0.5"/></properties></property>
    </properties></object>
    <object type="coin" gid="2" x="8" y="20" width="4" height="4"/>
    <object name="path" x="5" y="5"><polyline points="0,0 10,-2"/></object>
    </objectgroup></group>"""
    world = gk.TileMap(write_map(tmp_path / "a.tmx", objects))
    start, coin, path = world.objects
    assert (start.name, start.x, start.y, start.width) == ("Start", 101.5, 2, 3)
    assert start.properties == {
        "lives": 3,
        "boss": True,
        "hue": "#11223380",
        "no": "",
        "song": "a/b.ogg",
        "says": "two\nlines",
        "gun": {"rate": 0.5},
    }
    assert (coin.x, coin.y) == (108, 16), "Tiled gives a tile object's bottom, and this its top"
    assert path.points == ((105, 5), (115, 3))
    assert world.find("start") == world.find("boss") == start
    assert world.find_all("coin") == [coin] and len(world.find_all("things")) == 3
    assert world.body("start", 1, 1).lives == 3


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_an_object_takes_from_its_template_only_what_it_leaves_out(tmp_path, tiles, ending):
    (tmp_path / "art" / "bat.tx").write_text(
        '<template><tileset firstgid="10" source="noise.tsx"/>'
        '<object name="bat" gid="12" width="4" height="4">'
        '<properties><property name="a" value="1"/>'
        '<property name="b" value="1"/></properties></object></template>'
    )
    own = {"template": "art/bat.tx", "x": 4, "y": 8, "width": 8, "height": 8}
    changed = {"name": "b", "type": "string", "value": "2"}
    group = {"type": "objectgroup", "objects": [{**own, "properties": [changed]}]}
    if ending == "tmx":
        properties = f"<properties><property {maps.attributes(changed)}/></properties>"
        group = f"<objectgroup><object {maps.attributes(own)}>{properties}</object></objectgroup>"
    world = gk.TileMap(write_map(tmp_path / f"a.{ending}", group))
    bat = world.find("bat")
    assert (bat.x, bat.y, bat.width, bat.properties) == (4, 0, 8, {"a": "1", "b": "2"})
    assert picture(world).getbbox() is None, "a named object is the game's to draw"
    drawn = picture(world, world.draw(bat)).crop((4, 0, 12, 8))
    assert drawn.tobytes() == tiles[3].resize((8, 8), Image.Resampling.NEAREST).tobytes()


def landing(world, x):
    body = gk.Body(x, -10, 2, 2, vy=1000)
    body.move(world)
    return body.bottom


def test_what_is_solid_comes_from_names_properties_or_shapes(tmp_path, tiles):
    path = write_map(tmp_path / "a.tmx", layer("ground", FLOOR))
    with pytest.raises(gk.GameError, match=r'Nothing in a.tmx is solid yet.*solid="ground"'):
        landing(gk.TileMap(path), 1)
    assert landing(gk.TileMap(path, solid="Ground"), 1) == 20
    assert landing(gk.TileMap(path, solid=[]), 1) == 992
    with pytest.raises(gk.GameError, match='Did you mean "ground"'):
        gk.TileMap(path, solid="grund")

    half = '<objectgroup><object x="0" y="3" width="4" height="1"/></objectgroup>'
    ticked = '<properties><property name="solid" type="bool" value="true"/></properties>'
    maps.write_tileset(tmp_path, f'<tile id="0">{ticked}</tile><tile id="1">{half}</tile>')
    assert [landing(gk.TileMap(path), x) for x in (1, 13)] == [20, 23], "the tileset is read again"
    write_map(path, layer("ground", [[2 | DOWN, 2 | DIAGONAL] * 4] * 6, offsety=7))
    assert [landing(gk.TileMap(path), x) for x in (1, 4.5, 5.5)] == [7, 992, 7]


def test_a_copy_is_drawn_with_its_changes_and_survives_pickling(tmp_path, tiles):
    world = gk.TileMap(write_map(tmp_path / "a.tmx", layer("walls", FLOOR))).copy()
    world.put(0, 5, 0)
    world.put(2, 0, 6)
    expected = [[0, 0, 6, 0, 0, 0, 0, 0], *FLOOR[1:5], [0, *FLOOR[5][1:]]]
    again = pickle.loads(pickle.dumps(world))
    assert again == world and [landing(again, x) for x in (1, 9)] == [992, 0]
    assert picture(again).tobytes() == documented(tiles, expected).tobytes()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda t: t.replace("orthogonal", "isometric"), "an isometric map.*Orientation to Orth"),
        (lambda t: t.replace("noise.tsx", "noize.tsx"), 'which a.tmx names.*"art/noise.tsx"'),
        (lambda t: t[:-30], "a.tmx is damaged"),
        (lambda t: t.replace("1,1,1\n", "1\n"), '"ground" has the wrong number of tiles'),
        (lambda t: t.replace('width="8"', 'width="9000000"'), "too big"),
        (lambda t: t.replace('"csv"', '"base64" compression="zstd"'), "a.tmx is damaged"),
        (lambda t: json.dumps({"type": "tileset"}), "is a tileset, not a map"),
        (lambda t: "", "not a file from Tiled"),
    ],
)
def test_a_bad_map_is_refused_with_the_fix(tmp_path, tiles, spoil, words):
    path = write_map(tmp_path / "a.tmx", layer("ground", FLOOR))
    path.write_text(spoil(path.read_text()))
    with pytest.raises(gk.GameError, match=words):
        gk.TileMap(path)


def test_a_misspelt_name_is_pointed_out(tmp_path, tiles, capsys):
    world = gk.TileMap(write_map(tmp_path / "a.tmx", layer("spikes", FLOOR)))
    assert world.find_all("spike") == []
    assert 'Did you mean "spikes"?' in capsys.readouterr().err
    with pytest.raises(gk.GameError, match='Did you mean "spikes"'):
        world.tile(0, 0, "spiks")
