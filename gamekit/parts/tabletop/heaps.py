"""Draws piles into boxes: stacked or spread, with cards that glide, light up and open.

A card's id is made from the view alone, and a back's from its pile and its place there, so no id
follows a hidden card.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core import Move
from gamekit.core.states.contents import Path
from gamekit.parts import card_faces
from gamekit.parts.looks.boards import CLEAR
from gamekit.parts.looks.cards import Dealer
from gamekit.parts.looks.choices import Choices, Click
from gamekit.parts.records import fields_of
from gamekit.parts.tabletop.sorting import Heap, Table, in_words
from gamekit.parts.tabletop.telling import card_name
from gamekit.scene import Circle, Group, Line, Rect, Text, Thing
from gamekit.scene.geometry import Box
from gamekit.scene.lettering import text_width
from gamekit.scene.picking import read
from gamekit.scene.theme import PLAYERS
from gamekit.scene.things import Point

TALL = card_faces.HEIGHT / card_faces.WIDTH
_GAP, _CAPTION = 8, 21
_SMALLEST, _LARGEST = 38, 132
_MOST_BACKS, _MOST_SPREAD = 5, 60


@dataclass
class Heaps:
    """Collects the piles of one scene. `things` comes last, when every pile's place is known."""

    table: Table
    choices: Choices
    moved: Sequence[Any] = ()
    waiting: Sequence[Move] = ()
    """The parts of the viewer's own pick, while others have yet to make theirs."""
    shows: dict[Move, tuple[Heap, list[Any]]] = field(default_factory=dict)
    """The cards behind each move or pick, to be shown large."""
    middles: dict[Path, Point] = field(default_factory=dict)
    _under: list[Any] = field(default_factory=list)
    _cards: list[tuple[Heap, Any, Group]] = field(default_factory=list)
    _over: list[Any] = field(default_factory=list)

    def lay_row(self, heaps: Sequence[Heap], box: Box, ink: str = "muted") -> None:
        """Piles side by side. A stack takes one card's width, and the spreads share the rest."""
        room = box.right - box.left + 2 * _GAP
        one = min(96, room / 7, (box.bottom - box.top - _CAPTION) / TALL) + 2 * _GAP + 4
        slim = [heap.is_stacked or self._is_unseen(heap) for heap in heaps]
        one = min(max(one, 58), room / (len(heaps) + 0.6 * slim.count(False) or 1))
        rest = (room - one * sum(slim)) / (slim.count(False) or 1)
        left = box.left + (room - one * len(heaps)) / 2 * all(slim)
        for heap, is_slim in zip(heaps, slim, strict=True):
            width = one if is_slim else rest
            self.lay(heap, Box(left, box.top, left + width - 2 * _GAP, box.bottom), ink)
            left += width

    def lay(self, heap: Heap, box: Box, ink: str = "muted", is_hand: bool = False) -> None:
        title = "Your hand" if is_hand and heap.name == "hand" else heap.name.capitalize()
        middle, wide = (box.left + box.right) / 2, box.right - box.left
        caption = f"{title} · {len(heap.cards)}" if heap.cards else title
        self._under.append(
            Text(middle, box.top + 8, caption, size=13, bold=True, fill=ink, fit=wide + _GAP)
        )
        box = box._replace(top=box.top + _CAPTION)
        y, largest = (box.top + box.bottom) / 2, min(wide, (box.bottom - box.top) / TALL, _LARGEST)
        self.middles[heap.path] = (middle, y)
        if not heap.cards:
            space = (middle - largest / 2, y - largest * TALL / 2, largest, largest * TALL)
            self._under.append(
                Rect(*space, radius=largest / 9, fill="#80808018", stroke="#80808050")
            )
        elif heap.is_stacked:
            layers = heap.cards[:3][::-1]
            for depth, card in enumerate(layers):
                lift = 2 * depth - len(layers) + 1
                self._put(heap, card, middle + lift / 2, y - lift, largest - 3)
            self._offer(heap, heap.cards[0], middle, y, largest, largest, heap.cards)
        else:
            self._spread(heap, box, is_hand)

    def things(self) -> list[Any]:
        seen = Counter(repr(card) for _, card, _ in self._cards)
        sources = {(target, repr(card)): source for card, source, target in self.moved}
        sources |= {(target, "None"): source for _, source, target in self.moved}
        copies: Counter[tuple[Path, str]] = Counter()
        cards = []
        for heap, card, drawn in self._cards:
            key = (heap.path, repr(card))
            copies[key] += 1
            alone = card is not None and seen[key[1]] == 1
            identity = ("card", key[1]) if alone else ("card", *key, copies[key])
            origin = self.middles.get(sources.get(key) or ())
            cards.append(replace(drawn, id=identity, came_from=origin))
        return [self._under, cards, self._over]

    def face(self, card: Any, x: float, y: float, width: float) -> Group:
        return self._dealer(card).draw(_printable(card), x, y, width)

    def card_words(self, card: Any) -> str:
        return self._dealer(card).words(_printable(card))

    def _dealer(self, card: Any) -> Dealer:
        decks = self.table.decks
        deck = decks[0] if card is None and decks else self.table.deck_of(card)
        return Dealer(deck, None, PLAYERS)

    def _is_unseen(self, heap: Heap) -> bool:
        backs = all(card is None for card in heap.cards)
        return "hand" in heap.name and heap.seen_by is not None and backs

    def _spread(self, heap: Heap, box: Box, is_hand: bool) -> None:
        wide, tall = box.right - box.left, box.bottom - box.top
        backs = all(card is None for card in heap.cards)
        lots = [(card, 1) for card in heap.cards[: _MOST_BACKS if backs else None]]
        if not backs and _fit(len(lots), wide, tall)[0] < 1.5 * _SMALLEST:
            lots = _alike_together(heap.cards)
        lots = lots[:_MOST_SPREAD]
        width, rows = (0.0, 1) if backs else _fit(len(lots), wide, tall)
        if width < _SMALLEST:  # They overlap, as in a fan.
            width, rows = min(tall / TALL, wide * (0.72 if lots[1:] else 1), 64 if backs else 48), 1
        across = math.ceil(len(lots) / rows)
        step = min(width + _GAP, (wide - width) / max(1, across - 1))
        for index, (card, copies) in enumerate(lots):
            row, column = divmod(index, across)
            in_row = min(across, len(lots) - row * across)
            x = (box.left + box.right) / 2 + (column - (in_row - 1) / 2) * step
            y = (box.top + box.bottom) / 2 + (row - (rows - 1) / 2) * (width * TALL + _GAP)
            self._put(heap, card, x, y, width, is_hand and card in self.waiting)
            if copies > 1:
                corner = (x - width / 2 + 9, y + width * TALL / 2 - 4)
                tag = _tag(*corner, f"×{copies}", card_faces.BLACK, "#ffffff")
                self._over.append(replace(tag, scale=min(1, max(0.8, width / 70))))
            showing = width if column == in_row - 1 else min(width, step)
            self._offer(heap, card, x, y, width, showing, [card] if step > width else heap.cards)

    def _put(
        self, heap: Heap, card: Any, x: float, y: float, width: float, waits: bool = False
    ) -> None:
        click = self.choices.clicks.get((heap.path, repr(card)))
        glow = "held" if waits else click.glow if click else "other"
        face = self.face(card, x, y - 3 * (glow == "held"), width)
        if glow != "other":
            colour = {"ready": "gold", "held": "accent", "target": "#ff5a70"}[glow]
            ring = Rect(-35, -49, 70, 98, radius=8, stroke=colour, line_width=4 / face.scale)
            face = replace(face, things=[face.things, ring])
        self._cards.append((heap, card, face))

    def _offer(
        self,
        heap: Heap,
        card: Any,
        x: float,
        y: float,
        width: float,
        showing: float,
        cards: list[Any],
    ) -> None:
        """A click plays the card if it can be played, and otherwise opens it."""
        if card is None:
            return
        left, top = x - width / 2, y - width * TALL / 2
        cover = Rect(left, top, showing, width * TALL, fill=CLEAR)
        opening = read(f"{heap.path} {cards[0] if len(cards) == 1 else ''}")
        self.shows[opening] = (heap, cards)
        reads: dict[str, Any] = {
            "pick": opening,
            "label": f"Read {card_name(card) if not cards[1:] else heap.name}",
        }
        click = self.choices.clicks.get((heap.path, repr(card)))
        if click is None:
            self._over.append(replace(cover, **reads))
            return
        self.shows[click.pick if click.move is None else click.move] = (heap, [card])  # type: ignore[index]
        verb = _verb(click, card)
        label = f"{verb} {self.card_words(card)}".strip()
        self._over.append(replace(cover, label=label, **click.does))
        if verb:
            self._over.append(_tag(x, top + width * TALL + 3, verb, "gold", card_faces.BLACK))
        if self.table.deck_of(card) and showing == width:
            self._over.append(Group(_lens(), left + width - 7, top + width / 3.2, **reads))


