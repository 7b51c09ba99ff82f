"""A match in progress and changed rules survive, and whatever replaces them offers a way back."""

import json
import random
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.store import shelves
from gamekit.widgets.kit import discard
from tests.support.desks import buttons, opened, play_on, press, set_rule, show
from tests.support.small_games import Nim

SAMPLES = Path(__file__).parents[2] / "samples"
DJ = "warm_up_dj"


def bots_match(desk):
    match = gk.Match(desk.game, 99)
    for _ in range(4):
        match.play(match.moves()[-1])
    return match.replay()


def ways_back(desk):
    for older in (b for b in buttons(desk) if b.description.endswith(" older")):
        older.click()
    return buttons(desk, "Back to ")


@pytest.mark.parametrize(
    ("game", "rule"), [("gridiron", "no_pair_hint"), ("dinner_party", "hints")]
)
def test_a_rule_that_would_have_changed_no_position_lets_the_match_go_on(game, rule):
    desk = opened(game)
    before = play_on(desk, 3)
    set_rule(desk, rule, True)
    for board in (desk, opened(game)):
        assert (board.match.history, board.match.seed) == (before.moves, before.seed)
        assert board.game.rules[rule] is True


def seat_a_bot(desk):
    desk.tabs.show("Set-up").children[-1].children[0].value = "random"


def play_on_from_the_start(desk):
    desk.tabs.show("Replay").slider.value = 0
    press(desk, "Play on from here")


REPLACEMENTS = {
    "a rule": (DJ, lambda desk: set_rule(desk, "dancers", 8)),
    "a seed": (DJ, lambda desk: setattr(desk.seed_box, "value", "77")),
    "a start": (DJ, lambda desk: press(desk.tabs.show("Set-up"), "A dealt hand")),
    "a seat": ("face_off", seat_a_bot),
    "playing on": (DJ, play_on_from_the_start),
    "a new game": (DJ, lambda desk: press(desk, "New game")),
    "a retry": ("dinner_party", lambda desk: desk.retry()),
    "a level": ("dinner_party", lambda desk: desk.open_level(2)),
}


