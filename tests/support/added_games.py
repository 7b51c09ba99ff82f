"""A package that adds games through the entry point, as if it were installed."""

SOURCE = '''
from dataclasses import dataclass
import gamekit as gk

@dataclass(frozen=True)
class Nim(gk.Game):
    """Take one, two or three stones. Whoever takes the last one wins."""

    stones: int = gk.rule(12, 1, 50, about="Stones at the start")
    players = 2

    def start(self, rng):               return (self.stones, 0)
    def mover(self, state):             return state[1]
    def moves(self, state):             return [n for n in (1, 2, 3) if n <= state[0]]
    def apply(self, state, move, rng):  return (state[0] - move, 1 - state[1])
    def outcome(self, state):           return gk.win(1 - state[1]) if state[0] == 0 else None

@dataclass(frozen=True)
class Countdown(gk.Game):
    players = 1

    def start(self, rng):               return 90
    def step(self, state, inputs, rng): return state - 1
    def outcome(self, state):           return gk.win(0) if state == 0 else None
'''
POINTS = "[gamekit.games]\nnim = added_by_test:Nim\ncountdown = added_by_test:Countdown\n"


def install_in(folder, more_points=""):
    """With `folder` on Python's path, "nim" and "countdown" are on the shelf."""
    about = folder / "added_by_test-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: added-by-test\nVersion: 1\n")
    (about / "entry_points.txt").write_text(POINTS + more_points)
    (folder / "added_by_test.py").write_text(SOURCE)
    return folder
