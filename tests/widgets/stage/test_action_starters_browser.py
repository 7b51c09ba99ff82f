"""Each action starter is played to an ending with real keys."""

import json

import pytest
from playwright.sync_api import expect

from gamekit.library.starters import write_starter
from tests.support.starters import cells_before_play

pytestmark = pytest.mark.browser

PLAYS = {
    "platformer": "gk.play(MyPlatformer())",
    "adventure": """class Short(MyAdventure):
    world = gk.TileMap.from_text(["#######", "#SoKDG#", "#######"], legend)
gk.play(Short())""",
    "arena": "gk.play(MyArena(fish_to_win=1, melt=120))",
}


def test_the_action_starters_are_played_with_real_keys(visit, voila, tmp_path):
    # A game's look reads its art by name, so each notebook's names are kept apart.
    cells = [f"import os\nos.chdir({str(tmp_path)!r})"]
    for model, play in PLAYS.items():
        steps = cells_before_play(write_starter(tmp_path / f"my_{model}", model))
        *before, last = "\n".join([*steps, play]).splitlines()
        source = "\n".join(before)
        cells += [f"own = {{'__name__': '__main__'}}\nexec({source!r}, own)\neval({last!r}, own)"]
    tab = visit(voila.page(cells))
    page, keys = tab.page, tab.page.keyboard

    def begin(index, *held):
        board = page.locator(".gk-board").nth(index)
        board.scroll_into_view_if_needed()
        tab.at_rest(board=index)
        page.get_by_role("button", name="Play", exact=True).first.click()
        expect(board).to_have_attribute("data-phase", "playing")
        for key in held:
            keys.down(key)
        return board

    def wait(board, ticks):
        goal = int(board.get_attribute("data-tick")) + ticks
        tab.until(lambda: int(board.get_attribute("data-tick")) >= goal)

    def ends(board, words, *held):
        expect(board).to_have_attribute("data-phase", "over")
        expect(board.locator(".gk-stage-card")).to_contain_text(words)
        for key in held:
            keys.up(key)

    # The radish runs up to the first step. A full jump from there comes down in the gap.
    board = begin(0, "ArrowRight")
    wait(board, 110)
    keys.down("Space")
    ends(board, "Game over", "ArrowRight", "Space")

    ends(begin(1, "ArrowRight"), "11", "ArrowRight")  # A star, the key and the door.

    board = begin(2, "d", "ArrowLeft")
    wait(board, 30)
    keys.up("ArrowLeft")
    keys.up("d")
    keys.down("w")
    ends(board, "Player 2 wins!", "w")
    page.get_by_role("button", name="Replay", exact=True).last.click()
    with page.expect_download() as saved:
        page.get_by_text("Save this replay").click()
    moves = json.loads(saved.value.path().read_text("utf-8"))["moves"]
    assert any(
        ticks > 20 and "right" in str(held) and "left" in str(held) for ticks, *held in moves
    )
    tab.assert_clean()
