"""A class on one `gamekit serve --share`: all play and write, then all press playtest at once.

Run from the repository's root: python benchmarks/full_class.py [VISITORS]
Each visitor is a websocket that sends what the Warm-Up DJ page sends, and asks for 60 frames a
second. A move's time is from its click until the kernel has stored it and sent its first frame.
"""

import json
import os
import random
import secrets
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import Empty
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from gamekit.classroom import joining
from gamekit.presenters.desk.bookmark import Bookmark
from gamekit.server.share.identity import COOKIE
from gamekit.store import visitor
from tests.support.clients import Client
from tests.support.servers import Shared

PLAYING, PLAYTESTING = 25, 240  # Seconds, at most.
THINKING = (1, 3)
MOVES_A_GAME = 6  # A game that is over is not kept, and none is over so soon.
SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": False, "query": ""}


class Student:
    def __init__(self, server, number):
        began, self.rng = time.monotonic(), random.Random(number)
        client = Client(server).join(f"Student {number}")
        self.who = joining.visitor_with(client.cookies[COOKIE])
        self.page = page = client.open(server.url("warm_up_dj"))
        self.board = page.find(_anywidget_id="gamekit.widgets.board.surface.Bridge")
        self.frame, self.clicked, self.written = None, [], []
        self.moves = self.lost_moves = 0
        page.on_custom = self.heard
        page.wait(page.tell(self.board, type="screen", **SCREEN))
        self.arrival, self.kernel = time.monotonic() - began, page.process()

    def heard(self, _widget, content):
        self.frame = content.get("frame", self.frame)

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if self.frame is not None:
                time.sleep(1 / 60)
                frame, self.frame = self.frame, None
                self.page.tell(self.board, type="painted", frame=frame)
            with suppress(Empty):
                self.page.read(0.05)

    def move(self):
        if len(self.clicked) == MOVES_A_GAME:
            self.check_moves()
            self.page.press("New game")
        self.watch(self.rng.uniform(*THINKING))
        controls = self.page.widgets[self.board]["controls"]
        key = self.rng.choice(controls["buttons"])["key"]
        click = {"type": "click", "key": key, "turn": controls["turn"], "again": False}
        began = time.monotonic()
        self.page.wait(self.page.tell(self.board, **click))
        self.clicked.append(key.rstrip("+"))
        return time.monotonic() - began

    def check_moves(self):
        """Compare the clicks of this game with what the database has."""
        with visitor.acting_as(self.who):
            found = Bookmark(gk.load("warm_up_dj", winnable_deal=True)).read()
        kept = [repr(move) for move in found.replay.moves] if found and not found.over else []
        self.moves += len(self.clicked)
        self.lost_moves += sum(kept[n : n + 1] != [key] for n, key in enumerate(self.clicked))
        self.clicked = []

    def write(self):
        self.page.press("Journal")
        form = self.page.find(_anywidget_id="gamekit.widgets.journal.panel._Page")
        self.written.append(text := f"Note {len(self.written)} by {self.who.name}")
        entry = {"ask": "save", "id": secrets.token_hex(12), "title": "", "text": text, "kind": ""}
        entry |= {"editing": False, "images": [], "pins": [], "pictures": []}
        self.page.wait(self.page.tell(form, ticket="save", piece=json.dumps(entry), last=True))

    def lost_entries(self):
        with visitor.acting_as(self.who):
            return len({*self.written} - {entry.text for entry in gk.Journal().entries})

    def play_and_write(self, until):
        times = []
        while time.monotonic() < until:
            times.append(self.move())
            if len(times) % 4 == 1:
                self.write()
        self.page.press("Playtest")
        return times

    def shows(self, trait, text):
        return any(text in str(state.get(trait)) for state in self.page.widgets.values())

    def has_report(self):
        return self.shows("description", "Pin in the journal")

    def has_figures(self):
        all_played = self.shows("value", "So far") and self.shows("value", 'value="1.000"')
        return all_played or self.has_report()

    def playtest(self, until):
        """Play on until the figures are there, and then wait for the whole report."""
        began, times = time.monotonic(), []
        self.page.press("Playtest it")
        while time.monotonic() < until and not self.has_figures():
            times.append(self.move())
        figures = time.monotonic() - began
        while time.monotonic() < until and not self.has_report():
            with suppress(Empty):
                self.page.read(1)
        return times, figures, time.monotonic() - began


