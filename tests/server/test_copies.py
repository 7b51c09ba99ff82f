import shutil
from pathlib import Path

import pytest

from gamekit.server import copies


@pytest.fixture
def release(tmp_path):
    """Ships a.ipynb with this text, and refreshes the user's copy."""
    (tmp_path / "shipped").mkdir()

    def ship(text):
        (tmp_path / "shipped/a.ipynb").write_text(text)
        return copies.refresh(tmp_path / "own", tmp_path / "shipped")

    return ship


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "own/a.ipynb"


def test_an_unedited_copy_follows_each_release(release, copy):
    for text in ("first", "second", "third"):
        assert release(text) == []
        assert copy.read_text() == text


def test_an_edit_outlives_every_release(release, copy):
    release("first")
    copy.write_text("mine")
    for text in ("first", "second", "third"):
        assert release(text) == ["a.ipynb"]
        assert copy.read_text() == "mine"


def test_a_deleted_copy_comes_back_fresh(release, copy):
    release("first")
    copy.unlink()
    release("second")
    assert copy.read_text() == "second"


@pytest.mark.parametrize("record", [None, "", "{", "[]", '{"format": 1, "files": 3}'])
def test_with_no_usable_record_a_file_that_differs_is_an_edit(release, copy, record):
    copy.parent.mkdir()
    copy.write_text("mine")
    if record is not None:
        (copy.parent / copies.RECORD).write_text(record)
    assert release("first") == ["a.ipynb"]
    assert copy.read_text() == "mine"


def test_a_record_in_format_1_is_still_read(release, copy):
    copy.parent.mkdir()
    copy.write_text("first")
    shutil.copy(Path(__file__).parents[1] / "samples/copies-1.json", copy.parent / copies.RECORD)
    release("second")
    assert copy.read_text() == "second"
