"""YinYang's rules, levels, generator and look."""

import math

import pytest

import gamekit as gk
from gamekit.games.yin_yang import generate, music
from gamekit.games.yin_yang.calligraphy import reading
from gamekit.games.yin_yang.levels import LEVELS
from gamekit.games.yin_yang.look import window_for
from gamekit.parts.looking import scene_of


def plain_par(layout, slide=True):
    """Every position after one move, then after two, straight from the text."""
    spots = {(x, y): c for y, row in enumerate(layout.split()) for x, c in enumerate(row)}

    def roll(x, y, dx, dy):
        while spots.get((x + dx, y + dy), "#") != "#":
            x, y = x + dx, y + dy
            if not slide:
                break
        return x, y

    now = seen = {tuple(cell for cell, char in spots.items() if char in "BW")}
    moves, ways = 0, ((0, 1), (0, -1), (1, 0), (-1, 0))
    while now and all(a != b for a, b in now):
        now = {(roll(*a, *way), roll(*b, *way)) for a, b in now for way in ways} - seen
        seen, moves = seen | now, moves + 1
    return moves if now else None


def played(layout, *moves, **rules):
    match = gk.Match(gk.load("yin_yang", layout=layout, **rules))
    for move in moves:
        match.play(move)
    return match


def test_the_pars_of_the_sheet():
    assert len(gk.solve("yin_yang", layout="#B.W#").line) == 1
    assert len(gk.solve("yin_yang", layout="B..\n...\n..W").line) == 2
    assert len(gk.solve("yin_yang", layout="B..\n...\n..W", slide=False).line) == 4


def test_a_level_that_cannot_be_won_is_reported_and_is_no_error():
    assert gk.solve("yin_yang", layout="#B#W#").solvable is False
    assert "Black is at" in scene_of(played("#B#W#", "left"), 0).text


def test_a_search_that_hits_its_budget_does_not_say_unsolvable():
    assert gk.solve("yin_yang", level=30, budget=10).solvable is None


def test_one_move_slides_both_balls_and_neither_blocks_the_other():
    state = played("B...#\n.W...", "right").state
    assert (state.yang, state.yin) == ((3, 0), (4, 1))
    assert played("B.W.", "right").outcome == gk.win(0)
    assert played("B.W.", "right", slide=False).outcome is None


def test_a_move_that_shifts_neither_ball_is_not_counted():
    assert played("B.W", "up", "down", "left").state.made == 1


def test_the_levels_rise_and_every_par_is_shortest_and_wins():
    assert len({level.layout for level in LEVELS}) == len(LEVELS) >= 24
    assert [level.par for level in LEVELS] == sorted(level.par for level in LEVELS)
    for number, level in enumerate(LEVELS, 1):
        line = gk.solve("yin_yang", level=number).line
        assert len(line) == level.par == plain_par(level.layout)
        assert played("", *line, level=number).outcome == gk.win(0)
        assert len(gk.solve("yin_yang", level=number, slide=False).line) == plain_par(
            level.layout, False
        )


@pytest.mark.parametrize("slide", [True, False])
def test_the_generator_gives_the_par_asked_for(slide):
    for par in range(1, 13):
        assert plain_par(generate(par, 7, 7, par, slide=slide), slide) == par


def test_the_generator_says_when_it_finds_nothing(monkeypatch):
    monkeypatch.setattr("gamekit.games.yin_yang.generator._WORK", 30_000)
    with pytest.raises(gk.GameError, match="Make the level larger"):
        generate(9, 2, 2)


def test_the_counter_turns_to_surplus_past_three_or_past_a_longer_par():
    assert [reading(made, 2) for made in range(1, 6)] == list("一二三余余")
    assert [reading(made, 5) for made in range(3, 7)] == list("三四五余")
    assert [reading(made, 22) for made in (10, 12, 20, 21)] == ["十", "十二", "二十", "二十一"]


def test_the_win_window_differs_with_the_count():
    assert len({window_for(made, 1) for made in (1, 2, 3, 4)} | {window_for(4, 4)}) == 5
    assert "One breath" in scene_of(played("B.W", "left"), 0).svg()


def test_the_counter_needs_no_chinese_font():
    scene = scene_of(played("B..\n...\n..W", "up", "down", "up", "down"), 0)
    assert ">4<" in scene.svg()
    assert max(map(ord, scene.svg())) < 0x2E80


def test_both_pieces_are_played_and_are_plucked_on_five_notes():
    pieces = {scene_of(played("", level=level), 0).music for level in (1, 7)}
    assert pieces == {music.MOUNTAIN_PATH, music.MOON_ON_WATER}
    for piece in pieces:
        pitches = [tone.slide_to or tone.pitch for tone in piece.tones]
        assert len({round(12 * math.log2(pitch / 440)) % 12 for pitch in pitches}) == 5
        assert {tone.wave for tone in piece.tones} == {"pluck"}
    assert scene_of(played("B..\n..W", "up"), 0).sounds


def test_the_sage_wins_in_par():
    match = played("", level=20)
    bot = match.game.bots(0)["sage"]
    while not match.outcome:
        match.play(bot(match.state, match.moves(), gk.core.Rng()))
    assert len(match.history) == LEVELS[19].par
