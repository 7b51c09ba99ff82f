"""The tutorial's examples and exercises, run from the notebook's own cells."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import gamekit as gk
from gamekit.api.exercises import mark
from gamekit.cli import main
from gamekit.core.game import still_knows
from gamekit.games.warm_up_dj import WarmUpDJ
from gamekit.lab.checking import check
from tests.support.browser import PHONE

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "notebooks" / "make_a_game.ipynb", 4)
EXAMPLES = {
    "tic-tac-toe": "TicTacToe",
    "pig": "Pig",
    "connect-four": "ConnectFour",
    "menagerie": "Menagerie",
}


def tagged(tag):
    return [cell.source for cell in NOTEBOOK.cells if tag in cell.metadata.get("tags", ())]


def run(source, names):
    """Run a cell, and give the value of its last line."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(ast.unparse(last), names)


def defined(tag, name):
    names = {"__name__": "__main__"}
    exec(re.sub(r"(?m)^gk\.play.*", "", "\n".join(tagged(tag))), names)
    return names[name]


def played(tag, moves, seed=0, **rules):
    match = gk.Match(defined(tag, EXAMPLES[tag])(**rules), seed)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("tag", EXAMPLES)
def test_an_example_is_sound_and_uses_public_names_only(tag):
    findings = check(defined(tag, EXAMPLES[tag])(), seconds=0.4)
    assert findings.ended
    assert not findings.notes
    source = "\n".join(tagged(tag))
    assert set(re.findall(r"gk\.(\w+)", source)) <= set(gk.__all__)
    assert source.count("gamekit") == source.count("import gamekit as gk\n")


def test_tic_tac_toe_takes_at_most_25_ordinary_lines():
    lines = [line for line in tagged("tic-tac-toe")[0].splitlines() if line.strip()]
    assert len(lines) <= 25
    assert all(len(line) <= 100 and ";" not in line for line in lines)


def test_tic_tac_toe_is_won_by_a_line_and_drawn_by_a_full_board():
    assert played("tic-tac-toe", [0, 2, 1, 4, 8, 6]).outcome == gk.win(1)
    assert played("tic-tac-toe", [0, 1, 2, 4, 3, 5, 7, 6, 8]).outcome == gk.draw()


def test_in_pig_a_one_loses_the_pot_and_holding_banks_it():
    rolls = {match.state.die: match for match in (played("pig", ["Roll"], s) for s in range(40))}
    assert (rolls[1].state.pot, rolls[1].mover) == (0, 1)
    rolls[5].play("Hold")
    assert (rolls[5].state.scores, rolls[5].mover) == ((5, 0), 1)


@pytest.mark.parametrize("moves", ["0101010", "0011332", "01122323353", "65544343313"])
def test_connect_four_is_won_up_across_and_aslant(moves):
    assert played("connect-four", map(int, moves)).outcome == gk.win(0)


def test_in_menagerie_nobody_sees_the_other_hand_and_an_ant_beats_a_dragon():
    match = played("menagerie", [])
    assert match.view(0).hands == (match.state.hands[0], (None,) * 4)
    assert match.view(None).hands == ((None,) * 4,) * 2
    assert match.game.beats("Ant", "Dragon")
    assert not match.game.beats("Ant", "Fox")


def test_the_solver_follows_a_rule_that_its_fast_form_does_not_know():
    changed = defined("rung-3", "FacesCost")
    # The queen repels the spade and costs a token, which takes it from 1 to below 0.
    deal = {"dancer_cards": "2S 3H", "hand_cards": "KS QH", "suit_bonus": 2}
    assert not still_knows(changed(), "fast_solve")
    assert gk.solve(WarmUpDJ(**deal)).solvable is True
    assert gk.solve(changed(**deal)).solvable is False


def test_each_exercise_says_not_yet_until_it_is_done(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = gk.play("warm_up_dj", seed=3)
    garden = gk.reskin("warm_up_dj", title="Bee Garden")
    names = {"gk": gk, "mark": mark, "WarmUpDJ": WarmUpDJ, "board": board, "garden": garden}
    names["__name__"] = "__main__"
    exercises = tagged("exercise")
    assert [run(cell, names).done for cell in exercises] == [False] * 5
    assert "apply gave nothing back" in repr(run(exercises[4], names))

    board.change_rules(board.game.with_rules(hand_size=7))
    names["garden"] = gk.reskin("warm_up_dj", title="Owl Wood")
    exercises[2] = exercises[2].replace("return super", "return record.rank == 'A' or super")
    assert main(re.search(r"!gamekit (.*)", exercises[3])[1].split()) == 0
    exercises[4] = exercises[4].replace("state = (", "return (")
    assert [run(cell, names).done for cell in exercises] == [True] * 5


@pytest.mark.browser
def test_tic_tac_toe_is_played_to_a_win_after_its_cell_is_edited_and_run_again(visit, lab):
    (cell,) = tagged("tic-tac-toe")
    cell = cell.replace("TicTacToe())", 'TicTacToe(), seats=["person", "person"])')
    draft = cell.replace('"XO"', '"AB"').replace("gk.play(", "draft = gk.play(")
    tab = visit(lab.page([draft, cell])).run_all().at_rest()
    for row, column in ((1, 1), (2, 1), (1, 2), (2, 2), (1, 3)):
        tab.press(f"Row {row}, column {column}: empty")
    expect(tab.page.locator(".gk-status")).to_contain_text("Player 1 wins")
    expect(tab.page.get_by_role("button", name="Row 1, column 3: X")).to_be_attached()


@pytest.mark.browser
def test_the_tutorial_is_a_page_that_fits_a_phone(visit, voila):
    tab = visit(voila.page("make_a_game"), width=PHONE).at_rest()
    expect(tab.page.locator(".gk-board")).to_have_count(7)
    expect(tab.page.get_by_text("○ Not yet.")).to_have_count(5)
    assert not tab.scrolls_sideways()
    tab.assert_clean()
