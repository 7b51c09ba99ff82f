"""A scrolling tile map with 200 animated sprites, in Chromium: python benchmarks/scrolling.py

gamekit under Voila, on a map of 500 by 100 tiles and on one ten times as long, beside a plain
JavaScript loop that draws the same tiles and sprites. All 200 sprites are in view all the time.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path

import psutil
from PIL import Image

sys.path.insert(0, str(Path(__file__).parent.parent))
from benchmarks.stage import HEIGHT, WIDTH, measure, opened, press, verdict
from gamekit.core import Input
from gamekit.core.run import Run
from gamekit.parts.staging import scene_of_run
from gamekit.presenters.painting.painter import Painter
from gamekit.upstream.canvas import WidgetCanvas
from tests.support.browser import Voila, chromium

COLUMNS, ROWS, SPRITES, ZOOM, SPEED = 500, 100, 200, 2, 3
ACROSS, DOWN = WIDTH // ZOOM, HEIGHT // ZOOM

GAME = f"""
import random
import gamekit as gk
from gamekit.scene import Camera, Scene

class Scroll(gk.Game):
    art = gk.Sprites(SHEET, frame=(16, 16), animations={{"run": [8, 9, 10, 11]}})
    world = gk.TileMap(MAP)
    name = f"scroll_{{world.columns}}"  # Or the second would take up the first's saved run.

    def start(self, rng):
        draw = random.Random(1).uniform
        crowd = [(draw(0, {ACROSS}), draw(0, {DOWN}), draw(-1, 1)) for _ in range({SPRITES})]
        return 0, tuple(crowd)

    def step(self, state, inputs, rng):
        moved = [((x + dx) % {ACROSS}, y, dx) for x, y, dx in state[1]]
        return state[0] + 1, tuple(moved)

    def outcome(self, state):
        return None

    def look(self, state):
        tick, crowd = state
        left, top = tick * {SPEED} % 7000, tick * 0.5 % 1200
        sprites = [self.art.at(left + x, top + y, "run", flip=dx < 0) for x, y, dx in crowd]
        middle = left + {ACROSS / 2}, top + {DOWN / 2}
        camera = Camera([self.world, sprites], follow=middle, within=self.world, zoom={ZOOM})
        return Scene({WIDTH}, {HEIGHT}, [camera])
"""
LIMIT = """async ([sheet, cells, columns, count, width, height, zoom, speed]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    document.body.replaceChildren(canvas);
    const art = await createImageBitmap(await (await fetch(sheet)).blob());
    const pen = canvas.getContext("2d"), any = (most) => Math.random() * most;
    const [across, down] = [width / zoom, height / zoom];
    const crowd = Array.from({ length: count }, () => [any(across), any(down), any(2) - 1]);
    pen.imageSmoothingEnabled = false;
    let tick = 0;
    const piece = (n, x, y) => pen.drawImage(art, n % 8 * 16, (n >> 3) * 16, 16, 16, x, y, 16, 16);
    const draw = () => {
        const [left, top] = [++tick * speed % 7000, tick * 0.5 % 1200];
        pen.resetTransform();
        pen.clearRect(0, 0, width, height);
        pen.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
        for (let row = top >> 4; row * 16 < top + down; row++) {
            for (let column = left >> 4; column * 16 < left + across; column++) {
                piece(cells[row * columns + column] - 1, column * 16, row * 16);
            }
        }
        for (const one of crowd) {
            one[0] = (one[0] + one[2] + across) % across;
            const way = one[2] < 0 ? -1 : 1;
            pen.setTransform(way * zoom, 0, 0, zoom, Math.round(one[0] * zoom), one[1] * zoom | 0);
            piece(8 + Math.floor(tick / 6) % 4, way < 0 ? -16 : 0, 0);
        }
        requestAnimationFrame(draw);
    };
    draw();
}"""
TMX = """<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}"
 height="{rows}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="16" columns="8">
<image source="art.png" width="128" height="32"/></tileset>
<layer id="1" name="ground" width="{columns}" height="{rows}"><data encoding="csv">{cells}</data>
</layer></map>"""


def write_sheet(file):
    sheet = Image.frombytes("RGB", (128, 32), random.Random(1).randbytes(128 * 32 * 3))
    sheet = sheet.convert("RGBA")
    for frame in range(4):
        sheet.paste((0, 0, 0, 0), (16 * frame, 16, 16 * frame + 4 + frame, 32))
    sheet.save(file)


def write_game(folder, columns):
    """The game's code, and its map's tile numbers."""
    cells = random.Random(2).choices(range(1, 9), k=columns * ROWS)
    file = folder / f"{columns}.tmx"
    file.write_text(TMX.format(columns=columns, rows=ROWS, cells=",".join(map(str, cells))))
    return f"SHEET, MAP = {str(folder / 'art.png')!r}, {str(file)!r}\n{GAME}", cells


def python_ms(code, frames=600):
    """Processor time for one step, look and paint, with nothing sent."""
    exec(code, names := {"__name__": "__main__"})
    run, canvas = Run(names["Scroll"](), 1), WidgetCanvas()
    canvas.manager.send = lambda *_: None
    painter, began = Painter(canvas), time.process_time()
    painter.stamping = True
    for _ in range(frames):
        run.step([Input()])
        scene = scene_of_run(run)
        painter.fit(scene, WIDTH, False)
        painter.paint(scene, scene.things)
    return (time.process_time() - began) * 1000 / frames


def main(folder, seconds):
    write_sheet(folder / "art.png")
    (small, cells), (big, _) = write_game(folder, COLUMNS), write_game(folder, 10 * COLUMNS)
    names = f"gamekit, {COLUMNS} by {ROWS}", f"gamekit, {10 * COLUMNS:,} by {ROWS}"
    games, rows = dict(zip(names, (small, big), strict=True)), {}
    with chromium() as browser, Voila() as voila:
        with opened(browser) as page:
            sheet = "data:image/png;base64," + b64encode((folder / "art.png").read_bytes()).decode()
            page.evaluate(LIMIT, [sheet, cells, COLUMNS, SPRITES, WIDTH, HEIGHT, ZOOM, SPEED])
            rows["plain JavaScript"] = measure(page, seconds)
        for name, code in games.items():
            with opened(browser, voila.page([code, "gk.play(Scroll())"])) as page:
                press(page, "Play")
                rows[name] = measure(page, seconds)
    python = {name: python_ms(code) for name, code in games.items()}
    print(f"{'':24}{'frames/s':>9}{'bytes/frame':>13}{'CPU ms/frame':>14}{'of it Python':>14}")
    for name, (rate, size, used) in rows.items():
        print(f"{name:24}{rate:9.1f}{size:13,.0f}{used:14.1f}{python.get(name, 0):14.2f}")
    share = rows[names[0]][0] / rows["plain JavaScript"][0]
    verdict(f"Frame rate: {share:.2f} of the plain loop's", "0.95 or more", share >= 0.95)
    growth = max(rows[names[1]][2] / rows[names[0]][2], python[names[1]] / python[names[0]])
    verdict(f"Ten times the map: {growth:.2f} of the cost", "the same, within 10%", growth <= 1.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="for each measurement")
    seconds = parser.parse_args().seconds
    print(f"Load at the start: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMEKIT_HOME"] = folder
        main(Path(folder), seconds)
