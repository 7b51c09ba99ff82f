"""A game's files go wherever the game goes, and are kept once."""

import io
import json
import os
import re
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.classroom import access, hand_ins, leaving
from gamekit.classroom.homework import folders, importing, parcels
from gamekit.classroom.homework.folders import File
from gamekit.classroom.marking import exports
from gamekit.classroom.works import Work
from gamekit.library.bundles import bundle_of
from gamekit.library.bundles.bundle import zipped
from gamekit.store.tables import classroom as tables
from tests.support.classes import SampleClass
from tests.support.folders import GAME, files_of, write, write_game

SAMPLE = Path(__file__).parents[1] / "samples" / "hand-in-4.json"


@pytest.fixture
def sample():
    return SampleClass("Sample A", "Sample B")


def hand_in(sample, number, folder, **changes):
    with sample.student(number):
        return hand_ins.hand_in(Work.of(bundle_of(write_game(folder, **changes))), "Hunt")


def stored_files():
    with access.reading() as me:
        return sorted(row.content for row in me.rows(tables.game_files))


def first_step(found):
    hand_ins.approve(found.id, found.latest.number, found.latest.digest)
    match = gk.Match(hand_ins.game(found.id))
    match.play("Bat")
    return match.state.at


def imported(*files):
    return importing.import_files(files, importing.Wishes(add_students=True))


def test_a_file_is_stored_once_and_goes_with_the_last_of_its_authors(sample, tmp_path):
    for speed in (1, 2):
        hand_in(sample, 0, tmp_path, speed=speed)
    hand_in(sample, 1, tmp_path, speed=3)
    with sample.teacher():
        assert stored_files() == sorted([*files_of().values(), b"SPEED = 2\n", b"SPEED = 3\n"])
        assert [first_step(found) for found in hand_ins.listed()] == [2, 3]
        leaving.delete_student(sample.people[0].id)
        assert stored_files() == sorted(files_of(speed=3).values())


def test_a_changed_module_is_a_new_version_that_waits_for_approval(sample, tmp_path):
    first = hand_in(sample, 0, tmp_path)
    with sample.teacher():
        first_step(first)
    assert hand_in(sample, 0, tmp_path).latest.number == 1
    second = hand_in(sample, 0, tmp_path, speed=2)
    with sample.teacher(), pytest.raises(gk.GameError, match="once you have read"):
        hand_ins.game(second.id)


def test_a_class_comes_back_from_its_zip_and_a_portfolio_has_the_folder(sample, tmp_path):
    for speed in (1, 2):
        made = hand_in(sample, 0, tmp_path, speed=speed)
    with sample.teacher():
        data, page = b"".join(exports.whole_class()), exports.portfolio(sample.people[0].id)
        name, download = exports.download(made.id)
    (linked,) = re.findall(r'href="data:application/zip;base64,([^"]*)"', page)
    assert name == "Hunt.zip" and "SPEED = 1" in page
    for folder in map(zipfile.ZipFile, map(io.BytesIO, (b64decode(linked), download))):
        held = {n.removeprefix("Hunt/"): folder.read(n) for n in folder.namelist()}
        assert held.pop("Hunt.ipynb") and held == files_of(speed=2)
    with SampleClass(called="Another sample").teacher():
        imported(File("class.zip", lambda: data))
        (found,) = hand_ins.listed()
        assert [v.digest for v in found.versions] == [v.digest for v in made.versions]
        assert first_step(found) == 2


def test_the_fourth_format_of_a_hand_in_file_opens():
    importing.import_file(SAMPLE.read_bytes(), SAMPLE.name)
    assert first_step(hand_ins.listed()[0]) == 1


def test_a_hand_in_file_cannot_swap_a_module_or_name_a_file_outside_its_folder():
    swapped = json.loads(SAMPLE.read_bytes())
    swapped["files"] = dict.fromkeys(swapped["files"], "")
    outside = json.loads(SAMPLE.read_text().replace('"enemies.py"', '"../enemies.py"'))
    for data, said in ((swapped, "missing or damaged"), (outside, "no file in its folder")):
        with pytest.raises(gk.GameError, match=said):
            parcels.unpack(data)


def folder_of(speed, prefix):
    files = files_of(speed) | {"hunt.py": GAME.encode(), "sketch.png": b"x"}
    return {prefix + name: data for name, data in files.items()}


@pytest.mark.parametrize("form", ["folder", "zip", "zips in a zip", "zip from Windows"])
def test_each_students_folder_of_homework_comes_in_as_one_game(form, sample, tmp_path):
    files = folder_of(1, "Sample A/") | folder_of(2, "Sample B/")
    if form == "zips in a zip":
        files = {f"Sample {who}.zip": zipped(folder_of(n, "")) for n, who in enumerate("AB", 1)}
    if form == "zip from Windows":
        files = {name.replace("/", "\\"): data for name, data in files.items()}
    path = write(tmp_path, files if form == "folder" else {"all.zip": zipped(files)})
    with sample.teacher():
        reports = importing.import_folder(path)
        assert [r.result for r in reports] == ["skipped", "new", "skipped"] * 2
        assert "It has 4 files: data/art/bat.png" in reports[1].words
        assert {(*h.authors.values(), first_step(h)) for h in hand_ins.listed()} == {
            ("Sample A", 1),
            ("Sample B", 2),
        }


def test_a_course_sites_flat_folder_gives_each_game_only_its_senders_files():
    sent = {"a_1_10_hunt.py": GAME, "a_1_11_enemies.py": "A = 1", "b_2_12_trail.txt": "."}
    bundle = folders.game_in([File(name, text.encode) for name, text in sent.items()])
    assert bundle.files == {"enemies.py": b"A = 1"}
    assert '"trail.txt" was not found' in bundle.left_out[1]


def test_a_link_in_homework_is_not_followed(sample, tmp_path):
    folder = write_game(tmp_path / "work" / "Sample A").parent
    (folder / "trail.txt").unlink()
    os.symlink(write(tmp_path, {"marks.txt": "private"}) / "marks.txt", folder / "trail.txt")
    with sample.teacher():
        reports = importing.import_folder(folder.parent)
        assert any('"trail.txt" was left out: it is a link' in r.words for r in reports)
        assert b"private" not in stored_files()


def test_a_zip_that_swells_is_refused(sample):
    data = zipped(folder_of(1, "") | {"trail.txt": bytes(26_000_000)})
    with sample.teacher():
        reports = imported(File("Sample A.zip", lambda: data))
        assert any(r.result == "failed" and "over 25 MB" in r.words for r in reports)
        assert not stored_files()


def test_a_browser_sends_each_game_with_its_folder_and_other_work_alone():
    sizes = dict.fromkeys(["a/g.ipynb", "a/art/x.png", "a/j.html", "b/g.ipynb", "c.zip"], 1)
    batches = [["c.zip"], ["a/g.ipynb", "a/art/x.png"], ["a/j.html"], ["b/g.ipynb"]]
    assert folders.in_batches(sizes, 9) == batches
