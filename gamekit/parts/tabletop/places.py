"""Where each part of the table goes, on a laptop and on a phone.

The plan depends on what a game has, and not on how many cards lie where, so the picture keeps its
size from move to move. Nothing glides between pictures of two sizes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from gamekit.parts.looks.boards import height_for
from gamekit.parts.tabletop.sorting import Table
from gamekit.scene.geometry import Box

GAP = 10
_WIDE, _HIGH, _SIDE, _NARROW = 880, 620, 224, 400
_STACK, _FOOT = 92, 180


@dataclass
class Places:
    width: float
    height: float = 0
    seats: dict[int, Box] = field(default_factory=dict)
    boxes: dict[str, Box] = field(default_factory=dict)
    """Those that the game needs of "board", "middle", "felt", "hand", "news" and "side"."""


def places_for(table: Table, viewer: int | None, narrow: bool, dealt: int) -> Places:
    """`dealt` is how many cards the viewer's hand started with."""
    places = Places(_NARROW if narrow else _WIDE)
    right = places.width - GAP - (0 if narrow else _SIDE + GAP)
    room, hand, shared = right - GAP, table.hand_of(viewer), table.heaps_of(None)
    has_piles = any(heap.seat is not None for heap in table.heaps)
    has_board = bool(table.board or table.grid)
    # Play goes round from the viewer's left.
    first = 0 if viewer is None else viewer + has_piles
    order = [(first + step) % table.players for step in range(table.players)]
    near = [order.pop()] if has_piles and viewer is not None else []
    has_own = any(heap is not hand for seat in near for heap in table.heaps_of(seat))
    values = max(len(table.values_of(seat)) for seat in range(table.players))
    most_across = (2 if has_piles or values else 4) if narrow else (3 if has_piles else 4)
    most_across = 1 if narrow and has_piles and len(order) < 3 else most_across
    rows = math.ceil(len(order) / most_across)
    across = math.ceil(len(order) / max(1, rows))
    plain = 46 + 26 * min(2, math.ceil(values * across / (4 if narrow else 6)))
    beside = bool(near) and len(shared) < 3 and all(heap.is_stacked for heap in shared)

    # Each band has its name or its seats, its least height, and its share of any spare height.
    bands: list[tuple[str | Sequence[int], float, float]] = []
    for row in range(rows):
        height = plain if not has_piles else 96 if across == 1 else plain + 76
        bands.append((order[row * across : (row + 1) * across], height, has_piles * 1.0))
    if narrow:
        lines = math.ceil(len(table.values_of(None)) / 3) if has_board or table.heaps else 0
        bands.append(("news", 32 + 26 * lines, 0))
    if has_board:
        fitted = height_for(table.board, room - 16) + 16 if table.board else room
        bands.append(("board", fitted if narrow else 300, 8))
    if shared and not beside:
        spread = sum(not heap.is_stacked for heap in shared)
        bands.append(("middle", 150 if narrow and spread else 130, 3 if spread else 0.3))
    if not (has_board or table.heaps):
        bands.append(("felt", 200, 1.5))
    if near:
        bands.append((near, 96 if has_own or shared else 46 + 26 * bool(values), has_own * 1.0))
    two_rows = narrow and not 0 < dealt <= 4
    hand_height = 0 if hand is None else 150 if has_board else 290 if two_rows else 190
    spare = _HIGH - GAP - sum(least + GAP for _, least, _ in bands)
    spare -= hand_height + GAP * bool(hand)
    shares = sum(share for *_, share in bands)
    top = float(GAP)
    for what, least, share in bands:
        extra = 0 if narrow or not shares else max(0, spare) * share / shares
        box = Box(GAP, top, right, top + least + min(extra, 90 * share))
        top = box.bottom + GAP
        if isinstance(what, str):
            places.boxes[what] = box
            continue
        if what is near and beside and shared:
            places.boxes["middle"] = box._replace(right=GAP + _STACK * len(shared))
            box = box._replace(left=2 * GAP + _STACK * len(shared))
        step = (box.right - box.left + GAP) / len(what)
        for index, seat in enumerate(what):
            left = box.left + index * step
            places.seats[seat] = box._replace(left=left, right=left + step - GAP)
    if not narrow:
        top = max(top, 380)
        places.boxes["side"] = Box(right + GAP, GAP, places.width - GAP, top - GAP)
    if hand:
        places.boxes["hand"] = Box(GAP, top, places.width - GAP, top + hand_height)
        top += hand_height + GAP
    if narrow:
        places.boxes["side"] = Box(GAP, top, right, top + _FOOT)
        top += _FOOT + GAP
    places.height = top
    return places
