"""Says so when a bot's wins cannot show a difference, because it never wins or never loses."""

from collections.abc import Sequence

from gamekit.core.hooks import hook
from gamekit.lab.advice import no_way_to_win
from gamekit.lab.evidence.figures import Figures

_FEWEST = 10


def no_difference(reports: Sequence[Figures]) -> str:
    """Why these reports' win rates say nothing about the rules, or "" if they may."""
    last, ends = reports[-1], [end for report in reports for end in report.tally.firsts]
    if sum(report.games for report in reports) < _FEWEST:
        return ""
    if not any(isinstance(end, tuple) for end in ends):
        if len(reports) == 1 and not last.stopped and (why := no_way_to_win(last.game)):
            return why
        what, other = "No game was won", "a stronger bot"
    elif len(last.sides) == 1 and all(isinstance(end, tuple) for end in ends):
        what, other = "Every game was won", "a weaker bot"
    else:
        return ""
    measure = "score" if hook(last.game, "score") else "length"
    return (
        f"{what}, so this bot's wins cannot show whether a rule makes the game easier or harder. "
        f"Try {other}, or go by the {measure}."
    )
