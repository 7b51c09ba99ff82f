"""What a room can play. A room stores a name or a hand-in's version, and never code."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from gamekit.classroom import hand_ins
from gamekit.core import Game, GameError
from gamekit.core.game import is_real_time
from gamekit.library import shelf


@dataclass(frozen=True)
class Choice:
    title: str
    name: str = ""
    rules: dict[str, Any] = field(default_factory=dict)
    hand_in: tuple[str, int] | None = None

    @classmethod
    def of(cls, game: Game) -> "Choice":
        if not shelf.has(game):
            raise GameError(
                f"Other devices don't have {game.title}. Hand it in with gk.hand_in, and it will "
                "be on the list of games once the teacher has approved it."
            )
        return cls(game.title, game.name, game.rules)

    def load(self) -> Game:
        game = hand_ins.game(*self.hand_in) if self.hand_in else shelf.load(self.name, **self.rules)
        if is_real_time(game):
            raise GameError(f"{self.title} is a real-time game, and rooms are for taking turns.")
        return game


def choices() -> list[Choice]:
    """Games for several players first, then solitaires, then the class's hand-ins."""
    found = list(_shelved())
    for offered in hand_ins.listed():
        runs = [v for v in offered.versions if offered.kind != "code" or v.approved]
        on_shelf = offered.kind in ("variant", "level") and any(
            choice.name == offered.latest.game for choice in _shelved()
        )
        if runs and (on_shelf or offered.kind == "code"):
            title = f"{offered.title} (version {runs[-1].number})"
            found.append(Choice(title, hand_in=(offered.id, runs[-1].number)))
    return found


@cache
def _shelved() -> list[Choice]:
    games = []
    for name in shelf.names():
        try:
            games.append(shelf.load(name))
        except GameError:
            continue  # A broken package must not close the lobby.
    turn_based = [game for game in games if not is_real_time(game)]
    return [Choice(g.title, g.name) for g in sorted(turn_based, key=lambda g: g.players == 1)]
