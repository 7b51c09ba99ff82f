"""Stores what is on a board, and what was set aside from it, for the current visitor."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from gamekit.core import Game, Replay
from gamekit.core.formats import Format
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.core.rules import Value
from gamekit.library import shelf
from gamekit.presenters.desk.saves import saves

FORMAT = Format("saved game", 2)
_ON_BOARD, _ASIDE = "match", "matches set aside"


@dataclass(frozen=True)
class Kept:
    """All that it takes to put a match or a run back on its board."""

    replay: Replay
    progress: str = ""
    """How far the person has got, as in "move 7". Empty if they have not begun."""
    over: bool = False
    seats: tuple[str, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else its kind of board needs, as JSON."""
    link: int | None = field(default=None, compare=False)
    """The seed in the address of the page that it was on."""
    given_up: bool = field(default=False, compare=False)
    """The person asked for a new game in its place."""

    @property
    def rules(self) -> Mapping[str, Value]:
        return self.replay.rules

    @property
    def is_under_way(self) -> bool:
        return bool(self.progress) and not self.over

    def leads_to(self, later: "Kept") -> bool:
        """Whether the other holds all that this does."""
        mine, theirs = self.replay, later.replay
        if not self.is_under_way:
            return mine.rules == theirs.rules
        same_deal = (mine.rules, mine.seed, self.seats) == (theirs.rules, theirs.seed, later.seats)
        return same_deal and theirs.moves[: len(mine.moves)] == mine.moves

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT.number, **vars(self), "replay": self.replay.to_data()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        FORMAT.check(data["format"])
        # A match that was left goes on with the map as it is now.
        replay = replace(Replay.from_data(data["replay"]), files={})
        if data["format"] == 1:
            return cls(replay, f"move {len(replay.moves)}", seats=tuple(data["seats"]))
        rest = {name: data[name] for name in ("progress", "over", "extra", "link", "given_up")}
        return cls(replay, seats=tuple(data["seats"]), **rest)


class Bookmark:
    """One for each game and set of rules that a board opens with, and for each `place` besides."""

    def __init__(self, game: Game, place: str = "") -> None:
        # A student edits their game's defaults, and the old ones must not come back as changes.
        rules = changed_rules(game) if shelf.is_shipped(game) else game.rules
        self._key = json.dumps([game.name, rules, *filter(None, [place])], sort_keys=True)
        # Format 1 dates from when every game's page opened on the usual rules.
        is_its_page = not place and rules == hook(game, "its_page_opens_with")
        self._former_key = json.dumps([game.name, {}]) if is_its_page else ""

    def read(self) -> Kept | None:
        data = saves().recall(_ON_BOARD, self._key)
        if not data and self._former_key:
            former = saves().recall(_ON_BOARD, self._former_key)
            data = former if former and former["format"] == 1 else None
        return Kept.from_data(data) if data else None

    def write(self, kept: Kept) -> None:
        saves().remember(_ON_BOARD, self._key, kept.to_data())

    def read_aside(self) -> list[Kept]:
        return [Kept.from_data(data) for data in saves().recall(_ASIDE, self._key) or ()]

    def write_aside(self, aside: Sequence[Kept]) -> None:
        saves().remember(_ASIDE, self._key, [kept.to_data() for kept in aside])
