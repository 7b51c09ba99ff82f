"""Whatever a journal exports, it imports; and what is typed is what is shown."""

import json
import random
import re
from pathlib import Path

import pytest
from PIL import Image

import gamekit as gk
from gamekit.classroom import markup
from gamekit.classroom.journal import journal as journal_module
from gamekit.classroom.journal import journal_files, journal_html, pictures
from gamekit.classroom.journal.entries import Entry, Version
from gamekit.classroom.journal.journal_files import Bundle
from gamekit.classroom.journal.pins import Pin
from gamekit.store import database
from gamekit.widgets.journal.panel import JournalPanel
from tests.support.journals import picture, played
from tests.widgets.test_transfers import ask, exchange

SAMPLES = Path(__file__).parents[1] / "samples"
SUFFIXES = [".html", ".md", ".json"]


def noise(folder, side=200):
    Image.frombytes("RGB", (side, side), random.Random(0).randbytes(3 * side**2)).save(
        file := folder / "noise.png"
    )
    return file.read_bytes()


def numbered(total, text="Entry"):
    return [Entry(f"{n:024x}", (Version("", f"{text} {n}", written=1e9),)) for n in range(total)]


def spoil(entry, document):
    with database.writing() as db:
        query = "UPDATE journal_entries SET document = CAST(? AS TEXT) WHERE id = ?"
        db.exec_driver_sql(query, (document, entry.id))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_picture_is_written_once_however_often_it_is_shown(tmp_path, suffix):
    journal, photo = gk.Journal(), noise(tmp_path)
    for number in range(12):
        journal.add(f"Try {number}", pins=Pin("position", "Start", "pebbles", {}, (photo,)))
    file = journal.export(tmp_path / f"j{suffix}")
    assert file.read_text().count(pictures.to_uri(photo)) == 1
    other = gk.Journal("Other")
    assert other.restore(file) == 12
    assert other.entries == journal.entries
    assert list(journal_files.read(file.read_bytes(), "j").pictures.values()) == [photo]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_journal_restores_and_a_cut_file_does_not(tmp_path, suffix):
    assert gk.Journal().restore(gk.Journal().export(tmp_path / f"j{suffix}")) == 0
    gk.Journal().add("One", images=picture())
    whole = gk.Journal().export(tmp_path / f"j{suffix}").read_bytes()
    with pytest.raises(gk.GameError, match="cut off"):
        journal_files.read(whole[:-40], "j")


@pytest.mark.parametrize("name", ["journal-2.html", "journal-2.md"])
def test_exports_of_format_2_restore(name):
    assert gk.Journal().restore(SAMPLES / name) == 1
    (entry,) = gk.Journal().entries
    assert entry.text == "Nine is **fair**."
    assert len(gk.Journal().pictures(entry.digests)) == 2


def test_a_page_of_format_1_restores_past_200_mb(tmp_path):
    page = (SAMPLES / "journal-1.html").read_bytes()
    head, foot = page.split(b"</main>")
    with (file := tmp_path / "big.html").open("wb") as out:
        out.write(head)
        out.seek(206_000_000)
        out.write(b"</main>" + foot)
    assert gk.Journal().restore(file) == 1


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_too_large_for_memory_is_read_or_refused_like_a_small_one(
    tmp_path, suffix, monkeypatch
):
    monkeypatch.setattr(journal_files, "SMALL", 10)
    gk.Journal().add("One", pins=played())
    file = gk.Journal().export(tmp_path / f"j{suffix}")
    assert gk.Journal("Other").restore(file) == 1
    monkeypatch.setattr(journal_files, "MAX_BYTES", 10)
    with pytest.raises(gk.GameError, match="too big"):
        gk.Journal("Other").restore(file)


def test_the_entry_past_the_limit_is_refused_until_one_is_removed(monkeypatch):
    monkeypatch.setattr(journal_module, "MAX_ENTRIES", 3)
    journal = gk.Journal()
    journal.take_in(Bundle("", numbered(3), {}))
    with pytest.raises(gk.GameError, match="holds 3 entries"):
        journal.add("One more")
    journal.set_removed(journal.entries[0].id, True)
    assert journal.add("One more").text == "One more"


def test_a_backup_that_was_made_past_the_limit_is_still_read():
    backup = json.dumps(Bundle("", numbered(5001), {}).to_data()).encode()
    assert len(journal_files.read(backup, "j.json").entries) == 5001


def test_a_journal_stops_growing_before_its_backup_would_be_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(journal_module, "MAX_DATA_BYTES", 3000)
    journal = gk.Journal()
    with pytest.raises(gk.GameError, match="of text and pins"):
        for number in range(10):
            journal.add(f"{number} " + "x" * 500)
    journal.set_removed(journal.entries[0].id, True)
    assert gk.Journal("Other").restore(journal.export(tmp_path / "j.json")) == 4


