"""Bots for any game. A bot is a function `bot(view, moves, rng)` that gives one of the moves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

from gamekit.core import Bot, Game, GameError, guard
from gamekit.core.declaring import takes
from gamekit.core.errors import brief, suggest
from gamekit.core.game import can_guess, hides_things, is_real_time
from gamekit.lab.bots.preferring import Prefers
from gamekit.lab.bots.search import Search
from gamekit.lab.bots.simple import greedy_bot, random_bot

Player: TypeAlias = str | Callable[..., Any]
"""A bot, or its name."""

_GENERAL: dict[str, Callable[[Game, int], Bot]] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "search": Search,
}


@dataclass(frozen=True)
class HumanLike:
    bot: Player
    slip: float
    blunder: Callable[..., Any] | None = None

    def __call__(self, view: Any, *rest: Any) -> Any:
        if isinstance(self.bot, str):
            raise GameError(f'"{self.bot}" needs a game: hand this bot to gk.playtest or gk.play.')
        rng = rest[-1]
        if rng.random() >= self.slip:
            return self.bot(view, *rest)
        return self.blunder(view, *rest) if self.blunder else rng.choice(rest[0])


def human_like(bot: Player, slip: float = 0.1) -> HumanLike:
    """A bot that plays at random for a share `slip` of its moves, and as `bot` for the rest."""
    if not isinstance(slip, Real) or not 0 <= float(slip) <= 1:
        raise GameError(f"slip is a share from 0 to 1, such as 0.1, not {brief(slip)}.")
    return HumanLike(bot, float(slip))


def can_look_ahead(game: Game) -> bool:
    """Whether a bot can get a state to try moves on, from its view alone."""
    return not is_real_time(game) and (not hides_things(game) or can_guess(game))


def bot_names(game: Game, seat: int = 0) -> list[str]:
    """The bots that can play this game, weakest first."""
    general = list(_GENERAL) if can_look_ahead(game) else ["random"]
    if is_real_time(game):
        from gamekit.lab.real_time import general_bots

        general = general_bots(game)
    own = [name for name in game.bots(seat) if name not in ("random", "best")]
    return [*(name for name in general if name not in own), *own, "best"]


def make_bot(game: Game, bot: Player, seat: int = 0) -> Callable[..., Any]:
    """A bot for one match, from a name or a function."""
    made = _bot_for(game, bot, seat)
    guard.watch(made, "A bot", searches=True)
    return made


def _bot_for(game: Game, bot: Player, seat: int) -> Callable[..., Any]:
    if isinstance(bot, HumanLike):
        return HumanLike(make_bot(game, bot.bot, seat), bot.slip, make_bot(game, "random", seat))
    if isinstance(bot, Prefers):
        return bot.playing(game, make_bot(game, bot.otherwise, seat))
    if callable(bot):
        return bot
    if not isinstance(bot, str):
        raise GameError(
            f'{brief(bot)} is not a bot. Give a name, such as "random", or a function '
            "bot(view, moves, rng)."
        )
    if is_real_time(game):
        from gamekit.lab.real_time import real_time_bot

        return real_time_bot(game, bot, seat)
    own = game.bots(seat)
    if bot in own:
        return _bot_for(game, own[bot], seat) if isinstance(own[bot], Prefers) else own[bot]
    if bot == "best":
        if own:
            return _bot_for(game, list(own)[-1], seat)
        bot = "search" if can_look_ahead(game) else "random"
    if bot not in _GENERAL:
        known = bot_names(game, seat)
        raise GameError(f"{game.name} has no bot called {brief(bot)}. {suggest(bot, known)}")
    if bot != "random" and not can_look_ahead(game):
        raise GameError(
            f'The "{bot}" bot must imagine what it cannot see: add '
            f"def guess(self, view, player, rng) to {type(game).__name__}."
        )
    return _GENERAL[bot](game, seat)


def check_bot(game: Game, bot: Player, seat: int) -> None:
    """Refuse, before any game is played, a bot that could not play one."""
    if not (takes(game.bots, 1) and isinstance(game.bots(seat), Mapping)):
        raise GameError('bots is a method: def bots(self, seat): return {"bold": my_bot}.')
    make_bot(game, bot, seat)
    own = bot.bot if isinstance(bot, HumanLike) else bot
    arguments = ("view", "rng") if is_real_time(game) else ("view", "moves", "rng")
    if callable(own) and not takes(own, len(arguments)):
        raise GameError(f"A bot for {game.name} is written def my_bot({', '.join(arguments)}).")


def name_of(bot: Player) -> str:
    if isinstance(bot, HumanLike):
        return f"{name_of(bot.bot)} with {bot.slip:.0%} slips"
    if isinstance(bot, Prefers):
        return repr(bot)
    name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
    return "your bot" if name == "<lambda>" else name
