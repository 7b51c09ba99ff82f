from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from tests.support.art import SHEET

pytestmark = pytest.mark.browser

WALK = """
import sys; sys.path.insert(0, ROOT)
import gamekit as gk
from gamekit.scene import *
from gamekit.scene.tiles import Tiles
from tests.support.art import motley

class Walk(gk.Game):
    hero, grid = gk.Sprites(FOLDER + "/hero.png", frame=(16, 20)), motley(60, 40)
    def start(self, rng): return 250
    def moves(self, x): return ["on"]
    def apply(self, x, move, rng): return x + 270
    def outcome(self, x): return None
    def look(self, x):
        at = self.hero.at
        world = [
            Parallax([at(5, 90, 1)], 0.5, repeat=(16, 20)),
            Tiles(self.grid), Tiles(self.grid, 40, 300, tint="#80c0ff", opacity=0.5, tick=9),
            at(x, 250, 2, move="on", label="Walk on"), at(x + 20, 250, 3, flip=True, scale=2),
            at(x - 30, 250, 4, angle=90, flip_y=True), at(x, 220, 5, tint="red", opacity=0.5),
        ]
        return Scene(200, 150, [Camera(world, follow=(x, 256))])

for x in (250, 520):
    open(f"{FOLDER}/{x}.png", "wb").write(Walk().look(x).png(600))
board = gk.play(Walk())
import ipywidgets
display(ipywidgets.HTML("<style>.gk-board { width: 600px !important }</style>"), board)
"""
PAINTED = """() => {
    const layers = [...document.querySelectorAll(".gk-surface canvas")];
    const { width, height } = layers[0];
    const both = Object.assign(document.createElement("canvas"), { width, height });
    for (const layer of layers) both.getContext("2d").drawImage(layer, 0, 0);
    return both.toDataURL().split(",")[1];
}"""


def test_the_canvas_shows_what_the_png_does_as_the_camera_moves(visit, voila, tmp_path, request):
    SHEET.save(tmp_path / "hero.png")
    names = f"ROOT, FOLDER = {str(request.config.rootpath)!r}, {str(tmp_path)!r}"
    tab = visit(voila.page([names + WALK])).at_rest()
    for x in (250, 520):
        seen = Image.open(BytesIO(b64decode(tab.page.evaluate(PAINTED)))).convert("RGB")
        wanted = Image.open(tmp_path / f"{x}.png").convert("RGB")
        assert seen.size == wanted.size
        assert max(most for _, most in ImageChops.difference(seen, wanted).getextrema()) <= 3
        tab.press("Walk on")
    sent = (tmp_path / "hero.png").read_bytes()
    assert sum(sent in message for message in tab.received) == 1
    tab.assert_clean()
