import pytest

import gamekit as gk


@pytest.mark.parametrize("name", gk.catalog())
def test_every_tab_of_every_game_opens_with_all_of_its_rules(name):
    board = gk.play(name, seed=1)
    for title in board.tabs.makers:
        assert board.tabs.show(title) is not None, board.tabs._note.text
    panel = board.tabs.built["Change"]
    panel.show_all()
    assert {rule: control.value for rule, control in panel.controls.items()} == board.game.rules
    assert "<img" in board.still()
