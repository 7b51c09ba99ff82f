"""Optional packages."""

from importlib import import_module
from typing import Any

from gamekit.core import GameError


def needed(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise GameError(
            f'This needs an extra. In the gamekit folder, run pip install ".[{extra}]".'
        ) from None
