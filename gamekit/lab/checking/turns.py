"""Plays a turn-based game, and watches each move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from gamekit.core import Game, GameError, Match, Replay, Rng, State
from gamekit.core.errors import brief
from gamekit.core.game import can_guess, hides_things
from gamekit.core.hooks import hook
from gamekit.core.match import Position, no_state
from gamekit.core.moves import Move, in_order, is_move
from gamekit.core.steps import picks_at_once
from gamekit.lab.bots import check_bot, make_bot
from gamekit.lab.bots.simple import worth_thought
from gamekit.lab.checking.ending import check_can_end
from gamekit.lab.checking.extras import check_helpers, check_score
from gamekit.lab.checking.findings import Budget, Deadline, Findings
from gamekit.lab.checking.hiding import check_holders, check_offer, check_views
from gamekit.lab.checking.ordering import check_order
from gamekit.lab.checking.pictures import audiences, check_motion, check_scene, ends_first
from gamekit.lab.checking.reading import mentions_sets
from gamekit.lab.checking.snapshots import difference, snapshot
from gamekit.lab.checking.watching import (
    changed_in_place,
    does_not_repeat,
    explained,
    without_random,
)
from gamekit.parts.looking import scene_of
from gamekit.parts.words import joined

_WATCHED_GAMES, _WATCHED_MOVES = 20, 150
_MOST_GAMES, _MOST_MOVES = 200, 3_000
_MOVES_READ = 100


def check_turns(game: Game, budget: Budget, findings: Findings) -> None:
    rng = Rng(1)
    matches: list[Match] = []
    deadline = budget.until(0.3 if budget.thorough else 0.6)
    while not matches or (len(matches) < _WATCHED_GAMES and not deadline.passed):
        matches.append(_watch(game, len(matches), rng, deadline))
    if _may_list_a_set(matches[0]):
        check_order(matches[0], 4)
    elif budget.thorough and "'" in repr(snapshot([p.state for p in matches[0].positions[:3]])):
        check_order(matches[0], 1)

    # Unwatched play is much quicker, so it reaches the rarer dead ends.
    deadline = budget.until(0.25)
    for seed in range(_MOST_GAMES):
        if deadline.passed:
            break
        if seed == len(matches):
            with explained("start"):
                matches.append(Match(game, seed))
        _play_on(matches[seed], rng, deadline)
    if budget.thorough and not any(match.outcome for match in matches):
        matches.append(_seek_ending(game, rng, budget, findings))
    if budget.thorough and hides_things(game) and not can_guess(game):
        findings.notes.append(
            "view was not checked for leaks, and bots cannot search, "
            "until you add guess(self, view, player, rng)."
        )
    findings.notes += _idle_seats(game, matches) if budget.thorough else []
    findings.games, findings.ended = len(matches), sum(bool(m.outcome) for m in matches)
    findings.steps = sum(match.made for match in matches)
    _draw(matches, budget, findings)
    if budget.thorough:
        with explained("bots"):
            check_helpers(matches, budget.until(0.1))


def _idle_seats(game: Game, matches: Sequence[Match]) -> list[str]:
    """As when `1 - state.turn` is left in a game that has gained a third player."""
    moved = {position.mover for match in matches for position in match.positions}
    idle = [f"player {seat}" for seat in range(game.players) if seat not in moved]
    had_time = any(match.outcome and match.made >= game.players for match in matches)
    if not idle or picks_at_once(game) or not had_time:
        return []
    return [
        f"{joined(idle[:4])} never had a turn (players count from 0). To pass the turn round, "
        "write state.turn = (state.turn + 1) % self.players."
    ]


def random_move(moves: Sequence[Move], rng: Rng) -> Move:
    """Any move. In a range, the two ends come up often, since that is where faults hide."""
    if isinstance(moves, range):
        inner = rng.randint(0, (moves[-1] - moves[0]) // moves.step - 1) if moves[1:] else 0
        return moves[rng.choice([0, -1, inner, inner])]
    return rng.choice(moves)


def _story(match: Match, at: int | None = None) -> str:
    moves = match.history[:at]
    if not moves:
        return " at the start"
    last = ", ".join(map(brief, moves[-6:]))
    return f" after the moves {'…, ' * (len(moves) > 6)}{last} (seed {match.seed})"


def _watch(game: Game, seed: int, rng: Rng, deadline: Deadline) -> Match:
    """Play a match and its twin side by side."""
    with explained("start"):
        without_random("start", lambda: game.start(Rng(seed)))
        match = Match(game, seed)
        check_holders(game, match.state)
        kept = [snapshot(match.state)]
        twin = Match(game, seed)
        if snapshot(twin.state) != kept[0]:
            raise does_not_repeat("start")
    fewest = max(2, len(match.movers))
    with explained("apply", partial(_story, match)):
        while True:
            _check_position(match, kept[-1], rng)
            made = match.made
            if match.outcome or made >= _WATCHED_MOVES or (made >= fewest and deadline.passed):
                break
            move = random_move(match.moves(), rng)
            without_random("apply", partial(_try_move, match, move, kept[-1]))
            match.play(move)
            kept.append(snapshot(match.state))
            _play_as_saved(twin, move)
            if snapshot(twin.state) != kept[-1]:
                raise does_not_repeat("apply")
            if snapshot(twin.moves()) != snapshot(match.moves()):
                raise does_not_repeat("moves")
    for at, before in enumerate(kept):
        _require_unchanged("apply", match, at, before)
    return match


def _require_unchanged(method: str, match: Match, at: int, kept: Any) -> None:
    state = match.positions[at].state
    if snapshot(state) == kept:
        return
    part = ""
    with suppress(Exception):  # Playing up to it again gives the state as it was.
        again = Match(match.game, match.seed)
        for move in match.history[:at]:
            again.play(move)
        part = difference(again.state, state)
    raise changed_in_place(method, part)


def _play_as_saved(match: Match, move: Move) -> None:
    saved = Replay.from_json(Replay("", {}, 0, (move,)).to_json()).moves[0]
    try:
        match.play(saved)
    except AttributeError as error:
        raise GameError(
            f"A replay brings {brief(move)} back as plain {brief(saved)}, which apply can't use: "
            "treat a move as plain text, a number or a plain tuple, as in row, column = move."
        ) from error


def _try_move(match: Match, move: Move, kept: Any) -> None:
    if isinstance(match.state, State) or picks_at_once(match.game):
        match.play(move)
        match.undo()
    elif match.game.apply(match.state, move, Rng(match.seed)) is None:
        raise no_state("apply")
    _require_unchanged("apply", match, match.made, kept)


def _check_position(match: Match, kept: Any, rng: Rng) -> None:
    game, position = match.game, match.positions[-1]
    for move in position.moves[:_MOVES_READ]:
        if not is_move(move):
            raise GameError(
                f"moves offers {brief(move)}, which can't be saved as a move: "
                "use text, a whole number, or a tuple of them such as (2, 3)."
            )
    for move in position.moves[:3]:
        if not isinstance(game.label(move), str):
            raise GameError(f"label gave no text for {brief(move)}: end it by returning a string.")
    asks = {
        "outcome": lambda: game.outcome(position.state),
        "moves": lambda: position.outcome or in_order(_listed(game, position), game.moves),
        "view": lambda: check_views(game, position, rng),
    }
    for method, ask in asks.items():
        without_random(method, ask)
        _require_unchanged(method, match, match.made, kept)
    if isinstance(position.state, State) and not position.outcome:
        check_offer(game, position, _listed(game, position))
    check_score(game, position.state)


def _listed(game: Any, position: Position) -> Any:
    """The mover's moves, just as the game gives them."""
    return game.moves(position.state, *[position.mover] * picks_at_once(game))


