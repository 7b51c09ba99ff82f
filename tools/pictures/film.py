"""Films a real game for the README."""

import time
from io import BytesIO
from itertools import pairwise

from PIL import Image
from playwright.sync_api import Browser

import gamekit as gk
from tests.support.browser import Serve, Tab
from tools.pictures.taking import FOLDER, makes

SEED = 4


@makes("play.gif")
def play(browser: Browser) -> None:
    frames, times = [], []

    def film(seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            times.append(time.monotonic())
            frames.append(page.screenshot(type="jpeg", quality=95))

    with Serve() as server:
        tab = Tab(browser, f"{server.url('warm_up_dj')}?seed={SEED}").at_rest()
        page, game = tab.page, gk.load("warm_up_dj")
        page.get_by_role("button", name="Change", exact=True).click()
        page.get_by_text("Hand size").wait_for()
        for move in gk.solve(game, SEED).line:
            card = page.get_by_role("button", name=game.label(move), exact=True)
            card.hover()
            film(0.2 if isinstance(move, tuple) else 1.1)
            card.click()
            film(0.45 if isinstance(move, tuple) else 1.3)
        film(1.5)
        tab.close()

    pictures = [Image.open(BytesIO(frame)).resize((960, 600), Image.LANCZOS) for frame in frames]
    sample = Image.new("RGB", (960, 1800))
    for row, picture in enumerate((pictures[0], pictures[len(pictures) * 2 // 3], pictures[-1])):
        sample.paste(picture, (0, 600 * row))
    palette = sample.quantize(200, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
    lengths = [min(200, round((b - a) * 1000)) for a, b in pairwise(times)] + [1500]
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=lengths, loop=0)
