"""A game ends. That is shown by playing it, and disproved only by trying every move."""

from gamekit.core import Game, GameError, Match, Rng
from gamekit.core.moves import in_order
from gamekit.core.steps import Steps
from gamekit.lab.checking.findings import Deadline
from gamekit.lab.checking.snapshots import snapshot

_MOST_MOVES = 500


def check_can_end(game: Game, deadline: Deadline) -> None:
    """Refuse a game with no chance in it, all of whose positions go on."""
    first = Match(game).positions[0]
    rng, waiting, seen = Rng(), [first.state], {snapshot(first.state)}
    steps = Steps(game, first.state)
    if steps.at_once:
        return
    while waiting:
        state = waiting.pop()
        if first.drawn or steps.outcome(state) is not None:
            return
        moves = in_order(steps.moves(state))
        if moves[_MOST_MOVES:]:
            return
        for move in moves:
            following = steps.after(state, move, rng)
            if rng.drawn or deadline.passed:
                return
            if (key := snapshot(following)) not in seen:
                seen.add(key)
                waiting.append(following)
    raise GameError(
        f"The game never ends, whatever is played ({len(seen):,} positions tried): make outcome "
        "return gk.win(player), gk.draw() or gk.loss() in a position that apply can reach."
    )
