import dataclasses
import gc
import itertools
import random
import sys
from collections import namedtuple
from dataclasses import dataclass
from functools import cached_property
from random import shuffle

import numpy as np
import pytest

import gamekit as gk
from gamekit.lab.checking import check, quick_check
from gamekit.scene.scene import Scene
from gamekit.scene.things import Rect
from tests.support.small_games import Nim


def full(game):
    return check(game, seconds=0.15)


def nim(**changes):
    return type(Nim)("Mine", (Nim,), {"__module__": __name__, **changes})()


def afresh(**changes):
    """Nim with no parent to fall back on. None takes a method away."""
    names = ("players", "start", "mover", "moves", "apply", "outcome")
    body = {name: vars(Nim)[name] for name in names} | {"stones": 12} | changes
    body = {name: value for name, value in body.items() if value is not None}
    return type(Nim)("Mine", (gk.Game,), {"__module__": __name__, **body})()


def in_place(self, state, move, rng):
    state[0] -= move
    return state


def inner_in_place(self, state, move, rng):
    state[2].append(move)
    return (state[0] - move, 1 - state[1], state[2])


def on_self(self, state, move, rng):
    self.last = move


def forgets_return(self, state):
    if state[0] == 0:
        gk.win(0)


def roll():
    return random.randint(1, 1)


class Bare:
    stones: int


TICKS = itertools.count()
# So many that a set of them is never in alphabetical order by luck, which would pass for design.
WORDS = tuple(f"word {letter}" for letter in "abcdefghijkl")
MISTAKES = {
    'rename it to "apply"': lambda: afresh(apply=None, aply=Nim.apply),
    'rename it to "outcome"': lambda: afresh(outcome=None, Outcome=Nim.outcome),
    "rename it to moves": lambda: afresh(moves=None, legal_moves=Nim.moves),
    "add def mover": lambda: afresh(mover=None),
    'rename it to "look"': lambda: nim(looks=lambda self, view: None),
    'rename it to "score"': lambda: nim(socre=lambda self, state, player: 0),
    'rename it to "stones"': lambda: nim(stoens=5),
    'rename it to "players"': lambda: afresh(players=None, player=2),
    r"write def apply\(self, state, move, rng\)": lambda: nim(apply=lambda self, state, move: 0),
    r"write def start\(self, rng\)": lambda: nim(start=lambda rng: 0),
    "out of order": lambda: nim(apply=lambda self, move, state, rng: 0),
    "must be a method": lambda: nim(mover=0),
    "old state in place": lambda: nim(start=lambda self, rng: [12, 0], apply=in_place),
    "copying each list": lambda: nim(start=lambda self, rng: (12, 0, []), apply=inner_in_place),
    "tries to change a state in place": lambda: nim(apply=in_place),
    "stores last on self": lambda: nim(apply=on_self),
    "apply gave nothing back": lambda: nim(apply=lambda self, state, move, rng: None),
    "start gave nothing back": lambda: nim(start=lambda self, rng: None),
    "start uses Python's own random": lambda: nim(
        start=lambda self, rng: (random.randint(5, 9), 0)
    ),
    "apply uses Python's own random": lambda: nim(apply=lambda s, t, m, r: (t[0] - roll(), 0)),
    "moves uses Python's own random": lambda: nim(
        moves=lambda s, t: shuffle([]) if t[0] > 99 else [1]
    ),
    "use rng in its place": lambda: nim(start=lambda self, rng: (int(np.random.randint(5, 9)), 0)),
    "two different results": lambda: nim(apply=lambda s, t, m, r: (t[0] - m, 0, next(TICKS))),
    "no moves and no outcome": lambda: nim(outcome=lambda s, t: gk.draw() if t[0] < 0 else None),
    "only ever gives None": lambda: nim(outcome=forgets_return),
    "outcome gave True": lambda: nim(outcome=lambda self, state: state[0] == 0 or None),
    "can't be saved as a move": lambda: nim(moves=lambda self, state: [[1, 2]]),
    "lacks its decorator": lambda: nim(start=lambda self, rng: Bare(3)),
    "moves takes its order from a set": lambda: nim(
        moves=lambda self, state: list(set(WORDS)), apply=lambda s, t, m, r: (t[0] - 1, 0)
    ),
    "returning a Scene": lambda: nim(look=lambda self, view: None),
    'Did you mean "teal"': lambda: nim(
        look=lambda self, v: Scene(9, 9, [Rect(0, 0, 1, 1, fill="teel")])
    ),
    "fails for a spectator": lambda: nim(view=lambda self, state, player: state[player]),
}


