"""Takes docs/published.png and docs/arcade.png. Run it from the repository's root."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from tests.support.browser import Tab, chromium

DOCS = Path(__file__).parents[1] / "docs"
ARCADE = ["invaders", "warm_up_dj", "cycle_maze", "face_off"]


def save(screenshot, name, size=(960, 600)):
    Image.open(io.BytesIO(screenshot)).resize(size, Image.LANCZOS).quantize(
        256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
    ).save(DOCS / name, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        tab = Tab(browser)
        tab.page.goto(f"{(gk.publish('warm_up_dj', folder).path / 'index.html').as_uri()}?seed=7")
        for pick in range(5):
            tab.at_rest().page.locator(".gk-spot[aria-label^=Pick]").nth(2 * pick).click()
        tab.page.mouse.move(0, 0)
        save(tab.at_rest().page.screenshot(), "published.png")
        gk.publish(ARCADE, folder, title="Sample arcade")
        tab.page.goto(Path(folder, "index.html").as_uri())
        tab.page.set_viewport_size({"width": 1280, "height": 440})
        save(tab.page.screenshot(), "arcade.png", (960, 330))
