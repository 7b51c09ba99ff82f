"""Finds a game that shows a verdict: one that the same luck decides the other way without it."""

from time import thread_time
from typing import NamedTuple

from gamekit.core import Match, Move, Replay, Rng
from gamekit.core.errors import FAILURES
from gamekit.lab.balancing.experiment import Experiment
from gamekit.lab.balancing.naming import Row
from gamekit.lab.balancing.walking import Turn, Walker
from gamekit.lab.measures import won

_GAMES = 400
_SECONDS = 1.5


class Example(NamedTuple):
    replay: Replay
    seat: int
    move: int
    """Which move of the replay takes it, counting from 1."""
    instead: Row | None
    """What would have turned the result round, if anything was found to."""


def example_of(plan: Experiment, row: Row, wins: bool, after: Row | None = None) -> Example | None:
    """A game in which a player takes that row and wins, or loses. `after` is taken before it."""
    deadline, any_game = thread_time() + _SECONDS, None
    for number in range(_GAMES):
        try:
            found = _in_game(plan, number, row, wins, after)
        except FAILURES as error:
            raise plan.trouble(error, number) from error
        if found and found.instead is not None:
            return found
        any_game = any_game or found
        if thread_time() > deadline:
            break
    return any_game


def _in_game(
    plan: Experiment, number: int, row: Row, wins: bool, after: Row | None
) -> Example | None:
    _, turns, chance = plan.deal(number)
    history: list[Move] = []
    held: set[tuple[int, Row]] = set()
    for turn in turns:
        for place, (seat, moves) in enumerate(turn.offers.items(), turn.made + 1):
            choices = plan.naming.choices(turn.state, moves)
            if row in choices and len(choices) > 1 and (after is None or (seat, after) in held):
                whims = Rng(plan.bots_seed(number) + 1)
                other = whims.choice([other for other in choices if other != row])
                (did_win, later), (other_won, _) = (
                    _play_on(plan, turn, seat, Rng(number).choice(choices[one]), chance)
                    for one in (row, other)
                )
                match = Match(plan.game, plan.seed_of(number))
                for move in (*history, *later):
                    match.play(move)
                # A match remembers more than a walk does, so it has the last word.
                winners = match.outcome.winners if match.outcome else ()
                turned = did_win == wins == (seat in winners) != other_won
                return Example(match.replay(), seat, place, other if turned else None)
            held.add((seat, plan.naming.row(turn.state, turn.picks[seat], moves)))
        history += turn.picks.values()
    return None


def _play_on(
    plan: Experiment, turn: Turn, seat: int, move: Move, chance: Rng
) -> tuple[bool, list[Move]]:
    """It draws on the game's own chance, so that a replay gives the same game."""
    walker, picks = Walker(plan, turn.state), turn.picks | {seat: move}
    chance, whims = Rng(chance.seed, chance.drawn), Rng(chance.seed + (3 << 65))
    later = walker.turns(walker.after(turn, picks, chance), chance, whims, turn.made + len(picks))
    moves = [*picks.values(), *(move for one in later for move in one.picks.values())]
    return won(walker.end, seat), moves
