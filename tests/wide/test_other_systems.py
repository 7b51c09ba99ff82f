"""What can be learned of Windows and macOS from Linux."""

import sys

import pytest

from tests.support.installs import ROOT, run

# As a student writes it: the game is in the script itself, with no `if __name__ == "__main__"`.
SPAWNING = """
import multiprocessing, os
multiprocessing.set_start_method("spawn", force=True)
del os.fork
import gamekit as gk

print("The script runs.")

class Dice(gk.Game):
    def start(self, rng):
        return gk.State(total=0, rolls=0)

    def moves(self, state):
        return [4, 6]

    def apply(self, state, sides, rng):
        state.total += rng.randint(1, sides)
        state.rolls += 1

    def outcome(self, state):
        if state.rolls == 3:
            return gk.win() if state.total > 9 else gk.loss()

gk.check(Dice)
def ran_in(match):
    return os.getpid() != PARENT
PARENT = os.getpid()
here, there = (gk.playtest(Dice, games=20_000, workers=n, measure=ran_in) for n in (1, 2))
assert here.wins == there.wins
assert here.measures["ran_in"].value == 0 < there.measures["ran_in"].value
"""


def test_a_playtest_spreads_over_processes_that_are_spawned(tmp_path):
    (tmp_path / "mine.py").write_text(SPAWNING)
    assert run(sys.executable, "mine.py", cwd=tmp_path).count("The script runs.") == 1


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_source_uses_only_calls_that_the_system_has(platform, tmp_path):
    run(sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", tmp_path, cwd=ROOT)


def test_the_workflow_for_the_three_systems_is_well_formed(from_conda):
    run(from_conda("actionlint") / "actionlint", cwd=ROOT)
