"""A class presses "Playtest it" at once: the wait for the whole reports, beside an older checkout.

    python benchmarks/whole_reports.py [--before FOLDER] [--students 30] [--questions 1]

Each student is a process that starts the job of the Warm-Up DJ page's Playtest tab and draws its
answer, with no server or browser; full_class.py has those. With `--questions 30`, no two students
have the same rules, so nothing is shared. It needs `fork`, so Linux or macOS.
"""

import argparse
import inspect
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
VARIANTS = list(product(range(21, 29), range(3, 7), (1, 0)))


def student(game, folder, start, results):
    from gamekit.lab.playtesting import before_and_after
    from gamekit.lab.running.job import Job

    ended, got = threading.Event(), []
    shares = [Path(folder, "answers")] * ("answers" in inspect.signature(Job).parameters)
    work = partial(before_and_after, game, game, "random", 0, "")
    job = Job(work, lambda _: None, lambda *end: (got.extend(end), ended.set()), *shares)
    start.wait()
    began = time.monotonic()
    job.start()
    ended.wait()
    answer, error = got
    if error:
        print(error, file=sys.stderr)
    is_whole = not error and answer[0].closer.finished and bool(answer[0]._repr_html_())
    results.put((time.monotonic() - began, is_whole and answer[0].games))


def one_class(students, questions, folder):
    import gamekit as gk
    import gamekit.lab.running.job

    forking = multiprocessing.get_context("fork")
    start, results = forking.Barrier(students), forking.Queue()
    games = [
        gk.load("warm_up_dj", winnable_deal=True, crate_size=c, rank_bonus=r, repel_penalty=p)
        for c, r, p in VARIANTS[:questions]
    ]
    gk.playtest(games[0], games=1, seconds=1).scenes  # noqa: B018 (a page has its imports done)
    before = sum(os.times()[:4])
    everyone = [
        forking.Process(target=student, args=(games[n % len(games)], folder, start, results))
        for n in range(students)
    ]
    for process in everyone:
        process.start()
    waits, played = zip(*(results.get() for _ in everyone), strict=True)
    for process in everyone:
        process.join()
    assert all(played), "Some reports were not whole."
    print(json.dumps([median(waits), max(waits), sum(os.times()[:4]) - before, min(played)]))


def measured(name, checkout, asked):
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPATH": str(checkout), "GAMEKIT_HOME": folder, "TMPDIR": folder}
        counts = [f"--students={asked.students}", f"--questions={asked.questions}"]
        command = [sys.executable, Path(__file__).resolve(), *counts, "--inside", folder]
        said = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    half, last, processor, games = json.loads(said)
    print(
        f"{name}: half within {half:.1f} s, all within {last:.1f} s; {processor:.1f} s of "
        f"processor; each of {games:,} games or more",
        flush=True,
    )
    return last, processor


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, help="another checkout of gamekit")
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--questions", type=int, default=1, help="how many sets of rules")
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.inside:
        one_class(asked.students, asked.questions, asked.inside)
    else:
        print(f"{asked.students} students, {asked.questions} different questions")
        now = measured("now", ROOT.resolve(), asked)
        if asked.before:
            then = measured("before", asked.before.resolve(), asked)
            wait, work = (new / old for new, old in zip(now, then, strict=True))
            verdict = "met" if wait <= 1 / 3 else "MISSED"
            print(f"wait {wait:.2f} of before (target 0.33: {verdict}); processor {work:.2f}")
