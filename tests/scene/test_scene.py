from io import BytesIO
from xml.etree import ElementTree

import PIL.Image
import pytest

import gamekit as gk
from gamekit.scene import Circle, Gradient, Group, Image, Line, Path, Rect, Scene, Text, tune
from gamekit.scene.checking import check_drawable
from gamekit.scene.geometry import clickables, segments
from gamekit.scene.tween import between


def test_a_png_has_each_thing_where_the_scene_put_it():
    things = [
        Rect(0, 0, 20, 20, fill="red"),
        Group([Circle(0, 10, 4, fill="blue")], 60, 20, angle=90),
    ]
    picture = PIL.Image.open(BytesIO(Scene(80, 40, things).png(dark=True))).convert("RGB")
    seen = [picture.getpixel(place) for place in [(5, 5), (50, 20), (70, 35)]]
    assert seen == [(255, 0, 0), (0, 0, 255), (0x1C, 0x1A, 0x2B)]


def test_text_stays_text_in_an_svg():
    words = '</text><script>"&\x00'
    root = ElementTree.fromstring(Scene(99, 99, [Text(0, 0, words)], text=words).svg())
    assert "".join(root.itertext()) == words[:-1]


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: Scene(9, 9, [Rect(0, 0, 1, 1, fill="acent")]).svg(), 'Did you mean "accent"'),
        (lambda: Scene(9, 9, ["hello"]), "Rect and Text"),
        (lambda: Scene([Text(0, 0, "x")], 9), "width and height"),
        (lambda: Scene(9, 9, [Path("M0 0A1 1 0 0 0 2 2")]).svg(), "use M, L"),
        (lambda: tune("H4"), "not a note"),
    ],
)
def test_a_mistake_in_a_look_names_the_fix(draw, words):
    with pytest.raises(gk.GameError, match=words):
        draw()


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (Rect(0, 0, 1, 1, stroke="acent"), 'Did you mean "accent"'),
        (Rect(0, 0, 1, 1, fill=Gradient("red", "bleu")), '"bleu" is not a colour'),
        (Text(0, 0, "x", fill=(255, 0, 0)), r"\(255, 0, 0\) is not a colour"),
        (Circle(0, 0, 1, fill=[255, 0, 0]), "is not a colour"),
        (Circle("5", 0, 1), 'A Circle needs a number for x, not "5"'),
        (Text("Hello", 5, 5), 'A Text needs a number for x, not "Hello"'),
        (Rect(0, 0, float("nan"), 1), "a number for width, not nan"),
        (Group([], (3, 4)), "A Group needs a number for x"),
        (Line([(0, 0), (1, None)]), "A Line's points are pairs of numbers"),
        (Path("M0 0A1 1 0 0 0 2 2"), "use M, L"),
        (Path([(0, 0)]), "outline is text"),
        (Image(0, 0, 1, 1, b"cat"), "the bytes of a PNG"),
        (Circle(0, 0, 1, move=[1, 2]), r"round brackets for move, not \[1, 2\]"),
        (Text(0, 0, "x", wrap="90"), "a number for wrap"),
        (Text(0, 0, "x", fill=None), "None is not a colour"),
        (Group([], clip=(5, 5)), "4 numbers for clip"),
        (Group([], clip=[0, 0, 5, 5]), "round brackets for clip"),
    ],
)
def test_a_thing_that_can_not_be_drawn_is_found_without_drawing_it(thing, words):
    with pytest.raises(gk.GameError, match=words):
        check_drawable(Scene(9, 9, [Group([thing])]))


def test_a_scene_in_a_notebook_has_its_words_for_a_screen_reader():
    assert 'alt="A &#34;red&#34; dot"' in Scene(9, 9, text='A "red" dot')._repr_html_()


def test_relative_path_commands_become_absolute():
    assert tuple(segments("m1 1 2 0v3h-1z")) == (
        ("M", (1, 1)),
        ("L", (3, 1)),
        ("L", (3, 4)),
        ("L", (2, 4)),
        ("Z", ()),
    )


def test_a_clickable_inside_groups_is_found_at_its_place():
    inner = Group([Rect(0, 0, 10, 5, move="go")], 5, 5)
    [(thing, box)] = clickables([Group([inner], 100, 0, scale=2)])
    assert (thing.move, box) == ("go", (110, 10, 130, 20))


def test_things_with_ids_glide_fade_in_and_fade_out():
    old = [Circle(0, 0, 1, id="moves"), Circle(5, 5, 1, id="leaves")]
    new = [Circle(10, 0, 1, id="moves"), Circle(7, 7, 1, id="comes"), Circle(9, 9, 1)]
    halfway = [(thing.x, thing.opacity) for thing in between(old, new, 0.5)]
    assert halfway == [(5, 1), (7, 0.5), (9, 1), (5, 0.5)]
    assert between(old, new, 1) == tuple(new)


def test_a_card_shows_its_old_side_until_it_is_edge_on():
    back, face = (Group([Text(0, 0, side)], id=1, side=side) for side in ("back", "face"))
    sides = [between([back], [face], share)[0].things[0].text for share in (0.4, 0.6)]
    assert sides == ["back", "face"]


def test_a_tune_keeps_pitch_and_time():
    played = tune("A4 - A5:2", tempo=60)
    assert [(t.pitch, t.start, t.length) for t in played.tones] == [(440, 0, 1), (880, 2, 2)]
