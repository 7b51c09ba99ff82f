"""Faults that show in a game's class, before a move is made."""

import dis
import inspect
from collections.abc import Mapping
from itertools import pairwise
from math import inf

from gamekit.core import Game, GameError
from gamekit.core.arcade import controls_of
from gamekit.core.declaring import takes
from gamekit.core.errors import NO_EXIT, brief, suggest
from gamekit.core.game import hooks_of, is_real_time, lacks
from gamekit.core.hooks import HOOKS, Hook, hook
from gamekit.core.steps import picks_at_once
from gamekit.core.teams import lists_seats
from gamekit.lab.checking.reading import calls_random, codes, exit_in, is_used, own_members
from gamekit.lab.checking.spelling import check_spelling
from gamekit.lab.limits import checked_count

_RULES = ("start", "mover", "movers", "moves", "apply", "step", "outcome")
# A game with a fault in any other hook can be played until that hook is asked for.
_BEFORE_PLAY = {"step", "look", "score", "candidates", "sounds", "ending", "title_screen"}
_AT_ONCE = {"movers": "state", "moves": "state, player", "apply": "state, picks, rng"}


def check_declaration(game: Game, thorough: bool) -> None:
    for name in ("scenarios", "modes"):
        if not isinstance(given := getattr(game, name), Mapping):
            raise GameError(f"{name} is a dict, with a label for each, not {brief(given)}.")
    check_spelling(game)
    needed, at_once = ["start", "outcome"], picks_at_once(game)
    if not is_real_time(game):
        needed[1:1] = ["moves", "apply", *["mover"] * (game.players > 1 and not at_once)]
    for name in needed:
        if getattr(type(game), name) is getattr(Game, name):
            raise lacks(game, HOOKS[name].heading)
    for name, declared in hooks_of(game).items():
        wanted = thorough or name in _BEFORE_PLAY or hasattr(Game, name)
        if name in _AT_ONCE and at_once:
            wanted, declared = True, declared._replace(arguments=_AT_ONCE[name])
        elif name == "movers" and is_used(game, name):
            continue
        if name == "moves":
            declared = declared._replace(or_arguments=())
        if wanted and hasattr(type(game), name) and name not in game.declared:
            _check_hook(game, declared, thorough)
    for _, name, member in own_members(game):
        if found := exit_in(member, with_sys=thorough):
            raise GameError(
                f"{name} calls {found[0]}(), which would close Python. {NO_EXIT} {found[1]}"
            )
    _check_teams(game)
    if is_real_time(game):
        controls_of(game)
    else:
        _check_outcome_returns(game, thorough)
    if thorough:
        _check_values(game)


def own_random(method: str) -> GameError:
    where = "" if "rng" in (HOOKS[method].arguments or "") else " in start or apply"
    return GameError(
        f"{method} uses Python's own random, so undo and replays would not repeat: "
        f"use rng{where} in its place, as in rng.randint(1, 6)."
    )


def _check_hook(game: Game, declared: Hook, thorough: bool) -> None:
    name, heading = declared.name, declared.heading
    method = inspect.getattr_static(game, name)
    if not isinstance(method, property):
        method = getattr(game, name)
    if declared.needs and not hook(game, declared.needs):
        return
    if declared.arguments is None:
        if callable(method) and not is_used(game, name):
            raise GameError(f'"{name}" is a value, not a method: write {name} = ... in the class.')
        return
    if not callable(method):
        is_idle = method is not None and (thorough or name == "look") and not is_used(game, name)
        if hasattr(Game, name) or is_idle:
            raise GameError(
                f'"{name}" must be a method: write def {heading}, or give yours a new name.'
            )
        return
    if not any(takes(method, len(way)) for way in declared.ways):
        rename = (
            "" if name in _RULES else f" It is for {declared.about}; if yours is not, rename it."
        )
        raise GameError(f"{name} has the wrong arguments: write def {heading}.{rename}")
    wanted = declared.ways[0]
    given = list(inspect.signature(method).parameters) if inspect.ismethod(method) else wanted
    if given != wanted and sorted(given) == sorted(wanted):
        raise GameError(f"{name} has its arguments out of order: write def {heading}.")
    if name in _RULES and calls_random(method):
        raise own_random(name)


def _check_teams(game: Game) -> None:
    teams = hook(game, "teams")
    if teams is None:
        return
    if not lists_seats(teams):
        is_seats = isinstance(teams, (list, tuple)) and all(type(seat) is int for seat in teams)
        if is_seats and not is_used(game, "teams"):
            raise GameError(
                f"teams is {brief(teams)}: give a list of seats for each team, as in "
                "[(0, 2), (1, 3)], or [(0, 1)] for two players who win together."
            )
        return
    rule = game.declared.get("players")
    most = game.players if rule is None else rule.most or inf
    seats = [seat for team in teams for seat in team]
    for seat in () if is_used(game, "teams") else seats:
        if seats.count(seat) > 1:
            raise GameError(f"teams has player {seat} twice: put each player in one team.")
        if not 0 <= seat < most:
            raise GameError(
                f"teams has player {seat}, but players count from 0 to {game.players - 1}: "
                "name only those, or set players."
            )


def _check_values(game: Game) -> None:
    for name in ("max_moves", "search_steps"):
        if (most := hook(game, name)) is not None:
            checked_count(name, most, 1_000_000 if name == "max_moves" else 10**12)
    if isinstance(game.roles, str):
        raise GameError(f'roles names each seat, as in ("Fox", "Geese"), not {brief(game.roles)}.')
    if is_real_time(game):
        names = hook(game, "setup_rules")
        if not isinstance(names, (tuple, list, set, frozenset)):
            raise GameError(f'setup_rules is a list, as in ["lives"], not {brief(names)}.')
        for name in names:
            if name not in game.declared:
                raise GameError(
                    f"setup_rules names {brief(name)}, which is not a rule. "
                    + suggest(str(name), game.declared)
                )


def _check_outcome_returns(game: Game, thorough: bool) -> None:
    code = next(codes(game.outcome), None)
    if code is None:
        return
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return
        gives_none = "CONST" in before.opname and before.argrepr == "None"
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not gives_none):
            return
    # A game that is half written may be played before it has an ending.
    if thorough or {"win", "draw", "loss"} & set(code.co_names):
        raise GameError(
            "The game never ends, because outcome only ever gives None: "
            "make it return gk.win(player), gk.draw() or gk.loss() when the game is over."
        )
