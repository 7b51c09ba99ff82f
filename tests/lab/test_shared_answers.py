import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import pytest

import gamekit as gk
from gamekit.lab.playtesting import before_and_after, over_a_game
from gamekit.lab.running import answers
from gamekit.lab.running.answers import SharedAnswer
from gamekit.lab.running.job import Job, answer_of
from gamekit.lab.running.plain_data import NotPlain, Reader, Writer
from tests.support.lab_games import Nim

CELL = """
import gamekit as gk
from gamekit.lab.running.packing import likeness_of
class Climb(gk.Game):
    top: int = 3
    rest: int = 1
    reach: int = 2
    def moves(self, height):
        return [way for way in ("up", "down") if way in {"up", "on", "over"}] * STEP
"""


@pytest.fixture(autouse=True)
def own_slots(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("slots")))


def asked(folder, *games):
    """Each game's answer, and whether its job had to work it out."""
    ends = [[] for _ in games]
    questions = [partial(before_and_after, game, game, "random", 5, "") for game in games]
    jobs = [
        Job(question, lambda _: None, lambda *end, own=own: own.extend(end), folder)
        for question, own in zip(questions, ends, strict=True)
    ]
    for job in jobs:
        job.start()
    assert all(job.wait(120) for job in jobs)
    assert [error for _, error in ends] == [None] * len(games)
    return [end[0][0] for end in ends], sum(job.process is not None for job in jobs)


def test_one_question_is_worked_out_once_until_a_file_that_it_read_changes(tmp_path):
    (file := tmp_path / "length.txt").write_text("2")
    time.sleep(0.1)  # A file that changes as the work begins is not trusted.

    class Corridor(gk.Game):
        def start(self, rng):
            return int(file.read_text())

        def moves(self, left):
            return ["on"]

        def apply(self, left, move, rng):
            return left - 1

        def outcome(self, left):
            return None if left else gk.win()

    reports, worked = asked(tmp_path / "answers", Corridor(), Corridor(), Corridor())
    assert worked == 1
    assert len({report._repr_html_() for report in reports}) == 1
    assert reports[0].length.value == 2
    file.write_text("3")
    (report,), worked = asked(tmp_path / "answers", Corridor())
    assert (report.length.value, worked) == (3, 1)


def test_a_class_server_shares_answers_though_its_pages_may_write_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEKIT_READABLE", os.path.dirname(gk.__file__))
    assert asked(tmp_path / "answers", Nim(stones=4), Nim(stones=4))[1] == 1


def test_the_key_is_the_same_in_two_kernels_and_follows_the_code_and_rules():
    def likenesses(kernel):
        script = "import hashlib\nfor step, top, way in (1, 3, 'up'), (2, 3, 'up'), (1, 4, 'up'), "
        script += f"""(1, 3, 'in'):
            cell = {{"__name__": "__main__", "STEP": step}}
            exec(compile({CELL!r}.replace('"up"', repr(way)), "cell-{kernel}", "exec"), cell)
            print(hashlib.sha256(cell["likeness_of"](cell["Climb"](top=top))).hexdigest())"""
        env = os.environ | {"PYTHONHASHSEED": str(kernel)}
        return subprocess.check_output([sys.executable, "-c", script], env=env).split()

    assert (first := likenesses(1)) == likenesses(2)
    assert len(set(first)) == 4


@pytest.mark.parametrize(
    ("work", "game", "changes"),
    [
        (before_and_after, Nim(stones=4), {"most": 2}),
        (over_a_game, gk.load("warm_up_dj", choose_hand=False), {"hand_size": 4}),
    ],
)
def test_evidence_comes_back_whole_from_plain_data(work, game, changes):
    games = [game, game.with_rules(**changes)]
    answer = answer_of(partial(work, *games, "random", 6, ""))
    copy = Reader(games).read(json.loads(json.dumps(Writer(games).write(answer))))
    one, other = (found[-1] if isinstance(found, list) else found for found in (answer, copy))
    assert (one.to_data(), one._repr_html_()) == (other.to_data(), other._repr_html_())


@pytest.mark.parametrize(
    "data",
    [
        ["pathlib:Path", {}],
        ["gamekit.lab.running.job:Job", {}],
        ["gamekit.lab.plan:partial", {}],
        ["measure", "replace"],
        ["gamekit.lab.plan:Plan", {"__class__": None}],
    ],
)
def test_only_the_labs_records_can_be_read(data):
    with pytest.raises((NotPlain, AttributeError)):
        Reader([]).read(data)


def test_a_damaged_or_misplaced_file_is_no_answer_and_the_folder_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "ROOM", 1000)
    shared = [SharedAnswer.to(partial(print, number), tmp_path) for number in range(9)]
    assert shared[0].write("x" * 200, [])
    (file,) = tmp_path.iterdir()
    text = file.read_text()
    for one in shared[1:]:
        assert one.write("y" * 200, [])
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 1000
    assert shared[-1].read() == "y" * 200
    for wrong in (text, text[:50], ""):
        for file in tmp_path.iterdir():
            file.write_text(wrong)
        assert shared[-1].read() is None
