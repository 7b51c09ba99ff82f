"""Where every piece is. The box is whatever of the kit is not out, so nothing is made or lost."""

import math
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from gamekit.classroom.table.kit import Kit
from gamekit.core import GameError, Rng
from gamekit.core.errors import brief
from gamekit.parts.cards import DECK

WIDTH, HEIGHT = 1000, 620
SIZES = {
    "cards": (78, 109),
    "black": (44, 44),
    "white": (44, 44),
    "die": (48, 48),
    "bat": (84, 132),
    "ball": (30, 30),
    "page": (290, 380),
    "whiteboard": (540, 380),
}
TOKENS, SHEETS = ("black", "white"), ("page", "whiteboard")
PENS = {"page": ("blue", "red", "green"), "whiteboard": ("marker",)}
MAX_HANDS, MAX_POINTS, MAX_WRITING = 12, 30_000, 200
NOUNS = {
    "deck": ("playing card", "playing cards"),
    "own": ("card of your own", "cards of your own"),
    "index": ("index card", "index cards"),
    "written": ("written index card", "written index cards"),
    "cards": ("card", "cards"),
    "die": ("die", "dice"),
    "black": ("black token", "black tokens"),
    "white": ("white token", "white tokens"),
    "page": ("page of the pad", "pages of the pad"),
    "used": ("used page", "used pages"),
    "whiteboard": ("whiteboard", "whiteboards"),
    "bat": ("bat", "bats"),
    "ball": ("ball", "balls"),
}


def within(value: Any, least: float, most: float) -> int:
    """A place, pulled inside the limits."""
    if type(value) not in (int, float) or (type(value) is float and not math.isfinite(value)):
        raise GameError(f"{brief(value)} is not a place on the table.")
    return round(float(max(least, min(most, value))))


def counted(count: int, kind: str) -> str:
    return f"{count} {NOUNS[kind][count != 1]}"


def family(name: str) -> str:
    """Cards and sheets have names: "deck:7D:0", "own:3", "index:12", "page:0"."""
    return name.partition(":")[0]


@dataclass
class Pile:
    """Anything that lies on the table. `x` and `y` are its middle."""

    id: int
    kind: str
    x: int = 0
    y: int = 0
    cards: list[list[Any]] = field(default_factory=list)
    """Each is a name and whether it is face up, from the bottom to the top."""
    number: int = 1
    """How many tokens, what a die shows, or which page this is."""
    sideways: bool = False

    @property
    def count(self) -> int:
        return len(self.cards) if self.kind == "cards" else self.number if self.is_tokens else 1

    @property
    def is_tokens(self) -> bool:
        return self.kind in TOKENS

    @property
    def sheet(self) -> str:
        return f"{self.kind}:{self.number}"

    def put(self, x: Any, y: Any) -> None:
        across, down = (side / 2 for side in SIZES[self.kind][:: -1 if self.sideways else 1])
        self.x, self.y = within(x, across, WIDTH - across), within(y, down, HEIGHT - down)


@dataclass
class Hand:
    id: int
    holder: str
    """A visitor's id. One person may hold several hands, to try a game alone."""
    cards: list[str] = field(default_factory=list)


