"""A board with no browser: opening its page, and pressing what is on it."""

import ipywidgets as widgets

import gamekit as gk
from gamekit.core import Rng
from gamekit.widgets.kit import is_revealed

SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": True}


def show(surface, query=""):
    surface.receive({"type": "screen", "query": query, **SCREEN})


def opened(game, query="", **options):
    """What loading a page gives. Call it again for a reload."""
    desk = gk.play(game, **options)
    show(desk.board.surface, query)
    return desk


def buttons(widget, starting=""):
    """The buttons on show whose words start so."""
    if not is_revealed(widget):
        return []
    if isinstance(widget, widgets.Button):
        return [widget] if widget.description.startswith(starting) else []
    return [
        found for child in getattr(widget, "children", ()) for found in buttons(child, starting)
    ]


def press(widget, starting):
    buttons(widget, starting)[0].click()


def set_rule(desk, name, value):
    panel = desk.tabs.show("Change")
    panel.show_all()
    panel.controls[name].value = value
    return panel


def play_on(desk, moves=1):
    """So many moves, whoever's turn it is, that end the game only if all do. Gives the replay."""
    for _ in range(moves):
        match = desk.match
        going_on = (
            move
            for move in match.moves()
            if not match.game.outcome(match.game.apply(match.state, move, Rng(match.seed)))
        )
        match.play(next(going_on, match.moves()[0]))
    return desk.match.replay()
