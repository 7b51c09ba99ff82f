import json
import tracemalloc
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import gamekit as gk
from gamekit.core import Replay, Rng
from gamekit.core.arcade import controls_of, next_level, record_of
from gamekit.core.run import Playback
from gamekit.lab.real_time import play_out, real_time_bot
from tests.support.stage_games import Walk, Walker

RIGHT = gk.Input(held=["right"])


class Declared(Walker):
    """The state is a value on the outside, but what it holds is changed in place."""

    mutable_world = True

    def start(self, rng):
        return (type("World", (), {"walk": Walk()})(),)

    def step(self, state, inputs, rng):
        state[0].walk = super().step(state[0].walk, inputs, rng)
        return state

    def outcome(self, state):
        return None

    def view(self, state, player):
        return state[0].walk


class Undeclared(Declared):
    mutable_world = False

    def start(self, rng):
        return list(super().start(rng))


def walked(ticks, game=Walker, inputs=RIGHT):
    run = gk.Run(game, seed=4)
    for _ in range(ticks):
        run.step(inputs)
    return run


@pytest.mark.parametrize("game", [Walker, Declared, Undeclared])
def test_rewinding_and_replaying_give_the_states_that_were_played(game):
    chance, run = Rng(1), gk.Run(game, seed=2)
    bot = real_time_bot(Walker(), "random")
    seen = [run.view(0)]
    for _ in range(1500):
        if chance.random() < 0.01:
            run.rewind(chance.randint(0, 130))
            del seen[run.tick + 1 :]
            assert run.view(0) == seen[-1]
        if chance.random() < 0.03:
            run.change_rules(speed=chance.randint(1, 9))
        run.step(bot(Walk(), chance))
        seen.append(run.view(0))
    playback = Playback(Replay.from_json(run.replay().to_json()), game())
    for tick in (*range(len(seen)), *chance.sample(range(len(seen)), 10)):
        playback.seek(tick)
        assert playback.run.view(0) == seen[tick]


def test_a_rule_acts_from_the_tick_at_which_it_was_changed():
    run = walked(10)
    run.change_rules(speed=5)
    run.step(RIGHT)
    assert run.state.x == 15
    assert run.replay().changes == ((10, "speed", 5),)
    assert run.replay().moves == ((11, "right"),)


def test_rewinding_cannot_re_roll_a_die():
    run = walked(200)
    luck = run.state.luck
    run.rewind(70)
    for _ in range(70):
        run.step()
    assert run.state.luck == luck


@pytest.mark.parametrize("game", [Walker, Declared])
def test_a_step_that_fails_leaves_the_run_as_it_was(game):
    class Fragile(game):
        def step(self, state, inputs, rng):
            state = super().step(state, inputs, rng)
            return None if inputs[0].pressed else state

    run = walked(70, Fragile)
    with pytest.raises(gk.GameError, match="step gave nothing back"):
        run.step(gk.Input(pressed=["space"]))
    run.step(RIGHT)
    assert run.view(0) == walked(71).state


def test_the_game_gets_inputs_as_its_replay_will_give_them():
    run = walked(1, inputs=gk.Input({"up", "a"}, ["up"], (1.4, -2.6), [(0, 0)], (3, -4)))
    assert run.state.last == gk.Input(("a", "up"), ("up",), (1, -3), ((0, 0),), (3, -4))


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        (gk.Input(held=["spcae"]), 'Did you mean "space"'),
        ("left", "An input looks like"),
        (gk.Input(pointer=(1, float("nan"))), "A place is two numbers"),
        ([RIGHT, RIGHT], "one input a seat"),
    ],
)
def test_a_bad_input_is_named(inputs, words):
    with pytest.raises(gk.GameError, match=words):
        walked(1, inputs=inputs)


def test_memory_stays_level_over_long_play():
    run = walked(4000)
    tracemalloc.start()
    for _ in range(12_000):
        run.step(RIGHT)
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert grown < 100_000  # Every state kept would be over a million bytes.


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([[10**12, ""]], "three hours"),
        ([[0, ""]], "Entry 1"),
        ([[1, ""], "left"], "Entry 2"),
        ([[1, "jump"]], '"jump" is not a key'),
        ([[1, "left|left"]], "2 seats, not 1"),
        ([[9, "right"]], "ends at tick 5 of its 9"),
    ],
)
def test_a_damaged_replay_is_refused_with_its_fault(tmp_path, moves, words):
    data = gk.Run(Walker(goal=5)).replay().to_data() | {"moves": moves}
    (tmp_path / "run.json").write_text(json.dumps(data))
    with pytest.raises(gk.GameError, match=words):
        gk.Run.open(tmp_path / "run.json", Walker)


def test_a_replay_in_format_1_still_opens():
    run = gk.Run.open(Path(__file__).parents[1] / "samples" / "run_format_1.json", Walker)
    assert (run.tick, run.state.x, run.state.taps) == (16, 10 * 2 - 5 * 3, 1)
    assert run.state.last == gk.Input(("space",), ("space",), (120, 40), ((118, 39),), (5, -2))


def test_a_run_is_saved_as_a_gif_of_its_last_seconds(tmp_path):
    walked(200).save_gif(tmp_path / "run.gif", seconds=0.5)
    with Image.open(BytesIO((tmp_path / "run.gif").read_bytes())) as film:
        assert (film.format, film.n_frames) == ("GIF", 6)
    with pytest.raises(gk.GameError, match="up to 30 seconds"):
        walked(1).save_gif(tmp_path / "long.gif", seconds=31)


def test_only_a_win_sets_a_record_where_lowest_is_best():
    class Race(Walker):
        lowest_is_best = True

    assert record_of(walked(5, Race(goal=5))) == 5
    assert record_of(walked(6, Race(goal=5), gk.Input(["left"]))) is None
    assert record_of(walked(6, Walker(goal=5), gk.Input(["left"]))) == 6


def test_levels_follow_one_another_until_the_last():
    assert next_level(Walker(speed=3)) == Walker(speed=3, level=2)
    assert next_level(Walker(level=2)) is None


def test_a_mistyped_control_is_named():
    class Typo(Walker):
        controls = {"lefft": "Walk"}

    with pytest.raises(gk.GameError, match='Did you mean "left"'):
        controls_of(Typo())


def test_the_random_bot_presses_the_declared_controls_and_no_others():
    run = play_out(Walker(), 1, ["random"], Rng(1), max_ticks=900)
    words = {word for _, code in run.replay().moves for word in code.split()}
    assert {word for word in words if word.isalpha()} == {"left", "right", "space", "pointer"}
    assert {"@", "/", "+"} <= {word[0] for word in words}
    assert (run.tick, run.outcome) == (900, None)
