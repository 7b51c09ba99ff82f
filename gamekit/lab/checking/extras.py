"""Calls the hooks that wait for a button, a typed move or a bot, as the board would call them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from gamekit.core import Game, GameError, IllegalMove, Match, Move, Replay, Rng, State
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.moves import allows, in_order, is_move
from gamekit.core.run import Run
from gamekit.lab.bots import can_look_ahead, check_bot, make_bot
from gamekit.lab.bots.search import Search
from gamekit.lab.bots.simple import worth_thought
from gamekit.lab.checking.findings import Deadline
from gamekit.lab.checking.pictures import check_picture, ends_first
from gamekit.lab.checking.watching import explained, is_authors
from gamekit.lab.solving.guided import guide_of
from gamekit.scene.scene import Screen

_MOVES_TRIED, _TICKS_TRIED = 12, 30
_NONSENSE = "no such move"


def check_set_up(game: Game) -> None:
    """What the tabs, the title screen and the gallery ask for before play."""
    with explained("rules_page"):
        _require_text("rules_page", game.rules_page())
    if cover := hook(game, "cover"):
        with explained("cover"):
            check_picture("cover", cover())
    for label, rules in game.scenarios.items():
        try:
            with explained("start"):
                (Run if is_real_time(game) else Match)(game.with_rules(**rules))
        except GameError as error:
            raise GameError(f"The scenario {brief(label)} can't be played. {error}") from error
    with explained("bots"):
        for seat in range(game.players):
            check_bot(game, "best", seat)
            for bot in game.bots(seat).values():
                check_bot(game, bot, seat)
        for label, seats in game.modes.items():
            if isinstance(seats, str) or not isinstance(seats, Iterable):
                raise GameError(
                    f'The mode {brief(label)} lists who sits where, as in ("person", "best").'
                )
            for seat, sitter in zip(range(game.players), seats, strict=False):
                if sitter != "person":
                    check_bot(game, sitter, seat)
    if not is_real_time(game) and (title := hook(game, "title_screen")):
        with explained("title_screen"):
            for narrow in (False, True):
                check_picture("title_screen", title(Screen(narrow=narrow, moves=tuple(game.modes))))


def check_score(game: Game, state: Any) -> None:
    if score := hook(game, "score"):
        for seat in range(game.players):
            if not hasattr(points := score(state, seat), "__float__"):
                raise GameError(f"score gave {brief(points)}: end it by returning a number.")


def check_run_bots(game: Game) -> None:
    for seat in range(game.players):
        for name, own in game.bots(seat).items():
            if is_authors(own):
                with explained(f"The bot {brief(name)}"):
                    bot, run, rng = make_bot(game, own, seat), Run(game), Rng(1)
                    while run.tick < _TICKS_TRIED and not run.outcome:
                        run.step([bot(run.view(seat), rng)] * game.players)


def check_helpers(matches: Sequence[Match], deadline: Deadline) -> None:
    """Try the positions of some matches: the first and the last for sure, then what time allows."""
    game = matches[0].game
    met = list(dict.fromkeys(move for match in matches[:20] for move in match.history[:200]))
    _check_all_moves(game, met)
    _check_results(matches[0])
    places = [(m, at) for m in matches[:20] if m.made for at in ends_first(range(m.made))]
    for done, (match, at) in enumerate(places):
        if done > 1 and deadline.passed:
            return
        state, _, _, seat, moves = match.positions[at]
        assert seat is not None
        with explained("view"):
            view = game.view(state, seat)
            _check_words(game, state, view, moves, met)
        _check_bots(game, view, seat, moves)
        if hook(game, "distance_to_win") and (guide := guide_of(game)):
            with explained("distance_to_win"):
                guide(state)


def _check_words(game: Game, state: Any, view: Any, moves: Sequence[Move], met: list[Move]) -> None:
    labels = [game.label(move) for move in moves[:_MOVES_TRIED]]
    for text in (*labels, _NONSENSE):
        _require_text("label", text)
        _check_parse(game, view, text)
    for move in [move for move in met if not allows(moves, move)][:_MOVES_TRIED]:
        with suppress(TypeError, ValueError, LookupError):  # As a Match does.
            _require_text("refusal", game.refusal(state, move) or "")
    if is_authors(hint := hook(game, "hint")):
        _require_text("hint", hint(view) or "")


def _check_parse(game: Game, view: Any, text: str) -> None:
    with explained("parse", lambda: f" on the typed text {brief(text)}"):
        try:
            move = game.parse(view, text)
        except Runaway:
            raise
        except GameError:
            return  # A refusal in the game's own words.
    if move is not None and not is_move(move):
        raise GameError(f"parse gave {brief(move)}: return a move, or None if the text is not one.")


def _check_bots(game: Game, view: Any, seat: int, moves: Sequence[Move]) -> None:
    with explained("candidates"):
        worth_thought(game, view, moves)
    if can_look_ahead(game) and (is_authors(game.guess) or isinstance(view, State)):
        with explained("guess", lambda: " on a state that guess made"):
            Search(game, seat, simulations=2)(view, moves, Rng(1))
    for name, own in game.bots(seat).items():
        if is_authors(own):
            with explained(f"The bot {brief(name)}"):
                given = list(moves) if isinstance(moves, list) else moves
                move = make_bot(game, own, seat)(view, given, Rng(1))
            if not (is_move(move) and allows(moves, move)):
                raise IllegalMove(
                    f"The bot {brief(name)} chose {brief(move)}, which is not a legal move: "
                    "end it by returning one of the moves that it is given."
                )


def _check_all_moves(game: Game, met: list[Move]) -> None:
    if all_moves := hook(game, "all_moves"):
        with explained("all_moves"):
            listed = in_order(all_moves(), all_moves)
        for move in met:
            if not allows(listed, move):
                raise GameError(f"all_moves leaves out {brief(move)}, which moves offers: add it.")


def _check_results(match: Match) -> None:
    if hook(match.game, "result"):
        with explained("result"):
            replay = match.replay()
            for result in replay.results:
                if not is_move(result):
                    raise GameError(
                        f"result gave {brief(result)}, which can't be saved: "
                        "return text, a whole number, or a tuple of them."
                    )
            Match.from_replay(Replay.from_json(replay.to_json()), match.game)


def _require_text(method: str, given: object) -> None:
    if not isinstance(given, str):
        raise GameError(f"{method} gave {brief(given)}: end it by returning a string.")
