"""The size, time and memory of exporting and restoring a long journal.

python benchmarks/journal.py 850 5000

Each entry pins a position of Warm-Up DJ, and there are 200 different ones.
"""

import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import gamekit as gk
from gamekit.classroom.journal.entries import Entry, KeptPin, Version
from gamekit.classroom.journal.journal_files import Bundle
from gamekit.classroom.journal.pins import pin_of

POSITIONS = 200


def fill(total: int) -> None:
    loose: dict[str, bytes] = {}
    pins = [
        KeptPin.of(pin_of(gk.Match("warm_up_dj", seed=seed)), loose)
        for seed in range(min(total, POSITIONS))
    ]
    blank = Version("Sample", "What this position shows. " * 10, written=time.time())
    entries = [
        Entry(f"{n:024x}", (replace(blank, title=f"Sample {n}", pins=(pins[n % len(pins)],)),))
        for n in range(total)
    ]
    gk.Journal().take_in(Bundle("", entries, loose))


def measure(doing: str, file: Path) -> str:
    began = time.process_time()
    try:
        gk.Journal().export(file) if doing == "export" else gk.Journal(file.name).restore(file)
    except gk.GameError as error:
        return f"refused: {error}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return f"{time.process_time() - began:.1f} s of CPU, {peak:.0f} MB at most"


def main() -> None:
    # A fresh process for each step, so that its peak memory is its own.
    for total in map(int, sys.argv[1:] or ["850"]):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["GAMEKIT_HOME"] = folder
            with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
                pool.submit(fill, total).result()
                file = Path(folder) / "journal.html"
                for doing in ("export", "restore"):
                    said = pool.submit(measure, doing, file).result()
                    print(f"{total} entries, {file.stat().st_size / 1e6:.0f} MB, {doing}: {said}")


if __name__ == "__main__":
    main()
