"""The pictures of a real-time game: its title, its play and its ending."""

import inspect
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.parts.looking import scene_for
from gamekit.scene.scene import Scene, Screen


def names_at(run: Run) -> tuple[str, ...]:
    return ("You", *(f"Bot {seat}" for seat in range(1, run.game.players)))


def scene_of_run(run: Run, narrow: bool = False, title: bool = False, **details: Any) -> Scene:
    """What seat 0 sees now. A game's own title screen or ending takes the place of its look."""
    screen = Screen(narrow=narrow, outcome=run.outcome, names=names_at(run), **details)
    name = "title_screen" if title else "ending" if run.outcome else ""
    draw: Any = hook(run.game, name) if name else None
    if draw is None:
        return scene_for(run.game, run.view(0), screen)
    scene = draw(*(run.view(0), screen)[: len(inspect.signature(draw).parameters)])
    if not isinstance(scene, Scene):
        raise GameError(f"{name} gave {brief(scene)}: end it by returning a Scene.")
    return scene
