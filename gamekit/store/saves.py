"""The database as the place where boards and stages keep things: see presenters/desk/saves.py."""

from gamekit.store import visitor
from gamekit.store.scores import add_score, leaderboard
from gamekit.store.shelves import recall, remember

__all__ = ["add_score", "leaderboard", "recall", "remember", "visitor_name"]


def visitor_name() -> str:
    return visitor.current().name