@pytest.mark.parametrize("checker", [full, quick_check])
@pytest.mark.parametrize("sentence", MISTAKES)
def test_a_beginners_mistake_is_named_with_its_fix(sentence, checker):
    with pytest.raises(gk.GameError, match=sentence) as caught:
        checker(MISTAKES[sentence]())
    assert "\n" not in str(caught.value)


def test_a_crash_names_the_moves_that_led_to_it_and_the_line():
    with pytest.raises(
        gk.GameError, match=r"after the moves .*ZeroDivisionError.*test_checking.py"
    ):
        full(nim(apply=lambda self, state, move, rng: (state[0] - move, 0 // (state[0] > 5))))


def test_a_look_that_fails_only_for_a_spectator_on_a_phone_at_the_end_is_found():
    def look(self, view, screen):
        return Scene(9, 9 // (not (screen.narrow and screen.seat is None and screen.outcome)))

    with pytest.raises(gk.GameError, match="look failed"):
        full(nim(look=look))


def test_a_game_that_cannot_end_is_refused_but_may_be_played_while_half_written():
    for game in (
        nim(apply=lambda s, t, m, r: t),
        nim(moves=lambda s, t: [1], outcome=lambda s, t: None),
    ):
        quick_check(game)
        with pytest.raises(gk.GameError, match="never ends"):
            full(game)


def test_no_full_collection_takes_a_checks_time_and_they_go_on_after_a_fault():
    kept, collections, usual = [], [], gc.get_threshold()

    def hoard():
        before = gc.get_stats()[2]["collections"]
        kept.append([[] for _ in range(200_000)])
        return gc.get_stats()[2]["collections"] - before

    def start(self, rng):
        collections.append(hoard())

    gc.freeze()
    gc.collect()  # With so little else to walk, a full collection is soon due.
    gc.set_threshold(100, 2, 2)
    try:
        with pytest.raises(gk.GameError, match="start gave nothing back"):
            full(nim(start=start))
        assert set(collections) == {0}
        assert hoard() or sys.version_info[:2] == (3, 14)  # It has no full collections.
    finally:
        gc.set_threshold(*usual)


def test_a_move_must_still_work_once_it_has_been_saved():
    take = namedtuple("Take", "stones")
    game = nim(moves=lambda s, t: [take(1)], apply=lambda s, t, m, r: (t[0] - m.stones, 0))
    with pytest.raises(gk.GameError, match="plain tuple"):
        full(game)


def test_moves_picked_out_of_a_written_set_are_found_before_play():
    def moves(self, state):
        return [word.upper() for word in {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}]

    with pytest.raises(gk.GameError, match="moves takes its order from a set"):
        quick_check(nim(moves=moves, apply=lambda s, t, m, r: (t[0] - 1, 0)))


def test_a_deal_in_a_sets_order_is_found():
    with pytest.raises(gk.GameError, match="start takes its order from a set"):
        full(nim(start=lambda self, rng: (12, 0, tuple(set("abcdefghijkl")))))


def test_a_missing_decorator_is_harmless():
    assert Nim(stones=5).with_rules(stones=4).stones == 4
    assert full(Nim()).ended > 0


def test_a_rule_overridden_with_no_annotation_takes_effect():
    @dataclass(frozen=True)
    class Short(Nim):
        stones = 3

    assert gk.Match(Short()).state == (3, 0)
    assert Short(stones=7).stones == 7
    assert full(Short()).ended > 0


def test_moves_given_as_a_set_are_put_in_order():
    game = nim(moves=lambda self, state: set(WORDS), apply=lambda s, t, m, r: (t[0] - 1, 0))
    assert gk.Match(game).moves() == sorted(WORDS)
    assert full(game).ended > 0


class Secret(gk.Game):
    players = 2

    def start(self, rng):
        return (rng.randint(1, 999), rng.randint(1, 999), 0)

    def mover(self, state):
        return state[2] % 2

    def moves(self, state):
        return ["pass"]

    def apply(self, state, move, rng):
        return (*state[:2], state[2] + 1)

    def outcome(self, state):
        return gk.draw() if state[2] == 4 else None

    def view(self, state, player):
        return (*(state[seat] if seat == player else 0 for seat in (0, 1)), state[2])

    def guess(self, view, player, rng):
        return (*(view[s] if s == player else rng.randint(1, 999) for s in (0, 1)), view[2])


def test_a_view_that_leaks_is_found():
    class Leaky(Secret):
        def view(self, state, player):
            return (*super().view(state, player), state[0] > state[1])

    class Gallery(Secret):
        def view(self, state, player):
            return state if player is None else super().view(state, player)

    assert not full(Secret()).notes
    with pytest.raises(gk.GameError, match=r"shows player \d something"):
        full(Leaky())
    with pytest.raises(gk.GameError, match="shows a spectator"):
        full(Gallery())


class Pile:
    """A state with no __eq__, a list, an array and a cache, which is never changed."""

    def __init__(self, stones):
        self.stones, self.marks, self.me = list(stones), np.zeros(2), self

    @cached_property
    def size(self):
        return len(self.stones)


SOUND = {
    "a lock that random play never opens": lambda: nim(
        start=lambda s, r: (0, 0),
        moves=lambda s, t: range(10**30),
        apply=lambda s, t, m, r: (m, 0),
        outcome=lambda s, t: gk.win(0) if t[0] == 12345 else None,
    ),
    "a very long game": lambda: nim(start=lambda self, rng: (10**7, 0)),
    "a state that could change but does not": lambda: nim(
        start=lambda s, r: Pile("abc"),
        mover=lambda s, t: 0,
        moves=lambda s, t: t.stones,
        apply=lambda s, t, m, r: Pile(x for x in t.stones if x != m),
        outcome=lambda s, t: None if t.size else gk.draw(),
    ),
    "a helper named like a hook": lambda: nim(
        scores=lambda self, state, player: 1, moves=lambda self, state: [self.scores(state, 0)]
    ),
    "a generator of its own with a fixed seed": lambda: nim(
        start=lambda self, rng: (random.Random(4).randint(5, 9), 0)
    ),
    "slow moves": lambda: nim(apply=lambda s, t, m, r: (t[0] - m, 0, sum(range(200_000)))),
    "a game that is over at once": lambda: nim(start=lambda self, rng: (0, 0)),
}


@pytest.mark.parametrize("checker", [full, quick_check])
@pytest.mark.parametrize("kind", SOUND)
def test_a_sound_game_is_never_refused(kind, checker):
    assert checker(SOUND[kind]()).pictures > 0


def test_an_ending_that_was_never_seen_is_a_note():
    assert "no game reached an end" in repr(full(SOUND["a very long game"]()))


@dataclasses.dataclass
class World:
    x: float = 0


class Drift(gk.Game):
    def start(self, rng):
        return World()

    def step(self, state, inputs, rng):
        state.x += inputs[0].x + rng.random()
        return state

    def outcome(self, state):
        return None


def test_a_real_time_game_may_be_endless_and_keep_a_mutable_world():
    assert full(Drift()).steps > 100


def test_a_real_time_game_must_repeat():
    class Jumpy(Drift):
        def step(self, state, inputs, rng):
            return World(next(TICKS))

    with pytest.raises(gk.GameError, match="step gave two different results"):
        quick_check(Jumpy())


def test_a_real_time_state_that_hides_a_mutable_part_must_say_so():
    class Body:
        x = 0

    class Sly(Drift):
        def start(self, rng):
            return ()

        def step(self, state, inputs, rng):
            state = state or (Body(),)
            state[0].x += 1
            return state

        def view(self, state, player):
            return state and state[0].x

    class Frank(Sly):
        mutable_world = True

    assert full(Frank()).steps > 100
    with pytest.raises(gk.GameError, match="mutable_world = True"):
        full(Sly())
