"""Aiming and films on the board, with no browser."""

import pytest

import gamekit as gk

SCREEN = {"width": 780, "height": 520, "ratio": 1, "dark": False, "query": ""}


def send(play, kind, **message):
    surface = play.board.surface
    surface.receive({"type": kind, "turn": surface.bridge.controls["turn"], **message})


def opened(calm=False):
    play = gk.play("pile_up", seed=1, seats=["person"])
    send(play, "screen", calm=calm, **SCREEN)
    return play


def test_aiming_is_no_move_until_the_item_is_let_go():
    play = opened()
    item = play.match.state.pot[0]
    send(play, "key", key="space")
    assert "nothing to let go" in play.board.status
    send(play, "key", key="n")
    send(play, "aim", x=(265 + 1.35 * 40) / 780, y=0.99)
    for key in ("down", "left"):
        send(play, "key", key=key)
    assert play.match.history == ()
    send(play, "key", key="space")
    assert play.match.history == ((item, 37, 15, 0),)
    assert play.board.surface.scene.aiming.aim is None


def test_a_hint_takes_aim():
    play = opened()
    play.hint()
    assert play.game.label(play.board.surface.scene.aiming.aim) in play.board.status


@pytest.mark.parametrize("calm", [False, True])
def test_a_drop_is_filmed_unless_motion_is_reduced_and_aiming_cuts_the_film(calm, monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 1000.0)
    play = opened(calm)
    play.match.play((play.match.state.pot[0], 0, 0, 60))
    surface = play.board.surface
    assert (surface.things_at(1000.1) == surface.scene.things) == calm
    assert surface.things_at(1010) == surface.scene.things
    send(play, "key", key="n")
    assert surface.things_at(1000.2) == surface.scene.things
