"""The bots that play any real-time game, and the maps of where players went."""

import json
from typing import NamedTuple

import pytest
from click.testing import CliRunner

import gamekit as gk
from gamekit.classroom.journal.pins import pin_of
from gamekit.cli import solve as command
from gamekit.core import Rng
from gamekit.lab.action.backdrop import backdrop_of
from gamekit.lab.action.places import Places
from gamekit.lab.action.senses import senses_of
from gamekit.lab.action.trails import trails_of
from gamekit.lab.beside_bots import curves_beside_bots
from gamekit.lab.bots import bot_names
from gamekit.lab.course.people import Play
from gamekit.lab.plan import Fault
from gamekit.lab.real_time import play_out, real_time_bot
from gamekit.scene import Rect, Scene
from tests.support import action_games
from tests.support.action_games import CELLAR, Cellar, Duel, Hills, spots


def held(game, *stretches):
    run = gk.Run(game)
    for keys, ticks in stretches:
        for _ in range(ticks):
            if not run.outcome:
                run.step(gk.Input(held=keys))
    return run


class Ledge(gk.Game):
    """A gap in a map of the toolkit's own. A jump carries 4 tiles, and a body adds nearly one."""

    gap = gk.rule(4, 1, 9)

    def start(self, rng):
        world = gk.TileMap.from_text(
            ["#S" + "." * 16 + "G", "#" * 7 + "." * self.gap + "#" * (12 - self.gap)]
        )
        return gk.State(world=world, me=world.body("start", 12, 14))

    def step(self, state, inputs, rng):
        me = state.me
        me.vx, me.vy = 2 * inputs[0].x, me.vy + 0.3
        if me.on_ground and "space" in inputs[0].pressed:
            me.vy = -5
        me.move(state.world)

    def outcome(self, state):
        if state.me.on_ground and state.me.touches(state.world, "goal"):
            return gk.win()
        return gk.loss() if state.me.y > 40 else None


def test_a_platformer_of_five_screens_is_finished_and_the_replay_shows_it():
    found = gk.solve(Hills)
    run = gk.Run.from_replay(found.replay, Hills)
    assert (found.solvable, run.outcome, run.seconds) == (True, gk.win(), found.seconds)
    assert "It can be finished" in repr(found)


def test_a_gap_that_is_too_wide_is_not_found_and_never_impossible():
    assert gk.solve(Ledge(gap=4), budget=8000).solvable
    found = gk.solve(Ledge(gap=6), budget=8000)
    assert (found.solvable, bool(found), found.line) == (None, False, ())
    assert "not found" in repr(found)
    assert not {"impossible", "cannot"} & set(repr(found).split())
    assert gk.Run.from_replay(found.replay, Ledge).state.me.x > 7 * 16, "It shows the gap."


def test_the_key_is_fetched_before_the_door_and_a_seed_repeats():
    found = gk.solve(Cellar, 1, budget=50_000)
    state = gk.Run.from_replay(found.replay, Cellar).state
    assert (found.solvable, state["bag"], state["lives"]) == (True, ["key"], 3)
    stuck, again = (gk.solve(Cellar, has_key=False, budget=5000) for _ in range(2))
    assert (stuck.solvable, stuck.replay) == (None, again.replay)


def test_a_world_that_is_never_copied_is_searched_by_playing_again():
    found = gk.solve("block_game", budget=3000)
    assert gk.Run.from_replay(found.replay).outcome == gk.win()


def test_a_fault_that_the_search_meets_comes_with_the_way_to_it():
    class Faulty(Cellar):
        def step(self, state, inputs, rng):
            super().step(state, inputs, rng)
            return [][0] if state["at"][0] > 200 else None

    with pytest.raises(Fault, match=r"IndexError.*in step") as caught:
        gk.solve(Faulty)
    assert gk.Run.from_replay(caught.value.replay, Faulty).state["at"][0] == 200


def test_the_command_saves_the_run(tmp_path):
    arguments = [f"{action_games.__file__}:Cellar", "--budget", "500", "--json"]
    result = CliRunner().invoke(command.command, [*arguments, "--out", str(tmp_path / "run.json")])
    assert json.loads(result.stdout)["solvable"] is None
    assert gk.Run.open(tmp_path / "run.json", Cellar).tick > 0


class Cell(NamedTuple):
    body: tuple
    heading: tuple


class Worm(gk.Game):
    """It counts in cells, with rows going up, and is drawn 20 to a cell inside a margin of 30."""

    def start(self, rng):
        return Cell(((3, 2), (2, 2), (1, 2)), (0, 0))

    def step(self, state, inputs, rng):
        (x, y), way = state.body[0], (inputs[0].x, -inputs[0].y)
        return Cell(((x + way[0], y + way[1]), *state.body[:-1]), way) if any(way) else state

    def outcome(self, state):
        return None

    def look(self, view):
        return Scene(300, 300, [Rect(30 + 20 * x, 250 - 20 * y, 20, 20) for x, y in view.body])


