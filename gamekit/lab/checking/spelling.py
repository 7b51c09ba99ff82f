"""Finds names that nothing will ever call: slips of the finger, and other toolkits' names."""

from types import FunctionType
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.declaring import takes
from gamekit.core.game import hooks_of, is_real_time
from gamekit.core.hooks import HOOKS, Hook, hook
from gamekit.core.likeness import slips
from gamekit.lab.checking.reading import codes, is_used, own_members

_PYGAME_ZERO = {
    "update": "rename it to step(self, state, inputs, rng), and return the new state",
    "draw": "rename it to look(self, view), and return a Scene",
    "on_key_down": 'in step, ask if "space" in inputs[0].pressed',
    "on_key_up": 'in step, ask if "space" not in inputs[0].held',
    "on_mouse_down": 'add "pointer" to controls, and in step ask if it is in inputs[0].pressed',
    "on_mouse_up": 'add "pointer" to controls, and in step ask if it is not in inputs[0].held',
    "on_mouse_move": 'add "pointer" to controls, and in step read inputs[0].pointer',
}
_DRAWING = {"Scene", "looks", "screen", "blit"}


def check_spelling(game: Game) -> None:
    _check_pygame_zero(game)
    hooks = {name: known for name, known in hooks_of(game).items() if not known.needs}
    hooks["step"] = HOOKS["step"]
    for cls, name, value in own_members(game):
        inherited = {name for base in cls.__mro__[1:] for name in vars(base)}
        if name in inherited or name in HOOKS:
            continue
        for meant in sorted((inherited | set(hooks)) - set(vars(cls))):
            alike = _one_slip(name, meant) and _alike(cls, value, meant, hooks.get(meant))
            if alike and not is_used(game, name):
                raise GameError(
                    f'{cls.__name__} has "{name}", which nothing uses: rename it to "{meant}".'
                )


def idle_hooks(game: Game) -> list[str]:
    """A note for each hook that belongs to the other kind of game."""
    kind = "games played in turns" if is_real_time(game) else "real-time games"
    return [
        f'nothing uses "{name}": it is only for {kind}.'
        for _, name, _ in own_members(game)
        if name in HOOKS.keys() - hooks_of(game) and hook(game, name) and not is_used(game, name)
        if name not in game.declared
    ]


def _check_pygame_zero(game: Game) -> None:
    fixes = [
        f'"{name}" is never called: {_PYGAME_ZERO[name]}.'
        for _, name, value in own_members(game)
        if name in _PYGAME_ZERO and isinstance(value, FunctionType)
        if _stands_for_a_hook(game, name, value) and not is_used(game, name)
    ]
    if fixes:
        raise GameError(f"{type(game).__name__} uses Pygame Zero's names. {' '.join(fixes)}")


def _stands_for_a_hook(game: Game, name: str, method: FunctionType) -> bool:
    """A card game may well have a draw or an update of its own."""
    has_turns = type(game).apply is not Game.apply
    if name == "update":
        return not has_turns and not is_real_time(game)
    if name == "draw":
        draws = any(_DRAWING & {*code.co_names, *code.co_varnames} for code in codes(method))
        return not hook(game, "look") and (draws or not has_turns)
    return True


def _one_slip(name: str, meant: str) -> bool:
    if meant.startswith("_") or abs(len(name) - len(meant)) > 2:
        return False
    return slips(name.lower(), meant) <= (2 if len(meant) > 9 else 1)


def _alike(cls: type, value: Any, meant: str, declared: Hook | None) -> bool:
    original = getattr(cls, meant, declared and declared.default)
    if not isinstance(value, FunctionType):
        return isinstance(value, (int, float, str, dict)) and type(value) is type(original)
    if isinstance(original, FunctionType):
        return takes(value, original.__code__.co_argcount)
    return declared is not None and any(takes(value, len(way) + 1) for way in declared.ways)
