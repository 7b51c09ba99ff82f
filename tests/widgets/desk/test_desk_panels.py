"""What the tabs beside a board say."""

import gamekit as gk
from gamekit.core.rules import fill_in
from tests.support.desks import buttons, opened, play_on, press, set_rule
from tests.support.small_games import Nim


def test_a_rules_page_takes_its_figures_and_words_from_the_rules():
    page = "Take {cards:card|cards} of {deck}, {jokers:with|without} jokers. {x} and {} stay."
    assert fill_in(page, {"cards": 1, "deck": 1000, "jokers": False}) == (
        "Take 1 card of 1,000, without jokers. {x} and {} stay."
    )
    assert fill_in(page, {"cards": 6, "deck": 0.5, "jokers": True}).startswith(
        "Take 6 cards of 0.5, with jokers."
    )


def test_the_rules_tab_follows_the_rules_and_tells_the_teachers_from_the_students():
    desk = opened("warm_up_dj", dancers=8)
    panel = set_rule(desk, "hand_size", 6)
    page = desk.tabs.show("Rules").value
    assert "starts with:</b> Dancers 8 (usually 10)." in page
    assert "Changed here:</b> Hand size 6 (was 5)." in page
    assert "6 records" in page
    assert "five records" not in page
    marked = [name for name, row in panel._rows.items() if "gk-changed" in row._dom_classes]
    assert marked == ["hand_size"]


def test_a_refusal_stands_under_its_control_and_names_rules_as_their_controls_do():
    panel = set_rule(opened("face_off"), "leftover_to", 40)
    assert "Leftover to" in panel.note.text
    assert "leftover_to" not in panel.note.text
    shown = panel._list.children
    assert shown[shown.index(panel.note) - 1] is panel._rows["leftover_to"]


def test_set_up_marks_the_start_in_force():
    desk = opened("face_off")
    page = desk.tabs.show("Set-up")

    def marked():
        return [b.description for b in buttons(page) if "gk-current" in b._dom_classes]

    assert marked() == ["Whole game"]
    press(page, "One hand")
    assert marked() == ["One hand"]
    set_rule(desk, "max_hands", 5)
    assert marked() == ["Five hands"]


def test_an_opened_replay_plays_to_its_end_unless_it_is_scrubbed():
    replay, desk = play_on(opened(Nim()), 3), opened(Nim())

    def wait():
        surface = desk.board.surface
        surface.receive({"type": "timer", "id": surface.presenter._timer[0]})
        return desk.tabs.built["Replay"].slider.value

    desk.open_replay(replay)
    assert [wait() for _ in range(4)] == [1, 2, 3, 3]
    press(desk, "Play it back")
    assert wait() == 1
    press(desk.tabs, "Back")
    assert wait() == 0


def test_a_warning_stands_while_the_rules_leave_no_way_to_win():
    desk = gk.play("yin_yang", layout="B#W")
    assert "can't be won" in desk._warning.text
    desk.open_level(1)
    assert desk._warning.text == ""