def _may_list_a_set(match: Match) -> bool:
    """Sets of numbers keep their order from one run to the next, and sets of text do not."""
    game, first = match.game, match.positions[0]
    if first.outcome or isinstance(_listed(game, first), (set, frozenset)):
        return False
    listed = [list(position.moves[:_MOVES_READ]) for position in match.positions[:10]]
    worded = [moves for moves in listed if moves[1:] and "'" in repr(moves)]
    # Two moves are in order by luck half of the time, and many moves only by design.
    in_order_by_design = len({move for moves in worded for move in moves}) > 4 and all(
        moves == sorted(moves, key=str) for moves in worded
    )
    if not worded or in_order_by_design:
        return False
    known = getattr(game.moves, "__globals__", {})
    names = getattr(getattr(game.moves, "__code__", None), "co_names", ())
    named = [known.get(name, getattr(type(game), name, None)) for name in names]
    return (
        mentions_sets(game.moves)
        or mentions_sets(game.start)
        or any(isinstance(value, (set, frozenset)) for value in named)
    )


def _play_on(match: Match, rng: Rng, deadline: Deadline, bots: Sequence[Any] = ()) -> None:
    game = match.game
    with explained("apply", partial(_story, match)):
        while match.mover is not None and match.made < _MOST_MOVES and not deadline.passed:
            moves = match.moves()
            if bots:
                match.play(bots[match.mover](match.view(match.mover), moves, rng))
            elif hook(game, "candidates") and match.seed % 2:
                match.play(random_move(worth_thought(game, match.view(match.mover), moves), rng))
            else:
                match.play(random_move(moves, rng))


def _seek_ending(game: Game, rng: Rng, budget: Budget, findings: Findings) -> Match:
    with explained("apply"):
        check_can_end(game, budget.until(0.2))
        for seat in range(game.players):
            check_bot(game, "best", seat)
        own = [list(game.bots(seat)) for seat in range(game.players)]
        match = Match(game)
    if all(own):
        _play_on(
            match,
            rng,
            budget.until(0.4),
            [make_bot(game, "best", seat) for seat in range(len(own))],
        )
    if not match.outcome:
        findings.notes.append(
            "no game reached an end. That is normal for a puzzle or a very long game; "
            "otherwise look at outcome, or add a limit on turns."
        )
    return match


def _draw(matches: list[Match], budget: Budget, findings: Findings) -> None:
    game, deadline = matches[0].game, budget.until(0.35)
    # One match for each way of ending goes first: an ending has a picture of its own.
    endings = {match.outcome: match for match in reversed(matches)}
    places = [(matches[0], 0), *((match, match.made) for match in endings.values())]
    if budget.thorough:
        places += [(m, at) for m in matches[:20] for at in ends_first(range(len(m.positions)))]
    for done, (match, at) in enumerate(dict.fromkeys(places)):
        if done > budget.thorough and deadline.passed:
            return
        kept = snapshot(match.positions[at].state)
        with explained("look", partial(_story, match, at)):
            for seat, narrow in audiences(game.players, budget.thorough):
                check_scene(scene := scene_of(match, seat, at, narrow=narrow))
                findings.pictures += 1
                if budget.thorough and seat == 0 and not narrow:
                    check_motion(scene)
        _require_unchanged("look", match, at, kept)
