"""Everything that a person can do at the table. Each action checks what it is given."""

import cmath
from collections.abc import Mapping
from typing import Any

from gamekit.classroom.checks import one_of, whole, words
from gamekit.classroom.table import ink
from gamekit.classroom.table.pieces import (
    HEIGHT,
    MAX_HANDS,
    MAX_WRITING,
    NOUNS,
    SHEETS,
    SIZES,
    TOKENS,
    WIDTH,
    Hand,
    Pile,
    Table,
    counted,
    family,
    within,
)
from gamekit.core import GameError
from gamekit.parts.cards import Card

_HARDEST_HIT, _SCATTER = 1500, 0.07  # Table units; radians.
_MOST_SPREAD = 24


class Action:
    """One action by one person. `run` gives a sentence that everyone at the table may read.

    After it, `event` says what to animate, and `focus` is the piece to select.
    With `permanent_ink`, an index card can be added to and not rewritten.
    """

    def __init__(
        self, table: Table, actor: str, asked: Mapping[str, Any], permanent_ink: bool = False
    ) -> None:
        self.table, self.actor, self.asked = table, actor, asked
        self.permanent_ink = permanent_ink
        self.event: dict[str, Any] = {}
        self.focus: int | None = None

    def run(self) -> str:
        known = [name[3:] for name in dir(self) if name.startswith("do_")]
        verb = one_of(self.asked.get("do"), known, "something that the table can do")
        said: str = getattr(self, f"do_{verb}")()
        self.table.piles = [pile for pile in self.table.piles if pile.count]
        return said

    def do_take(self) -> str:
        table, box = self.table, self.table.box()
        what = one_of(self.asked.get("what"), box, "in the kit")
        if not box[what]:
            raise GameError(f"The box has no more {NOUNS[what][1]}. Only the kit may be used.")
        count, more = self._count(box[what]), dict[str, Any]()
        if what in ("deck", "own", "index", "written"):
            cards = table.boxed_cards(what)[:count]
            kind, more = "cards", {"cards": [[name, what == "index"] for name in cards[::-1]]}
        else:
            kind = "page" if what == "used" else what
        if kind in (*TOKENS, *SHEETS):
            more = {"number": count if kind in TOKENS else table.boxed_sheets(what)[0]}
        pile = table.add(kind, *self._place(kind), **more)
        self._land(pile)
        return f"took {counted(pile.count, what)} from the box"

    def do_move(self) -> str:
        source = self._pile()
        count = self._count(source.count, source.count)
        pile = self._lift(source, count)
        pile.put(*self._place(pile.kind, source))
        stacked = self._land(pile)
        return f"{'stacked' if stacked else 'moved'} {counted(count, pile.kind)}"

    def do_box(self) -> str:
        source = self._pile()
        pile = self._lift(source, self._count(source.count, source.count))
        self.table.piles.remove(pile)
        return f"put {counted(pile.count, pile.kind)} back in the box"

    def do_flip(self) -> str:
        pile = self._pile("cards")
        count = self._count(pile.count)
        pile.cards[-count:] = [[name, not up] for name, up in reversed(pile.cards[-count:])]
        self.event = {"flip": [pile.id]}
        return f"turned over {counted(count, 'cards')}"

    def do_turn(self) -> str:
        pile = self._pile("cards")
        pile.sideways = not pile.sideways
        pile.put(pile.x, pile.y)
        return f"turned {counted(pile.count, 'cards')} {'sideways' if pile.sideways else 'upright'}"

    def do_shuffle(self) -> str:
        pile = self._several("shuffle")
        pile.cards = [[name, False] for name, _ in pile.cards]
        self.table.chance().shuffle(pile.cards)
        self.event = {"shuffle": [pile.id]}
        return f"shuffled {counted(pile.count, 'cards')}"

    def do_cut(self) -> str:
        pile = self._several("cut")
        depth = self.table.chance().randint(1, pile.count - 1)
        pile.cards = pile.cards[depth:] + pile.cards[:depth]
        self.event = {"cut": [pile.id]}
        return f"cut {counted(pile.count, 'cards')}"

    def do_spread(self) -> str:
        source = self._several("spread")
        count = min(source.count, _MOST_SPREAD)
        for _ in range(count - (count == source.count)):
            self._lift(source, 1).put(*self.table.free_place("cards", source.x + 90, source.y))
        return f"spread out {counted(count, 'cards')}"

    def do_gather(self) -> str:
        """Every card of the top card's kind that lies on the table joins this pile, face down."""
        pile = self._pile("cards")
        kind = family(pile.cards[-1][0])
        for other in self.table.piles:
            if other is not pile:
                pile.cards += [card for card in other.cards if family(card[0]) == kind]
                other.cards = [card for card in other.cards if family(card[0]) != kind]
        pile.cards = [[name, False] for name, _ in pile.cards]
        return f"gathered {counted(pile.count, 'cards')}"

    def do_deal(self) -> str:
        pile, hands = self._pile("cards"), self.table.hands
        each = whole(self.asked.get("count", 1), "The number to deal", 1, 999)
        if each * len(hands) > pile.count:
            raise GameError(
                f"{each} each takes {each * len(hands)} cards, and this pile has {pile.count}."
            )
        for hand in hands * each:
            hand.cards.append(pile.cards.pop()[0])
        return f"dealt {counted(each, 'cards')} to each hand"

    def do_draw(self) -> str:
        pile, hand = self._pile("cards"), self.table.hand(self.asked.get("hand"))
        count = self._count(pile.count)
        hand.cards += [pile.cards.pop()[0] for _ in range(count)]
        return f"{'drew' if hand.holder == self.actor else 'gave away'} {counted(count, 'cards')}"

    def do_play(self) -> str:
        hand, name = self._held()
        up = self.asked.get("up") is True
        hand.cards.remove(name)
        self._land(self.table.add("cards", *self._place("cards"), cards=[[name, up]]))
        return f"played a card face {'up' if up else 'down'}"

    def do_give(self) -> str:
        (hand, name), other = self._held(), self.table.hand(self.asked.get("to"))
        hand.cards.remove(name)
        other.cards.append(name)
        return "passed a card"

    def do_lay(self) -> str:
        hand = self.table.hand(self.asked.get("hand"), self.actor)
        if not hand.cards:
            raise GameError("This hand is empty.")
        self.focus = lay_down(self.table, hand).id
        return "laid a hand face down"

    def do_sort(self) -> str:
        def rank(name: str) -> tuple[str, int, str]:
            kind, which = name.split(":")[:2]
            return kind, Card(which).value if kind == "deck" else int(which), name

        self.table.hand(self.asked.get("hand"), self.actor).cards.sort(key=rank)
        return "sorted a hand"

    def do_add_hand(self) -> str:
        add_hand(self.table, self.actor)
        return "added a hand"

    def do_drop_hand(self) -> str:
        hand = self.table.hand(self.asked.get("hand"), self.actor)
        if sum(other.holder == self.actor for other in self.table.hands) == 1:
            raise GameError("That is your only hand.")
        drop_hand(self.table, hand)
        return "put a hand away"

    def do_roll(self) -> str:
        every = [pile for pile in self.table.piles if pile.kind == "die"]
        dice = every if every and self.asked.get("all") is True else [self._pile("die")]
        rng = self.table.chance()
        for die in dice:
            die.number = rng.randint(1, self.table.kit.sides)
        self.event = {"roll": [die.id for die in dice]}
        total = f" = {sum(die.number for die in dice)}" * (len(dice) > 1)
        return f"rolled {' + '.join(str(die.number) for die in dice)}{total}"

    def do_set(self) -> str:
        die = self._pile("die")
        die.number = whole(self.asked.get("count"), "A die's face", 1, self.table.kit.sides)
        return f"turned a die to {die.number}"

    def do_write(self) -> str:
        name, up = (
            (self._held()[1], True) if "card" in self.asked else self._pile("cards").cards[-1]
        )
        if not up or family(name) != "index":
            raise GameError("Only an index card that is face up, or in your hand, takes writing.")
        text = words(self.asked.get("text"), "an index card", MAX_WRITING).strip()
        if self.permanent_ink and not text.startswith(self.table.writing.get(name, "")):
            raise GameError("Only the whiteboard can be erased. Add to this card, or take another.")
        self.table.writing[name] = text
        if not text:
            del self.table.writing[name]
        return "wrote on an index card"

    def do_stroke(self) -> str:
        pile = self._pile(*SHEETS)
        self.table.ink.setdefault(pile.sheet, []).append(ink.stroke_on(pile.kind, self.asked))
        ink.check_amount(self.table)
        return f"drew on the {'pad' if pile.kind == 'page' else pile.kind}"

    def do_erase(self) -> str:
        """Rub out the strokes that `points` cross, or with no points all of them."""
        pile = self._pile(*SHEETS)
        if pile.kind != "whiteboard":
            raise GameError("Pen does not come off: only the whiteboard can be erased.")
        strokes = self.table.ink.pop(pile.sheet, [])
        if "points" not in self.asked:
            return "wiped the whiteboard"
        eraser = ink.points_on(pile.kind, self.asked["points"])
        self.table.ink[pile.sheet] = [s for s in strokes if not ink.is_rubbed(s, eraser)]
        return "erased on the whiteboard"

    def do_hit(self) -> str:
        """The nearest ball goes straight away from the bat, give or take, and off the rails."""
        bat = self._pile("bat")
        bat.put(self.asked.get("x", bat.x), self.asked.get("y", bat.y))
        balls = [pile for pile in self.table.piles if pile.kind == "ball"]
        if not balls:
            raise GameError("There is no ball on the table. Take one from the box.")
        ball = min(balls, key=lambda ball: abs(complex(ball.x - bat.x, ball.y - bat.y)))
        aim = cmath.phase(complex(ball.x - bat.x, ball.y - bat.y))
        heading = cmath.rect(1, aim + self.table.chance().uniform(-_SCATTER, _SCATTER))
        length = _HARDEST_HIT * within(self.asked.get("power", 50), 5, 100) // 100
        radius, start = SIZES["ball"][0] / 2, complex(ball.x, ball.y)
        places = (start + heading * length * step / 60 for step in range(61))
        path = [[_bounced(p.real, radius, WIDTH), _bounced(p.imag, radius, HEIGHT)] for p in places]
        ball.put(*path[-1])
        self.event = {"hit": [ball.id], "path": path}
        return "hit the ball"

    def _pile(self, *kinds: str) -> Pile:
        return self.table.pile(self.asked.get("pile"), *kinds)

    def _several(self, verb: str) -> Pile:
        pile = self._pile("cards")
        if pile.count < 2:
            raise GameError(f"It takes two cards or more to {verb}.")
        return pile

    def _held(self) -> tuple[Hand, str]:
        hand = self.table.hand(self.asked.get("hand"), self.actor)
        return hand, one_of(self.asked.get("card"), hand.cards, "in your hand")

    def _count(self, most: int, usual: int = 1) -> int:
        return whole(self.asked.get("count", usual), "How many", 1, most)

    def _place(self, kind: str, near: Pile | None = None) -> tuple[Any, Any]:
        if "x" in self.asked:
            return self.asked["x"], self.asked.get("y")
        return self.table.free_place(kind, *((near.x + 30, near.y) if near else ()))

    def _lift(self, source: Pile, count: int) -> Pile:
        """The top of a pile, or all of it, as a pile that lies above the others."""
        if count == source.count:
            self.table.piles.remove(source)
            self.table.piles.append(source)
            return source
        pile = self.table.add(source.kind, source.x, source.y, sideways=source.sideways)
        if source.is_tokens:
            pile.number, source.number = count, source.number - count
        else:
            pile.cards, source.cards = source.cards[-count:], source.cards[:-count]
        return pile

    def _land(self, pile: Pile) -> bool:
        """Stack a pile on the one that it was dropped onto, if there is one."""
        self.focus = pile.id
        if self.asked.get("onto") is None:
            return False
        under = self.table.pile(self.asked["onto"])
        if under is pile or under.kind != pile.kind or pile.kind not in ("cards", *TOKENS):
            raise GameError("Only cards, or tokens of one colour, can be stacked.")
        under.cards += pile.cards
        under.number += pile.number * pile.is_tokens
        self.table.piles.remove(pile)
        self.focus = under.id
        return True


def add_hand(table: Table, holder: str) -> Hand:
    if len(table.hands) >= MAX_HANDS:
        raise GameError(f"The table is full: it has room for {MAX_HANDS} hands.")
    table.hands.append(Hand(table.fresh_id(), holder))
    return table.hands[-1]


def lay_down(table: Table, hand: Hand) -> Pile:
    cards, hand.cards = [[name, False] for name in hand.cards], []
    return table.add("cards", *table.free_place("cards", WIDTH / 2, HEIGHT), cards=cards)


def drop_hand(table: Table, hand: Hand) -> None:
    if hand.cards:
        lay_down(table, hand)
    table.hands.remove(hand)


def _bounced(place: float, radius: float, side: float) -> int:
    span = side - 2 * radius
    return round(radius + span - abs((place - radius) % (2 * span) - span))
