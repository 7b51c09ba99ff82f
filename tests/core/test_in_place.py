"""States that `step` changes in place, as beginners write them."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

import gamekit as gk
from gamekit.core import Rng, bookmarks
from gamekit.core.run import Playback
from gamekit.core.states.contents import copy_of, fingerprint
from gamekit.lab.checking import check
from gamekit.scene import tune

RIGHT = gk.Input(held=["right"])
PING = tune("A4")
START = [0, 0]


class Weapon:
    def __init__(self, damage):
        self.damage = damage


SWORD = Weapon(3)


class Hero:
    def __init__(self, rng):
        self.x, self.rng, self.weapon, self.sound = 0, rng, SWORD, PING


@dataclass(slots=True)
class Spark:
    age: int = 0
    trail: list = field(default_factory=list)


class Bag:
    def __init__(self, **values):
        vars(self).update(values)


class Fixed(NamedTuple):
    hero: Hero
    sparks: list
    counts: list
    seen: dict


class Sparks(gk.Game):
    speed = gk.rule(1, 1, 9)
    holder = gk.State
    steps = []

    def start(self, rng):
        return self.holder(hero=Hero(rng), sparks=[], counts=START, seen=defaultdict(deque))

    def parts(self, state):
        return Bag(**state) if isinstance(state, dict) else state

    def step(self, state, inputs, rng):
        self.steps.append(None)
        own = self.parts(state)
        own.hero.x += self.speed * inputs[0].x * (own.hero.weapon == SWORD)
        own.counts[own.hero.rng.randint(0, 1)] += 1
        if rng.random() < 0.1:
            own.sparks.append(Spark())
            own.seen[own.hero.x % 2].append(own.hero.x % 7)
        for spark in own.sparks[:]:
            spark.age += 1
            spark.trail.append(own.hero.x)
            if spark.age > 9:
                own.sparks.remove(spark)
                own.seen.clear()
        return state if isinstance(state, tuple) else None

    def outcome(self, state):
        return None

    def sounds(self, before, after):
        return [PING] * (self.parts(after).hero.x != self.parts(before).hero.x)


def held_in(kind):
    return type("Held", (Sparks,), {"holder": staticmethod(kind), "__module__": __name__})()


def told(game, state):
    own = game.parts(state)
    return repr((own.hero.x, own.sparks, own.counts, own.seen))


@pytest.mark.parametrize("kind", [gk.State, dict, Bag, Fixed])
def test_rewinding_and_scrubbing_give_what_a_plain_loop_gives(kind):
    game, rng = held_in(kind), Rng(3)
    state = game.start(rng)
    game.parts(state).counts[:] = [0, 0]
    plain = [told(game, state)]
    for _ in range(400):
        game.step(state, [RIGHT], rng)
        plain.append(told(game, state))
    START[:] = [0, 0]
    run = gk.Run(game, 3)
    for back in (0, 70, 1, 200, 400):
        run.rewind(back)
        while run.tick < 400:
            assert told(game, run.state) == plain[run.tick]
            run.step(RIGHT)
    playback = Playback.of(run)
    for tick in (399, 3, 250, 130, 131, 400, 0):
        playback.seek(tick)
        assert told(game, playback.run.state) == plain[tick]
    assert (told(game, run.state), START) == (plain[400], [0, 0])


@pytest.mark.parametrize("kind", [gk.State, dict, Bag, Fixed])
def test_a_view_stays_as_it_was_so_sounds_can_compare_two(kind):
    run = gk.Run(game := held_in(kind))
    before = run.view(0)
    run.step(RIGHT)
    assert game.sounds(before, run.view(0)) == [PING]
    assert game.parts(before).hero.weapon is SWORD
    assert check(game, 0.03).steps


def test_a_bare_list_may_be_the_state():
    class Counter(gk.Game):
        def start(self, rng):
            return [0]

        def step(self, state, inputs, rng):
            state[0] += 1

        def outcome(self, state):
            return None

    run = gk.Run(Counter)
    for _ in range(100):
        run.step()
    run.rewind(30)
    assert run.state == [70]


def test_any_moment_of_a_long_run_is_a_few_steps_away(monkeypatch):
    monkeypatch.setattr(bookmarks, "MOST", 40)
    run = gk.Run(Sparks)
    for tick in range(6000):
        run.change_rules(speed=2) if tick == 3000 else run.step(RIGHT)
    assert len(run._bookmarks._marks) <= 40
    playback = Playback.of(run)
    for tick in (5000, 700, 3100, 5998):
        Sparks.steps.clear()
        playback.seek(tick)
        assert len(Sparks.steps) < 4 * 60
        assert playback.run.state.hero.x == tick + max(0, tick - 3000)


def test_a_stream_is_taken_up_again_where_it_was_after_many_draws():
    class Thirsty(Sparks):
        def step(self, state, inputs, rng):
            state.counts = [rng.random() for _ in range(300)]

    run = gk.Run(Thirsty, 5)
    for _ in range(200):
        run.step()
    run.rewind(10)
    assert run.state.counts[-1] == Rng(5, 190 * 300 - 1).random()


def test_bookmarks_share_the_rows_of_a_level_that_have_not_changed():
    class Digger(Sparks):
        def start(self, rng):
            return gk.State(rows=[[0] * 500 for _ in range(3)], tick=0)

        def step(self, state, inputs, rng):
            state.tick += 1
            state.rows[1][state.tick % 50] = state.tick

    run = gk.Run(Digger)
    for _ in range(130):
        run.step()
    first, second = (mark.state.rows for mark in run._bookmarks._marks)
    assert [one is other for one, other in zip(first, second, strict=True)] == [True, False, True]
    run.rewind(70)
    assert (max(run.state.rows[1]), run.state.rows[0] is first[0]) == (60, False)


def test_sounds_decks_and_the_game_are_never_copied_wherever_they_lie():
    assets = [PING, gk.Deck.from_text("name\nA"), Sparks()]
    holders = [Bag(a=assets), Spark(0, assets), Fixed(assets, [], [], {}), deque([assets])]
    for holder in holders:
        made = {}
        assert fingerprint(copy_of(holder, made)) == fingerprint(holder)
        assert made[id(assets)] is not assets
        assert [*map(id, made[id(assets)])] == [*map(id, assets)]


@pytest.mark.parametrize("tie", ["generator", "closure"])
def test_a_state_that_cannot_be_copied_is_played_again_from_the_start(tie):
    class Tied(Sparks):
        def start(self, rng):
            total, numbers = [0], (number for number in range(999))
            if tie == "generator":
                return {"total": total, "numbers": numbers}
            return {"total": total, "add": lambda: total.append(total.pop() + 1)}

        def step(self, state, inputs, rng):
            if tie == "generator":
                state["total"][0] = next(state["numbers"]) + 1
            else:
                state["add"]()

    run = gk.Run(Tied)
    for _ in range(130):
        run.step()
    run.rewind(5)
    assert (run.state["total"], run.can_copy) == ([125], False)


def test_the_check_names_a_step_that_forgets_to_return_its_new_dict():
    class Forgetful(gk.Game):
        def start(self, rng):
            return {"x": 0}

        def step(self, state, inputs, rng):
            state = {"x": state["x"] + 1}

        def outcome(self, state):
            return None

    with pytest.raises(gk.GameError, match="gave nothing back and changed nothing"):
        check(Forgetful(), 0.03)


def test_the_check_names_a_constant_that_step_changes():
    class Worn(Sparks):
        AXE = Weapon(0)

        def step(self, state, inputs, rng):
            state.hero.weapon.damage += 1

        def start(self, rng):
            return gk.State(hero=Bag(x=0, weapon=self.AXE))

    with pytest.raises(gk.GameError, match="a name in capitals is a constant"):
        check(Worn(), 0.03)
