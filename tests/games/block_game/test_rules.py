import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.block_game import BlockGame, Level, bots
from gamekit.games.block_game.rules import Dig, spun
from gamekit.lab.real_time import play_out


def shifted(level, ticks):
    game = BlockGame(level=level)
    return bots.run_of(game, [Dig(tick + ticks, cell) for tick, cell in bots.plan(game)]).outcome


@pytest.mark.parametrize("level", range(1, 11))
def test_each_shipped_replay_wins_and_so_do_its_digs_a_little_early_or_late(level):
    game = BlockGame(level=level)
    assert gk.Run.from_replay(game.winning_replay(), game).outcome == gk.win()
    assert [shifted(level, -4), shifted(level, 4)] == [gk.win(), gk.win()]


@pytest.mark.parametrize("level", range(2, 11))
def test_after_the_first_level_the_same_digs_half_a_cycle_later_lose(level):
    assert shifted(level, BlockGame().turn_ticks) == gk.loss()


def test_a_block_turns_once_clockwise_then_once_back():
    run, angles = gk.Run(BlockGame(level=2, turn_ticks=60)), []
    for _ in range(5):
        for _ in range(30):
            run.step()
        angles.append(run.state.shapes[8, 5].body.rotation_vector.x)
        assert run.state.shapes[8, 5].body.angle == pytest.approx(spun(run.state.turns) / 57.2958)
    assert angles == pytest.approx([-1, 1, -1, 1, -1])
    assert [spun(turns) for turns in (0, 0.5, 1, 1.5)] == [0, 180, 360, 180]


def test_a_block_costs_a_shovel_stone_costs_nothing_and_no_shovel_digs_nothing():
    run = gk.Run(BlockGame(level=2))
    for cell, shovels, blocks in [((1, 12), 1, 2), ((8, 2), 0, 1), ((8, 5), 0, 1)]:
        run.step(bots.click(cell))
        assert (run.state.shovels, len(run.state.blocks)) == (shovels, blocks)


def test_the_arrows_choose_a_block_and_space_digs_it():
    run = gk.Run(BlockGame())
    for key in ("down", "space"):
        run.step(gk.Input([key], [key]))
    assert [dig.cell for dig in run.state.digs] == [(10, 7)]


def test_the_expert_finds_new_moments_when_the_spin_is_changed():
    assert play_out(BlockGame(level=4, turn_ticks=50), 0, ["expert"], Rng()).outcome == gk.win()


def test_a_bad_map_names_the_place():
    class Own(BlockGame):
        def layout(self):
            return Level("Mine", "", 1, "B.E #?#")

    with pytest.raises(gk.GameError, match="row 2, column 2"):
        gk.Run(Own())
