"""Each file goes to the student who sent it, or waits for the teacher to say."""

import json
import shutil
import unicodedata
import zipfile

import pytest

import gamekit as gk
from gamekit.classroom import hand_ins, people
from gamekit.classroom.homework import importing, parcels
from gamekit.classroom.marking import assignments
from gamekit.cli import main
from gamekit.library.bundles import GameBundle, open_bundle
from gamekit.library.bundles.slicing import source_in
from gamekit.store import visitor
from tests.support.classes import OWN_GAME, SampleClass
from tests.support.homework import HOMEWORK, credits, enrol, names

ROSTER = """First name,Last name,ID,Username,Email
Mira,Holt,501,m_holt,mira.h@example.org
Tomas,Vance,502,tvance,
Zoë,Müller,900123,zoe,
Mira Holt,Vance,504,mhv,
Sam,Lee,505,slee1,
Sam,Lee,506,slee2,
"""


@pytest.fixture
def sample():
    with (made := SampleClass()).teacher():
        yield made


def run(folder, *flags):
    return main(["import", str(folder), *flags])


def piles():
    found = {}
    for work in hand_ins.listed():
        for version in work.versions:
            hand_ins.approve(work.id, version.number, version.digest)
            pile = hand_ins.game(work.id, version.number).pile
            found.setdefault(*work.authors.values(), []).append(pile)
    return found


def signed(monkeypatch, tmp_path, machine, name, **more):
    """A hand-in file from a computer of its own."""
    with monkeypatch.context() as patch, visitor.acting_as(visitor.LOCAL):
        patch.setenv("GAMEKIT_HOME", str(tmp_path / machine))
        gk.hand_in(gk.load("warm_up_dj", hand_size=4), machine, name=name, **more)
        return parcels.as_file()[1].encode()


@pytest.mark.parametrize(
    ("roster", "folder", "right"),
    [
        ("roster-plain.csv", "import-rule-in-play", {"Mira Holt": [5], "Tomas Vance": [30]}),
        ("roster-plain.csv", "import-same-code", {"Mira Holt": [9], "Tomas Vance": [9]}),
        ("roster-plain.csv", "import-canvas", {"Mira Holt": [10, 11], "Tomas Vance": [12]}),
        ("roster-canvas.csv", "import-canvas", {"Holt, Mira": [10, 11], "Vance, Tomas": [12]}),
        ("roster-nbgrader.csv", "import-usernames", {"Mira Holt": [13]}),
    ],
)
def test_a_folder_goes_to_the_rosters_students_once(sample, capsys, roster, folder, right):
    enrol(roster)
    before = names()
    assert [run(HOMEWORK / folder) for _ in range(2)] == [0, 0]
    assert piles() == right and len(hand_ins.listed()) == len(right)
    assert names() == before
    assert ("alike" in capsys.readouterr().out) == (folder == "import-same-code")


@pytest.mark.parametrize(
    ("path", "reference"),
    [
        ("müllerzoë_LATE_900123_7_game.py", "900123"),
        ("redfoxes_502_88001_game.py", "502"),
        ("leesam_506_88001_game.py", "506"),
        ("holtmira_501_88001_for Tomas Vance.py", "501"),
        ("Tomas Vance_4711_assignsubmission_file_/Mira Holt.py", "502"),
        ("Reds-Holt, Mira_4711_assignsubmission_file_game.py", "501"),
        ("Week 1_m_holt_attempt_2026-10-03-14-05-09_game.py", "501"),
        ("submitted/slee2/ps1/game.py", "506"),
        ("Prototype/Mira Holt - game(1).py", "501"),
        ("Mira Holt Vance.py", "504"),
        (unicodedata.normalize("NFD", "MÜLLER_Zoë v2.py"), "900123"),
        ("ZoeMueller2.py", "900123"),
        ("game_900123.py", "900123"),
        ("mira.h@example.org/game.py", "501"),
        ("Sam Lee slee1.py", "505"),
        ("Sam Lee.py", None),
        ("Zoe Muller and Tomas Vance.py", None),
        ("game-501.py", None),
        ("slee12.py", None),
        ("holtmira_502_88001_game.py", None),
        ("otherpat_777_88001_for Tomas Vance.py", None),
    ],
)
def test_a_path_names_one_student_or_the_teacher_is_asked(sample, path, reference):
    enrol(ROSTER)
    report = importing.import_file(OWN_GAME.encode(), path)
    authors = [id_ for found in hand_ins.listed() for id_ in found.authors]
    assert [s.reference for s in people.students() if s.id in authors] == [reference] * bool(
        reference
    )
    assert report.result == ("new" if reference else "unmatched")
    assert len(names()) == 6


def test_a_file_from_nobody_waits_until_the_teacher_says_and_can_be_moved(sample, tmp_path, capsys):
    enrol("roster-plain.csv")
    (folder := tmp_path / "work").mkdir()
    for name in ("Mira Holt.py", "tomas.py"):
        (folder / name).write_text(OWN_GAME)
    assert run(folder, "--dry-run") != 0 and credits() == []
    assert run(folder) != 0 and credits() == [("Mira Holt", 1)]
    said = capsys.readouterr()
    assert "Is it Tomas Vance?" in said.out and "--match" in said.err
    assert run(folder, "--match", "tomas.py=Zoe Muller") == 0
    assert run(folder, "--match", "tomas.py=Vance, Tomas") == 0
    assert run(folder) == 0
    assert credits() == [("Mira Holt", 1), ("Tomas Vance", 1)]
    assert run(folder, "--match", "tomas.p=skip") != 0
    (folder / "Sample Guest.py").write_text(OWN_GAME)
    assert run(folder, "--add-students") == 0 and ("Sample Guest", 1) in credits()


