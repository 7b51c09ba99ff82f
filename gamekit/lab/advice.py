"""Help for a person at the board: a hint, and whether the game can still be won."""

from gamekit.core import Game, Match, Move, Rng
from gamekit.core.game import changed_rules, is_real_time, still_knows
from gamekit.core.hooks import hook
from gamekit.core.steps import Steps
from gamekit.lab.bots import make_bot
from gamekit.lab.solving import Solution, solve_position
from gamekit.parts.words import joined, spoken

_BUDGET = 60_000
_SECONDS = 1.5
_GLANCE = 0.2  # seconds, since a slider is waiting for the answer
_OTHER_DICE = 0xADD1CE << 64  # Advice must not foresee the match's own draws.


def outlook(match: Match) -> Solution | None:
    """The solver's verdict on a solitaire, or None where finding it would take a peek."""
    if match.game.players > 1 or match.outcome or match.view(0) != match.state:
        return None
    rng = Rng(_OTHER_DICE)
    solution = solve_position(match.game, match.state, rng, _BUDGET, _SECONDS)
    # A search that drew on chance has judged one future out of many.
    return None if solution.positions and solution.saw_all and _has_dice(match) else solution


def no_way_to_win(game: Game) -> str:
    """A sentence for a puzzle that its changed rules have made impossible, or else "".

    It speaks only with proof: a full search, or a real-time game's own `proof_of_no_win()`.
    A game with chance in it has no one answer, so it gets none.
    """
    changed = changed_rules(game)
    changed.pop("level", None)
    if game.players > 1 or not changed:
        return ""
    if is_real_time(game):
        proof = still_knows(game, "proof_of_no_win") and hook(game, "proof_of_no_win")
        return f"This level can't be won: {why}." if proof and (why := proof()) else ""
    rng = Rng()
    start = game.start(rng)
    if rng.drawn or game.view(start, 0) != start:
        return ""
    solution = solve_position(game, start, rng, _BUDGET, _GLANCE)
    if solution.solvable is not False or solution.saw_all:
        return ""
    settings = joined(_setting(name, value) for name, value in changed.items())
    return f"This {'level' if 'level' in game.declared else 'game'} can't be won with {settings}."


def _setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{spoken(name)} {'on' if value else 'off'}"
    return f"your {spoken(name)}" if isinstance(value, str) else f"{spoken(name)} at {value}"


def hint(match: Match, player: int | None = None) -> tuple[Move | None, str]:
    """A move for whoever is to move, and a sentence about it."""
    game, seat = match.game, player if player in match.movers else match.mover
    if seat is None:
        return None, "The game is over."
    if (own := hook(game, "hint")) and (words := own(match.view(seat))):
        return None, words
    solution = outlook(match)
    if solution is not None and solution.solvable:
        count = len(solution.line)
        rest = "It wins at once." if count == 1 else f"It starts a win in {count} moves."
        return solution.line[0], f"Hint: {game.label(solution.line[0])}. {rest}"
    if solution is not None and solution.solvable is False:
        way_back = "Undo a move, or start" if match.made else "Start"
        return None, f"Nothing wins from here. {way_back} a new game."
    rng = Rng(_OTHER_DICE + match.made)
    move = make_bot(game, "best", seat)(match.view(seat), match.moves(seat), rng)
    return move, f"Hint: {game.label(move)}. That is the strongest bot's choice."


def _has_dice(match: Match, tries: int = 20, depth: int = 30) -> bool:
    steps, chooser = Steps(match.game, match.state), Rng(_OTHER_DICE)
    for _ in range(tries):
        state, dice = steps.own(match.state), Rng(_OTHER_DICE)
        for _ in range(depth):
            if steps.outcome(state):
                break
            state = steps.push(state, chooser.choice(steps.moves(state)), dice)
        if dice.drawn:
            return True
    return False
