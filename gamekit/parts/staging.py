"""The pictures of a real-time game: its title, its play and its ending."""

import inspect
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.parts.looking import default_names, scene_for
from gamekit.scene.pictures import at_tick
from gamekit.scene.scene import Scene, Screen


def scene_of_run(run: Run, narrow: bool = False, title: bool = False, **details: Any) -> Scene:
    """What a seat sees now. A game's own title screen or ending takes the place of its look.

    `details` are fields of the Screen.
    """
    details.setdefault("names", default_names(run.game.players))
    screen = Screen(narrow=narrow, outcome=run.outcome, **details)
    name = "title_screen" if title else "ending" if run.outcome else ""
    draw: Any = hook(run.game, name) if name else None
    with at_tick(run.tick):
        if draw is None:
            return scene_for(run.game, run.view(screen.seat), screen)
        scene = draw(*(run.view(screen.seat), screen)[: len(inspect.signature(draw).parameters)])
    if not isinstance(scene, Scene):
        raise GameError(f"{name} gave {brief(scene)}: end it by returning a Scene.")
    return scene