def test_with_no_roster_the_files_name_the_students_and_a_roster_then_claims_them(sample, capsys):
    assert run(HOMEWORK / "import-canvas") == 0
    assert "this class has no roster" in capsys.readouterr().out
    assert credits() == [("holtmira", 2), ("vancetomas", 1)]
    assert enrol("roster-canvas.csv") == 0
    assert credits() == [("Holt, Mira", 2), ("Vance, Tomas", 1)]


def test_once_students_have_joined_a_path_makes_no_other():
    with SampleClass("Mira Holt").teacher():
        assert run(HOMEWORK / "import-same-code") != 0
        assert names() == ["Mira Holt"]


def test_a_zip_comes_in_oldest_first_and_its_receipts_are_no_failure(sample, tmp_path):
    enrol("roster-nbgrader.csv")
    with zipfile.ZipFile(file := tmp_path / "all.zip", "w") as archive:
        archive.writestr("mholt/ps1/timestamp.txt", "2026-10-03 14:05:09 UTC")
        archive.writestr("__MACOSX/._game.py", "x")
        for name, pile in (("game-10", 3), ("game-2", 2), ("game", 1)):
            archive.writestr(f"mholt/ps1/{name}.py", OWN_GAME + f"    pile = {pile}")
    assert run(file) == 0 and piles() == {"Mira Holt": [1, 2, 3]}
    file.write_bytes(file.read_bytes()[:200])
    assert "cut off" in importing.import_folder(file)[0].words


def test_the_same_game_sent_for_another_assignment_is_not_dropped(sample):
    enrol("roster-nbgrader.csv")
    weeks = [assignments.save(f"Week {n}") for n in (1, 2)]
    for folder, week in (("ps1", 0), ("ps2", 1), ("ps1", 1)):
        importing.import_file(OWN_GAME.encode(), f"mholt/{folder}/game.py", weeks[week])
    assert [version.assignment for version in hand_ins.listed()[0].versions] == weeks


def test_a_listed_student_may_send_files_from_many_computers(sample, monkeypatch, tmp_path):
    enrol("roster-canvas.csv")
    for machine in ("a", "b"):
        importing.import_file(signed(monkeypatch, tmp_path, machine, "mira holt"), "file.json")
    assert credits() == [("Holt, Mira", 1)] * 2


def test_a_file_sent_by_one_student_with_anothers_name_in_it_waits(sample, monkeypatch, tmp_path):
    enrol("roster-canvas.csv")
    data = signed(monkeypatch, tmp_path, "a", "Mira Holt")
    report = importing.import_file(data, "vancetomas_502_1_work.json")
    assert report.result == "unmatched" and "Holt, Mira" in report.words and credits() == []


def test_a_partner_who_is_not_listed_is_named_and_not_invented(sample, monkeypatch, tmp_path):
    enrol("roster-plain.csv")
    file = tmp_path / "work.json"
    file.write_bytes(signed(monkeypatch, tmp_path, "a", "Mira Holt", partners="Tom"))
    assert '"Tom"' in importing.import_folder(file)[0].words and len(names()) == 3
    assert run(file, "--match", "Tom=Tomas Vance") == 0
    assert credits() == [("Mira Holt", "Tomas Vance", 1)]
    assert '"Tom"' not in importing.import_folder(file)[0].words


def test_a_copied_notebook_is_a_hand_in_of_its_own(sample, monkeypatch, tmp_path):
    enrol("roster-plain.csv")
    data = json.loads(signed(monkeypatch, tmp_path, "a", "Mira Holt"))
    data["author"] = {"name": "", "origin": ""}
    (folder := tmp_path / "work").mkdir()
    (folder / "Mira Holt.json").write_text(json.dumps(data))
    shutil.copy(folder / "Mira Holt.json", folder / "Tomas Vance.json")
    assert [run(folder), run(folder)] == [0, 0]
    assert credits() == [("Mira Holt", 1), ("Tomas Vance", 1)]


@pytest.mark.parametrize(
    ("cell", "stones"),
    [
        ("gk.play(Stones, 7, seats=['person'], stones=5)", 5),
        ("n = 6\nboard = gk.play(game=Stones(), stones=n)\nn = 40", 6),
        ("rules = {'stones': 8}\nfrom gamekit import play\nplay(Stones(), seed=1, **rules)", 8),
        ("def show(n):\n    return gk.play(Stones(), stones=n)", 3),
    ],
)
def test_a_notebooks_game_has_the_rules_that_it_was_played_under(cell, stones):
    code, _ = source_in(f"{OWN_GAME}\n{cell}".encode(), "game.py")
    assert open_bundle(GameBundle("", code)).stones == stones


def test_two_names_from_one_computer_are_put_to_the_teacher(sample, monkeypatch, tmp_path):
    enrol("roster-plain.csv")
    files = (signed(monkeypatch, tmp_path, "lab", name) for name in ("Mira Holt", "Tomas Vance"))
    assert [importing.import_file(data, "f").result for data in files] == ["new", "unmatched"]


def test_a_sender_is_made_a_student_once_however_often_the_teacher_says_new(sample):
    enrol("Name\nTomas Vance\n")
    folder = HOMEWORK / "import-canvas"
    flags = [f"--match={file.name}=new" for file in folder.glob("holtmira*")]
    assert [run(folder, *flags), run(folder, *flags)] == [0, 0]
    assert credits() == [("Tomas Vance", 1), ("holtmira", 2)] and len(names()) == 2
