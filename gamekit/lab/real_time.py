"""Bots for real-time games, and play with no browser. A bot is `bot(view, rng) -> Input`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gamekit.core import Game, GameError, Input, guard
from gamekit.core.arcade import controls_of
from gamekit.core.errors import brief, suggest
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.rng import Rng
from gamekit.core.run import Run
from gamekit.lab.action.bot import LEVELS, Planner, can_imagine
from gamekit.parts.looking import scene_for
from gamekit.scene.scene import Screen

RealTimeBot: TypeAlias = Callable[[Any, Rng], Input]

_HOLD_TICKS = (4, 30)
_MOST_TILT = 25  # degrees


class RandomBot:
    """Holds some of the game's declared controls for a moment, then others."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._controls = controls_of(game)
        self._size: tuple[float, float] | None = None
        self._holding = Input()
        self._ticks_left = 0

    def __call__(self, view: Any, rng: Rng) -> Input:
        if self._ticks_left:
            self._ticks_left -= 1
            return self._holding
        self._ticks_left = rng.randint(*_HOLD_TICKS)
        keys = [key for control in self._controls for key in control.keys]
        chosen = [rng.choice([*control.keys, ""]) for control in self._controls]
        held = tuple(sorted(set(chosen) - {"", "tilt"}))
        pressed = tuple(key for key in held if key not in self._holding.held)
        pointer = self._anywhere(view, rng) if "pointer" in keys else None
        tilt = (0, 0)
        if "tilt" in keys:
            tilt = (rng.randint(-_MOST_TILT, _MOST_TILT), rng.randint(-_MOST_TILT, _MOST_TILT))
        self._holding = Input(held, (), pointer, (), tilt)
        return Input(held, pressed, pointer, (pointer,) if pointer else (), tilt)

    def _anywhere(self, view: Any, rng: Rng) -> tuple[int, int]:
        if self._size is None:
            scene = scene_for(self._game, view, Screen())
            self._size = (scene.width, scene.height)
        return int(rng.random() * self._size[0]), int(rng.random() * self._size[1])


def general_bots(game: Game) -> list[str]:
    """The toolkit's own bots that can play this game, weakest first."""
    return ["random", *(LEVELS if can_imagine(game) else ())]


def real_time_bot(game: Game, bot: str | RealTimeBot, seat: int = 0) -> RealTimeBot:
    """A bot for one run, from a name or a function."""
    made = _bot_for(game, bot, seat)
    guard.watch(made, "A bot", searches=True)
    return made


def _bot_for(game: Game, bot: str | RealTimeBot, seat: int) -> RealTimeBot:
    if callable(bot):
        return bot
    own = game.bots(seat)
    if bot in own:
        return own[bot]
    if bot == "best" and own:
        return list(own.values())[-1]
    general = general_bots(game)
    if (name := general[-1] if bot == "best" else bot) in general:
        return RandomBot(game) if name == "random" else Planner(game, seat, name)
    if bot in LEVELS:
        raise GameError(
            f"The {brief(bot)} bot tries keys on copies of its view, which it can't do in a game "
            'with its own view or a mutable world. Use "random", or write a bot of your own.'
        )
    known = dict.fromkeys((*general, *own, "best"))
    raise GameError(f"{game.name} has no bot called {brief(bot)}. {suggest(str(bot), known)}")


def play_out(
    game: Game,
    seed: int,
    bots: Sequence[str | RealTimeBot],
    rng: Rng,
    max_ticks: int = 600 * TICKS_PER_SECOND,
) -> Run:
    """A run played by a bot in each seat. It has no outcome if `max_ticks` came first."""
    run = Run(game, seed)
    seats = [(seat, real_time_bot(run.game, bot, seat)) for seat, bot in enumerate(bots)]
    view = run.game.view
    while not run.outcome and run.tick < max_ticks:
        run.step([bot(view(run.state, seat), rng) for seat, bot in seats])
    return run
