"""What a solver found."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Game, GameError, Move, Outcome
from gamekit.core.hooks import hook
from gamekit.lab.words import percent, seat_name
from gamekit.parts.words import count


class OutOfBudget(GameError):
    """A solver gave up before it knew the answer."""


@dataclass(slots=True, repr=False)
class Solution:
    """What `gk.solve` gives for a game that is played in turns."""

    game: Game
    solvable: bool | None
    """Whether the player to move can force a win. None means that the budget ran out."""
    line: tuple[Move, ...] = ()
    """A win. Between players, it is the game that best play gives."""
    positions: int | None = None
    """How many positions were looked at. A game's own fast solver does not say."""
    value: Outcome | None = None
    """How a game between players ends under best play."""
    chances: tuple[float, ...] = ()
    """Each seat's exact chance to win under best play, when dice are rolled between players."""
    saw_all: bool = False
    """Whether the solver knew hidden cards or coming dice, as no player does."""
    shortest: bool = True
    """False for a win that a guide led to, when a shorter one may exist."""

    @property
    def out_of_budget(self) -> bool:
        """Whether the solver had to stop before it knew the answer."""
        return self.solvable is None

    def to_data(self) -> dict[str, Any]:
        value = self.value and {"kind": self.value.kind, "winners": list(self.value.winners)}
        return {
            "game": self.game.name,
            "rules": self.game.rules,
            "solvable": self.solvable,
            "line": list(self.line),
            "value": value,
            "chances": list(self.chances),
            "positions": self.positions,
            "out_of_budget": self.out_of_budget,
            "saw_all": self.saw_all,
            "shortest": self.shortest,
        }

    def __bool__(self) -> bool:
        return bool(self.solvable)

    def __repr__(self) -> str:
        if self.solvable is None:
            after = f" after {count(self.positions, 'position')}" if self.positions else ""
            said = [f"Not known: the solver's budget ran out{after}. Give it a larger budget."]
            if self.positions and self.game.players == 1 and not hook(self.game, "distance_to_win"):
                said.append("Or guide it: add def distance_to_win(self, state) to the game.")
            return " ".join(said)
        said = [self._verdict()]
        if not self.shortest:
            said.append("That is not known to be the shortest win: the puzzle is too big to tell.")
        if self.positions:
            said.append(f"The solver looked at {count(self.positions, 'position')}.")
        if self.saw_all:
            said.append("It saw everything, hidden cards and coming dice too, as no player can.")
        return " ".join(said)

    def _verdict(self) -> str:
        moves, line = count(len(self.line), "move"), ", ".join(map(self.game.label, self.line))
        if self.chances:
            shares = (f"{seat_name(s)} wins {percent(c)}" for s, c in enumerate(self.chances))
            return f"With best play, {', '.join(shares)}."
        if self.value is None:
            if not self.solvable:
                return "It cannot be won."
            return f"It can be won in {moves}: {line}." if line else "It is already won."
        if not self.value.winners:
            return "With best play it is a draw: nobody can force a win."
        winners = " and ".join(map(seat_name, self.value.winners))
        return f"With best play it is a win for {winners}, in {moves}: {line}."
