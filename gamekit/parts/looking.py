"""Asks a game for its picture, and finds one for a game that has no look."""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from gamekit.core import Game, GameError, Match, Outcome, State
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.scene.lettering import LINE_HEIGHT, break_lines
from gamekit.scene.scene import Scene, Screen
from gamekit.scene.things import Rect, Text

_MOST_ROWS = 16


def default_names(players: int) -> tuple[str, ...]:
    return ("You",) if players == 1 else tuple(f"Player {seat + 1}" for seat in range(players))


def seat_names(players: int, people: Sequence[int]) -> tuple[str, ...]:
    """What each seat is called at one screen, where bots have those that people do not."""

    def name(seat: int) -> str:
        if seat in people:
            return "You" if len(people) == 1 else f"Player {seat + 1}"
        return "Computer" if players - len(people) == 1 else f"Bot {seat + 1}"

    return tuple(map(name, range(players)))


def scene_for(
    game: Game, view: Any, screen: Screen, past: tuple[Match, int] | None = None
) -> Scene:
    """`past` is the match and the place in it that the view is from, for a table's log."""
    look = hook(game, "look")
    if look is None and isinstance(view, State) and not is_real_time(game):
        from gamekit.parts.tabletop.look import table_look

        names = (*screen.names, *default_names(game.players)[len(screen.names) :])
        ending = verdict(screen.outcome, names) if screen.outcome else ""
        return table_look(game, view, dataclasses.replace(screen, names=names), ending, past)
    if look is None:
        return _plain_look(view, screen)
    scene = look(view, screen) if takes_screen(look) else look(view)
    if not isinstance(scene, Scene):
        raise GameError(f"look gave {brief(scene)}: end it by returning a Scene.")
    return scene


def scene_of(match: Match, seat: int | None, at: int = -1, **details: Any) -> Scene:
    """What a seat sees of a match, after `at` moves. `details` are fields of the Screen."""
    position, game = match.positions[at], match.game
    moves = position.moves if seat == position.mover else ()
    if position is match.positions[-1] and seat in match.movers:
        moves = match.moves(seat)
    known: dict[str, Any] = {
        "seat": seat,
        "mover": position.mover,
        "moves": moves,
        "outcome": position.outcome,
        "names": default_names(game.players),
    }
    view = game.view(position.state, seat)
    return scene_for(game, view, Screen(**(known | details)), (match, at))


def verdict(outcome: Outcome, names: Sequence[str]) -> str:
    """How the game ended, in a sentence."""
    if outcome.kind != "win":
        return "It's a draw." if outcome.kind == "draw" else "Game over: no win this time."
    *others, last = (names[winner] for winner in outcome.winners)
    if others:
        return f"{', '.join(others)} and {last} share the win!"
    return "You win!" if last == "You" else f"{last} wins!"


def turn_line(outcome: Outcome | None, mover: int | None, names: Sequence[str]) -> str:
    """Whose turn it is, or how the game ended."""
    if outcome:
        return verdict(outcome, names)
    name = names[mover or 0]
    return "Your move." if name == "You" else f"{name} to move."


def takes_screen(look: Callable[..., Any]) -> bool:
    function = getattr(look, "__func__", look)
    return _count_parameters(function) - (function is not look) > 1


@lru_cache(maxsize=256)
def _count_parameters(function: Callable[..., Any]) -> int:
    return len(inspect.signature(function).parameters)


def _plain_look(view: Any, screen: Screen) -> Scene:
    if dataclasses.is_dataclass(view):
        rows = [(f.name, getattr(view, f.name)) for f in dataclasses.fields(view)]
    elif isinstance(view, State):
        rows = list(vars(view).items())
    elif hasattr(view, "_asdict") or isinstance(view, dict):
        rows = list((view if isinstance(view, dict) else view._asdict()).items())
    else:
        rows = [("state", view)]
    width, top, size = (400 if screen.narrow else 640), 16.0, 19
    things: list[Any] = []
    for name, value in rows[:_MOST_ROWS]:
        lines = break_lines(str(value)[:600], size, True, width - 190)
        height = len(lines) * size * LINE_HEIGHT + 24
        middle, words = top + height / 2, "\n".join(lines)
        things += [
            Rect(16, top, width - 32, height, radius=12, fill="paper"),
            Text(32, middle, str(name).replace("_", " "), fill="muted", align="left", fit=110),
            Text(156, middle, words, size=size, bold=True, align="left", fit=width - 190),
        ]
        top += height + 8
    text = ". ".join(f"{name}: {str(value)[:600]}" for name, value in rows[:_MOST_ROWS])
    return Scene(width, top + 8, things, text=text)