@pytest.mark.parametrize(("game", "replace"), REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_the_way_back_to_a_replaced_match_outlasts_a_reload(game, replace):
    desk = opened(game)
    before = play_on(desk, 2)
    replace(desk)
    assert desk.match.replay() != before
    desk = opened(game)
    press(desk, "Back to ")
    assert desk.match.replay() == opened(game).match.replay() == before


def test_going_back_sets_aside_the_match_that_it_replaces():
    desk = opened(DJ)
    first = play_on(desk, 2)
    desk.seed_box.value = "77"
    second = play_on(desk, 3)
    for words, wanted in (("(move 2)", first), ("(move 3)", second)):
        press(desk, f"Back to your game {words}")
        assert desk.match.replay() == wanted
    press(desk, "Forget it")
    assert not ways_back(opened(DJ))


def test_a_links_match_survives_a_reload_and_spares_the_one_that_was_left():
    left = play_on(opened("gridiron"), 3)
    linked = play_on(opened("gridiron", "?seed=42"), 2)
    desk = opened("gridiron", "?seed=42")
    assert (desk.match.replay(), linked.seed) == (linked, 42)
    press(desk, "Back to your game (move 3")
    assert opened("gridiron", "?seed=42").match.replay() == left


def test_a_watched_match_is_not_the_persons_until_they_move_in_it():
    desk = opened(DJ)
    own = play_on(desk, 2)
    desk.open_replay(bots_match(desk))
    press(desk, "Undo")
    assert opened(DJ).match.replay() == own
    taken_over = play_on(desk)
    desk = opened(DJ)
    assert desk.match.replay() == taken_over
    press(desk, "Back to your game (move 2)")
    assert desk.match.replay() == own


def test_a_changed_rule_survives_with_no_move_made_and_after_the_game_is_over():
    set_rule(opened(DJ), "hand_size", 6)
    desk = opened(DJ)
    assert desk.game.hand_size == 6
    while not desk.match.outcome:
        play_on(desk)
    desk = opened(DJ)
    assert (desk.game.hand_size, desk.match.history) == (6, ())


def test_the_rules_of_a_pin_that_is_opened_on_the_board_survive():
    desk = opened(DJ)
    desk.tabs.show("Journal")._page.open_replay(gk.Match(gk.load(DJ, hand_size=7), 3).replay())
    assert opened(DJ).game.hand_size == 7


def test_tuning_a_rule_sets_nothing_aside_and_resetting_does():
    desk = opened(DJ)
    for name, value in (("hand_size", 6), ("hand_size", 7), ("dancers", 8)):
        set_rule(desk, name, value)
    assert not ways_back(desk)
    press(desk, "Reset the rules")
    press(desk, "Back to your rules (hand size 7, dancers 8)")
    assert (desk.game.hand_size, desk.game.dancers) == (7, 8)


def test_resetting_the_rules_and_reloading_both_stay_on_the_level():
    desk = opened("yin_yang")
    desk.open_level(4)
    set_rule(desk, "slide", False)
    press(desk, "Reset the rules")
    assert desk.game == opened("yin_yang").game == gk.load("yin_yang", level=4)


def test_choosing_a_level_by_its_slider_sets_a_painted_one_aside():
    desk = opened("yin_yang")
    set_rule(desk, "layout", "B..\n..W")
    set_rule(desk, "level", 3)
    assert desk.game == gk.load("yin_yang", level=3)
    press(desk, "Back to your own level")
    assert desk.game.layout == "B..\n..W"


def editor_of(desk):
    press(desk, "Edit")
    show(desk.editor.canvas.surface)
    return desk.editor


@pytest.mark.parametrize("reloads", [False, True])
def test_a_painted_level_keeps_its_name_and_is_offered_after_another_level(reloads):
    desk = opened("yin_yang")
    editor = editor_of(desk)
    editor.paste("B..\n..W")
    editor.name.value = "Open yard"
    editor.play()
    desk.open_level(2)
    desk = opened("yin_yang") if reloads else desk
    assert buttons(desk, "Back to “Open yard”")
    editor = editor_of(desk)
    assert editor.name.value == ""
    press(editor, "Back to “Open yard”")
    assert (editor.text, editor.name.value) == ("B..\n..W", "Open yard")


def test_a_reload_in_the_editor_comes_back_to_the_draft():
    editor_of(opened("yin_yang")).paste("B#\n.W")
    desk = opened("yin_yang")
    show(desk.editor.canvas.surface)
    assert (desk.editing, desk.editor.text) == (True, "B#\n.W")


def test_two_tabs_of_one_game_lose_neither_match():
    one, other = opened(DJ), opened(DJ)
    first, second = play_on(one, 2), play_on(other, 3)
    desk = opened(DJ)
    assert desk.match.replay() == second
    press(desk, "Back to ")
    assert desk.match.replay() == first


def test_a_cell_that_is_run_again_starts_afresh_and_offers_the_last_match():
    for moves in (1, 2):
        desk = opened(Nim())
        assert desk.match.history == ()
        left = play_on(desk, moves)
    desk = opened(Nim())
    [way] = ways_back(desk)
    way.click()
    assert desk.match.replay() == left


def test_a_named_board_resumes_whatever_its_seed():
    def visit(seed):
        desk = gk.play(DJ, seed)
        desk.keep_as("a hand-in")
        show(desk.board.surface)
        return desk

    left = play_on(visit(1), 2)
    assert visit(2).match.replay() == left
    assert opened(DJ).match.history == ()


def test_a_store_that_fails_is_reported_and_the_way_back_still_works(monkeypatch):
    def refuse(*_):
        raise gk.GameError("The disk is full.")

    desk = opened(DJ)
    monkeypatch.setattr("gamekit.store.saves.remember", refuse)
    before = play_on(desk, 2)
    set_rule(desk, "dancers", 8)
    assert "will not survive a reload. The disk is full." in desk.way_back.children[-1].text
    press(desk, "Back to ")
    assert desk.match.replay() == before


def first_release_sample():
    return json.loads((SAMPLES / "bookmark-1.json").read_text())


def test_a_match_left_on_a_page_that_has_since_changed_its_rules_is_found():
    sample = first_release_sample()
    shelves.remember("match", sample["key"], sample["value"])
    desk = opened(DJ, winnable_deal=True)
    assert (desk.match.seed, len(desk.match.history)) == (4, 2)


def test_a_newer_bookmark_is_left_as_it_is():
    key, newer = first_release_sample()["key"], {"format": 99}
    shelves.remember("match", key, newer)
    desk = opened(DJ)
    play_on(desk)
    assert "newer gamekit" in desk.way_back.children[-1].text
    assert shelves.recall("match", key) == newer


def test_a_match_that_no_longer_fits_its_game_is_said_to_and_is_not_deleted():
    sample = first_release_sample()
    sample["value"]["replay"]["moves"].append("gone")
    shelves.remember("match", sample["key"], sample["value"])
    desk = opened(DJ)
    assert "can't be opened. Move 3" in desk.board.status
    assert ways_back(desk)


def test_bookmarks_and_drafts_in_format_2_open():
    for kept in json.loads((SAMPLES / "bookmark-2.json").read_text("utf-8")):
        shelves.remember(**kept)
    desk = opened("yin_yang")
    assert (desk.game.level, desk.match.history) == (2, ("up",))
    press(editor_of(desk), "Back to “Open yard”")
    assert desk.editor.text == "B..\n..W"
    press(desk, "Back to “Open yard” (move 1)")
    assert (desk.editing, desk.match.history) == (False, ("down",))


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_actions_and_reloads_loses_a_match_in_progress(seed):
    rng, desk = random.Random(seed), opened(DJ)
    actions = [
        lambda: set_rule(desk, "dancers", rng.randint(6, 12)),
        lambda: set_rule(desk, "dancers_visible", not desk.game.dancers_visible),
        lambda: setattr(desk.seed_box, "value", str(rng.randrange(999))),
        lambda: desk.open_replay(bots_match(desk)),
        lambda: press(desk.tabs.show("Set-up"), "Whole game"),
        lambda: None,
    ]
    for _ in range(10):
        if desk.match.made > 3:
            press(desk, "New game")
        before = play_on(desk)
        rng.choice(actions)()
        if rng.random() < 0.5:
            discard(desk)
            desk = opened(DJ)
        now = desk.match.replay()
        if (now.seed, now.moves) != (before.seed, before.moves):
            press(desk, "Back to ")
            assert desk.match.replay() == before