@dataclass
class Table:
    kit: Kit = field(default_factory=Kit)
    piles: list[Pile] = field(default_factory=list)
    """Later ones lie on earlier ones."""
    hands: list[Hand] = field(default_factory=list)
    writing: dict[str, str] = field(default_factory=dict)
    """What is on each index card."""
    ink: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """Each sheet's strokes: a pen, points as x, y, x, y, and for lettering its text."""
    own_cards: int = 0
    last_id: int = 0
    seed: int = 0
    """Moves on at each use of chance, and back with undo, so undo cannot re-roll a die."""

    def to_data(self) -> dict[str, Any]:
        parts = {"piles": [*map(asdict, self.piles)], "hands": [*map(asdict, self.hands)]}
        ink = {sheet: list(strokes) for sheet, strokes in self.ink.items()}
        return (
            vars(self) | parts | {"kit": asdict(self.kit), "ink": ink, "writing": {**self.writing}}
        )

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Table":
        """From what `to_data` gave. `entry.Entry` checks what comes from anywhere else."""
        piles, hands = [Pile(**p) for p in data["piles"]], [Hand(**h) for h in data["hands"]]
        parts: dict[str, Any] = {"kit": Kit.from_data(data["kit"]), "piles": piles, "hands": hands}
        return cls(**(data | parts))

    def fresh_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def chance(self) -> Rng:
        self.seed += 1
        return Rng(self.seed)

    def add(self, kind: str, x: Any, y: Any, **more: Any) -> Pile:
        pile = Pile(self.fresh_id(), kind, **more)
        pile.put(x, y)
        self.piles.append(pile)
        return pile

    def free_place(self, kind: str, x: float = 380, y: float = 250) -> tuple[int, int]:
        """The nearest place to (x, y) that covers the least."""
        across, down = SIZES[kind]
        others = [pile for pile in self.piles if kind in SHEETS or pile.kind not in SHEETS]

        def cost(place: tuple[int, int]) -> tuple[float, float]:
            covered = sum(
                max(0, (SIZES[pile.kind][0] + across) / 2 + 14 - abs(pile.x - place[0]))
                * max(0, (SIZES[pile.kind][1] + down) / 2 + 14 - abs(pile.y - place[1]))
                for pile in others
            )
            return covered, (place[0] - x) ** 2 + 2 * (place[1] - y) ** 2

        xs = range(across // 2 + 14, WIDTH - across // 2, 32)
        ys = range(down // 2 + 14, HEIGHT - down // 2, 32)
        return min(((left, top) for left in xs for top in ys), key=cost)

    def pile(self, pile_id: Any, *kinds: str) -> Pile:
        found = next((pile for pile in self.piles if pile.id == pile_id), None)
        if found is None:
            raise GameError("That piece has just been moved. Have another look.")
        if kinds and found.kind not in kinds:
            raise GameError(f"That can't be done with {counted(found.count, found.kind)}.")
        return found

    def hand(self, hand_id: Any, holder: str | None = None) -> Hand:
        found = next((hand for hand in self.hands if hand.id == hand_id), None)
        if found is None:
            raise GameError("That hand has left the table.")
        if holder is not None and found.holder != holder:
            raise GameError("That is someone else's hand.")
        return found

    def cards_out(self) -> list[str]:
        held = [name for hand in self.hands for name in hand.cards]
        return [name for pile in self.piles for name, _ in pile.cards] + held

    def every_card(self) -> list[str]:
        return [
            *(f"deck:{card}:{copy}" for copy in range(self.kit.decks) for card in DECK),
            *(f"own:{number}" for number in range(self.own_cards)),
            *(f"index:{number}" for number in range(self.kit.index_cards)),
        ]

    def boxed_cards(self, kind: str) -> list[str]:
        out = set(self.cards_out())
        return [
            name
            for name in self.every_card()
            if name not in out and ("written" if name in self.writing else family(name)) == kind
        ]

    def boxed_sheets(self, kind: str) -> list[int]:
        """`kind` is "page" for blank pages, "used" for the others, or "whiteboard"."""
        sheet = "page" if kind == "used" else kind
        out = {pile.number for pile in self.piles if pile.kind == sheet}
        numbers = [number for number in range(self.amounts()[sheet]) if number not in out]
        if sheet == "whiteboard":
            return numbers
        return [n for n in numbers if bool(self.ink.get(f"page:{n}")) == (kind == "used")]

    def amounts(self) -> dict[str, int]:
        """How many the kit has of each kind of piece."""
        kit = self.kit
        return {
            "deck": kit.decks * len(DECK),
            "own": self.own_cards,
            "index": kit.index_cards,
            "die": kit.dice,
            "black": kit.black,
            "white": kit.white,
            "page": kit.pages,
            "whiteboard": kit.whiteboards,
            "bat": kit.bats,
            "ball": kit.balls,
        }

    def out(self) -> Counter[str]:
        found = Counter(map(family, self.cards_out()))
        for pile in self.piles:
            if pile.kind != "cards":
                found[pile.kind] += pile.count
        return found

    def box(self) -> dict[str, int]:
        out = self.out()
        left = {kind: amount - out[kind] for kind, amount in self.amounts().items()}
        marked = {
            "written": len(self.boxed_cards("written")),
            "used": len(self.boxed_sheets("used")),
        }
        blank = {"index": left["index"] - marked["written"], "page": left["page"] - marked["used"]}
        return left | blank | marked

    def uses(self) -> list[str]:
        out = self.out()
        return [counted(out[kind], kind) for kind in self.amounts() if out[kind]]

    def check_kit(self) -> None:
        """Raise unless all that is out could have come from the box."""
        amounts, cards = self.amounts(), self.cards_out()
        sheets = [pile for pile in self.piles if pile.kind in SHEETS]
        names = cards + [pile.sheet for pile in sheets]
        if (
            len(set(names)) < len(names)
            or not set(cards) <= set(self.every_card())
            or any(pile.number >= amounts[pile.kind] for pile in sheets)
        ):
            raise GameError("It has a card or a sheet that is not in the kit, or has one twice.")
        for kind, count in self.out().items():
            if count > amounts[kind]:
                raise GameError(f"It has {counted(count, kind)}, and the kit has {amounts[kind]}.")
        if any(pile.kind == "die" and pile.number > self.kit.sides for pile in self.piles):
            raise GameError(f"It has a die that shows more than {self.kit.sides}.")
