"""Tells what a person did to a control from what the program did to it, and from its echo.

Hear a control with `on_person`, and set it with `put`. Never use `observe` or `hold_sync` on one.
"""

from collections.abc import Callable
from typing import Any

_being_put: list[Any] = []


def on_person(control: Any, act: Callable[[Any], object], trait: str = "value") -> None:
    """Call `act` with each value that a person gives the control."""

    def changed(change: Any) -> None:
        if control in _being_put:
            return
        if _is_rounding(control, change.old, change.new):
            put(control, value=change.old)
        else:
            act(change.new)

    control.observe(changed, trait)


def put(control: Any, **traits: Any) -> None:
    """Set a control's traits, so that neither the setting nor the page's answer is heard.

    A slider in the page answers a value beyond its ends with the nearest end, which looks like a
    drag. So each trait goes in a message of its own, and the ends make room before the value moves.
    """
    steps = [
        (end, wider(getattr(control, end), traits[end]))
        for end, wider in (("min", min), ("max", max))
        if end in traits
    ]
    # New options choose their first entry, so the same ones are not given again.
    if "options" in traits and tuple(options := traits.pop("options")) != tuple(control.options):
        steps.append(("options", options))
    steps += sorted(traits.items(), key=lambda step: step[0] in ("min", "max"))
    _being_put.append(control)
    try:
        for name, value in steps:
            setattr(control, name, value)
    finally:
        _being_put.remove(control)


def _is_rounding(control: Any, old: Any, new: Any) -> bool:
    """A slider's readout sends its rounded figure when the focus merely passes through it."""
    if not (isinstance(new, float) and hasattr(control, "readout")):
        return False
    return bool(abs(new - old) < 0.51 * control.step)
