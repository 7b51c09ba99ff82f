import pytest
from PIL import Image as Pillow

import gamekit as gk
from gamekit.parts.cards import DECK
from gamekit.scene import Circle, Image
from gamekit.scene.geometry import bounds, clickables

looks = gk.looks


def offered(scene):
    return [thing.move for thing, _ in clickables(scene.things)]


def everything(things):
    for thing in things:
        yield thing
        yield from everything(getattr(thing, "things", ()))


def ids(scene):
    return {thing.id: (thing.x, thing.y) for thing in scene.things if thing.id is not None}


SAMPLES = {
    "grid": lambda n: looks.grid(range(n * n), n, title="Board"),
    "tall grid": lambda n: looks.grid([["X"]] * n, click="row"),
    "hand": lambda n: looks.hand(DECK[:n], "Yours", highlight=DECK[:1]),
    "backs": lambda n: looks.hand(n * 3),
    "piles": lambda n: looks.piles({f"A long name {i}": DECK[:i] for i in range(n)}),
    "dice": lambda n: looks.dice(range(n), held=[0]),
    "track": lambda n: looks.track(n * 5, [0, 0, 0, -4, 999]),
    "scores": lambda n: looks.scores(range(0, n * 999, 999), goal=50, turn=0),
    "buttons": lambda n: looks.buttons(range(n)),
    "message": lambda n: looks.message("many words " * n),
}


@pytest.mark.parametrize("size", [1, 3, 5, 8, 22])
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_look_stays_inside_a_phone_sized_scene_and_has_words(kind, size):
    scene = looks.stack(SAMPLES[kind](size))
    assert scene.width <= 440
    assert scene.text or all(thing.label for thing, _ in clickables(scene.things))
    for box in map(bounds, scene.things):
        assert box.left >= 0 <= box.top
        assert box.right <= scene.width
        assert box.bottom <= scene.height


def test_a_click_on_a_grid_plays_the_cell_as_the_game_counts_it():
    assert offered(looks.grid("XO .", 2)) == [0, 1, 2, 3]
    assert offered(looks.grid(["XO", " ."])) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert offered(looks.grid("XO .", 2, click="column")) == [0, 1]
    assert offered(looks.grid("XO .", 2, click=lambda r, c: "ab"[c] if r else None)) == ["a", "b"]
    assert [t.pick for t, _ in clickables(looks.grid("XO", 2, click="pick").things)] == [0, 1]
    assert looks.grid("XO .", 2).text == "Row 1: X, O. Row 2: empty, empty."


def test_a_card_keeps_its_id_from_the_hand_to_the_pile():
    def table(hand, pile):
        return ids(looks.stack(looks.piles({"Pile": pile}), looks.hand(hand)))

    before, after = table(["7D"], []), table([], ["7D"])
    assert before.keys() == after.keys()
    assert before != after


def test_like_cards_have_ids_of_their_own():
    scene = looks.stack(looks.hand(["Elf", "Elf"]), looks.piles({"A": ["Elf"] * 3, "B": ["Elf"]}))
    named = [thing.id for thing in scene.things if thing.id is not None]
    assert len(named) == len(set(named)) == 3


def test_a_card_face_down_cannot_be_played():
    assert offered(looks.hand(["7D", None])) == ["7D"]
    assert offered(looks.piles({"Draw": 9}, moves={"Draw": "draw"})) == ["draw"]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_spots_as_its_face(face):
    assert sum(isinstance(t, Circle) for t in everything(looks.dice(face).things)) == face


def test_a_photograph_is_made_small_and_keeps_its_shape(tmp_path):
    Pillow.new("RGB", (3000, 1500), "teal").save(tmp_path / "cat.JPG")
    scene = looks.grid("X", 1, pictures={"X": str(tmp_path / "cat.JPG")})
    (image,) = (thing for thing in everything(scene.things) if isinstance(thing, Image))
    assert image.width == 2 * image.height
    assert len(image.data) < 20_000


def test_a_students_words_and_palette_are_used():
    scene = looks.grid([0, 1], 2, pictures={0: "cat", 1: ""}, palette=["#123456"])
    assert scene.text == "Row 1: cat, empty."
    assert "#123456" in looks.grid("X", 1, palette="#123456, teal").svg()


@pytest.mark.parametrize(
    ("look", "sentence"),
    [
        (lambda: looks.grid("XO XO XO "), "add columns=3"),
        (lambda: looks.grid([1, 2, 3]), "add columns=3"),
        (lambda: looks.grid("X", 1, click="colum"), 'Did you mean "column"'),
        (lambda: looks.grid("X", 1, pictures={"X": "nowhere.png"}), "no file"),
        (lambda: looks.grid("X", 1, palette=["teel"]), 'Did you mean "teal"'),
        (lambda: looks.track(10, 3), r"put it in \[ \]"),
        (lambda: looks.piles([1]), "with its name"),
        (lambda: looks.stack([looks.dice(1)]), "commas between"),
    ],
)
def test_a_slip_in_a_look_gets_its_fix(look, sentence):
    with pytest.raises(gk.GameError, match=sentence):
        look()
