from types import SimpleNamespace

import pytest

import gamekit as gk
from gamekit.scene import Camera, Circle, Group, Parallax, Rect, Scene, Text, worlds
from gamekit.scene.geometry import clickables
from gamekit.scene.tween import between
from tests.support.art import drawn

RED, BLUE, BLACK = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 255)


def through(things=(), **camera):
    return Scene(100, 60, [Camera(things, **camera)], background="black")


@pytest.mark.parametrize(
    ("camera", "corner"),
    [
        ({}, (0, 0)),
        ({"follow": (500, 100)}, (450, 70)),
        ({"follow": SimpleNamespace(x=490, y=90, width=20, height=20)}, (450, 70)),
        ({"follow": {"x": 500, "y": 100}, "zoom": 2}, (475, 85)),
        ({"follow": [(400, 0), (410, 10), (600, 200)]}, (450, 70)),
        ({"follow": [], "within": (-30, -20, 900, 900)}, (-30, -20)),
        ({"follow": (5, 999), "within": (800, 200)}, (0, 140)),
        ({"follow": (999, 5), "within": (800, 40)}, (700, -10)),
    ],
)
def test_a_camera_centres_what_it_follows_and_stays_in_bounds(camera, corner):
    assert worlds.to_world(through(**camera), 0, 0) == corner


def test_each_half_of_a_split_screen_has_its_own_world():
    world = [Rect(0, 0, 500, 500, fill="red"), Rect(500, 0, 500, 500, fill="blue")]
    halves = [
        Camera(world, follow=(x, 99), area=(left, 0, 49, 60)) for x, left in ((99, 0), (900, 51))
    ]
    scene = Scene(100, 60, halves, background="black")
    assert [drawn(scene).getpixel((x, 30)) for x in (48, 50, 51)] == [RED, BLACK, BLUE]
    assert worlds.to_world(scene, 75.5, 30) == (900, 99)


def test_a_distant_layer_slides_slowly_and_repeats():
    posts = Parallax([Rect(10, 0, 1, 60, fill="red")], 0.25, repeat=40)
    seen = drawn(through([posts], follow=(1050, 30)))
    assert [x for x in range(100) if seen.getpixel((x, 5)) == RED] == [0, 40, 80]


def test_a_layer_of_tileds_has_not_slid_when_its_origin_is_in_the_middle():
    post = Parallax([Rect(300, 0, 1, 999, fill="red")], (0.5, 1), origin=(300, 0))
    for middle, x in ((300, 50), (320, 40)):
        assert drawn(through([post], follow=(middle, 99))).getpixel((x, 5)) == RED


def test_only_what_is_in_view_is_drawn_or_can_be_clicked():
    doors = [Rect(x, 0, 20, 20, move=x) for x in (0, 440, 500)]
    scene = through(doors, follow=(500, 30))
    assert [(door.move, box) for door, box in clickables(scene.things)] == [
        (440, (0, 0, 10, 20)),
        (500, (50, 0, 70, 20)),
    ]
    assert scene.svg().count('width="20"') == 2


def test_between_turns_a_camera_glides():
    [halfway] = between(through(follow=(50, 30)).things, through(follow=(90, 30)).things, 0.5)
    assert halfway.clip == (20, 0, 100, 60)


def test_a_shake_moves_the_world_and_not_the_score():
    score = Text(5, 5, "3")
    scene = worlds.shaken(Scene(100, 60, [Camera([]), score]), 3, -2)
    assert (worlds.to_world(scene, 3, -2), scene.things[1]) == ((0, 0), score)


def test_a_world_can_be_seen_whole_with_more_on_top():
    sky = Parallax([Rect(0, 0, 999, 999, fill="white")], 0)
    scene = through([sky, Rect(-50, 0, 10, 90, fill="red"), Rect(390, 0, 10, 10, fill="red")])
    seen = drawn(worlds.over_world(worlds.whole(scene), [Circle(200, 50, 5, fill="blue")]))
    assert seen.size == (450, 90)
    assert [seen.getpixel(at) for at in ((5, 80), (445, 5), (250, 50), (99, 9))] == [
        RED,
        RED,
        BLUE,
        BLACK,
    ]


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: through(follow=40), r"follow=\(x, y\), not 40"),
        (lambda: through(follow=(1, float("nan"))), "follows a body or a place"),
        (lambda: through(within="level.tmx"), "within a map or a size"),
        (lambda: through(zoom=0), "zoom is from"),
        (lambda: through(area=(50, 50)), r"area is \(x, y, width, height\)"),
        (lambda: Parallax([], "slow"), "speed is a number"),
        (lambda: Parallax([], repeat=True), "the width of what is repeated"),
        (lambda: through([Parallax([Circle(0, 0, 9)], repeat=0.001)]).svg(), "repeat bigger"),
        (lambda: Scene(9, 9, [Group([Camera([])])]).svg(), "straight in the Scene's list"),
    ],
)
def test_a_mistake_with_a_camera_names_the_fix(draw, words):
    with pytest.raises(gk.GameError, match=words):
        draw()
