"""What goes into a site beside the game, and what must stay out of it."""

import gzip
import io
import re
import tarfile
import zipfile
from base64 import b64decode

import pytest
from PIL import Image

import gamekit as gk
from gamekit.classroom import consent, critiques, hand_ins
from gamekit.classroom.access import NotAllowed
from gamekit.classroom.works import Work
from gamekit.cli import main
from gamekit.library.bundles import GameBundle
from gamekit.player import lacks, private, sites
from gamekit.player.class_arcade import ClassArcade
from tests.support.classes import HOSTILE, OWN_GAME, SampleClass


@pytest.fixture(autouse=True)
def small_sites(monkeypatch):
    """test_publishing.py has the real runtime and trial."""
    monkeypatch.setattr(
        sites, "_shared_pieces", lambda: {"runtime": sites.pieces_of("runtime", b"1")}
    )
    monkeypatch.setattr(lacks, "try_out", lambda *_: [])


def test_only_named_entries_go_as_they_stand_and_publishing_again_takes_them_back(tmp_path):
    Image.new("RGB", (8, 4)).save(photo := tmp_path / "sketch.png")
    journal, out = gk.Journal(), tmp_path / "out"
    journal.add("Unticked words", "Private")
    entry = journal.add("First draft", "Open", game="warm_up_dj")
    text = f"![]({photo}) ![](/Users/Sample A/My Art/gone.png) <script>"
    later = journal.add(text, "Open").latest
    journal.write(entry.id, later, {}, editing=True)
    gk.publish("warm_up_dj", out, entries=[e for e in journal.entries if e.id == entry.id])
    page = (out / "journal.html").read_text("utf-8")
    assert all(kept in page for kept in ("data:image/png", "gone.png", "&lt;script&gt;"))
    assert not [w for w in ("Unticked", "First draft", "Sample A", str(tmp_path)) if w in page]
    assert main(["publish", "warm_up_dj", str(out), "--entry", "Private"]) == 0
    assert "Unticked" in (out / "journal.html").read_text("utf-8")
    gk.publish("warm_up_dj", out)
    assert not (out / "journal.html").exists()
    mine = journal.export(out / "journal.html").read_bytes()
    with pytest.raises(gk.GameError, match=r"its own journal\.html"):
        gk.publish("warm_up_dj", out, entries="Open")
    with pytest.raises(gk.GameError, match='Did you mean "Open"'):
        gk.publish("warm_up_dj", out, entries="Opne")
    gk.publish("warm_up_dj", out)
    assert (out / "journal.html").read_bytes() == mine


def test_the_publish_button_gives_the_boards_rules_and_only_the_ticked_entries(monkeypatch):
    ticked, _ = (gk.Journal().add(words) for words in ("Ticked words", "Other words"))
    desk, published = gk.play("warm_up_dj"), []
    monkeypatch.setattr(sites, "_game_files", lambda edition, *_: published.append(edition) or {})
    panel = desk.tabs.show("Publish")
    desk.change_rules(gk.load("warm_up_dj", hand_size=6))
    with zipfile.ZipFile(
        io.BytesIO(panel.ask_zip({"ticked": [ticked.id]}).next_piece()[0])
    ) as site:
        assert re.findall(rb"(Ticked|Other) words", site.read("journal.html")) == [b"Ticked"]
    assert published[0].bundle.rules["hand_size"] == 6


def test_folders_are_taken_out_of_a_games_texts_and_all_else_is_left():
    same = 'https://x.org/home/a/b and/or "A:\\nfoo\\nbar" ~~/\\ art/home/a/b.png'
    sheet = rb'{"image": "C:\\Users\\Sample A\\Desktop\\frog.png"}'
    bundle = GameBundle("", f"# /home/sample/game/a.py and/or {same}", files={"frog.json": sheet})
    tidy, [note] = private.cleaned(bundle)
    assert (tidy.source, tidy.files) == (
        f"# a.py and/or {same}",
        {"frog.json": b'{"image": "frog.png"}'},
    )
    assert "frog.json" in note


def test_an_arcade_has_one_runtime_and_loses_a_game_that_is_taken_out(tmp_path):
    gk.publish(
        ["invaders", "warm_up_dj", gk.load("warm_up_dj", hand_size=6)], tmp_path, title="Ours"
    )
    places = re.findall(
        r'href="games/(.*)/index.html"', (tmp_path / "index.html").read_text("utf-8")
    )
    assert places[1:] == ["warm-up-dj", "warm-up-dj-2"]
    kinds = sorted(piece.name.partition("-")[0] for piece in tmp_path.glob("parts/*"))
    assert kinds == ["game", "game", "game", "runtime"]
    assert main(["publish", "invaders", "warm_up_dj", str(tmp_path)]) == 0
    assert sorted(place.name for place in tmp_path.glob("games/*")) == sorted(places[:2])
    assert len([*tmp_path.glob("parts/game-*")]) == 2


def test_the_classs_arcade_needs_every_authors_yes_and_runs_no_unapproved_code(tmp_path):
    sample, ran = SampleClass("Sample A", "Sample B", "Sample C"), tmp_path / "ran"
    pair = sample.variant(0, HOSTILE, partners=[sample.people[1].id], note="A private note")
    code = f"open({str(ran)!r}, 'w').close()\n{OWN_GAME}\nGAME = Stones()\n"
    with sample.student(1):
        own = hand_ins.hand_in(Work.of(GameBundle("stones", code)), "Stones")
        consent.give(own.id, 1, named=False)

    def plan():
        with sample.teacher():
            return ClassArcade().plan()

    def agree(student, version, named=False):
        with sample.student(student):
            consent.give(pair.id, version, named)

    agree(0, 1, named=True)
    assert [why for _, why in plan().left_out] == [
        "Sample B has not agreed.",
        "No game has been handed in.",
    ]
    for outsider in (sample.student(2), sample.teacher()):
        with outsider, pytest.raises(NotAllowed):
            consent.give(pair.id, 1, named=True)
    with sample.student(0), pytest.raises(NotAllowed):
        ClassArcade().plan()
    agree(1, 1)
    with sample.teacher():
        critiques.write(pair.id, {"like": "A private critique"}, form="like_wish")
    made = plan()
    assert [exhibit.byline for exhibit in made.exhibits] == ["by Sample A and a partner", ""]
    assert made.exhibits[0].edition.about.pitch == "Warm-Up DJ, with Hand size 4."
    assert "not tried" in made.notes[0][1]
    assert not ran.exists()
    files = sites.arcade_of(made.title, made.exhibits)
    whole = b"".join(files.values())
    for name in [name for name in files if name.startswith("parts/game")]:
        packed = gzip.decompress(b64decode(files[name].split(b'"')[1]))
        with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
            whole += repr(GameBundle.from_bytes(tar.extractfile("bundle.zip").read())).encode()
    assert b"class Stones" in whole
    assert not [w for w in (b"Sample B", b"Sample C", b"A private", b"<img src=x") if w in whole]

    sample.variant(0, hand_size=6, revises=pair.id)
    with pytest.raises(gk.GameError, match="newer version"):
        agree(1, 1)
    agree(0, 2)
    assert plan().left_out[0][1] == "Sample B has not agreed to version 2."
    with sample.student(1):
        consent.withdraw(own.id)
        gk.hand_in("invaders", partners="Sample C")
        consent.give(hand_ins.own()[-1].id, 1, named=True)
    assert plan().exhibits == []
    assert "It names Sample C" in plan().left_out[2][1]
