"""The editor on a game's TileMap, with no browser."""

import pytest

import gamekit as gk
from gamekit.parts.levels import Grid
from gamekit.presenters.desk.rule_controls import moved_to
from gamekit.widgets.levels import editor_judge
from tests.support import tiled_maps

SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": True, "query": ""}


class Walk(gk.Game):
    """There is no jump, so a way through the air is no way."""

    layout = gk.rule("")
    world = gk.TileMap.from_text(["S.G" + "." * 197, "#" * 200], names={"L": "lava"})

    def start(self, rng):
        return gk.State(me=self.world.body("start", 12, 14))

    def step(self, state, inputs, rng):
        state.me.vx, state.me.vy = 2 * inputs[0].x, 4
        state.me.move(self.world)

    def outcome(self, state):
        if state.me.touches(self.world, "goal"):
            return gk.win()
        return gk.loss() if state.me.top > self.world.bottom else None


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(editor_judge, "_BOT_TICKS", 3_000)


def click(canvas, x, y):
    for phase, points in (("begin", [[x, y]]), ("end", [])):
        canvas.surface.receive({"type": "stroke", "phase": phase, "erase": False, "points": points})


def test_the_far_end_of_a_long_map_is_painted_played_and_saved(tmp_path):
    board = gk.edit(Walk)
    editor, canvas = board.editor, board.editor.canvas
    canvas.surface.receive({"type": "screen", **SCREEN})
    names = [tile.name for tile in canvas.tiles]
    assert names == ["empty", "wall", "platform", "goal", "start", "lava"]
    click(canvas, 0.99, 0.9)
    assert not editor.draft.past, "the strip only scrolls"
    canvas.surface.receive({"type": "brush", "index": names.index("lava")})
    click(canvas, 0.97, 0.15)
    assert editor.draft.grid.find("L") == ((199, 0),)
    assert editor.verdict.winnable
    assert editor.make_pin().caption.startswith("A level. Can be finished")
    editor.name.value = "Far"
    editor.play()
    assert board.game.world.find("lava").column == 199
    saved = gk.TileMap(editor.save(tmp_path / "far.txt"), names={"L": "lava"})
    assert saved == board.game.world


def test_more_height_is_sky_and_the_start_stays_in_view():
    editor = gk.edit(Walk).editor
    editor.canvas.surface.receive({"type": "screen", **SCREEN})
    editor._sides[1].value = 100
    assert editor.draft.grid.find("S") == ((0, 98),)
    assert editor.canvas.corner == (0, 80)
    editor.rest()


def test_choosing_a_numbered_level_lets_a_painted_one_go():
    class Two(Walk):
        level = gk.rule(1, 1, 2)
        world = gk.TileMap.by_level(["SG", "##"], ["S.G", "###"])

    game = Two(layout="S....G\n######")
    assert game.with_rules(**moved_to(game, "level", 2)).world.columns == 3


def test_a_level_is_judged_by_the_games_own_rules():
    def judged(*rows):
        return editor_judge.judge(Walk(), Grid(rows))

    assert judged("S....G", "##==##").verdict.path[-1][0] > 4
    gap = judged("S....G", "##..##")
    assert gap.verdict.winnable is None and "not found" in gap.words
    assert 1 < len(gap.verdict.path) == len({(round(x), round(y)) for x, y in gap.verdict.path})
    assert "Put S in it" in judged(".....G", "######").words


def test_what_the_editor_cannot_paint_is_refused_with_the_fix(tmp_path):
    tiled_maps.write_tileset(tmp_path)
    path = tiled_maps.write_map(tmp_path / "cave.tmx", tiled_maps.layer("walls", [[1] * 8] * 6))

    class Cave(Walk):
        world = gk.TileMap(path)

    class NoRule(gk.Game):
        world = Walk.world

    editor = gk.edit(Walk).editor
    for slip, words in [
        (lambda: gk.edit(Cave), "cave.tmx was made in Tiled, so change it there"),
        (lambda: editor.load(path), "cave.tmx was made in Tiled"),
        (lambda: gk.edit(NoRule), r'layout = gk.rule\(""\)'),
        (lambda: editor.paste("S.x.G"), 'column 3: "x" is not a tile of this game'),
        (lambda: editor.paste("S" + "." * 500), "up to 500 by 100"),
    ]:
        with pytest.raises(gk.GameError, match=words):
            slip()
    assert editor.draft.grid.width == 200
