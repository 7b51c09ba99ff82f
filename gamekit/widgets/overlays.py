"""Scenes that stand in front of a game: its title screen, and the curtain between two people."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gamekit.core import Game
from gamekit.scene import Group, Rect, Scene, Screen, Text, banner, button


def title_screen(game: Game, narrow: bool) -> Scene:
    """The game's own `title_screen(screen)` if it has one. A button's move is a mode's name."""
    if own := getattr(game, "title_screen", None):
        scene: Scene = own(Screen(narrow=narrow, moves=tuple(game.modes)))
        return scene
    width, modes = (400 if narrow else 720), list(game.modes)
    buttons = [
        button(width / 2, 190 + 64 * i, mode, mode, width=300) for i, mode in enumerate(modes)
    ]
    title = Text(width / 2, 96, game.title, size=44, bold=True, fit=width - 48)
    return Scene(width, 210 + 64 * len(modes), [title, buttons], text=game.title)


def curtain(public: Scene, name: str) -> Scene:
    """A spectator's scene, dimmed, with a button for the next person to lift it."""
    width, height = public.width, public.height
    notice = [
        banner(0, -30, f"Pass the device to {name}", "Everyone else: look away.", width=340),
        button(0, 76, f"I am {name}", "ready", width=220),
    ]
    things = [
        map(_inert, public.things),
        Rect(0, 0, width, height, fill="#14122499", id="curtain"),
        Group(notice, width / 2, height / 2, scale=min(1, width / 380, height / 240), id="notice"),
    ]
    words = f"Pass the device to {name}."
    return replace(public, things=things, status=words, keys={"enter": "ready"}, prompt="")


def watching(draw: Callable[..., Scene], status: str) -> Callable[..., Scene]:
    """A look with nothing to press, for replays."""

    def inert(**details: Any) -> Scene:
        scene = draw(**details, moves=())
        return replace(scene, things=map(_inert, scene.things), status=status, keys={}, prompt="")

    return inert


def _inert(thing: Any) -> Any:
    if isinstance(thing, Group):
        thing = replace(thing, things=map(_inert, thing.things))
    return replace(thing, move=None, pick=None)
