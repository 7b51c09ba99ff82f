import os
import tempfile
import threading
import time

import ipywidgets
import psutil
import pytest

import gamekit as gk
from gamekit.lab.plan import Fault
from gamekit.lab.running import slots
from gamekit.lab.running.job import Job
from gamekit.lab.running.watching import Watch, watched_by
from tests.support.lab_games import Nim, Pig
from tests.support.servers import wait_until


@pytest.fixture(autouse=True)
def own_slots(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("GAMEKIT_CORES", "1")


class Started:
    def __init__(self, function):
        self.progress = []
        self.job = Job(function, self.progress.append, self._done)
        self.job.start()

    def _done(self, answer, error):
        self.answer, self.error = answer, error

    def ended(self):
        assert self.job.wait(120)
        return self


def workers():
    children = psutil.Process().children(recursive=True)
    return [c for c in children if c.status() != "zombie" and "popen_loky" in str(c.cmdline())]


@pytest.mark.parametrize(("bots", "games"), [("random", 12_000), ("greedy", 500)])
def test_two_processes_give_the_same_report_as_one(bots, games):
    class Homemade(Nim):
        """Defined where no other process can import it, as in a notebook's cell."""

    measure = None if bots == "random" else lambda match: len(match.history) / 7
    one, two = (gk.playtest(Homemade(), bots, games, measure=measure, workers=n) for n in (1, 2))
    assert (one.to_data(), one.game_rows()) == (two.to_data(), two.game_rows())


def test_the_games_are_played_in_other_processes():
    here = os.getpid()
    report = gk.playtest(
        Nim(), games=200, workers=2, measure={"away": lambda _: os.getpid() != here}
    )
    assert report.measures["away"].value > 0.9


@pytest.mark.parametrize("count", [1, 2])
def test_an_interrupt_keeps_the_partial_report_and_leaves_no_worker(count):
    class Interrupting(Watch):
        calls, busy = 0, 0

        def progress(self, *_):
            self.calls += 1
            if self.calls == 4:
                self.busy = len(workers())
                raise KeyboardInterrupt

    with watched_by(watch := Interrupting()):
        report = gk.playtest(Pig(), games=10**7, workers=count)
    assert report.stopped
    assert "only part of the 10,000,000" in str(report)
    assert report.win_rates == gk.playtest(Pig(), games=report.games, workers=1).win_rates
    assert (watch.busy, workers()) == (0 if count == 1 else 2, [])


def test_a_slot_has_one_holder_at_a_time():
    held = slots.take("test", 3, 2)
    last = slots.take("test", 3, 2)
    assert (len(held), len(last), slots.take("test", 3)) == (2, 1, [])
    held[0].release()
    assert len(slots.take("test", 3, 3)) == 1


def test_a_job_runs_in_a_process_of_low_priority_that_ends_with_it():
    slider = ipywidgets.IntSlider(7)
    run = Started(lambda: print("noise") or (os.getpid(), os.nice(0), slider.value)).ended()
    pid, niceness, value = run.answer
    assert (pid != os.getpid(), niceness >= 10, value) == (True, True, 7)
    assert not psutil.pid_exists(pid)


def test_work_that_cannot_leave_the_kernel_is_done_there():
    lock, slider = threading.Lock(), ipywidgets.IntSlider(max=9)
    assert Started(lambda: lock.locked() or os.getpid()).ended().answer == os.getpid()
    assert Started(lambda: slider.max).ended().answer == 9


def test_a_stopped_job_gives_what_it_had_found():
    run = Started(lambda: gk.playtest(Pig(), games=10**7))
    wait_until(lambda: any(step.so_far for step in run.progress), "partial results")
    run.job.stop()
    assert run.ended().answer.stopped
    assert 0 < run.answer.games < 10**7


def test_a_job_that_will_not_stop_is_ended():
    run = Started(lambda: time.sleep(1000))
    wait_until(lambda: run.job.process, "the process")
    run.job.stop()
    assert (run.ended().answer, run.error) == (None, None)
    assert run.job.process.poll() is not None


def test_a_job_waits_for_a_slot_without_starting_a_process():
    held = slots.take("job", 2, 2)
    run = Started(lambda: 42)
    wait_until(lambda: run.progress, "a word from the job")
    assert (run.progress[0].text.startswith("Waiting"), run.job.process) == (True, None)
    held[0].release()
    assert run.ended().answer == 42


@pytest.mark.parametrize("patient", [True, False])
def test_the_figures_come_at_once_while_the_closer_look_waits_its_turn(patient):
    [held] = slots.take("study", 1)
    run = Started(lambda: gk.playtest(Nim(), games=50))
    wait_until(lambda: any("Waiting for a closer" in s.text for s in run.progress), "the queue")
    assert [step.so_far.games for step in run.progress if step.so_far][-1] == 50
    assert len(slots.take("job", 2, 2)) == 2
    held.release() if patient else run.job.stop()
    assert (run.ended().answer.games, run.answer.closer.finished) == (50, patient)


def test_a_fault_comes_back_from_a_job_with_its_replay():
    error = Started(lambda: gk.playtest(Nim(), lambda *_: 3, stones=5)).ended().error
    assert (type(error), error.replay.moves) == (Fault, (3,))
    assert "process died" in str(Started(lambda: os._exit(1)).ended().error)


def test_a_game_still_sees_later_cells_after_its_report_has_come_back():
    cell = {"__name__": "__main__", "Nim": Nim, "STONES": 2}
    exec("class Few(Nim):\n    def start(self, rng): return STONES, 0", cell)
    game = cell["Few"]()
    assert Started(lambda: gk.sweep(game, most=[1, 2], games=2)).ended().error is None
    cell["STONES"] = 5
    assert game.start(None) == (5, 0)


def test_a_game_that_was_first_made_in_a_worker_comes_home_whole():
    class Unmade(gk.Game):
        stones = gk.rule(3, 1, 9)

    answers = []
    job = Job(lambda: Unmade(stones=4), print, lambda *ending: answers.append(ending))
    job.start()
    job.wait()
    ((game, error),) = answers
    assert (game.with_rules(stones=5).stones, error) == (5, None)
