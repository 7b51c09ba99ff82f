"""An endless loop is stopped on the board, on the stage and in a room, and play goes on."""

import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.classroom.rooms.choices import Choice
from gamekit.classroom.rooms.room import Room
from gamekit.store.visitor import acting_as
from tests.support.databases import database  # noqa: F401
from tests.support.rooms import sample_class
from tests.support.small_games import Nim

# The check before play must not meet the loops, so they wait for `armed`.
BOARD = """import os, gamekit as gk
os.environ["GAMEKIT_PATIENCE"] = "1"
armed = False
class Count(gk.Game):
    def start(self, rng): return 0
    def moves(self, total): return ["Add", "Spin"]
    def outcome(self, total): return gk.win() if total == 9 else None
    def apply(self, total, move, rng):
        while armed and move == "Spin":
            print("spinning")
        return total + 1
board = gk.play(Count())
armed = True
board"""
STAGE = """import os, gamekit as gk
os.environ["GAMEKIT_PATIENCE"] = "1"
armed = False
class Clock(gk.Game):
    def start(self, rng): return 0
    def outcome(self, tick): return None
    def step(self, tick, inputs, rng):
        while armed and "space" in inputs[0].pressed:
            tick += 0
        return tick + 1
stage = gk.play(Clock())
armed = True
stage"""


@pytest.mark.browser
def test_the_board_names_an_endless_loop_and_plays_on(visit, voila):
    tab = visit(voila.page([BOARD])).at_rest()
    tab.page.get_by_role("button", name="Spin", exact=True).click()
    expect(tab.page.get_by_text("your cell, line 9, in apply: while armed").first).to_be_visible()
    tab.press("Add")
    expect(tab.page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()


@pytest.mark.browser
def test_the_stage_names_an_endless_loop(visit, voila):
    tab = visit(voila.page([STAGE])).at_rest()
    tab.page.locator(".gk-bridge").click()
    expect(tab.page.locator(".gk-board")).to_have_attribute("data-phase", "playing")
    tab.page.keyboard.press("Space")
    expect(tab.page.get_by_text("your cell, line 8, in step: while armed").first).to_be_visible()


def test_a_room_refuses_a_move_that_never_ends_and_takes_another(monkeypatch):
    class Spins(Nim):
        def apply(self, state, take, rng):
            while take == 3:
                pass
            return super().apply(state, take, rng)

    monkeypatch.setenv("GAMEKIT_PATIENCE", "0.15")
    monkeypatch.setattr(Choice, "load", lambda _: Spins())
    with acting_as(sample_class("Sample A")[1]):
        room = Room.open(Choice("Spins", "spins", {}), bot="random")
        room.start()
        with pytest.raises(gk.GameError, match="while take == 3"):
            room.play(3)
        room.play(2)
        assert Room(room.id).match.history == (2,)
