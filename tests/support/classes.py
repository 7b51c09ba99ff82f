"""A sample class, and sample work for it."""

import csv
import io

import gamekit as gk
from gamekit.classroom import classes, hand_ins, joining
from gamekit.classroom.marking import exports
from gamekit.store.visitor import acting_as

HOSTILE = "=1+1 <img src=x onerror=hacked=1> ') -- 🎲 مرحبا"
OWN_GAME = """import gamekit as gk


class Stones(gk.Game):
    stones = gk.rule(3, 1, 50)

    def start(self, rng):
        return self.stones

    def moves(self, state):
        return [n for n in (1, 2, 3) if n <= state]

    def apply(self, state, move, rng):
        return state - move

    def outcome(self, state):
        return gk.win() if state == 0 else None
"""


class SampleClass:
    """`with sample.teacher():` and `with sample.student(0):` act as one of its people."""

    def __init__(self, *names, called="Sample class"):
        self.made = classes.create(called)
        self.tokens = [joining.join(self.made.code, name) for name in names]
        self.people = [joining.visitor_with(token) for token in self.tokens]

    def teacher(self):
        return classes.teaching(self.made.id)

    def student(self, number):
        return acting_as(self.people[number])

    def variant(self, number, title="Variant", hand_size=4, **options):
        work = hand_ins.work_of(gk.load("warm_up_dj", hand_size=hand_size))
        with self.student(number):
            return hand_ins.hand_in(work, title, **options)


def gradebook():
    """Each student's row, by name and then by heading."""
    rows = csv.DictReader(io.StringIO(exports.gradebook().decode("utf-8-sig"), newline=""))
    return {row["Name"]: row for row in rows}
