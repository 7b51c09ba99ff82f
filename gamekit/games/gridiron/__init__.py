"""Gridiron Solitaire, by Bill Harris."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from gamekit.core import Bot, Move
from gamekit.games.gridiron import bots, look, referee
from gamekit.games.gridiron.football import Football
from gamekit.games.gridiron.rules import Rules
from gamekit.games.gridiron.story import card_name
from gamekit.scene import Scene, Screen


@dataclass(frozen=True)
class Gridiron(Rules):
    title = "Gridiron Solitaire"
    scenarios = {
        "One drive on offence": {"max_drives": 1, "first_ball": "you", "head_start": -4},
        "One drive on defence": {"max_drives": 1, "first_ball": "computer", "head_start": 2},
        "Two-minute drill": {
            "periods": 1,
            "period_seconds": 120,
            "first_ball": "you",
            "head_start": -4,
        },
    }

    def bots(self, seat: int) -> dict[str, Bot]:
        coaches = (bots.random_calls, bots.competent, bots.card_counter)
        return {coach.__name__: partial(coach, self) for coach in coaches}

    def candidates(self, match: Football) -> list[Move]:
        """Each pair once, and not both ways round."""
        return [m for m in self.moves(match) if not isinstance(m, tuple) or str(m[0]) < str(m[1])]

    def label(self, move: Any) -> str:
        if isinstance(move, tuple):
            return f"Match {' and '.join(map(card_name, move))}"
        return str(move).capitalize()

    def refusal(self, match: Football, move: Any) -> str:
        return referee.refusal(self, match, move)

    def hint(self, match: Football) -> str | None:
        return referee.hint(self, match)

    def look(self, match: Football, screen: Screen) -> Scene:
        return look.look(self, match, screen)

    def cover(self) -> Scene:
        return look.cover()


GAME = Gridiron
