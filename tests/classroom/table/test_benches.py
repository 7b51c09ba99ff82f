# ruff: noqa: F811
import json
import time
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.classroom import critiques, hand_ins
from gamekit.classroom.table import benches, entry, grading, kit
from gamekit.classroom.table.benches import Bench
from gamekit.classroom.table.entry import Entry
from gamekit.classroom.table.own_deck import OwnDeck, UploadedDeck
from gamekit.store import database as store
from gamekit.store.visitor import acting_as
from gamekit.widgets.table.felt import Felt
from gamekit.widgets.table.hand_in import opened
from tests.support.databases import database  # noqa: F401
from tests.support.rooms import listen, sample_class

FROZEN = Path(__file__).parents[2] / "samples" / "table-1.json"
ROWS = b"Name;Count;Attack\r\nGoblin;3;1\r\nDragon;1;9\r\n"
GRADE = {"anyone": "Yes", "original": "Yes", "fun": "In places", "grade": "B"}


def do(bench, verb, **details):
    return bench.act({"do": verb, **details})


def test_undo_goes_back_step_by_step_and_cannot_re_roll_a_die(database):
    bench, tables = Bench.mine(), []
    for asked in [{"do": "take", "what": "die"}] * 4 + [{"do": "roll", "all": True}]:
        tables.append(bench.table)
        bench.act(asked)
    rolled = bench.table
    bench.undo()
    do(bench, "roll", all=True)
    assert bench.table == rolled
    for table in reversed(tables):
        bench.undo()
        assert bench.table == table
    with pytest.raises(gk.GameError, match="nothing to undo"):
        bench.undo()


def test_a_refused_action_changes_nothing():
    bench = Bench.mine()
    heap = do(bench, "take", what="black", count=9)
    before = bench.table
    with pytest.raises(gk.GameError):
        do(bench, "move", pile=heap, count=3, onto=999)
    assert Bench(bench.id).table == before


def test_the_clock_survives_a_restart_and_at_zero_the_entry_is_frozen(database, monkeypatch):
    bench, now = Bench.start_test(), time.time()
    die = do(bench, "take", what="die")
    bench.write_rules("High roll", "Roll. The highest wins.")
    bench.save_setup("Start")
    made = bench.to_hand_in().to_data()
    store.close()
    monkeypatch.setattr(time, "time", lambda: now + 3 * 3600)
    assert Bench.start_test().seconds_left == pytest.approx(3600, abs=20)
    monkeypatch.setattr(time, "time", lambda: now + 4 * 3600)
    for change in (
        lambda: do(bench, "roll", pile=die),
        lambda: bench.write_rules("High roll", "Better rules"),
        lambda: bench.restore("Start"),
        lambda: bench.choose_setup("Start"),
        lambda: bench.delete_setup("Start"),
        lambda: bench.save_setup("Late"),
        bench.undo,
        bench.clear,
    ):
        with pytest.raises(gk.GameError, match="Time is up"):
            change()
    assert hand_ins.work(grading.hand_in(bench).id).content["data"] == made
    assert Bench.start_test().id != bench.id


def test_nothing_is_brought_into_a_test_and_no_entry_goes_in_without_rules():
    bench = Bench.start_test()
    with pytest.raises(gk.GameError, match="Only the kit"):
        bench.use_deck(OwnDeck("", [0], []))
    with pytest.raises(gk.GameError, match="Nothing may be brought"):
        bench.open_entry(entry.sample())
    bench.write_rules("Blank", " \n")
    with pytest.raises(gk.GameError, match="needs a rules sheet"):
        grading.hand_in(bench)


def test_a_guest_sits_only_when_invited_and_is_sent_no_hidden_card(database):
    _, host, guest = sample_class("Sample A", "Sample B")
    with acting_as(host):
        bench = Bench.mine()
    with acting_as(guest), pytest.raises(gk.GameError, match="closed"):
        Bench.join(bench.id)
    with acting_as(host):
        bench.share(True)
    with acting_as(guest):
        felt = Felt(Bench.join(bench.id))
        sent = listen(felt)
    with acting_as(host):
        deck = do(bench, "take", what="deck", count=52)
        do(bench, "shuffle", pile=deck)
        do(bench, "deal", pile=deck, count=5)
        with pytest.raises(gk.GameError, match="shows every card"):
            bench.as_file()
    with acting_as(guest):
        felt.bench.refresh()
        felt.push()
        for refused in (felt.bench.undo, felt.bench.clear, felt.bench.as_file):
            with pytest.raises(gk.GameError, match=r"someone else's|whose table"):
                refused()
        felt.bench.leave()
    heard, theirs = json.dumps(sent), bench.table.hands[1].cards
    assert [n for n in bench.table.cards_out() if f'{n.removesuffix(":0")}"' in heard] == theirs
    assert str(bench.table.seed) not in heard
    with acting_as(host):
        bench.refresh()
    assert bench.table.piles[-1].cards == [[name, False] for name in theirs]