def _verb(click: Click, card: Any) -> str:
    """The word in a move such as ("buy", card), so that a click holds no surprise."""
    move = click.move
    if not isinstance(move, tuple) or move == card or click.glow != "ready":
        return ""
    return " ".join(in_words(part) for part in move if part != card).capitalize()


def _printable(card: Any) -> Any:
    if (record := fields_of(card)) is not None:
        return ", ".join(
            f"{'' if k == 'name' else k} {in_words(v)}".strip() for k, v in record.items()
        )
    return in_words(card) if isinstance(card, (list, set, dict)) else card


def _alike_together(cards: Sequence[Any]) -> list[tuple[Any, int]]:
    copies, kinds = Counter(map(repr, cards)), {repr(card): card for card in cards}
    return [(card, copies[key]) for key, card in kinds.items()]


def _fit(cards: int, wide: float, tall: float) -> tuple[float, int]:
    """The widest that so many cards can be, and the rows that they then lie in."""

    def width(rows: int) -> float:
        across = (wide + _GAP) / math.ceil(cards / rows) - _GAP
        return min(across, ((tall + _GAP) / rows - _GAP) / TALL, _LARGEST)

    rows = max(range(1, min(cards, 8) + 1), key=width)
    return width(rows), rows


def reader(heaps: Heaps, cards: Sequence[Any], box: Box) -> Iterator[Thing]:
    """Cards as large as the box allows."""
    lots = _alike_together([card for card in cards if card is not None])[:_MOST_SPREAD]
    wide, tall = box.right - box.left, box.bottom - box.top
    width, rows = _fit(len(lots), wide / 2.5, tall / 2.5)
    width, across = width * 2.5, math.ceil(len(lots) / rows)
    for index, (card, copies) in enumerate(lots):
        row, column = divmod(index, across)
        x = (box.left + box.right) / 2 + (column - (across - 1) / 2) * (width + 2 * _GAP)
        y = (box.top + box.bottom) / 2 + (row - (rows - 1) / 2) * (width * TALL + 2 * _GAP)
        yield heaps.face(card, x, y, width)
        if copies > 1:
            yield _tag(x, y + width * TALL / 2, f"×{copies}", card_faces.BLACK, "#ffffff")


def _tag(x: float, y: float, words: str, fill: str, ink: str) -> Group:
    width = min(90, text_width(words, 12, True) + 10)
    pill = Rect(-width / 2, -8.5, width, 17, radius=8.5, fill=fill)
    return Group([pill, Text(0, 0, words, size=12, bold=True, fill=ink, fit=width - 6)], x, y)


def _lens() -> list[Thing]:
    ink = card_faces.BLACK
    return [
        Circle(0, 0, 14, fill=CLEAR),
        Circle(0, 0, 9.5, fill=card_faces.STOCK, stroke="#00000040", line_width=1),
        Circle(-1, -1, 3.6, stroke=ink, line_width=1.5),
        Line([(1.8, 1.8), (4.8, 4.8)], stroke=ink, line_width=1.8),
    ]
