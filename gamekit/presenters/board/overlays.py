"""Scenes that stand in front of a game: its title screen, and the curtain between two people."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gamekit.core import Game
from gamekit.core.hooks import hook
from gamekit.scene import Group, Rect, Scene, Screen, Text, button
from gamekit.scene.picking import inert

_CURTAIN = "#1d1a33"


def title_screen(game: Game, narrow: bool) -> Scene:
    """The game's own `title_screen(screen)` if it has one. A button's move is a mode's name."""
    if own := hook(game, "title_screen"):
        scene: Scene = own(Screen(narrow=narrow, moves=tuple(game.modes)))
        return scene
    width, modes = (400 if narrow else 720), list(game.modes)
    buttons = [
        button(width / 2, 190 + 64 * i, mode, mode, width=300) for i, mode in enumerate(modes)
    ]
    title = Text(width / 2, 96, game.title, size=44, bold=True, fit=width - 48)
    return Scene(width, 210 + 64 * len(modes), [title, buttons], text=game.title)


def curtain(public: Scene, name: str) -> Scene:
    """A spectator's scene, made small, over a button for the next person. Nothing is covered."""
    width, height = public.width, public.height
    size = min(1, width / 380, height / 400)
    margin, foot = 14 * size, 150 * size
    scale = (height - foot - margin) / height
    left, bottom = width * (1 - scale) / 2, height - foot
    # A look may draw past its edges, so the frame goes on top.
    frame = [
        (0, 0, width, margin),
        (0, 0, left, height),
        (width - left, 0, left, height),
        (0, bottom, width, foot),
    ]
    notice = [
        Text(0, 32, f"Pass the device to {name}", size=26, bold=True, fill="#ffffff", fit=350),
        Text(0, 62, "Everyone else: look away.", size=16, fill="#d5d1ea"),
        button(0, 110, f"I am {name}", "ready", width=220),
    ]
    things = [
        Group(map(inert, public.things), left, margin, scale=scale, id="public"),
        [Rect(*side, fill=_CURTAIN) for side in frame],
        Group(notice, width / 2, bottom, scale=size, id="notice"),
    ]
    words = f"Pass the device to {name}."
    # With no glide, the last player's cards are gone at once.
    bare: dict[str, Any] = {"prompt": "", "aiming": None, "film": None, "pace": 0}
    return replace(public, things=things, status=words, keys={"enter": "ready"}, **bare)


def watching(draw: Callable[..., Scene], status: str) -> Callable[..., Scene]:
    """A look with nothing to press, for replays."""

    def watched(**details: Any) -> Scene:
        scene = draw(**details, moves=())
        return replace(scene, things=map(inert, scene.things), status=status, keys={}, prompt="")

    return watched
