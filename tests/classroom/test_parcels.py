"""The hand-in file: whatever is written can be read, in every format."""

import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image

import gamekit as gk
from gamekit.classroom import hand_ins
from gamekit.classroom.homework import importing, parcels
from tests.support.classes import SampleClass

SAMPLES = Path(__file__).parents[1] / "samples"


def noise(seed, side=60):
    picture = Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side))
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def digests():
    return [[version.digest for version in found.versions] for found in hand_ins.listed()]


def test_a_journal_handed_in_weekly_is_in_the_file_once_and_comes_back_the_same():
    journal, sizes = gk.Journal(), []
    for n in range(4):
        journal.add(f"Entry {n} " + "words " * 500, images=[noise(n)])
    for week in range(11):
        journal.add(f"Week {week}")
        gk.hand_in(journal, f"Week {week}", name="Sample A")
        sizes.append(len(text := parcels.as_file()[1]))
    assert sizes[-1] < 1.3 * sizes[0]
    written = digests()
    with SampleClass().teacher():
        assert importing.import_file(text.encode(), "file").result == "new"
        assert digests() == written


def test_the_frozen_file_of_format_2_opens_with_each_versions_partners_and_pictures():
    with SampleClass().teacher():
        importing.import_folder(SAMPLES / "hand-in-2.json")
        (found,) = hand_ins.listed()
        authors = [sorted(version.authors.values()) for version in found.versions]
        assert authors == [["Sample A"], ["Sample A", "Sample B"]]
        assert [hand_ins.game(found.id, n).hand_size for n in (1, 2)] == [4, 6]
        for number in (1, 2):
            journal = hand_ins.work(found.id, number).content["journal"]
            assert len(journal["entries"]) == len(journal["pictures"]) == 1


def test_a_file_over_30_mb_opens():
    padded = (SAMPLES / "hand-in-1.json").read_bytes() + b" " * 32_000_000
    with SampleClass().teacher():
        assert importing.import_file(padded, "file").result == "new"


def test_a_small_file_that_names_a_picture_endlessly_or_lacks_it_is_refused():
    data = json.loads((SAMPLES / "hand-in-2.json").read_text())
    data["hand_ins"][0]["versions"][0]["content"]["journal"]["pictures"] *= 3000
    for pool, cause in (
        (dict.fromkeys(data["pictures"], "x" * 10**5), "too much"),
        ({}, "damaged"),
    ):
        with pytest.raises(gk.GameError, match=cause):
            parcels.unpack(json.loads(json.dumps(data | {"pictures": pool})))


@pytest.mark.parametrize("suffix", [".html", ".md", ".json"])
def test_a_journal_can_be_sent_as_any_of_its_exports(tmp_path, suffix):
    gk.Journal().add("A sample entry", images=[noise(1)])
    gk.Journal().export(file := tmp_path / f"Sample A{suffix}")
    with SampleClass("Sample A").teacher():
        assert importing.import_folder(file)[0].result == "new"
        assert len(hand_ins.work(hand_ins.listed()[0].id).content["journal"]["pictures"]) == 1
