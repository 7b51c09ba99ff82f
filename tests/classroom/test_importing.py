"""Work that travels as files, with no class server."""

import json
import shutil
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

import gamekit as gk
from gamekit.classroom import classes, critiques, hand_ins, leaving, people
from gamekit.classroom.homework import importing, parcels
from gamekit.classroom.marking import exports
from gamekit.cli import main
from gamekit.library.bundles import GameBundle, open_bundle
from gamekit.library.bundles.slicing import source_in
from tests.support.classes import OWN_GAME, SampleClass

SAMPLE = Path(__file__).parents[1] / "samples" / "hand-in-1.json"


@pytest.fixture
def move_to(monkeypatch, tmp_path):
    """Work on another person's machine."""
    return lambda name: monkeypatch.setenv("GAMEKIT_HOME", str(tmp_path / "machines" / name))


@pytest.fixture
def run_cell():
    shell = InteractiveShell.instance()

    def run(source):
        result = shell.run_cell(source + "\n", store_history=True, silent=False)
        result.raise_error()
        return shell.user_ns

    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def notebook(*sources, html=""):
    outputs = [{"output_type": "display_data", "data": {"text/html": html}}]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def results(folder):
    return {report.file: report.result for report in importing.import_folder(folder)}


def test_a_folder_comes_in_around_its_bad_files_once_and_no_code_is_run(tmp_path):
    folder, ran = tmp_path / "homework", tmp_path / "ran"
    folder.mkdir()
    trap = f"SIZE = open({str(ran)!r}, 'w').write('x')"
    (folder / "b_sample-final.ipynb").write_text(notebook(trap, OWN_GAME + "    size = SIZE"))
    (folder / "renamed.txt").write_text(SAMPLE.read_text(), "utf-16", newline="\r\n")
    (folder / "cut.json").write_text(SAMPLE.read_text()[:300])
    (folder / "newer.json").write_text(SAMPLE.read_text().replace('"format": 1', '"format": 9'))
    (folder / "photo.png").write_bytes(b"\x89PNG\0\0")
    bad = dict.fromkeys(("cut.json", "newer.json", "photo.png"), "failed")
    with SampleClass("Sample B").teacher():
        assert results(folder) == bad | {"b_sample-final.ipynb": "new", "renamed.txt": "new"}
        before = classes.revision(), hand_ins.listed(), people.students()
        (folder / "b_sample-final.ipynb").rename(folder / "copy.ipynb")
        assert results(folder) == bad | {"copy.ipynb": "unchanged", "renamed.txt": "unchanged"}
        assert (classes.revision(), hand_ins.listed(), people.students()) == before
        code, variant = hand_ins.listed()
        assert [*code.authors.values(), *variant.authors.values()] == ["Sample B", "Sample A"]
        assert trap in hand_ins.work(code.id).content["code"] and not ran.exists()
        assert [hand_ins.game(variant.id, n).hand_size for n in (1, 2)] == [4, 6]
        assert "Sample entry" in exports.portfolio(*variant.authors)


def test_no_damage_to_a_file_does_more_than_fail_it():
    data = json.loads(SAMPLE.read_text())

    def damaged(value):
        yield from (None, "x", [[]], 7)
        inner = value.items() if isinstance(value, dict) else enumerate(value[:1])
        for key, part in inner:
            deeper = isinstance(part, (dict, list)) and key not in ("usual", "rules", "entries")
            for wrong in damaged(part) if deeper else (None, {"a": []}):
                yield {**value, key: wrong} if isinstance(value, dict) else [wrong]

    with SampleClass().teacher():
        seen = {importing.import_file(json.dumps(d).encode(), "f").result for d in damaged(data)}
        assert "failed" in seen
        assert list(exports.whole_class())


def test_a_game_from_cells_goes_to_a_classmate_and_the_critique_comes_back(run_cell, move_to):
    move_to("author")
    run_cell("secret = 'my diary'\nSIZE = 9")
    run_cell("SIZE = 2\nSIZE += 2")
    run_cell(OWN_GAME.replace("gk.rule(3,", "gk.rule(SIZE,"))
    saved = run_cell("done = gk.hand_in(Stones(stones=5), name='Sample A');")["done"].still()
    move_to("teacher")
    sample = SampleClass("Sample A", "Sample B")
    with sample.teacher():
        assert importing.import_file(notebook("", html=saved).encode(), "x").result == "new"
    with sample.student(1):
        (work,) = hand_ins.listed()
        cells = [cell["source"] for cell in json.loads(exports.notebook(work.id))["cells"][1:]]
    assert "diary" not in cells[0] and "SIZE = 9" not in cells[0]

    move_to("classmate")
    run_cell(cells[0] + "\nSIZE;")
    assert run_cell(cells[1] + ";")["board"].game.stones == 5
    filled = cells[2].replace('like=""', 'like="Short"').replace('name=""', 'name="Sample B"')
    saved = run_cell(f"done = {filled}")["done"].still()
    move_to("teacher")
    with sample.student(1):
        brought = [importing.bring(notebook("", html=saved).encode(), "x") for _ in range(2)]
        assert [report.result for report in brought] == ["new", "unchanged"]
    with sample.student(0):
        assert [(c.author, c.answers[0].text) for c in critiques.about()] == [("Sample B", "Short")]


def test_classmates_with_no_server_swap_files(move_to):
    move_to("a")
    gk.hand_in(gk.load("warm_up_dj", hand_size=4), "Small hand", name="Sample A")
    first = parcels.as_file()[1].encode()
    move_to("b")
    importing.import_file(first, "a.json")
    with pytest.raises(gk.GameError, match="Did you mean"):
        gk.critique("Smal hand", like="x")
    for words in ("A draft", "Tense"):
        gk.critique("small hand", like=words, name="Sample B")
    second = parcels.as_file()[1].encode()
    move_to("a")
    importing.import_file(second, "b.json")
    assert [(r.author, r.text[-5:]) for r in gk.Journal().remarks()] == [("Sample B", "Tense")]


def test_two_files_with_one_name_are_two_people_until_they_are_merged():
    other = json.loads(SAMPLE.read_text())
    other["author"]["origin"], other["hand_ins"][0]["uid"] = "another", "a" * 24
    files = SAMPLE.read_bytes(), json.dumps(other).encode()
    sample = SampleClass("Sample C")
    with sample.teacher():
        assert [importing.import_file(data, "f").result for data in files] == ["new", "new"]
        first, second, _ = people.students()
        leaving.merge(second.id, first.id)
        assert {importing.import_file(data, "f").result for data in files} == {"unchanged"}
        assert [[*h.authors] for h in hand_ins.listed()] == [[first.id]] * 2
    with sample.student(0), pytest.raises(gk.GameError, match="someone else's"):
        importing.bring(files[0], "f")


def test_a_remade_game_is_found_in_its_notebook_and_runs(tmp_path):
    assert main(["new", str(tmp_path / "remix"), "--from", "warm_up_dj"]) == 0
    code, title = source_in((tmp_path / "remix.ipynb").read_bytes(), "remix.ipynb")
    assert title == "Remix" and "gk.play" not in code
    assert hasattr(open_bundle(GameBundle("", code)), "look")


def test_the_command_names_each_file_and_fails_if_one_did(tmp_path, capsys):
    shutil.copy(SAMPLE, tmp_path)
    assert main(["import", str(tmp_path), "--class", "Sample class"]) == 0
    (tmp_path / "empty").touch()
    assert main(["import", str(tmp_path)]) != 0
    assert "1 of 2 files are in Sample class" in capsys.readouterr().out
