"""The phrases that every game needs."""

from collections.abc import Iterable

from gamekit.core import Game
from gamekit.core.arcade import next_level


def count(amount: int, noun: str, plural: str = "") -> str:
    """As in "1 move" and "3 moves"."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def does(name: str, verb: str) -> str:
    """As in "You take" and "Player 2 takes"."""
    return f"{name} {verb}{'' if name == 'You' else 's'}"


def joined(words: Iterable[str]) -> str:
    """As in "one, two and three"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def stopped(words: str) -> str:
    """A headline as a sentence, so that a screen reader pauses after it."""
    return words if words.endswith((".", "!", "?")) else f"{words}."


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def stopwatch(seconds: float, limit: float, warning: float = 10) -> str:
    """The time taken, and for the last `warning` seconds the time left."""
    left = limit - seconds
    return f"{max(0, left):.0f} s left" if left < warning else f"{seconds:.1f} s"


def tap_to(action: str, touch: bool, key: str = "Space") -> str:
    """How to go on. It names no key to a player who has none."""
    return f"Tap to {action}" if touch else f"Press {key} or tap to {action}"


def what_next(game: Game, won: bool, touch: bool = False) -> str:
    """The last line of a real-time game's ending."""
    onward = "try again" if not won else "play on" if next_level(game) else "play again"
    return tap_to(onward, touch, "Enter")


def spoken(name: str) -> str:
    """A bot's or a rule's name as a person says it: "card_counter" is "card counter"."""
    return name.replace("_", " ")
