"""Three minds, each able to play either role: by hunch, by the average, and by counting."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from gamekit.core import Rng
from gamekit.games.letter_boxes.rules import Rules, Show


def dreamer(rules: Rules, show: Show, moves: Sequence[Any], rng: Rng) -> Any:
    """Offers what any one box might hold, and locks an offer that covers a box picked by hunch."""
    if show.phase == "remove":
        return rng.choice(moves)
    left = rules.values_left(show)
    if show.phase == "offer":
        return rng.choice(left[1:-1] or left)
    return "lock" if show.offers[-1] >= rng.choice(left) else "refuse"


def banker(rules: Rules, show: Show, moves: Sequence[Any], rng: Rng) -> Any:
    """Offers a growing share of the average, as on television. Locks at better than evens."""
    if show.phase == "remove":
        return rng.choice(moves)
    left = rules.values_left(show)
    if show.phase == "offer":
        share = (len(show.removed) / len(show.boxes)) ** 3
        return _rounded(share * sum(left) / len(left), 1, moves[-1])
    return "lock" if show.offers[-1] >= left[len(left) // 2] else "refuse"


def actuary(rules: Rules, show: Show, moves: Sequence[Any], rng: Rng) -> Any:
    """Best play. Only the number of values on each side of an offer matters, never their size."""
    if show.phase == "remove":
        return rng.choice(moves)
    left, last = rules.values_left(show), len(show.removed) == rules.offer_times[-1]
    if show.phase == "offer":
        # The last offer halves the values. Before that, a mean one can only tempt a mistake.
        below = len(left) // 2 if last else int(len(left) * rng.uniform(0.25, 0.5))
        if not below:
            return left[0]
        least, most = left[below - 1], left[below] - 1
        return _rounded(rng.uniform(least, most), min(least + 1, most), most)

    def chance(locked: bool) -> float:
        return sum(rules.chooser_wins(box, show.offers[-1], locked) for box in left) / len(left)

    # Whatever the last offer is, the chooser can take its bigger side.
    at_the_last = len(show.boxes) - (rules.offer_times[-1] if rules.reveal else 0)
    waiting = chance(False) if last else ceil(at_the_last / 2) / at_the_last
    return "lock" if chance(True) > waiting else "refuse"


def _rounded(amount: float, least: int, most: int) -> int:
    """To two figures, as a person would say it."""
    return max(least, min(most, round(float(f"{amount:.2g}"))))