def test_an_entry_is_graded_blind_and_its_open_questions_are_counted():
    _, author, grader, friend = sample_class("Sample A", "Sample B", "Sample C")
    with acting_as(author):
        bench = Bench.start_test()
        do(bench, "take", what="white", count=7)
        bench.save_setup("Start")
        bench.choose_setup("Start")
        bench.clear()
        bench.write_rules("Sevens", "Take one or two.")
        handed = grading.hand_in(bench)
        assert grading.to_grade() == []
    with acting_as(grader):
        assert [(found.title, found.authors) for found in grading.to_grade()] == [("Sevens", {})]
        copy = grading.table_for(handed.id)
        assert (copy.rules(), copy.table.uses()) == ("Take one or two.", ["7 white tokens"])
        assert author.id not in json.dumps(hand_ins.work(handed.id).content)
        page = opened(handed.id)
        page.beat()
        assert page.view.bench.id == copy.id
        copy.share(True)
        grading.give(copy, GRADE | {"grade": "A"})
        grading.give(copy, GRADE | {"questions": "Who starts?\n\nWho wins?"})
    with acting_as(friend):
        Bench.join(copy.id)
    with acting_as(author):
        assert benches.shared_tables() == []
        with pytest.raises(gk.GameError, match="closed"):
            Bench.join(copy.id)
        (grade,) = grading.received(bench)
        with pytest.raises(gk.GameError, match="blind"):
            critiques.reply(critiques.about(handed.id)[0].id, "You start.")
    assert (grade.answers["grade"], grade.questions) == ("B", ["Who starts?", "Who wins?"])


def test_the_teacher_alone_changes_the_kit_and_a_running_test_keeps_its_own():
    teacher, early, late = sample_class("Sample A", "Sample B")
    short = kit.Kit(minutes=30, dice=9, black=0)
    with acting_as(early):
        Bench.start_test()
        do(Bench.mine(), "take", what="black")
        with pytest.raises(gk.GameError, match="Only the teacher"):
            kit.set_class_kit(short)
    with acting_as(teacher):
        kit.set_class_kit(short)
    with acting_as(late):
        assert Bench.mine().table.box()["die"] == 9
        assert Bench.start_test().seconds_left == pytest.approx(1800, abs=20)
    with acting_as(early):
        assert Bench.start_test().table.kit == Bench.mine().table.kit == kit.Kit()
    with pytest.raises(gk.GameError, match="Dice must be a whole number from 0 to 20"):
        kit.Kit(dice=21)


def test_a_spreadsheet_deck_is_played_saved_and_printed():
    page = gk.table(gk.Deck.from_text(ROWS.decode()))
    page.beat()
    bench = page.view.bench
    do(bench, "flip", pile=bench.table.piles[0].id)
    assert bench.view()["piles"][0]["words"] == "4 cards, Goblin, attack 1"
    again = Entry.from_file(bench.as_file().encode())
    assert again.deck.for_printing().cards == ("Goblin",) * 3 + ("Dragon",)
    assert page.view.tabs.show("Kit")._pdf()[1].startswith(b"%PDF")


def test_an_uploaded_deck_reads_no_file_that_it_names(tmp_path):
    deck = UploadedDeck(f"name,picture\nSpy,{tmp_path / 'private.png'}".encode(), "cards.csv")
    assert deck["Spy"].picture == ""


def test_typing_that_could_not_be_saved_stays_in_the_box_and_is_saved_later(monkeypatch):
    page = gk.table()
    page.beat()
    page.view.sheet.form.values = {"title": "", "rules": "Roll <b>twice</b>."}
    with monkeypatch.context() as broken:
        broken.setenv("GAMEKIT_DATABASE_URL", "sqlite:////dev/null/nowhere.db")
        with pytest.raises(store.StorageError):
            page.beat()
    page.beat()
    assert Bench.mine().rules() == "Roll <b>twice</b>."
    assert "&lt;b&gt;twice" in page.still()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_set_up_of_format_1_opens(encoding):
    bench = Bench.mine()
    bench.write_rules("", "My notes")
    bench.open_entry(Entry.from_file(FROZEN.read_text().encode(encoding)))
    assert bench.table.uses() == [
        "4 cards of your own",
        "1 index card",
        "1 die",
        "3 black tokens",
        "1 page of the pad",
    ]
    assert [card["words"] for card in bench.view()["held"]] == ["Goblin, attack 1"]
    assert bench.table.writing == {"index:0": "Gold 🎲"}
    assert bench.rules() == "My notes\n\n---\n\nA sample of format 1."


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "newer gamekit"),
        ({"kind": "replay"}, "not a set-up"),
        ({"piles": [{"kind": "die", "x": 0, "y": 0}] * 5}, "5 dice, and the kit has 4"),
        ({"hands": [["deck:AS:0"]]}, "has one twice"),
        ({"hands": [["deck:ZZ:0"]]}, "not in the kit"),
        ({"ink": {"page:0": [{"pen": "marker", "points": [1, 1]}]}}, "not a pen"),
        ({"deck": {"cards": [], "faces": [{"words": "", "picture": "<svg>"}]}}, "unreadable"),
        ({"piles": None}, "unreadable"),
    ],
)
def test_a_damaged_set_up_is_refused_with_the_cause(change, why):
    with pytest.raises(gk.GameError, match=why):
        Entry.from_data(entry.sample().to_data() | change)


def test_the_sample_entry_is_ready_to_grade():
    sample = entry.sample()
    assert "sample" in sample.title
    assert sample.table.kit == kit.Kit()
    bench = Bench.to_try(sample)
    assert [hand["name"] for hand in bench.view()["hands"]] == [f"You {n}" for n in (1, 2, 3, 4)]
    with pytest.raises(gk.GameError, match="needs an answer"):
        grading.give(bench, {"questions": "Who deals first?"})
    grading.give(bench, GRADE)
    assert grading.draft(Bench.to_try(sample)) == GRADE


def test_a_set_up_with_the_title_of_a_test_entry_is_one_hand_in_with_versions():
    test, bench = Bench.start_test(), Bench.mine()
    for rules in ("Take one.", "Take two."):
        for table in (test, bench):
            table.write_rules("Sevens", rules)
            grading.hand_in(table)
    handed = [(found.title, found.blind, len(found.versions)) for found in hand_ins.listed()]
    assert handed == [("Sevens", True, 2), ("Sevens (2)", False, 2)]
