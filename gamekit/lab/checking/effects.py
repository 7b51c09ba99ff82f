"""Finds a sound or an effect that is asked for where it would never be heard or seen."""

import sys
from types import FrameType

from gamekit.core import GameError
from gamekit.core.errors import is_toolkit
from gamekit.scene import Sound

_TOO_SOON_OR_OFTEN = ("start", "look", "title_screen", "ending")


def check_effect(effect: object) -> None:
    """A listener for effects. A look may call step, to draw where a shot would land."""
    frame: FrameType | None = sys._getframe(2)
    callers = []
    while frame and not is_toolkit(frame.f_code.co_filename):
        callers.append(frame.f_code.co_name)
        frame = frame.f_back
    if not callers or callers[-1] not in _TOO_SOON_OR_OFTEN or {"step", "apply"} & {*callers}:
        return
    if isinstance(effect, Sound):
        raise GameError(
            f"A sound is not heard if {callers[-1]} plays it. Play it in step or apply, when "
            "something happens. For music, write Scene(..., music=THEME) in look."
        )
    raise GameError(
        f"An effect is not shown if {callers[-1]} asks for it. "
        "Ask for it in step or apply, when something happens."
    )
