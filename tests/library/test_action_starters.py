"""The three action games that `gamekit new --from` builds in steps."""

import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.library.bundles import bundle_of, open_bundle
from tests.support.starters import ACTION, code_cells, starter


def hold(run, ticks, *seats):
    """Each seat's keys go down, and stay down."""
    for tick in range(ticks):
        if not run.outcome:
            run.step([gk.Input(held=s.split(), pressed=s.split() * (not tick)) for s in seats])
    return run.state


def on(model, rows, **rules):
    class Other(type(starter(model))):
        world = gk.TileMap.from_text(rows)

    return Other(**rules)


@pytest.mark.parametrize("model", ACTION)
def test_a_starter_runs_passes_its_check_and_travels_with_its_files(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "my game", "--from", model]) == 0
    *cells, last = code_cells(tmp_path / "my game.ipynb")
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell.replace("gk.solve(game)", "gk.solve(game, budget=100)"), names)
    assert "No faults found" in str(eval(last, names))
    [rules] = [cell for cell in cells if cell.startswith("class MyGame(")]
    assert len(rules.splitlines()) <= (70 if model == "platformer" else 100)
    bundle, folder = bundle_of("my game.ipynb"), tmp_path / "MyGame_files"
    assert set(bundle.files) == {f"MyGame_files/{file.name}" for file in folder.iterdir()}
    folder.rename(tmp_path / "gone")
    assert gk.Run(open_bundle(bundle)).tick == 0


@pytest.mark.parametrize("height", [16, 56, 96])
def test_a_held_jump_is_as_high_as_its_slider_says_and_a_tap_is_lower(height):
    def rise(held):
        run = gk.Run(on("platformer", ["S", "#"], jump_height=height))
        floor = hold(run, 2, "").me.y
        hold(run, held, "space")
        tops = [run.state.me.y]
        while not run.state.me.on_ground:
            run.step(gk.Input(held=["space"] * (held > 1)))
            tops.append(run.state.me.y)
        return floor - min(tops)

    assert rise(2) == pytest.approx(height, abs=1)
    assert rise(1) < height / 2


@pytest.mark.parametrize(("coyote_time", "jumps"), [(0, False), (3, False), (4, True)])
def test_coyote_time_forgives_a_jump_that_is_four_ticks_late(coyote_time, jumps):
    run = gk.Run(on("platformer", ["S...", "#...", "...."], coyote_time=coyote_time))
    hold(run, 2, "")
    while run.state.me.on_ground:
        hold(run, 1, "right")
    hold(run, 3, "right")
    assert (hold(run, 1, "right space").me.vy < 0) is jumps


def test_a_snail_is_beaten_from_above_and_wins_from_the_side():
    run = gk.Run(on("platformer", ["S", ".", "E", "#"]))
    assert hold(run, 60, "").snails == [] and not run.outcome
    run = gk.Run(on("platformer", ["S..E", "####"]))
    assert hold(run, 60, "right").snails and run.outcome == gk.loss()


@pytest.mark.parametrize(
    ("model", "rules", "budget"),
    [("platformer", {}, 12_000), ("platformer", {"level": 2}, 18_000), ("adventure", {}, 30_000)],
)
def test_the_general_bot_finishes_it(model, rules, budget):
    assert gk.solve(starter(model).with_rules(**rules), budget=budget).solvable


def test_a_gap_that_is_too_wide_is_not_found_and_a_playtest_draws_the_deaths_in_it():
    game = on("platformer", [".S..........G", "###.........#"])
    found = gk.solve(game, budget=3_000)
    assert found.solvable is None
    assert "not found" in str(found) and "impossible" not in str(found)
    assert gk.solve(on("platformer", [".S.....G", "###....#"]), budget=3_000).solvable
    report = gk.playtest(game, games=4, bots="random")
    assert "bots died 4 times" in str(report)
    assert "Where bots died and lingered" in report._repr_html_()


def test_the_door_opens_only_for_the_key():
    run = gk.Run(on("adventure", ["#######", "#K.SDG#", "#######"]))
    assert hold(run, 60, "right").world.find_all("door") and not run.outcome
    assert hold(run, 60, "left").has_key
    assert not hold(run, 90, "right").has_key and run.outcome == gk.win()


@pytest.mark.parametrize(("keys", "fish"), [(("space", ""), [1, 0]), (("", "space"), [0, 1])])
def test_a_belly_slide_shoves_a_penguin_into_the_sea_from_either_seat(keys, fish):
    run = gk.Run(starter("arena").with_rules(dash=6.0, grip=0.03, fish_to_win=1))
    assert hold(run, 200, *keys).fish == fish
    assert run.outcome == gk.win(fish.index(1))
