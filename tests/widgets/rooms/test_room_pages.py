"""The pages of rooms and tables, pressed without a browser."""

import time
from pathlib import Path

import ipywidgets as widgets
import pytest

import gamekit as gk
from gamekit.classroom import critiques
from gamekit.classroom.table import grading
from gamekit.classroom.table.benches import Bench
from gamekit.store import rooms
from gamekit.store.visitor import acting_as
from gamekit.widgets.classes.critique_form import CritiqueForm
from gamekit.widgets.kit import is_revealed
from gamekit.widgets.rooms.lobby import Lobby
from tests.support.rooms import sample_class
from tests.support.small_games import Nim

TWO_SHEETS = Path(__file__).parents[2] / "cases" / "decks" / "deck-two-sheets.xlsx"


def buttons(widget):
    if is_revealed(widget):
        yield from [widget] * isinstance(widget, widgets.Button)
        for child in getattr(widget, "children", ()):
            yield from buttons(child)


def press(page, *texts):
    for text in texts:
        next(button for button in buttons(page) if button.description == text).click()
        page.beat()


def seen(page):
    page.beat()
    return page


def test_nothing_is_stored_until_a_browser_shows_the_page(home):
    for page in (gk.rooms(), gk.table()):
        assert page.still()
    assert list(home.iterdir()) == []


def test_one_person_plays_the_bots_and_a_reload_comes_back_to_the_seat(monkeypatch):
    page = seen(gk.rooms("face_off"))
    page.part.scenario.value = "One hand"
    page.part.players.value, page.part.bot.value = 3, "beginner"
    press(page, "Open a room", "Start the game")
    page = seen(gk.rooms())
    room, clock = page.part.room, iter(range(int(time.time()), 2**40, 2))
    assert (room.seat, room.game.players, room.game.max_hands) == (0, 3, 1)
    monkeypatch.setattr(time, "time", lambda: next(clock))
    for _ in range(40):
        if room.match.mover == 0:
            page.part.showing().on_move(room.match.moves()[-1])
        page.beat()
    assert room.match.outcome
    assert page.part.rating.children
    assert seen(gk.rooms("face_off")).part.rating.children
    press(page, "Rematch")
    assert (page.part.room.seat, page.part.room.record.stage) == (1, "playing")


@pytest.mark.parametrize(("game", "seconds"), [("letter_boxes", 0), ("face_off", 3600)])
def test_coming_for_another_game_or_much_later_leaves_a_finished_room(monkeypatch, game, seconds):
    page, now = seen(gk.rooms("face_off")), time.time
    press(page, "Open a room")
    with rooms.changing(page.part.room.id) as (record, _):
        record.stage = "over"
    monkeypatch.setattr(time, "time", lambda: now() + seconds)
    assert isinstance(seen(gk.rooms(game)).part, Lobby)


def test_a_spectator_takes_notes_and_is_sent_to_the_lobby_when_the_room_closes():
    _, player, watcher = sample_class("Sample A", "Sample B")
    with acting_as(player):
        playing = seen(gk.rooms("letter_boxes"))
        press(playing, "Open a room", "Start the game")
    with acting_as(watcher):
        watching = seen(gk.rooms())
        press(watching, "Watch")
        assert not watching.part.showing().moves
        watching.part._remark.values = {"note": "Read the rules twice"}
        press(watching, "Keep the note")
        assert "is kept" in watching.part.note.text
    with acting_as(player):
        press(playing, "Close the room")
    with acting_as(watcher):
        assert isinstance(seen(watching).part, Lobby)
        assert "closed" in watching.note.text


@pytest.mark.parametrize(("game", "secret"), [("letter_boxes", True), ("yin_yang", False)])
def test_every_move_that_arrives_is_read_out_but_none_that_may_be_secret(game, secret):
    _, player, watcher = sample_class("Sample A", "Sample B")
    with acting_as(player):
        playing = seen(gk.rooms(game))
        press(playing, "Open a room", "Start the game")
    with acting_as(watcher):
        watching = seen(gk.rooms())
        press(watching, "Watch")
    room, expected = playing.part.room, ""
    with acting_as(player):
        for _ in range(2):
            room.play(move := room.match.moves()[0])
            expected += "Sample A moved. " if secret else f"Sample A: {room.game.label(move)}. "
    with acting_as(watcher):
        assert seen(watching).part.board.surface.bridge.controls["said"] == expected.strip()


@pytest.mark.parametrize(("game", "why"), [(Nim(), "Hand it in"), ("invaders", "real-time")])
def test_a_game_that_a_room_cannot_hold_is_refused(game, why):
    with pytest.raises(gk.GameError, match=why):
        gk.rooms(game)


def test_a_set_up_is_saved_and_laid_out_again_and_the_kit_is_changed():
    page = seen(gk.table())
    page.view.bench.act({"do": "take", "what": "die"})
    page.view.tabs.show("Set-ups").name.value = "One die"
    press(page, "Save the set-up", "Clear the table")
    assert Bench.mine().table.uses() == []
    press(page, "Lay out")
    page.view.tabs.show("Kit").amounts["minutes"].value = 90
    press(page, "Set the kit")
    assert Bench.mine().table.uses() == ["1 die"]
    press(page, "The test", "Start the clock")
    assert page.pulse.countdown() == ("Time left", pytest.approx(90 * 60, abs=30))


def test_a_grade_given_at_the_table_and_again_on_the_class_page_is_one_grade():
    _, author, grader = sample_class("Sample A", "Sample B")
    answers = {"anyone": "Yes", "original": "Yes", "fun": "No", "questions": "<b>Who</b> starts?"}
    with acting_as(author):
        Bench.start_test().write_rules("Sevens", "Take one or two.")
        handed = grading.hand_in(Bench.start_test())
    with acting_as(grader):
        page = seen(gk.table())
        press(page, "Entries to grade", "Play it")
        page.view.tabs.show("Grade").form.values = answers | {"grade": "A"}
        press(page, "Give the grade")
        form = CritiqueForm(handed.id, 1)
        assert form.ask_form({})["replaces"]
        form.ask_write({"form": grading.FORM, "answers": answers | {"grade": "C"}, "uid": "new"})
    with acting_as(author):
        assert len(critiques.about(handed.id)) == 1
        page = seen(gk.table())
        press(page, "The test")
        shown = page.view.tabs.show("Entry")._grades.value
    assert "Grade C · 1 open question<" in shown and "&lt;b&gt;Who" in shown


def test_a_deck_is_loaded_from_the_sheet_that_is_chosen():
    page = seen(gk.table())
    loader = page.view.tabs.show("Kit").loader
    loader.load(TWO_SHEETS.read_bytes(), TWO_SHEETS.name)
    first, sheet = Bench.mine().deck, loader.choosers["sheet"]
    sheet.value = other = sheet.options[1]
    press(page, "Load it this way")
    assert loader.choosers["sheet"].value == other
    assert Bench.mine().deck != first
