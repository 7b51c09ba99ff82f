"""Reads named values out of whatever a student keeps them in."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from gamekit.core import State


def fields_of(value: Any) -> dict[str, Any] | None:
    """The named values of a State, a dict, a dataclass or a named tuple, or else None."""
    if isinstance(value, State):
        return dict(vars(value))
    if isinstance(value, Mapping):
        return dict(value) if all(isinstance(key, str) for key in value) else None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return dict(value._asdict()) if hasattr(value, "_asdict") else None
