import pickle

import cloudpickle
import pytest
from PIL import Image

import gamekit as gk
from gamekit.core.game import still_knows
from gamekit.lab.checking import quick_check
from gamekit.library import shelf
from gamekit.parts.colours import brightness, recoloured, swatches
from gamekit.parts.looking import scene_of
from gamekit.parts.skins import Skin
from gamekit.scene import Circle, Scene, Text
from gamekit.scene.geometry import clickables
from gamekit.scene.theme import LIGHT, PLAYERS


@pytest.mark.parametrize("name", shelf.names())
def test_any_game_can_be_reskinned_and_keeps_its_rules(name):
    plain = gk.load(name)
    game = gk.reskin(name, title="Mine", words={"you": "thou"}, palette=["teal", "coral"])
    assert (game.title, game.name, game.rules) == ("Mine", name, plain.rules)
    assert still_knows(game, "fast_solve") == still_knows(plain, "fast_solve")
    assert "background" in game.picture_names()
    assert quick_check(game).pictures


def test_words_keep_their_capitals_and_plurals_and_are_swapped_once():
    skin = Skin({"cat": "dog", "dog": "cat", "mice": "rats"}, {}, (), {})
    assert skin.say("Cats, a DOG, mice and a catalogue") == "Dogs, a CAT, rats and a catalogue"


def test_the_new_words_reach_labels_refusals_and_screen_readers(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "bee.png")
    game = gk.reskin(
        gk.load("warm_up_dj", choose_hand=False),
        words={"play": "plant", "dancer": "bee"},
        pictures={"Dancer": tmp_path / "bee.png"},
    )
    match = gk.Match(pickle.loads(cloudpickle.dumps(game)))
    scene = scene_of(match, 0)
    assert "dancer" in game.picture_names()
    assert "dancer" not in scene.text.lower()
    assert scene.svg().count("<image") == 10
    assert all(f">{card.rank}<" in scene.svg() for card in match.state.dancers)
    assert game.label("7D") == "Plant 7 of diamonds"
    assert game.rules_page().count("Shurtleff")
    with pytest.raises(gk.GameError, match="You can't plant"):
        match.play("nothing")


def test_a_thing_that_becomes_a_picture_is_still_clicked():
    scene = Scene(50, 50, [Circle(20, 20, 9, id=("ball", 1), move=4), Text(5, 5, "X")])
    dressed = Skin({}, {"ball": "🎈", "x": "🐱"}, (), {}).scene(scene)
    assert [(t.move, t.id, t.x) for t, _ in clickables(dressed.things)] == [(4, ("ball", 1), 20)]
    assert "🐱" in dressed.svg()


@pytest.mark.parametrize("palette", [["hotpink"], ["black", "white"], ["gold", "navy", "teal"]])
def test_any_palette_keeps_every_contrast(palette):
    for colour in (*LIGHT, *PLAYERS, "#000000", "#00000030"):
        new = recoloured(colour, swatches(palette))
        assert brightness(new) == pytest.approx(brightness(colour), abs=0.015)


def test_a_dict_swaps_single_colours():
    game = gk.reskin("warm_up_dj", palette={"#D12A44": "#010203"})
    assert "#010203" in scene_of(gk.Match(game), 0).svg()


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        ({"pictures": {"dancer": "gone.png"}}, "no file"),
        ({"words": ["bee"]}, "takes pairs"),
        ({"palette": ["blu"]}, 'Did you mean "blue"'),
    ],
)
def test_a_slip_is_told_at_once(given, sentence):
    with pytest.raises(gk.GameError, match=sentence):
        gk.reskin("warm_up_dj", **given)
