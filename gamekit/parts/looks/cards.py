"""A hand and piles of cards: playing cards such as "7D", a Deck's own, or any words or numbers."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from gamekit.core import GameError, Move
from gamekit.parts import card_faces
from gamekit.parts.cards import DECK, Card
from gamekit.parts.colours import Palette, swatches
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.faces import card_words, own_card
from gamekit.parts.looks.layout import (
    INNER,
    MARGIN,
    WIDTH,
    Pictures,
    heading,
    in_rows,
    listed,
    picture_of,
)
from gamekit.scene import Group, Rect, Scene, Text

_TALL = card_faces.HEIGHT / card_faces.WIDTH
_GAP = 8
_MOST_BACKS = 60


@dataclass(frozen=True)
class Dealer:
    deck: Deck | None
    pictures: Pictures | None
    colours: tuple[str, ...]

    def is_standard(self, card: object) -> bool:
        own = self.deck is not None and card in self.deck
        return card in DECK and not own and picture_of(card, self.pictures) is None

    def words(self, card: Any) -> str:
        if card is None:
            return "a card face down"
        return Card(card).name if self.is_standard(card) else card_words(card, self.deck)

    def draw(self, card: Any, x: float, y: float, width: float, **more: Any) -> Group:
        more["label"] = self.words(card)
        if self.is_standard(card):
            return card_faces.draw_card(card, x, y, width, **more)
        face = own_card(card, self.deck, picture_of(card, self.pictures), self.colours)
        scale = width / card_faces.WIDTH
        return Group(face, x, y, scale=scale, side=card is None, **more)


def hand(
    cards: Iterable[Any] | int,
    title: str = "",
    *,
    click: bool | Callable[[Any], Move | None] = True,
    highlight: Collection[Any] = (),
    deck: Deck | None = None,
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """Cards side by side. None is a card face down, and a number is that many of them.

    A click on a card plays it, or plays `click(card)`; with `click=False` it does nothing.
    """
    held = [None] * cards if isinstance(cards, int) else listed(cards, "hand")
    dealer, (things, top) = Dealer(deck, pictures, swatches(palette)), heading(title)
    name = title or "Hand"
    if held and all(card is None for card in held):
        shown = min(len(held), _MOST_BACKS)
        step = min(30, (INNER - 46) / shown)
        for index, (x, _) in enumerate(in_rows(shown, shown, step)):
            things.append(dealer.draw(None, x, top + 32, 46, id=("back", title, index)))
        return Scene(WIDTH, top + 66 + MARGIN, things, text=f"{name}: {len(held)} face down.")
    # The size depends on the count as little as it can, so the board keeps its height in play.
    across = 4 if deck is not None else 5 if len(held) <= 5 else 7 if len(held) <= 21 else 10
    width = (INNER + _GAP) / across - _GAP
    drop, row = width * _TALL + _GAP + 4, 0
    copies: Counter[str] = Counter()
    for card, (x, row) in zip(held, in_rows(len(held), across, width + _GAP), strict=True):
        copies[repr(card)] += 1
        y = top + width * _TALL / 2 + row * drop + 4 - 8 * (card in highlight)
        move = None if card is None or not click else click(card) if callable(click) else card
        identity = _identity(card, copies[repr(card)])
        things.append(dealer.draw(card, x, y, width, id=identity, move=move))
    if not held:
        things.append(_space(WIDTH / 2, top + width * _TALL / 2 + 4, width))
    said = (dealer.words(card) + ", marked" * (card in highlight) for card in held)
    text = f"{name}: {'; '.join(said) or 'no cards'}."
    return Scene(WIDTH, top + (row + 1) * drop + MARGIN / 2, things, text=text)


def piles(
    named: Mapping[str, Iterable[Any] | int],
    *,
    moves: Mapping[str, Move] | None = None,
    deck: Deck | None = None,
    pictures: Pictures | None = None,
    palette: Palette | None = None,
) -> Scene:
    """Piles by name, as in {"Draw": 12, "Discard": cards}. A number is that many face down.

    The last card of a list is on top. `moves` gives the move that a click on a pile makes.
    """
    if not isinstance(named, Mapping):
        raise GameError('piles takes each pile with its name, as in {"Draw": 12, "Discard": []}.')
    dealer, width = Dealer(deck, pictures, swatches(palette)), 86 if deck is not None else 74
    drop, row = width * _TALL + 38, 0
    things: list[Any] = []
    said = []
    step = min(width + 44, INNER / max(1, min(4, len(named))))
    for (name, pile), (x, row) in zip(named.items(), in_rows(len(named), 4, step), strict=True):
        cards = [None] * min(pile, 3) if isinstance(pile, int) else listed(pile, "piles")
        count, y = pile if isinstance(pile, int) else len(cards), MARGIN + width * 0.7 + row * drop
        things.append(_space(x, y, width))
        for depth, card in enumerate(cards[-3:]):
            identity = ("pile", name, depth) if card is None else _identity(card, 1)
            things.append(dealer.draw(card, x + depth, y - 2 * depth, width, id=identity))
        caption = f"{name} · {count}" if count > 1 else name
        things.append(Text(x, y + width * 0.7 + 17, caption, size=14, fill="muted", fit=step - 6))
        top = f"{count} in all, with {dealer.words(cards[-1])} on top" if cards else "empty"
        said.append(f"{name}: {top}.")
        if moves and name in moves:
            cover = Rect(-width / 2, -width * 0.7, width, width * _TALL, fill="#00000000")
            things.append(Group([cover], x, y, move=moves[name], label=said[-1][:-1]))
    return Scene(WIDTH, MARGIN + (row + 1) * drop, _uppermost(things), text=" ".join(said))


def _identity(card: object, copy: int) -> tuple[object, ...]:
    """The same in a hand and on a pile, so that a card glides from one to the other."""
    return ("card", str(card), copy)


def _uppermost(things: list[Any]) -> list[Any]:
    """Only the uppermost of several like cards keeps its id."""
    last = {thing.id: index for index, thing in enumerate(things)}
    return [
        thing if thing.id is None or last[thing.id] == index else replace(thing, id=None)
        for index, thing in enumerate(things)
    ]


def _space(x: float, y: float, width: float) -> Rect:
    height = width * _TALL
    return Rect(x - width / 2, y - height / 2, width, height, radius=8, fill="panel", stroke="line")