@pytest.mark.parametrize("damage", [b'{"format": 1, "My words', b"[]", b"\xff\xfe", b"7", b""])
def test_one_damaged_entry_leaves_the_others_and_a_backup_mends_it(tmp_path, damage):
    journal = gk.Journal()
    journal.take_in(Bundle("", numbered(6), {}))
    backup = journal.export(tmp_path / "before.html")
    spoil(journal.entries[2], damage)
    journal.add("Later")
    with pytest.warns(UserWarning, match="1 entry is damaged"):
        assert len(journal.entries) == 6
        after = [journal.export(tmp_path / f"after{suffix}") for suffix in SUFFIXES]
    assert [gk.Journal(file.name).restore(file) for file in after] == [6, 6, 6]
    assert "1 entry is damaged" in after[0].read_text()
    assert json.loads(after[2].read_text())["unreadable"] == [damage.decode(errors="replace")]
    assert (
        "1 entry is damaged" in ask(JournalPanel()._page, "entries", stamps=[])["answer"]["damage"]
    )
    assert journal.restore(backup) == 1
    assert len(journal.entries) == 7


def test_the_whole_entries_of_a_damaged_file_can_be_restored(tmp_path):
    gk.Journal().take_in(Bundle("", numbered(3), {}))
    file = gk.Journal().export(tmp_path / "j.html")
    file.write_text(file.read_text().replace('data-kept="{', 'data-kept="', 1))
    with pytest.raises(gk.GameError, match=r"whole \(2\), add skip_damaged=True"):
        gk.Journal("Other").restore(file)
    with pytest.warns(UserWarning, match="1 entry is damaged"):
        assert gk.Journal("Other").restore(file, skip_damaged=True) == 2


def test_a_long_journal_reaches_its_page_in_pieces_and_its_notebook_in_one_message():
    gk.Journal().take_in(Bundle("", numbered(70, "x" * 90_000), {}))
    panel = JournalPanel()
    key, got, last = ask(panel._page, "entries", stamps=[])["long"]["file"], b"", False
    while not last:
        reply, piece = exchange(panel._page, pull=key)
        got, last = got + piece, reply["last"]
    assert len(json.loads(got)["entries"]) == 70
    assert len(still := panel.still()) < 10_000_000
    assert "70 entries, of which this copy has the newest" in still


@pytest.mark.parametrize(
    "text",
    ["5*2*3 tokens", "hand*2 + deck*3", "(a+b)*(c+d)*2", "x**2 + y**2", "[Idea]: shorter"],
)
def test_sums_and_notes_are_shown_as_they_were_typed(text):
    assert markup.to_html(text).strip() == f"<p>{text}</p>"


def test_emphasis_and_links_still_work_and_exported_sums_keep_their_stars():
    html = markup.to_html("*a* **5** 2*3 这是**重点**吗 [b][c]\n\n[c]: https://example.com")
    assert "<em>a</em> <strong>5</strong> 2*3 这是<strong>重点</strong>吗 <a href" in html
    assert "[c]" not in html
    assert markup.portable("5*2*3 *a* `b*c`") == r"5\*2\*3 *a* `b*c`"


@pytest.mark.parametrize("name", ["my sketch.png", "Screenshot 2 at 10.15.30 (1).png", "50% é.png"])
def test_a_picture_whose_name_has_spaces_is_kept_or_said_to_be_missing(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    text = f"Look: ![a sketch]({name}) (nice.ish)"
    assert f"The picture {name} was not found" in markup.to_html(text)
    (tmp_path / name).write_bytes(picture())
    entry = gk.Journal().add(text)
    assert [name for name, _ in entry.latest.images] == [name]
    assert re.search(
        r'Look: <img data-picture="\w+" alt="a sketch"> \(', journal_html.entry_html(entry)
    )


def test_pins_and_the_time_line_have_no_code_names_or_tuples(tmp_path):
    rules, usual = {"leftover_to": (2, 3), "rate": 0.1 + 0.2}, {"leftover_to": (1,), "rate": 1}
    gk.Journal().add(
        "A try", pins=Pin("report", "leftover_to tried", "my_game", rules, usual=usual)
    )
    for suffix in (".html", ".md"):
        text = gk.Journal().export(tmp_path / f"j{suffix}").read_text()
        words = re.sub(r"(?s)<style>.*?</style>|<[^>]*>|\[entry.*", "", text)
        assert "2, 3" in words
        assert not re.search(r"_|[(\[]2, 3|0\.300", words)
