"""A rule or a method with any hook's name either works, or is named before play."""

import pytest

import gamekit as gk
from gamekit.core.arcade import lowest_is_best, record_of
from gamekit.core.hooks import HOOKS
from gamekit.lab import advice
from gamekit.lab.checking import check
from gamekit.library.covers import draw_cover
from gamekit.parts.levels import has_levels, is_editable
from gamekit.parts.staging import scene_of_run
from gamekit.presenters.board.overlays import title_screen


class Turns(gk.Game):
    level = gk.rule(1, 1, 2)
    layout = gk.rule("")

    def start(self, rng):
        return 5

    def moves(self, left):
        return [1]

    def apply(self, left, take, rng):
        return left - take

    def outcome(self, left):
        return None if left else gk.win()


class Ticks(gk.Game):
    def start(self, rng):
        return 5

    def step(self, left, inputs, rng):
        return left - 1

    def outcome(self, left):
        return None if left else gk.win()


def use_turns(game):
    match = gk.Match(game)
    assert advice.hint(match)[0] == 1
    match.play(1)
    assert gk.Match.from_replay(match.replay(), game).state == 4
    assert len(gk.solve(game).line) == 5
    assert not has_levels(game)
    assert not is_editable(game)
    title_screen(game, False)


def use_ticks(game):
    run = gk.Run(game)
    scene_of_run(run, title=True)
    while not run.outcome:
        run.step()
    scene_of_run(run)
    assert record_of(run) is None
    assert not lowest_is_best(game)


def with_member(base, name, member):
    return type(base)("Mine", (base,), {"__module__": __name__, name: member})()


@pytest.mark.parametrize(("base", "use"), [(Turns, use_turns), (Ticks, use_ticks)])
@pytest.mark.parametrize("name", HOOKS)
def test_a_rule_is_never_taken_for_a_hook(name, base, use):
    if hasattr(base, name):
        with pytest.raises(gk.GameError, match=f"{name}|moves"):
            check(with_member(base, name, gk.rule(2)), 0.001)
        return
    game = with_member(base, name, gk.rule(2))
    check(game, 0.001)
    use(game)
    assert gk.playtest(game, games=2).win_rates[0] == 1


@pytest.mark.parametrize(("base", "use"), [(Turns, use_turns), (Ticks, use_ticks)])
@pytest.mark.parametrize("name", HOOKS)
def test_a_method_with_a_hooks_name_and_other_arguments_works_or_is_named(name, base, use):
    try:
        game = with_member(base, name, lambda self, a, b, c, d, e, f: None)
        check(game, 0.001)
    except gk.GameError as error:
        assert name in str(error) or "moves" in str(error)
    else:
        use(game)


def test_a_rule_named_cover_leaves_the_gallery_its_picture():
    assert draw_cover(with_member(Turns, "cover", gk.rule(2)))


def test_a_setting_that_is_written_with_an_annotation_still_counts():
    class Race(Ticks):
        lowest_is_best: bool = True

    assert lowest_is_best(Race())
