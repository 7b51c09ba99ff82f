import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

import gamekit as gk
from gamekit.classroom import markup
from gamekit.classroom.journal import journal as journal_module
from gamekit.classroom.journal import pictures, writing
from gamekit.classroom.journal.pins import pin_of
from gamekit.classroom.journal.templates import templates
from gamekit.classroom.journal.timeline import Change, Remark, timeline
from gamekit.core import Replay
from tests.support.journals import Pebbles, picture, played

SAMPLES = Path(__file__).parents[1] / "samples"
HOSTILE = (
    "<script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:alert(1)) "
    "![b](https://example.com/b.png) ![c](//example.com/c.png)"
)


@pytest.fixture
def journal():
    journal = gk.Journal()
    journal.add("It is **fair**. 🎲", "Nine", pins=played(3, stones=9), images=picture())
    journal.add("Second", kind="Rule change", game=Pebbles(stones=7))
    return journal


def test_a_pin_keeps_its_rules_and_a_replay_that_plays_again(journal):
    (pin,) = journal.entries[0].pins
    assert pin.rules == {"stones": 9, "speed": 1.0}
    assert gk.Match.from_replay(Replay.from_data(pin.data), Pebbles()).state == 7


def test_a_real_time_run_is_pinned_with_its_picture_and_replay():
    class Clock(gk.Game):
        def start(self, rng):
            return 0

        def step(self, state, inputs, rng):
            return state + 1

        def outcome(self, state):
            return None

    run = gk.Run(Clock())
    for _ in range(120):
        run.step()
    pin = pin_of(run)
    assert (pin.caption, pin.pictures[0][:4]) == ("After 2 seconds", b"\x89PNG")
    assert gk.Run.from_replay(Replay.from_data(pin.data), Clock()).state == 120


def test_a_pinned_position_does_not_carry_the_seed():
    assert pin_of(played(), kind="position").data is None


def test_pinning_the_same_playtest_again_changes_nothing():
    for _ in range(2):
        gk.Journal().add("Easy", pins=gk.playtest(Pebbles(), games=10))
    (entry,) = gk.Journal().entries
    assert (len(entry.versions), entry.pins[0].kind) == (1, "report")


def test_the_page_holds_its_pictures_and_marks_the_changed_rule(journal, tmp_path):
    page = journal.export(tmp_path / "J.HTML").read_text()
    assert "<strong>fair</strong>" in page and "stones 12 → <b>9</b>" in page
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert pictures.to_uri(picture()) in sources
    assert all(source.startswith(("data:image/", "#")) for source in sources)


def test_markdown_holds_the_text_the_rules_and_the_pictures(journal, tmp_path):
    text = journal.export(tmp_path / "j.md").read_text()
    for part in (
        "## Nine",
        "It is **fair**.",
        "stones = 9 (usually 12)",
        pictures.to_uri(picture()),
    ):
        assert part in text


@pytest.mark.parametrize("suffix", [".html", ".json"])
def test_an_export_restores_whatever_it_is_renamed_and_only_once(journal, tmp_path, suffix):
    file = journal.export(tmp_path / f"j{suffix}").rename(tmp_path / "homework (1).txt")
    other = gk.Journal("Other")
    assert (other.restore(file), other.restore(file)) == (2, 0)
    assert other.entries == journal.entries


@pytest.mark.parametrize("suffix", [".html", ".json"])
def test_the_first_release_of_each_export_still_restores(suffix):
    assert gk.Journal().restore(SAMPLES / f"journal-1{suffix}") == 1
    (entry,) = gk.Journal().entries
    assert [version.text for version in entry.versions] == ["A first draft.", "Nine is **fair**."]
    assert len(gk.Journal().pictures(entry.digests)) == 2


