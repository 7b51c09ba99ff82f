"""Says whether a bot can finish a real-time game, and shows how."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from time import process_time
from typing import Any

from markupsafe import Markup

from gamekit.core import Game, GameError, Input, Replay, Rng
from gamekit.core.errors import FAILURES, explain
from gamekit.core.guard import Runaway
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.rng import MAX_SEED, checked_seed
from gamekit.core.run import Playback, Run
from gamekit.core.tape import Tape, encode
from gamekit.lab.action.backdrop import backdrop_of
from gamekit.lab.action.exploring import Explorer, Node
from gamekit.lab.action.hands import inputs_for
from gamekit.lab.action.heat import Plot
from gamekit.lab.action.senses import senses_of
from gamekit.lab.action.tidying import tidied
from gamekit.lab.action.trails import trails_of
from gamekit.lab.limits import Usual, checked_count
from gamekit.lab.plan import Fault
from gamekit.lab.running import watching
from gamekit.lab.solving.solution import Solution
from gamekit.lab.words import number
from gamekit.parts.files import write_whole
from gamekit.scene.scene import Scene, picture_html

BUDGET = Usual(300_000)
"""Ticks that the bot may try."""
_SECONDS = 30
"""Of processor time, after which the usual budget gives way."""
_TIDYING, _LEAST_ROUND = 40_000, 60_000
_ROUNDS = ((0.5, 1.0, 0.0), (1.0, 0.6, 0.08))
"""How much of the budget is spent by the end of each, the size of its cells, and its waiting."""


@dataclass(slots=True, repr=False)
class Attempt(Solution):
    """`solvable` is True, or None for "not found": a search like this can never show False."""

    replay: Replay = field(kw_only=True)
    """The run that won, or else the one that got furthest."""

    @property
    def seconds(self) -> float:
        """How long that run is."""
        return len(Tape.of(self.replay.moves, self.game.players)) / TICKS_PER_SECOND

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the run as a replay, which the Replay tab opens."""
        write_whole(path, self.replay.to_json() + "\n")

    def to_data(self) -> dict[str, Any]:
        return Solution.to_data(self) | {"replay": self.replay.to_data()}

    def scenes(self) -> list[Scene]:
        """The run, drawn on each level that it crosses."""
        areas = trails_of(self.game, [(self.replay, [0])]).areas.values()
        title = "The bot's way" if self.solvable else "The furthest that the bot got"
        return [
            Plot(area, backdrop_of(area)).scene(
                title + (area.name and f": {area.name}"), repr(self)
            )
            for area in areas
            if area.ticks
        ]

    def _repr_html_(self) -> str:
        maps = Markup(" ").join(picture_html(scene, 520) for scene in self.scenes())
        return str(Markup("<p>{}</p>{}").format(repr(self), maps))

    def __repr__(self) -> str:
        tried = f"{self.positions or 0:,} ticks"
        alone = " The other players stood still." * (self.game.players > 1)
        if self.solvable:
            return (
                f"It can be finished: the bot found a run of {number(self.seconds)} seconds, "
                f"after trying {tried}. There may be a quicker one.{alone}"
            )
        return (
            f"A way to win was not found, after trying {tried}. There may still be one. Watch "
            f"the replay to see how far the bot got, or give it a larger budget.{alone}"
        )


def solve(
    game: Game, seed: int = 0, budget: int = BUDGET, should_stop: Callable[[], bool] = bool
) -> Attempt:
    watch = watching.current() or watching.Watch()
    deadline = process_time() + (_SECONDS if isinstance(budget, Usual) else float("inf"))
    most = BUDGET if isinstance(budget, Usual) else checked_count("budget", budget, 10**9)
    Run(game, seed := checked_seed(seed))  # It names what is wrong with a game that can't start.
    senses, rng = senses_of(game), Rng(MAX_SEED + 1 + seed)
    tried, best, reach, has_won = 0, None, None, False

    def is_stopped() -> bool:
        return should_stop() or watch.stop.is_set() or process_time() > deadline

    for share, size, waiting in _ROUNDS:
        explorer = Explorer(game, seed, senses, senses.cell * size, rng, waiting)
        try:
            explorer.search(
                max(int(most * share), min(most, _LEAST_ROUND)) - tried,
                is_stopped,
            )
            if explorer.has_won:
                spare = min(_TIDYING, 30 * explorer.best.tick, most - tried - explorer.box.ticks)
                explorer.best = tidied(explorer, rng, spare, is_stopped)
        except Runaway:
            raise
        except FAILURES as error:
            raise _fault(game, seed, explorer.last, error) from error
        tried, has_won = tried + explorer.box.ticks, explorer.has_won
        if has_won or reach is None or explorer.reach > reach:
            best, reach = explorer.best, explorer.reach
        if has_won or tried >= most or is_stopped():
            break
    assert best
    replay = _replay_of(game, seed, best)
    if has_won:
        _confirm(game, replay)
    return Attempt(
        game, has_won or None, replay.moves * has_won, tried, shortest=False, replay=replay
    )


def _replay_of(game: Game, seed: int, end: Node) -> Replay:
    tape, others = Tape(), [Input()] * (game.players - 1)
    for before, node in pairwise(end.line()):
        first, later = inputs_for(before.grip, node.grip)
        tape.add(encode([first, *others]))
        if (rest := node.tick - before.tick - 1) > 0:
            tape.add(encode([later, *others]), rest)
    return Replay(game.name, game.rules, seed, tuple(tape.entries()), game.version)


def _confirm(game: Game, replay: Replay) -> None:
    playback = Playback(replay, game)
    playback.seek(playback.ticks)
    if not (playback.run.outcome and 0 in playback.run.outcome.winners):
        raise GameError(
            "The bot won, but the same keys did not win a second time. Take all chance from rng, "
            "and keep all that changes in the state. gk.check may find the line."
        )


def _fault(game: Game, seed: int, end: Node, error: BaseException) -> Fault:
    playback = Playback(_replay_of(game, seed, end), game)
    with suppress(*FAILURES):
        playback.seek(playback.ticks)
    what = f"The game went wrong {number(playback.run.seconds)} seconds into a bot's run"
    return Fault(f"{what}. {explain(error)}", game, seed, playback.run.replay())