class Memory(threading.Thread):
    """Peaks in MB: the largest kernel's resident size, and the server with all that it started."""

    def __init__(self, server, students):
        super().__init__(daemon=True)
        self.server, self.students = psutil.Process(server.process.pid), students
        self.kernel = self.total = 0
        self.done = threading.Event()

    def run(self):
        while not self.done.wait(3):
            total = 0
            for process in (self.server, *self.server.children(recursive=True)):
                with suppress(psutil.Error):
                    memory = process.memory_full_info()
                    total += getattr(memory, "pss", memory.rss) / 1e6  # Shared pages count once.
                    if any(process == student.kernel for student in self.students):
                        self.kernel = max(self.kernel, memory.rss / 1e6)
            self.total = max(self.total, total)


def say(what, figure, target, met):
    print(f"{what}: {figure} (target {target}): {'met' if met else 'missed'}", flush=True)


def say_moves(when, lists):
    times = sorted(1000 * seconds for each in lists for seconds in each)
    slow = times[int(0.95 * len(times))]
    figure = f"median {median(times):.0f} ms, 95% within {slow:.0f} ms, worst {times[-1]:.0f} ms"
    say(f"{len(times)} moves {when}", figure, "95% within 1000 ms", slow <= 1000)


def main(count):
    server = Shared("--max-visitors", count, spares=min(4, count))
    os.environ.update(GAMEKIT_HOME=server.env["GAMEKIT_HOME"], GAMEKIT_DATABASE_URL="")
    with server, ThreadPoolExecutor(count) as pool:
        print(f"{count} visitors on {psutil.cpu_count()} cores, which also run the visitors")
        students = list(pool.map(lambda number: Student(server, number), range(count)))
        waits = [student.arrival for student in students]
        print(f"all join at once: first frames after {min(waits):.1f} to {max(waits):.1f} s")
        (memory := Memory(server, students)).start()

        until = time.monotonic() + PLAYING
        say_moves("while writing", list(pool.map(lambda s: s.play_and_write(until), students)))
        say("largest kernel", f"{memory.kernel:.0f} MB", "120 MB", memory.kernel <= 120)
        say("everything", f"{memory.total:.0f} MB", "4000 MB for 30", memory.total <= 4000)

        until = time.monotonic() + PLAYTESTING
        times, *waits = zip(*pool.map(lambda s: s.playtest(until), students), strict=True)
        say_moves("while playtesting", times)
        for what, seconds in zip(("figures", "whole reports"), waits, strict=True):
            print(f"{what}: median after {median(seconds):.0f} s, last after {max(seconds):.0f} s")
        done = sum(student.has_report() for student in students)
        say("reports", done, count, done == count)
        print(f"peaks with playtests: kernel {memory.kernel:.0f} MB, all {memory.total:.0f} MB")
        memory.done.set()

        for student in students:
            student.check_moves()
        lost, made = sum(s.lost_moves for s in students), sum(s.moves for s in students)
        say("moves lost", f"{lost} of {made}", 0, not lost)
        lost, made = sum(s.lost_entries() for s in students), sum(len(s.written) for s in students)
        say("entries lost", f"{lost} of {made}", 0, not lost)
        list(pool.map(lambda student: student.page.close(), students))
        left = sum(student.kernel.is_running() for student in students)
        say("kernels left once the tabs close", left, 0, not left)


if __name__ == "__main__":
    main(min(60, max(1, int(sys.argv[1]))) if len(sys.argv) > 1 else 30)
