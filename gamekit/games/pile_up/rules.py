"""Pile Up: stack what was in your pockets, and leave the next player nowhere to go.

A move is a drop: (item, x, angle, lift). x is in pixels from the middle of the surface, the angle
is in degrees clockwise, and the lift is how far above whatever lies beneath it the item is let go.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from gamekit.core import Game, GameError, Move, Outcome, Rng, draw, rule, win
from gamekit.games.pile_up.falling import Placed, let_fall, resting_height
from gamekit.games.pile_up.items import ITEMS
from gamekit.parts.physics import Pose

Drop: TypeAlias = tuple[str, int, int, int]
PLACES, ANGLES, LIFTS = range(-160, 161), range(360), range(61)
MOST_LISTED = 100_000


@dataclass(frozen=True)
class Drops(Sequence[Any]):
    """Every drop of these items. There are millions, so they are worked out and never listed."""

    items: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.items) * len(PLACES) * len(ANGLES) * len(LIFTS)

    def __getitem__(self, index: Any) -> Any:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        number, lift = divmod(number, len(LIFTS))
        number, angle = divmod(number, len(ANGLES))
        item, place = divmod(number, len(PLACES))
        return self.items[item], PLACES[place], angle, lift

    def __iter__(self) -> Iterator[Any]:
        yield from map(self.__getitem__, range(min(len(self), MOST_LISTED)))
        if self.items:
            raise GameError("There are too many drops to list. Use game.candidates(view).")

    def __contains__(self, move: object) -> bool:
        match move:
            case (str(item), int(x), int(angle), int(lift)):
                return item in self.items and x in PLACES and angle in ANGLES and lift in LIFTS
        return False


class Turn(NamedTuple):
    player: int
    let_go: tuple[Placed, ...]  # The pile at the moment of letting go, with the new item last.
    fell: bool


@dataclass(frozen=True)
class Table:
    gifts: tuple[tuple[str, ...], ...]  # What each player gave.
    pot: tuple[str, ...]
    taken: tuple[tuple[str, ...], ...]
    turn: int
    pile: tuple[Placed, ...] = ()  # The foundation comes first.
    last: Turn | None = None


@dataclass(frozen=True)
class Rules(Game):
    players: int = rule(3, 2, 5, about="People round the table")
    slope: int = rule(0, -25, 25, about="Degrees that the surface leans")
    grip: float = rule(1.0, 0.2, 2.0, about="Scales the friction of the items and the surface")
    last_placer_scores: bool = rule(
        False, about="A pile still standing at the end goes to whoever placed last"
    )
    fewest_given: int = rule(3, 1, 10, about="The fewest items in a pocket")
    most_given: int = rule(5, 1, 10, about="The most items in a pocket; there are 20 in all")
    item_points: int = rule(1, 1, 10, about="Points for each item taken")
    judge_seconds: int = rule(5, 1, 10, about="The longest wait for the pile to come to rest")

    def check_rules(self) -> None:
        if self.fewest_given > self.most_given:
            raise GameError("fewest_given can't be more than most_given: raise most_given first.")

    def start(self, rng: Rng) -> Table:
        # Ruling: pockets are filled at random, and everyone gives all that they have.
        share = len(ITEMS) // self.players
        sizes = [rng.randint(self.fewest_given, self.most_given) for _ in range(self.players)]
        things = rng.sample(list(ITEMS), len(ITEMS))
        gifts = tuple(
            tuple(things[seat * share :][: min(size, share)]) for seat, size in enumerate(sizes)
        )
        pot = tuple(item for gift in gifts for item in gift)
        return Table(gifts, pot, ((),) * self.players, self.starter(gifts))

    def starter(self, gifts: Sequence[Sequence[str]]) -> int:
        """Whoever gave most; on a tie, whoever gave the best item."""
        claims = [(len(gift), max(ITEMS[item].worth for item in gift)) for gift in gifts]
        return claims.index(max(claims))

    def mover(self, table: Table) -> int:
        return table.turn

    def moves(self, table: Table) -> Sequence[Move]:
        return Drops(table.pot)

    def held(self, table: Table, drop: Drop) -> Placed:
        """Where the item is as it is let go. Ruling: that is never inside another."""
        item, x, angle, lift = drop
        y = resting_height(table.pile, self.slope, item, x, angle) - lift
        return Placed.at(item, Pose(x, y, angle))

    def apply(self, table: Table, drop: Drop, rng: Rng) -> Table:
        let_go = (*table.pile, self.held(table, drop))
        fall = let_fall(let_go, self.slope, self.grip, self.judge_seconds)
        return self.judge(table, Turn(table.turn, let_go, fall.fell), fall.pile)

    def judge(self, table: Table, turn: Turn, pile: tuple[Placed, ...]) -> Table:
        pot = tuple(item for item in table.pot if item != turn.let_go[-1].item)
        table = replace(table, pot=pot, last=turn)
        if turn.fell:  # The player before takes it all, and the one who felled it goes again.
            taker = (turn.player - 1) % self.players
            return replace(table, pile=(), taken=given(table.taken, taker, turn.let_go))
        if not pot and self.last_placer_scores:
            return replace(table, pile=pile, taken=given(table.taken, turn.player, pile))
        return replace(table, pile=pile, turn=(turn.player + 1) % self.players)

    def score(self, table: Table, player: int) -> int:
        return self.item_points * len(table.taken[player])

    def outcome(self, table: Table) -> Outcome | None:
        if table.pot:
            return None
        points = [self.score(table, player) for player in range(self.players)]
        if not any(points):
            return draw()  # Ruling: a win takes at least a point.
        return win(*(player for player, own in enumerate(points) if own == max(points)))

    # Physics differs from machine to machine, so a replay or a room keeps what came of each drop.

    def result(self, table: Table) -> Move:
        """Where each item came to rest: nowhere, if the pile fell."""
        return tuple(placed[1:] for placed in table.pile)

    def apply_result(self, table: Table, drop: Drop, result: Any) -> Table:
        let_go = (*table.pile, self.held(table, drop))
        if not isinstance(result, tuple) or (result and not fits(result, len(let_go))):
            raise GameError("This replay is damaged: a drop's result does not fit the pile.")
        pile = tuple(Placed(p.item, *pose) for p, pose in zip(let_go, result, strict=False))
        return self.judge(table, Turn(table.turn, let_go, fell=not result), pile)

    def label(self, move: Any) -> str:
        item, x, angle, lift = move
        place = f"{abs(x)} {'left' if x < 0 else 'right'} of the middle" if x else "in the middle"
        return f"{item} {place}" + f", turned {angle}°" * bool(angle) + f", {lift} up" * bool(lift)

    def refusal(self, table: Table, move: Any) -> str:
        if not isinstance(move, tuple) or len(move) != 4:
            return 'A drop is (item, x, angle, lift), such as ("key", 0, 90, 0).'
        if move[0] not in table.pot:
            return f"That is not in the pot. Take one of these: {', '.join(table.pot)}."
        if move[3] < 0:
            return "An item can't be let go inside another: its lift is 0 or more."
        return f"x is from {PLACES[0]} to {PLACES[-1]}, angle up to 359 and lift up to {LIFTS[-1]}."


def given(
    taken: tuple[tuple[str, ...], ...], player: int, pile: tuple[Placed, ...]
) -> tuple[tuple[str, ...], ...]:
    items = tuple(placed.item for placed in pile)
    return tuple(own + items if seat == player else own for seat, own in enumerate(taken))


def fits(result: tuple[Any, ...], items: int) -> bool:
    return len(result) == items and all(
        isinstance(pose, tuple)
        and len(pose) == 3
        and all(type(number) is int and abs(number) < 10**7 for number in pose)
        for pose in result
    )