@pytest.mark.parametrize(
    ("game", "seat", "across"),
    [
        (Hills, 0, ("me", "x")),
        (Cellar, 0, ("at", 0)),
        (Duel, 1, ("fighters", 1, "x")),
        (Worm, 0, ("body", 0, 0)),
        ("invaders", 0, ("cannon", "x")),
    ],
)
def test_the_player_is_found_in_any_kind_of_state(game, seat, across):
    assert senses_of(gk.Run(game).game, seat).across == across


def test_the_general_bot_beats_a_random_one_with_a_bounded_thought_on_each_tick():
    steps = []

    class Counted(Duel):
        def step(self, state, inputs, rng):
            steps.append(None)
            super().step(state, inputs, rng)

    run, rng, costs = gk.Run(Counted, 1), Rng(1), []
    bots = [real_time_bot(run.game, name, seat) for seat, name in enumerate(("random", "best"))]
    while not run.outcome and run.tick < 1800:
        steps.clear()
        run.step([bot(run.view(seat), rng) for seat, bot in enumerate(bots)])
        costs.append(len(steps))
    assert run.outcome == gk.win(1)
    assert max(costs[1:]) < 60


def test_the_general_bot_clears_a_gap_and_its_runs_repeat():
    first, again = (play_out(Ledge(gap=3), 0, ["best"], Rng(2), 900) for _ in range(2))
    assert (first.outcome, first.replay()) == (gk.win(), again.replay())


def test_a_bot_never_plays_on_what_it_may_not_see_or_cannot_copy():
    class Foggy(Cellar):
        def view(self, state, player):
            return state["lives"]

    assert bot_names(Cellar()) == ["random", "greedy", "search", "best"]
    assert bot_names(Foggy()) == ["random", "best"]
    with pytest.raises(gk.GameError, match="its own view"):
        gk.playtest(Foggy, "search")


def test_a_playtest_takes_the_general_bot_where_random_play_gets_nowhere():
    report = gk.playtest(Hills, games=2, max_moves=240, workers=1)
    assert report.plan.bot_names == ["greedy"]
    assert "Where bots died and lingered" in report.scenes()[0].text


def test_deaths_are_counted_where_they_happened():
    runs = [held(Hills(), (["right"], 300))] * 2 + [held(Hills(), ([], 600))]
    places = Places(Hills(), {"people": trails_of(Hills(), [(r.replay(), [0]) for r in runs])})
    (row,) = places.rows()
    assert row["deaths"] == 2
    assert 12 * 16 <= row["x"] < 15 * 16, "That is the first gap."
    assert [finding.kind for finding in places.findings] == ["deaths", "lingering"]
    assert "lingered longest near x = 16," in places.findings[1].text


def test_a_lost_life_is_a_death_at_the_place_where_it_was_lost():
    class Spiky(Cellar):
        def start(self, rng):
            return super().start(rng) | {"at": [64, 112]}

    replay = held(Spiky(), (["right"], 40)).replay()
    (area,) = trails_of(Spiky(), [(replay, [0])]).areas.values()
    spike = next(spot for spot in spots(CELLAR, "^") if spot[1] == 112)
    assert [death.place for death in area.deaths] == [(spike[0] - 12, 112)]


def test_a_place_in_cells_is_drawn_where_the_look_draws_the_player():
    (area,) = trails_of(Worm(), [(held(Worm(), (["up"], 3)).replay(), [0])]).areas.values()
    assert backdrop_of(area).at((5, 7)) == (30 + 20 * 5 + 10, 250 - 20 * 7 + 10)


def test_a_run_that_no_longer_fits_is_left_out_and_said():
    good, other = held(Cellar(), (["down"], 9)).replay(), gk.Run(Duel).replay()
    places = Places(Cellar(), {"people": trails_of(Cellar(), [(good, [0]), (other, [0])])})
    assert "From 1 run by people" in places.basis
    assert "leaves out 1 run" in places.basis


def test_a_classs_runs_are_drawn_beside_the_bots_and_kept_from_being_watched():
    class Brief(Hills):
        max_moves = 30

    plays = [Play(person, [0], held(Brief(), (["right"], 300)).replay()) for person in range(3)]
    evidence = curves_beside_bots(Brief(), plays, "random")
    people, bots = (scene.text for scene in evidence.scenes()[:2])
    assert people.startswith("Where people died and lingered. In 3 runs, people died 3 times")
    assert bots.startswith("Where bots died and lingered")
    assert not any(finding.replay for finding in evidence.findings)
    assert len(pin_of(evidence).pictures) == len(evidence.scenes())
