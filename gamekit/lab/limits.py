"""Default amounts of work, which give way to the clock when a game is slow."""

from gamekit.core.errors import GameError, brief


class Usual(int):
    """A default amount. Work on it stops after some seconds; an amount asked for is done whole."""


def checked_count(name: str, value: object, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        count: int = value if isinstance(value, int) else value.__index__()
        if 1 <= count <= most:
            return count
    raise GameError(f"{name} must be a whole number from 1 to {most:,}, not {brief(value)}.")
