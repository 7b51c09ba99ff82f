"""The dashboard, a student's page and the class zip, at a term's size and at ten times that.

    python benchmarks/term.py [--before FOLDER]

FOLDER is a checkout of an earlier release, which is then measured beside this one. A term is 30
students with 10 hand-ins each, and two critiques and two plays of every hand-in. Each class is
made and measured in a process of its own. Times are process time, the best of three.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from time import process_time

STUDENTS, WEEKS = 30, 10


def marking(name):
    """A module that the first release has one folder higher."""
    folder = "gamekit.classroom" + ".marking" * bool(find_spec("gamekit.classroom.marking"))
    return import_module(f"{folder}.{name}")


def make_class(students):
    """One student's work is stored as a page would store it, and the rest are copies of that."""
    import gamekit as gk
    from gamekit.classroom import classes, critiques, hand_ins, joining, plays
    from gamekit.store import database
    from gamekit.store.tables import classroom as tables
    from gamekit.store.visitor import acting_as

    made = classes.create("Sample class")
    everyone = [
        joining.visitor_with(joining.join(made.code, f"Sample {n}")) for n in range(students)
    ]
    for week in range(WEEKS):
        game = gk.load("warm_up_dj", hand_size=3 + week % 5, rank_bonus=week // 5)
        match = gk.Match(game, seed=week)
        while not match.outcome:
            match.play(match.moves()[0])
        with classes.teaching(made.id):
            task = marking("assignments").save(f"Week {week + 1}")
        with acting_as(everyone[0]):
            work = hand_ins.hand_in(hand_ins.work_of(game), f"Week {week + 1}", assignment=task)
        for critic in everyone[1:3]:
            with acting_as(critic):
                critiques.write(work.id, {"like": "The pace. " * 10, "wish": "More cards. " * 10})
                plays.rate(plays.record(match, hand_in=(work.id, 1)), fun=4, confusion=2)
    place = {person.id: n for n, person in enumerate(everyone)}

    def copied(row, n):
        keys = row.keys() & {"id", "uid", "hand_in_id", "about", "fingerprint"}
        copy = row | {key: f"{row[key]}{n:04}" for key in keys}
        if "visitor_id" in row:
            copy["visitor_id"] = everyone[(place[row["visitor_id"]] + n) % students].id
        if "rules" in row:  # No two students' rules are the same.
            copy["rules"] = row["rules"] | {"suit_bonus": 100 + n}
        return copy

    with database.writing() as db:
        for name in ("hand_ins", "authors", "versions", "comments", "plays"):
            table = getattr(tables, name)
            rows = [row._asdict() for row in db.execute(table.select())]
            db.execute(table.insert(), [copied(r, n) for n in range(1, students) for r in rows])
    return classes.teaching(made.id), acting_as(everyone[0])


def cost(action):
    times = []
    while len(times) < 3 and sum(times) < 5:
        began = process_time()
        action()
        times.append(process_time() - began)
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def measure(students):
    import gamekit as gk

    exports = marking("exports")

    def download():
        pieces = exports.whole_class()
        return len(pieces) if isinstance(pieces, bytes) else sum(map(len, pieces))

    teacher, student = make_class(students)
    dashboard, page, ask = gk.dashboard().page, gk.class_page().page, {"ask": "state"}
    with teacher:
        found = {"dashboard": cost(lambda: json.dumps(dashboard.answer(ask)))}
        found |= {"gradebook": cost(exports.gradebook), "class zip": cost(download)}
    with student:
        return found | {"student's page": cost(lambda: json.dumps(page.answer(ask)))}


def measured(folder, students):
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"PYTHONPATH": str(folder), "GAMEKIT_HOME": home}
        command = [sys.executable, __file__, "--students", str(students)]
        return json.loads(subprocess.check_output(command, env=env | {"GAMEKIT_DATABASE_URL": ""}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path)
    parser.add_argument("--students", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.students:
        print(json.dumps(measure(given.students)))
        return
    here = Path(__file__).resolve().parents[1]
    term, tenfold = measured(here, STUDENTS), measured(here, 10 * STUDENTS)
    for name, (seconds, peak) in term.items():
        slower, bigger = tenfold[name][0] / seconds, tenfold[name][1] / peak
        print(
            f"{name}: {seconds:.3f} s and {peak:.1f} MB for a term; at ten times the size, "
            f"{slower:.1f} times as long and {bigger:.1f} times the memory; "
            f"target 12: {'met' if max(slower, bigger) <= 12 else 'missed'}"
        )
    if given.before:
        for name, (seconds, peak) in measured(given.before.resolve(), STUDENTS).items():
            gain = seconds / term[name][0]
            target = f"; target 5: {'met' if gain >= 5 else 'missed'}" * (name == "class zip")
            print(f"{name} before: {seconds:.3f} s and {peak:.1f} MB; {gain:.1f} times{target}")


if __name__ == "__main__":
    main()
