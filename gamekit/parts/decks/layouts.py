"""A Scene of the designer's own as a card's face or back, the same on screen and on paper."""

from dataclasses import replace
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import FAILURES, brief, explain
from gamekit.parts.card_faces import STOCK, WIDTH
from gamekit.parts.decks.card_text import Icons, typeset
from gamekit.parts.decks.deck import Deck
from gamekit.scene import Gradient, Group, Rect, Scene, Text, Thing
from gamekit.scene.checking import check_drawable
from gamekit.scene.theme import css
from gamekit.scene.things import Shape, fill_of


def laid_out(name: str, deck: Deck) -> Scene:
    """What the deck's `face` function draws for a card."""
    assert deck.design.face
    try:
        scene = deck.design.face(deck[name])
        if not isinstance(scene, Scene):
            raise GameError(f"It gave {brief(scene)}: end it with return Scene(...).")
        check_drawable(scene)
    except FAILURES as error:
        raise GameError(f'face could not draw the card "{name}". {explain(error)}') from None
    return scene


def on_card(scene: Scene, height: float, icons: Icons, radius: float = 0) -> list[Thing]:
    """The scene as large as it goes on a face, whose ground takes the scene's colour."""
    scale = min(WIDTH / scene.width, height / scene.height)
    ground = STOCK if scene.background == "table" else css(scene.background)
    things = [_in_ink(thing, icons) for thing in scene.things]
    corner, box = (-scene.width * scale / 2, -scene.height * scale / 2), (scene.width, scene.height)
    return [
        Rect(-WIDTH / 2, -height / 2, WIDTH, height, radius=radius, fill=ground),
        Group(things, *corner, scale=scale, clip=(0, 0, *box)),
    ]


def _in_ink(thing: Any, icons: Icons) -> Any:
    """Print does not follow dark mode, and is not clicked."""
    changes: dict[str, Any] = {"id": None, "move": None, "pick": None}
    if isinstance(thing, Group):
        changes["things"] = [_in_ink(part, icons) for part in thing.things]
    fill = fill_of(thing) if isinstance(thing, Shape) else getattr(thing, "fill", None)
    if isinstance(fill, Gradient):
        changes["fill"] = replace(fill, start=css(fill.start), end=css(fill.end))
    elif fill:
        changes["fill"] = css(fill)
    if stroke := getattr(thing, "stroke", None):
        changes["stroke"] = css(stroke)
    printed = replace(thing, **changes)
    return typeset(printed, icons) if isinstance(printed, Text) else printed
