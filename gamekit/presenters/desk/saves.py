"""Where presenters keep things for the visitor: the database, unless the host has another place."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol


class Score(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def score(self) -> float: ...
    @property
    def replay_data(self) -> Any: ...


class Saves(Protocol):
    """Values are JSON. Each method raises a GameError if the place cannot be used."""

    def recall(self, kind: str, key: str) -> Any: ...

    def remember(self, kind: str, key: str, value: Any) -> None: ...

    def add_score(
        self, game_name: str, rules: Mapping[str, Any], name: str, score: float, replay_data: Any
    ) -> None: ...

    def leaderboard(
        self, game_name: str, rules: Mapping[str, Any], lowest_first: bool, limit: int
    ) -> Sequence[Score]: ...

    def visitor_name(self) -> str: ...


_chosen: Saves | None = None


def keep_in(saves: Saves | None) -> None:
    """For a host that has no database. None goes back to the database."""
    global _chosen
    _chosen = saves


def saves() -> Saves:
    # By name, since its libraries are slow to load, and a browser has none of them.
    return _chosen or import_module("gamekit.store.saves")
