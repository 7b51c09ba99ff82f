"""The one conformance suite, for shipped games and students' own.

A game is refused only for a fault that was seen or proved. What could not be settled in the time,
such as the ending of a puzzle that random play never solves, becomes a note.
"""

from gamekit.core import Game
from gamekit.core.effects import listening
from gamekit.core.game import as_game, is_real_time
from gamekit.lab.advice import no_way_to_win
from gamekit.lab.checking.declaration import check_declaration
from gamekit.lab.checking.effects import check_effect
from gamekit.lab.checking.extras import check_set_up
from gamekit.lab.checking.findings import Budget, Findings, no_long_pauses
from gamekit.lab.checking.levels import check_levels
from gamekit.lab.checking.spelling import idle_hooks
from gamekit.lab.checking.ticks import check_ticks
from gamekit.lab.checking.turns import check_turns
from gamekit.lab.checking.watching import explained

__all__ = ["Findings", "check", "quick_check"]


def check(game: Game, seconds: float = 2.0) -> Findings:
    """Raise a GameError that names the first fault, using about `seconds` of processor time."""
    return _run(as_game(game), Budget(seconds, thorough=True))


def quick_check(game: Game) -> Findings:
    """The part of `check` that is quick enough to run whenever play starts."""
    return _run(as_game(game), Budget(0.03, thorough=False))


@no_long_pauses()
def _run(game: Game, budget: Budget) -> Findings:
    check_declaration(game, budget.thorough)
    findings = Findings(game.title, "ticks" if is_real_time(game) else "moves")
    with listening(check_effect):
        (check_ticks if is_real_time(game) else check_turns)(game, budget, findings)
    if budget.thorough:
        check_set_up(game)
        check_levels(game, budget, findings)
        findings.notes += idle_hooks(game)
        with explained("apply"):
            findings.notes += filter(None, [no_way_to_win(game)])
    return findings
