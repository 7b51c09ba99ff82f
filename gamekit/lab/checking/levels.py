"""Every level opens and draws, its par is true, and the editor's hooks answer."""

from contextlib import suppress
from typing import Any

from gamekit.core import Game, GameError, Match, Rng
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time, usual_rules
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.lab.checking.findings import Budget, Findings
from gamekit.lab.checking.pictures import check_picture, check_scene
from gamekit.lab.checking.reading import own_members
from gamekit.lab.checking.watching import explained, is_authors
from gamekit.lab.solving import BUDGET, OutOfBudget, solve_position
from gamekit.parts.level_looks import level_list, tile_things
from gamekit.parts.levels import Level, Standing, Tile, Verdict, has_levels, is_editable
from gamekit.parts.looking import scene_for, scene_of
from gamekit.parts.words import count
from gamekit.scene.scene import Scene, Screen

_SMALL_BUDGET, _TILE_SIZE = 3_000, 32
_SMALL_LEVEL = 2, 7, 7  # par, width and height


def check_levels(game: Game, budget: Budget, findings: Findings) -> None:
    if is_editable(game):
        _check_editing(game)
    if not has_levels(game):
        return
    listed = hook(game, "levels")
    if not isinstance(listed, (tuple, list)) or not all(map(_is_level, listed)):
        raise GameError(f'levels is a tuple of Level("Name", layout), not {brief(listed)}.')
    levels = [Level(*level) for level in listed]
    standings = [Standing(n, level, None, level.par, n == 1) for n, level in enumerate(levels, 1)]
    with explained("levels_look"):
        own = hook(game, "levels_look")
        for narrow in (False, True):
            scene = own(standings, narrow) if own else level_list(game, standings, narrow)
            check_picture("levels_look", scene)
    if any(own_members(game)):  # A shipped game's own tests prove its levels.
        _check_each(game, levels, budget, findings)


def _is_level(level: object) -> bool:
    return isinstance(level, (tuple, list)) and 1 <= len(level) <= len(Level._fields)


def _check_each(game: Game, levels: list[Level], budget: Budget, findings: Findings) -> None:
    deadline, unproved = budget.until(1), []
    is_own_list = any(name == "levels" for _, name, _ in own_members(game))
    for number, level in enumerate(levels, 1):
        try:
            with explained("start"):
                usual = game.with_rules(**usual_rules(game) | {"level": number})
                if is_real_time(usual):
                    check_scene(scene_for(usual, Run(usual).view(0), Screen()))
                    continue
                check_scene(scene_of(Match(usual), 0))
            if level.par is None or usual.players > 1:
                continue
            with explained("apply"):
                rng, seconds = Rng(), max(deadline.left / 2, 0.001)
                solution = solve_position(usual, usual.start(rng), rng, BUDGET, seconds)
        except GameError as error:
            raise GameError(f"Level {number}, {brief(level.name)}: {error}") from error
        if solution.out_of_budget or solution.saw_all or rng.drawn:
            unproved.append(number)
        elif not solution.solvable or len(solution.line) != level.par:
            shortest = len(solution.line)
            fault = f"Level {number}, {brief(level.name)}, has par {level.par}, but " + (
                f"its shortest win takes {count(shortest, 'move')}: write par={shortest}."
                if solution.solvable
                else "it can't be won: change the level or the rules."
            )
            if is_own_list:
                raise GameError(fault)
            findings.notes.append(f"under your rules, the pars that you inherit are off. {fault}")
            return
    if unproved:
        findings.notes.append(
            f"par was not checked on {count(len(unproved), 'level')}, which had chance or took "
            f"too long. To check one, run gk.solve(game, level={unproved[0]})."
        )


def _check_editing(game: Game) -> None:
    tiles: Any = hook(game, "tiles")
    if not isinstance(tiles, (tuple, list)) or not all(isinstance(t, Tile) for t in tiles):
        raise GameError(f'tiles is a tuple of Tile("#", "wall"), not {brief(tiles)}.')
    with explained("tile_look"):
        for tile in tiles:
            check_scene(Scene(_TILE_SIZE, _TILE_SIZE, tile_things(game, tile, _TILE_SIZE)))
    if is_authors(level_text := hook(game, "level_text")):
        with explained("level_text"):
            _check_layout(game, "level_text", level_text())
    if is_authors(judge := hook(game, "judge_level")):
        with explained("judge_level"), suppress(OutOfBudget):
            if not isinstance(verdict := judge(_SMALL_BUDGET), Verdict):
                raise GameError(f"judge_level gave {brief(verdict)}: return a Verdict.")
    if is_authors(make := hook(game, "make_level")):
        with explained("make_level"):
            try:
                made = make(*_SMALL_LEVEL, Rng())
            except Runaway:
                raise
            except GameError:
                return  # It may say that it found none.
            _check_layout(game, "make_level", made)


def _check_layout(game: Game, method: str, layout: object) -> None:
    if not isinstance(layout, str):
        raise GameError(f"{method} gave {brief(layout)}: return the level as one text.")
    try:
        game.with_rules(layout=layout)
    except GameError as error:
        raise GameError(f"{method} gave a level that the game refuses. {error}") from error
