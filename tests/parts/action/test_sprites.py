import json
import pickle
from types import SimpleNamespace

import pytest
from PIL import Image as Pillow
from PIL import ImageOps

import gamekit as gk
from gamekit.scene import Camera, Image, Scene, Text
from gamekit.scene.pictures import at_tick
from tests.support.art import drawn, noise, saved

SHEET = noise(32, 12)


@pytest.fixture(autouse=True)
def folder(tmp_path):
    SHEET.save(tmp_path / "hero.png")
    return tmp_path


@pytest.fixture
def hero(folder):
    return gk.Sprites(folder / "hero.png", (8, 6), animations={"run": [1, 2, 5], "jump": 7})


def frame(number):
    left, top = number % 4 * 8, number // 4 * 6
    return SHEET.crop((left, top, left + 8, top + 6))


def shows(sprite, wanted, corner=(0, 0)):
    page = Pillow.new("RGBA", (30, 30), "black")
    page.paste(wanted, corner)
    return drawn(Scene(30, 30, [sprite], background="black")).tobytes() == page.tobytes()


def exported(folder, frames, **meta):
    data = {"frames": frames, "meta": {"image": "hero.png", **meta}}
    (folder / "hero.json").write_text(json.dumps(data))
    return gk.Sprites(folder / "hero.json")


def entry(x, y=0, w=8, h=6, **more):
    return {"frame": {"x": x, "y": y, "w": w, "h": h}, **more}


def test_a_sheet_is_cut_along_its_rows(hero, folder):
    assert (len(hero), hero.animations) == (8, {"run": [1, 2, 5], "jump": [7]})
    assert shows(hero.at(3, 4, 6), frame(6), (3, 4))
    assert shows(pickle.loads(pickle.dumps(hero)).at((3, 4), "jump"), frame(7), (3, 4))
    assert len(gk.Sprites(folder / "hero.png")) == 1


def test_a_sprite_is_flipped_turned_scaled_and_tinted(hero):
    assert shows(hero.at(0, 0, 1, flip=True), ImageOps.mirror(frame(1)))
    assert shows(hero.at(0, 0, 1, flip_y=True), ImageOps.flip(frame(1)))
    assert shows(hero.at(9, 9, 1, angle=90), frame(1).rotate(-90, expand=True), (10, 8))
    big = frame(1).resize((24, 18), Pillow.Resampling.NEAREST)
    assert shows(hero.at(15, 15, 1, scale=3, anchor="center"), big, (3, 6))
    red, *_, alpha = frame(1).split()
    none = Pillow.new("L", (8, 6))
    assert shows(hero.at(0, 0, 1, tint="red"), Pillow.merge("RGBA", (red, none, none, alpha)))


def test_a_sprite_stands_in_the_middle_of_a_bodys_feet(hero):
    body = SimpleNamespace(x=10, y=10, width=4, height=4)
    assert shows(hero.at(body, 0), frame(0), (8, 8))


def test_an_animation_keeps_the_runs_time_unless_it_is_told_its_own(hero):
    def number(**more):
        return [hero.art(n) for n in range(8)].index(hero.at(0, 0, "run", **more).piece)

    for tick, wanted in ((0, 1), (5, 1), (6, 2), (12, 5), (18, 1)):
        with at_tick(tick):
            assert (number(), number(tick=6)) == (wanted, 2)
    assert number(tick=600, loop=False) == 5


@pytest.mark.parametrize("as_hash", [False, True])
def test_aseprites_tags_have_directions_durations_and_repeats(folder, as_hash):
    frames = [entry(8 * n, filename=f"hero {n}.aseprite", duration=50 * (n + 1)) for n in range(4)]
    ways = ("forward", "reverse", "pingpong", "pingpong_reverse")
    tags = [{"name": way, "from": 1, "to": 3, "direction": way, "repeat": "2"} for way in ways]
    frames = {f["filename"]: f for f in frames} if as_hash else frames
    hero = exported(folder, frames, frameTags=tags, image="C:\\Art\\hero.png")
    assert list(hero.animations.values()) == [[1, 2, 3], [3, 2, 1], [1, 2, 3, 2], [3, 2, 1, 2]]
    lefts = [hero.at(0, 0, "forward", tick=tick).piece.left for tick in (5, 6, 14, 15, 27, 999)]
    assert lefts == [8, 16, 16, 24, 8, 24]
    assert hero.at(0, 0, "pingpong", tick=999).piece.left == 8


