"""An interval that may be looked at after every game, so that a study can stop once it is sure.

An ordinary interval is right 19 times in 20 only if the number of games was fixed beforehand.
This one comes from betting against each possible average (Waudby-Smith and Ramdas). Against the
true one the bets are fair, so by Ville's inequality they seldom ever multiply their stake by much.
It is about half as wide again as an ordinary one.
"""

from collections.abc import Mapping
from math import exp, log, log1p

from gamekit.lab.estimates import Estimate, Unit

_STAKES = (0.95, 0.6, 0.35, 0.2, 0.1, 0.05, 0.02)
_HALVINGS = 24


def sure_mean(
    counts: Mapping[float, int],
    least: float = 0,
    most: float = 1,
    risk: float = 0.05,
    unit: Unit = "number",
) -> Estimate:
    """The average of independent values from `least` to `most`, given how often each came up.

    `risk` is the chance that the interval is wrong at any time at all.
    """
    games, span = sum(counts.values()), most - least
    if not games:
        return Estimate((least + most) / 2, least, most, 0, unit)
    value = sum(seen * times for seen, times in counts.items()) / games
    below = _floor([((seen - least) / span, times) for seen, times in counts.items()], risk / 2)
    above = _floor([((most - seen) / span, times) for seen, times in counts.items()], risk / 2)
    return Estimate(value, least + span * below, most - span * above, games, unit)


def sure_gap(ahead: int, behind: int, games: int, risk: float = 0.05) -> Estimate:
    """The difference of two shares of the same games, as `gap` gives for a fixed number."""
    return sure_mean({1: ahead, -1: behind, 0: games - ahead - behind}, -1, 1, risk, "points")


def _floor(shares: list[tuple[float, int]], risk: float) -> float:
    """The highest average that the bets have ruled out."""
    low, high = 0.0, sum(s * times for s, times in shares) / sum(times for _, times in shares)
    for _ in range(_HALVINGS if high else 0):
        guess = (low + high) / 2
        gains = [
            sum(times * log1p(stake * (seen / guess - 1)) for seen, times in shares)
            for stake in _STAKES
        ]
        best = max(gains)
        if best + log(sum(exp(gain - best) for gain in gains) / len(gains)) >= -log(risk):
            low = guess
        else:
            high = guess
    return low
