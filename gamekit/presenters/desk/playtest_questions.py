"""A designer's questions, and the lab's work that answers each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gamekit.core import Game, GameError
from gamekit.core.game import is_real_time
from gamekit.lab import playtesting
from gamekit.lab.casting import BOTS
from gamekit.library import shelf
from gamekit.parts.decks.deck_rule import decks_of


@dataclass(frozen=True)
class Choices:
    """What the person has chosen. Whatever is empty is left to the lab."""

    before: Game
    game: Game
    bot: str = ""
    games: int = 0
    extra: str = ""
    number: str = ""
    strategies: Sequence[str] | None = None


class Question(NamedTuple):
    text: str
    about: str
    choices: tuple[str, ...]
    """Those that it heeds."""
    work: Callable[[Choices], Callable[[], Any]]
    """Gives the slow part, which may then run in another process."""


def questions_for(game: Game, in_class: bool = False) -> dict[str, Question]:
    parts = "card" if decks_of(game) else "move"
    questions = {
        "fair": Question(
            "Is it fair?" if game.players > 1 else "How hard is it?",
            "Bots play the game and report back. Change a rule below to see before and after.",
            ("before", "bot", "games", "extra"),
            _report,
        ),
        "balance": Question(
            f"Which {parts} is too strong?",
            f"Bots play on from the same position with each {parts} and without it.",
            ("bot",),
            _balance,
        ),
        "course": Question(
            "What happens over a game?",
            "Follows the game's numbers from start to end, for winners and for losers.",
            ("before", "bot", "games", "number"),
            _course,
        ),
        "strategies": Question(
            "Is there one best strategy?",
            "Each strategy plays each other one, until it is clear which is better.",
            ("strategies", "games"),
            _tournament,
        ),
        "people": Question(
            "How do people play it?",
            "Your class's finished games under these rules, beside the games of bots.",
            ("bot",),
            _people,
        ),
    }
    if is_real_time(game):
        del questions["balance"]
    if not (in_class and shelf.is_shipped(game)):  # Two students' own games may have one name.
        del questions["people"]
    return questions


def _report(asked: Choices) -> Callable[[], Any]:
    chosen = asked.bot, asked.games, asked.extra
    return partial(playtesting.before_and_after, asked.before, asked.game, *chosen)


def _balance(asked: Choices) -> Callable[[], Any]:
    from gamekit.lab.balancing.study import balance

    return partial(balance, asked.game, bots=asked.bot or BOTS)


def can_level(found: Any) -> bool:
    """Whether a study of balance has named cards that a change of their numbers could mend."""
    return bool(found and found.noun == "card" and (found.too_strong or found.too_weak))


def levelling(asked: Choices) -> Callable[[], Any]:
    from gamekit.lab.balancing.levelling import level

    return partial(level, asked.game, bots=asked.bot or BOTS)


def _course(asked: Choices) -> Callable[[], Any]:
    chosen = asked.bot, asked.games, asked.number
    return partial(playtesting.over_a_game, asked.before, asked.game, *chosen)


def _tournament(asked: Choices) -> Callable[[], Any]:
    from gamekit.lab.strategies.making import strategies_for
    from gamekit.lab.strategies.tournament import GAMES, tournament

    games = asked.games or GAMES
    if asked.strategies is None:
        return partial(tournament, asked.game, None, games)
    bots = {n: bot for n, bot in strategies_for(asked.game).items() if n in asked.strategies}
    if len(bots) < 2:
        raise GameError("Tick two strategies or more.")
    return partial(tournament, asked.game, bots, games)


def _people(asked: Choices) -> Callable[[], Any]:
    from gamekit.classroom import recorded
    from gamekit.lab.beside_bots import people_beside_bots

    return partial(people_beside_bots, asked.game, recorded.plays_under(asked.game), asked.bot)
