"""A call into a game's code always comes back, and an honest one is never stopped."""

import builtins
import inspect
import itertools
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import gamekit as gk
from gamekit.core import guard
from gamekit.lab.running.job import Job
from tests.support.small_games import Nim


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setenv("GAMEKIT_PATIENCE", "0.15")


def nim(**changes):
    return type(Nim)("Mine", (Nim,), {"__module__": __name__, **changes})()


def loops(self, state, *rest):
    left = 3
    while left > 0:
        left += 0
    return gk.draw()


def names_the_loop(text, function=loops):
    lines, first = inspect.getsourcelines(function)
    at = next(n for n, line in enumerate(lines) if "while " in line)
    return f"test_guard.py, line {first + at}, in {function.__name__}: {lines[at].strip()}" in text


def fault(action):
    with pytest.raises(gk.GameError) as caught:
        action()
    return str(caught.value)


TOOLS = {
    "check": gk.check,
    "solve": gk.solve,
    "playtest": lambda game: gk.playtest(game, seconds=1),
    "search": lambda game: gk.playtest(game, bots="search", games=2),
    "match": lambda game: gk.Match(game).play(1),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_an_endless_loop_is_stopped_and_its_line_is_named(tool):
    assert names_the_loop(fault(lambda: TOOLS[tool](nim(apply=lambda s, t, m, r: loops(s, t)))))


def test_a_loop_in_step_is_stopped_off_the_main_thread_and_the_run_is_kept():
    class Clock(gk.Game):
        def start(self, rng):
            return 0

        def step(self, tick, inputs, rng):
            return loops(self, tick) if inputs[0].held else tick + 1

        def outcome(self, tick):
            return None

    run = gk.Run(Clock())
    run.step()
    with ThreadPoolExecutor(1) as pool:
        said = fault(pool.submit(run.step, gk.Input(held=["up"])).result)
    assert said.startswith("step was still running")
    assert names_the_loop(said)
    run.step()
    assert run.state == 2


def test_a_loop_is_stopped_in_a_worker_and_in_a_background_job():
    class Later(Nim):
        def start(self, rng):
            while rng.seed == 1:  # The first game is played here, and the second by a worker.
                pass
            return 5, 0

    said = fault(lambda: gk.playtest(Later(), games=4, workers=2))
    assert "seed 1" in said
    assert names_the_loop(said, Later.start)
    errors = []
    job = Job(lambda: gk.Match(Later(), 1), lambda _: None, lambda _, error: errors.append(error))
    job.start()
    assert job.wait(120)
    assert job.process
    assert names_the_loop(str(errors[0]), Later.start)


def test_a_loop_that_catches_everything_is_still_stopped():
    def moves(self, state):
        while True:
            try:
                for _ in range(10**9):
                    pass
            except BaseException:
                pass

    tracer = sys.gettrace()
    assert names_the_loop(fault(lambda: gk.Match(nim(moves=moves))), moves)
    assert sys.gettrace() in (tracer, None)


def test_a_loop_that_sleeps_is_stopped():
    def start(self, rng):
        while True:
            time.sleep(0.01)

    assert names_the_loop(fault(lambda: gk.Match(nim(start=start))), start)


def test_a_loop_in_a_helper_of_a_shipped_game_is_stopped():
    class Mine(type(gk.load("warm_up_dj"))):
        attracts = loops

    assert names_the_loop(fault(lambda: gk.playtest(Mine(), games=2)))


def test_a_loop_in_a_bot_is_stopped():
    def bot(view, moves, rng):
        return loops(view, moves)

    assert names_the_loop(fault(lambda: gk.playtest(Nim(), bots=bot, games=1)))


def test_a_loop_that_fills_memory_is_stopped_before_its_time_is_up(monkeypatch):
    from gamekit.core import guard

    def start(self, rng):
        hoard = []
        while len(hoard) < 600:  # An end, in case the guard fails.
            hoard.append(b"x" * 2**20)
            time.sleep(0.005)
        return 5, 0

    monkeypatch.setenv("GAMEKIT_PATIENCE", "6")
    monkeypatch.setattr(guard, "_MEGABYTES", 20)
    said = fault(lambda: gk.Match(nim(start=start)))
    assert "MB of memory" in said
    assert names_the_loop(said, start)


def test_endless_printing_is_cut_short_and_stopped(monkeypatch, capsys):
    def moves(self, state):
        while True:
            print("again")

    monkeypatch.setenv("GAMEKIT_PATIENCE", "600")
    said = fault(lambda: gk.Match(nim(moves=moves)))
    assert said.startswith("moves kept printing")
    assert names_the_loop(said, moves)
    print("after")
    assert capsys.readouterr().out.endswith("so the rest is left out.)\nafter\n")
    while not inspect.isbuiltin(builtins.print):
        time.sleep(0.01)


@pytest.mark.parametrize("tool", ["check", "solve", "playtest"])
def test_moves_without_end_are_refused(tool):
    def moves(self, state):
        return itertools.count(1)

    said = fault(lambda: TOOLS[tool](nim(moves=moves)))
    assert "a list that ends" in said
    assert "return itertools.count(1)" in said


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def test_slow_calls_that_add_up_to_more_than_the_limit_are_left_alone(monkeypatch):
    monkeypatch.setenv("GAMEKIT_PATIENCE", "0.6")
    match = gk.Match(nim(apply=lambda s, t, m, r: burn(0.25) or (t[0] - 1, 0)))
    for _ in range(4):
        match.play(1)
    assert match.state == (8, 0)


def test_time_in_which_the_game_gets_no_processor_does_not_count():
    import threading

    def start(self, rng):
        threading.Event().wait(0.9)
        return 5, 0

    assert gk.Match(nim(start=start)).state == (5, 0)


def test_long_work_outside_a_hook_is_left_alone():
    assert nim(study=lambda self: burn(0.5) or "done").study() == "done"


@pytest.mark.parametrize("tool", TOOLS)
def test_leaving_python_is_a_fault_with_its_line(tool):
    def leave():
        sys.exit()

    said = fault(lambda: TOOLS[tool](nim(apply=lambda s, t, m, r: leave())))
    assert "make outcome return gk.win" in said
    assert said.endswith("in leave: sys.exit()")


@pytest.mark.parametrize("tool", TOOLS)
def test_endless_recursion_is_a_fault_with_its_line(tool, monkeypatch):
    def apply(self, state, move, rng):
        return self.apply(state, move, rng)

    monkeypatch.delenv("GAMEKIT_PATIENCE")
    said = fault(lambda: TOOLS[tool](nim(apply=apply)))
    assert "apply keeps calling itself" in said
    assert said.endswith("return self.apply(state, move, rng)")


def test_quit_is_refused_before_play_since_a_notebook_cannot_catch_it():
    def apply(self, state, move, rng):
        return quit() if state[0] > 99 else (state[0] - move, 0)

    assert "apply calls quit()" in fault(lambda: gk.play(nim(apply=apply)))


def test_the_guard_outlives_a_look_that_fails(monkeypatch):
    look, faults = guard._all_frames, [AttributeError("a frame that had ended")]

    def once_faulty():
        if faults:
            raise faults.pop()
        return look()

    monkeypatch.setattr(guard, "_all_frames", once_faulty)
    assert names_the_loop(fault(lambda: TOOLS["match"](nim(apply=lambda s, t, m, r: loops(s, t)))))
    assert not faults