@pytest.mark.parametrize("flip", [False, True])
def test_a_frame_that_was_trimmed_and_laid_on_its_side_is_put_back(folder, flip):
    art, whole = noise(5, 3, seed=2), Pillow.new("RGBA", (12, 9), "black")
    whole.paste(art, (1, 4))
    sheet = SHEET.copy()
    sheet.paste(art.rotate(-90, expand=True), (20, 2))
    sheet.save(folder / "hero.png")
    sizes = {"spriteSourceSize": {"x": 1, "y": 4, "w": 5, "h": 3}, "sourceSize": {"w": 12, "h": 9}}
    frames = {"run_10.png": entry(0), "run_2.png": entry(8)}
    hero = exported(folder, frames | {"hat.png": entry(20, 2, 5, 3, rotated=True, **sizes)})
    assert hero.animations == {"run": [1, 0]}
    assert shows(hero.at(0, 0, "hat", flip=flip), ImageOps.mirror(whole) if flip else whole)


def test_a_scene_of_sprites_says_what_is_in_view(hero):
    coins = [hero.at(x, 0, label="coin") for x in (10, 20, 500)]
    scene = Scene(99, 99, [Camera([hero.at(0, 0), coins]), Text(0, 0, "Score: 3")])
    assert scene.text == "Score: 3. In view: hero, coin (2)."


def test_an_image_takes_a_files_name(folder):
    assert Image(0, 0, 9, 9, folder / "hero.png").data == (folder / "hero.png").read_bytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_opens_and_one_that_is_cut_short_is_called_damaged(folder, kind):
    data = saved(SHEET, kind)
    (folder / "whole.png").write_bytes(data)
    assert gk.Sprites(folder / "whole.png").width == 32
    for length in (14, len(data) // 2, len(data) - 5):
        (file := folder / f"cut{length}.png").write_bytes(data[:length])
        with pytest.raises(gk.GameError, match=f'"{file.name}" is damaged. Save'):
            gk.Sprites(file)


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("heros.png", None, {}, 'Did you mean "hero.png"'),
        ("hero.png", None, {"frame": (9, 6)}, r"32 by 12 .* not divide .* frame=\(8, 6\)"),
        ("hero.png", None, {"frame": (0, 6)}, "one frame's width and height"),
        ("hero.png", None, {"animations": {"run": [0, 1]}}, "only frame 0.*To cut it up"),
        ("hero.png", None, {"animations": ["run"]}, "animations looks like"),
        ("hero.png", None, {"fps": 0}, "frames shown in a second"),
        ("hero.aseprite", b"", {}, "Export it as a sprite sheet"),
        ("a.png", b"<html>", {}, "not a picture"),
        ("a.png", saved(SHEET)[:99] + b"?" + saved(SHEET)[100:], {}, "damaged"),
        ("a.png", saved(Pillow.new("1", (17_000, 1))), {}, "limit is 16,384 a side"),
        ("a.json", b'{"frames":\n[', {}, "damaged at line 2"),
        ("a.json", b"[1]", {}, "does not describe a sprite sheet"),
        ("a.json", b'{"tilewidth": 8}', {}, "gk.TileMap"),
        ("a.json", b'{"frames": [], "meta": {"image": "her.png"}}', {}, "which a.json names"),
        ("hero.json", json.dumps({"frames": [entry(30)]}).encode(), {}, "a frame outside"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_names_the_fix(folder, name, content, options, words):
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(gk.GameError, match=words):
        gk.Sprites(folder / name, **options)


@pytest.mark.parametrize(
    ("where", "options", "words"),
    [
        ((0, 0, "rnu"), {}, 'no animation "rnu".*run'),
        ((0, 0, 8), {}, "frames 0 to 7, and no frame 8"),
        (("run", 0, 0), {}, "a place and then what to show"),
        ((5, "run"), {}, 'a number for y, not "run"'),
        ((0, 0), {"angle": None}, "a number for angle"),
        ((0, 0), {"anchor": "middle"}, '"center" or "bottom"'),
        ((0, 0), {"tint": [255, 0, 0]}, "a colour in quotes"),
    ],
)
def test_a_slip_in_placing_a_sprite_names_the_fix(hero, where, options, words):
    with pytest.raises(gk.GameError, match=words):
        hero.at(*where, **options)
