"""Plays a real-time game by mashing keys.

Its state may hold a physics world that changes in place, and it may be endless. So the tests
are that it steps, repeats, rewinds and draws.
"""

from itertools import count
from typing import Any

from gamekit.core import Game, GameError, Input, Rng
from gamekit.core.hooks import hook
from gamekit.core.run import Playback, Run
from gamekit.lab.checking.extras import check_run_bots, check_score
from gamekit.lab.checking.findings import Budget, Findings
from gamekit.lab.checking.keys import check_keys, newcomer
from gamekit.lab.checking.pictures import audiences, check_scene
from gamekit.lab.checking.reading import names_set_in
from gamekit.lab.checking.snapshots import snapshot
from gamekit.lab.checking.watching import does_not_repeat, explained, is_authors, without_random
from gamekit.parts.looking import default_names, scene_for
from gamekit.parts.staging import scene_of_run
from gamekit.scene.scene import Screen
from gamekit.scene.sound import checked_sounds

_STRIDE, _MOST_TICKS, _GAMES = 10, 3_600, 3
_STRIDES_AGAIN = 60


def check_ticks(game: Game, budget: Budget, findings: Findings) -> None:
    games = _GAMES if budget.thorough else 1
    for seed in range(games):
        with explained("step"):
            _play(game, seed, Budget(budget.seconds / games, budget.thorough), findings)
    if is_authors(hook(game, "step")):
        with explained("step"):
            check_keys(game, budget.until(0.1), budget.thorough)
    if budget.thorough:
        with explained("bots"):
            check_run_bots(game)
        if hook(game, "ending") and not findings.ended:
            findings.notes.append("ending was not drawn, since no game reached an end.")


def _play(game: Game, seed: int, budget: Budget, findings: Findings) -> None:
    without_random("start", lambda: game.start(Rng(seed)))
    run, twin = Run(game, seed), Run(game, seed)
    seats = [newcomer(game, Rng(seed * 100 + seat + 1)) for seat in range(game.players)]
    sounds = hook(game, "sounds")
    ticks: list[tuple[Any, Any]] = []

    def stride() -> None:
        for _ in range(_STRIDE):
            if run.outcome or twin.outcome:
                return
            inputs = tuple(next(seat) for seat in seats)
            before = sounds and run.view(0)
            run.step(inputs)
            twin.step(inputs)
            if sounds:
                ticks.append((before, run.view(0)))

    deadline, closely = budget.until(0.6), budget.thorough and run.can_copy
    past: dict[int, Any] = {}
    for strides in count():
        past[run.tick] = _seen(run, closely)
        if past[run.tick] != _seen(twin, closely) or run.outcome != twin.outcome:
            raise does_not_repeat("step" if run.tick else "start")
        last = run.outcome or run.tick >= _MOST_TICKS or (run.tick and deadline.passed)
        if not run.tick or (budget.thorough and (last or strides % 30 == 0)):
            _draw(run, budget, findings)
        if last:
            break
        without_random("step", stride)
        while ticks:  # Apart from the steps, since a sound may use any chance that it likes.
            checked_sounds(sounds(*ticks.pop(0)))
    findings.games += 1
    findings.ended += bool(run.outcome)
    findings.steps += run.tick
    if not run.outcome and len(past) > 1 and all(seen == past[0] for seen in past.values()):
        _check_for_return(run, findings)
    if budget.thorough:
        _check_rewinding(run, past, closely)


def _check_for_return(run: Run, findings: Findings) -> None:
    """Nothing has happened, which may be because a new state was made and then dropped."""
    step, first = hook(run.game, "step"), Run(run.game, run.seed).state
    if snapshot(first, assets=False) != snapshot(run.state, assets=False):
        return
    if step(first, (Input(),) * run.game.players, Rng()) is not None:
        return
    fix = "change the state that it is given, or end it by returning the new state."
    code = getattr(step, "__code__", None)
    if code and code.co_varnames[1] in names_set_in(code):
        raise GameError(f"step gave nothing back and changed nothing: {fix}")
    if (note := f"step changed nothing, whatever keys were tried: {fix}") not in findings.notes:
        findings.notes.append(note)


def _check_rewinding(run: Run, past: dict[int, Any], closely: bool) -> None:
    if _seen(Run(run.game, run.seed), closely) != past[0]:
        raise GameError(
            "step changed something that start uses again, so the next game would begin "
            "differently. Make it inside start: an object with a name in capitals is a constant."
        )
    playback, ticks = Playback.of(run), list(past)
    for tick in ticks[len(ticks) // 2 :][:_STRIDES_AGAIN]:
        playback.seek(tick)
        if _seen(playback.run, closely) != past[tick]:
            raise GameError(
                "After a rewind, the game went differently. A rewind uses a copy of the state, so "
                "keep all that changes in a gk.State, compare names and not objects from outside "
                "it, and loop over lists and not sets. If the state can't be copied, set "
                "mutable_world = True in the game."
            )


def _seen(run: Run, closely: bool) -> Any:
    return snapshot(run.view(0), objects=closely, assets=False)


def _draw(run: Run, budget: Budget, findings: Findings) -> None:
    names = default_names(run.game.players)
    for seat, narrow in audiences(run.game.players, budget.thorough):
        screen = Screen(narrow=narrow, seat=seat, mover=None, outcome=run.outcome, names=names)
        check_scene(scene_for(run.game, run.view(seat), screen))
        findings.pictures += 1
    check_score(run.game, run.state)
    title = not run.tick
    if hook(run.game, "title_screen") if title else run.outcome and hook(run.game, "ending"):
        for narrow in (False, True)[: 1 + budget.thorough]:
            check_scene(scene_of_run(run, narrow, title))
            findings.pictures += 1
