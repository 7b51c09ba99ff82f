"""Running, editing and copying cells, in a real IPython shell."""

import random

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import gamekit as gk
from tests.support.journals import picture

FIRST = "The deal felt unfair, because the last dancer never came."
EDITED = "The deal felt unfair, because the last dancer never came. Try six cards."
OTHER = "Bots win 40% with jokers in."


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    gk.load_ipython_extension(shell)
    shell.user_ns["gk"] = gk

    def run_cell(code, cell=None):
        result = shell.run_cell(code, cell_id=cell)
        result.raise_error()
        return result.result

    yield run_cell
    InteractiveShell.clear_instance()


def kept():
    return [[version.text for version in entry.versions] for entry in gk.Journal().entries]


@pytest.mark.parametrize("cells", [(None, None), ("a", "a"), ("a", "copy")])
def test_running_or_copying_a_cell_keeps_one_entry(run, cells):
    for cell in cells * 2:
        run(f"%%journal Log\n{FIRST}\n", cell)
    assert kept() == [[FIRST]]


@pytest.mark.parametrize("cell", [None, "a"])
def test_an_edit_keeps_and_shows_the_older_text(run, cell):
    run(f"%%journal Log\n{FIRST}", cell)
    run(f"%%journal Log\n{EDITED}", cell)
    card = run(f"%%journal Log\n{EDITED}", cell)._repr_html_()
    assert kept() == [[FIRST, EDITED]]
    assert "1 earlier draft" in card and f"<p>{FIRST}</p>" in card


def test_undoing_an_edit_brings_the_first_text_back(run):
    for text in (FIRST, EDITED, FIRST):
        run(f"%%journal Log\n{text}", "a")
    assert kept() == [[EDITED, FIRST]]


def test_mending_a_title_is_an_edit(run):
    run(f"%%journal Lgo\n{FIRST}", "a")
    run(f"%%journal Log\n{FIRST}", "a")
    assert [entry.title for entry in gk.Journal().entries] == ["Log"]


@pytest.mark.parametrize("second", [EDITED, OTHER])
@pytest.mark.parametrize("cells", [(None, None), ("a", "a"), ("a", "b")])
def test_two_cells_with_one_title_settle_as_two_entries(run, cells, second):
    for _ in range(4):
        run(f"%%journal Log\n{FIRST}", cells[0])
        run(f"%%journal Log\n{second}", cells[1])
    assert sorted(kept()) == sorted([[FIRST], [second]])


def test_a_copy_that_is_then_changed_is_a_new_entry(run):
    for text, cell in ((FIRST, "a"), (FIRST, "copy"), (EDITED, "copy")):
        run(f"%%journal Log\n{text}", cell)
    assert kept() == [[FIRST], [EDITED]]


def test_a_carried_id_does_not_hide_a_different_text(run):
    run(f"%%journal Log\n{FIRST}", "a")
    run(f"%%journal Log\n{OTHER}", "a")
    assert kept() == [[FIRST], [OTHER]]


@pytest.mark.parametrize("cell", [None, "a"])
def test_a_loop_of_adds_run_twice_keeps_each_once(run, cell):
    for _ in range(2):
        run("for n in range(3): gk.Journal().add(f'Seed {n} was won.', title='Result')", cell)
    assert kept() == [[f"Seed {n} was won."] for n in range(3)]


def test_editing_an_add_keeps_the_older_text(run):
    for text in (FIRST, EDITED):
        run(f"gk.Journal().add({text!r}, title='Log')", "a")
    assert kept() == [[FIRST, EDITED]]


def test_an_add_whose_evidence_differs_at_each_visit_stays_one_entry(run):
    for colour in ("red", "blue", "green"):
        run(f"gk.Journal().add('The deal', images={picture(colour)!r})")
    assert kept() == [["The deal"] * 3]


def test_in_any_order_of_runs_each_text_is_kept_exactly_once(run):
    rng, texts = random.Random(1), set()
    for _ in range(120):
        text = rng.choice([FIRST, OTHER]) + "!" * rng.randrange(4)
        run(f"%%journal Log\n{text}", rng.choice([None, "a", "b"]))
        texts.add(text)
        assert sorted(text for entry in kept() for text in entry) == sorted(texts)


def test_a_sample_cell_is_shown_but_not_stored(run, home):
    card = run(f"%%journal Sample: Log\n{FIRST}")._repr_html_()
    assert FIRST in card and "not in your journal" in card and "data-kept" not in card
    assert list(home.iterdir()) == []


def test_a_picture_outlives_its_file(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my sketch.png").write_bytes(picture())
    cell = "%%journal Idea\n![The board](<my sketch.png>)"
    run(cell)
    (tmp_path / "my sketch.png").unlink()
    assert '<img src="data:image/png' in run(cell)._repr_html_()
    assert len(kept()) == len(kept()[0]) == 1