def test_restoring_over_the_same_cells_keeps_later_edits_on_top(journal, tmp_path):
    edit = writing.version_of("", "Second, edited")
    journal.write(journal.entries[1].id, edit, {}, editing=True)
    fresh = gk.Journal("On a new machine")
    for book in (fresh, journal):
        book.add("Second", kind="change", game=Pebbles(stones=7))
    fresh.restore(journal.export(tmp_path / "j.json"))
    assert [e.text for e in fresh.entries] == [e.text for e in journal.entries]
    assert [version.text for version in fresh.entries[1].versions] == ["Second", "Second, edited"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-200], "cut off"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer"),
        (lambda text: text.replace('"title": "Nine"', '"title": 9'), '"title" is missing'),
        (lambda text: json.dumps({"format": 1, "moves": []}), "not a journal"),
        (lambda text: "", "no entries"),
    ],
)
def test_a_bad_backup_names_the_cause_and_changes_nothing(journal, tmp_path, spoil, cause):
    file = journal.export(tmp_path / "j.json")
    file.write_text(spoil(file.read_text()))
    with pytest.raises(gk.GameError, match=f"j.json: .*{cause}"):
        gk.Journal("Other").restore(file)
    assert gk.Journal("Other").entries == []


def test_what_people_type_stays_text_and_fetches_nothing(tmp_path):
    journal = gk.Journal("<script>")
    journal.add(HOSTILE, '"><script>', pins=pin_of(played(), HOSTILE))
    page = journal.export(tmp_path / "j.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search(r'<script|<img src="?[^"d]|href="javascript', page)
    text = journal.export(tmp_path / "j.md").read_text()
    assert not re.search(r"(?<!\\)<|!\[[bc]\]", text)


def test_markdown_export_leaves_code_alone_and_closes_an_open_fence():
    assert markup.portable("`a<b` a<b\n```\nx<y") == "`a<b` a&lt;b\n```\nx<y\n```"


def test_a_photo_is_turned_upright_made_small_and_loses_its_tags():
    tags = Image.Exif()
    tags[0x0112] = 6  # The camera was on its side.
    kept = Image.open(
        io.BytesIO(pictures.fitted(picture(size=(3200, 800), kind="JPEG", exif=tags)))
    )
    assert (kept.size, dict(kept.getexif())) == ((400, 1600), {})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"text": 5}, "in quotes"),
        ({"text": " "}, "empty"),
        ({"text": "x" * 100_001}, "100,000 characters"),
        ({"title": "x" * 201}, "200 characters"),
        ({"kind": "postmortum"}, 'Did you mean "post-mortem"'),
        ({"pins": [3]}, "can't be pinned"),
        ({"images": "nowhere.png"}, "no file"),
        ({"images": "https://example.com/a.png"}, "on the web"),
        ({"images": b"<svg/>"}, "not a whole PNG"),
        ({"images": picture()[:60]}, "not a whole PNG"),
        ({"images": bytes(10_000_001)}, "10 MB"),
        ({"images": [picture()] * 21}, "20 pictures"),
    ],
)
def test_a_bad_entry_names_the_cause(given, cause):
    with pytest.raises(gk.GameError, match=cause):
        gk.Journal().add(**{"text": "Hello"} | given)
    assert gk.Journal().entries == []


def test_past_the_limit_on_pictures_words_are_still_saved(journal, monkeypatch):
    monkeypatch.setattr(journal_module, "MAX_PICTURE_BYTES", 100)
    with pytest.raises(gk.GameError, match=r"Not saved.*limit"):
        journal.add("Third", images=picture("red"))
    assert len(journal.entries) == 2
    assert journal.add("Third").text == "Third"


def test_the_time_line_has_one_stop_for_each_set_of_rules(journal):
    journal.add("Back to nine", pins=played(stones=9))
    remark = Remark("pebbles", Pebbles(stones=7).rules, "Sample critic", "Too short.")
    nine, seven = timeline(journal.entries, [remark])["pebbles"]
    assert (nine.changes, seven.changes) == ([Change("stones", 12, 9)], [Change("stones", 9, 7)])
    assert (len(nine.entries), len(nine.evidence), seven.remarks) == (2, 2, [remark])


def test_there_are_seven_kinds_of_entry_and_only_the_log_is_timed():
    assert len(templates()) == 7
    assert [kind.name for kind in templates().values() if kind.timed] == ["Development log"]
