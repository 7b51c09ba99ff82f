"""Invaders on a class server, 150 ms away: python benchmarks/class_play.py [SECONDS]

In one run: a plain JavaScript loop, the game in the browser, and the game on the kernel, as a
server without the browser's Python plays it. The server's time includes its kernels, its saves,
and playing the run again to check it.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks import stage
from benchmarks.stage import FRAME_MS, verdict
from tests.support.browser import Shared, Tab, chromium

# No bombs fall, so the run lasts and nothing but the cannon is on its line.
GAME = ["import gamekit as gk", "gk.play('invaders', bombs_a_second=0, drop=1, seed=1)"]
# Reading pixels slows a canvas, so keys are timed after the frames are counted.
AWAIT_MOVE = """() => {
    const canvas = document.querySelectorAll(".gk-surface canvas")[1];
    const pen = canvas.getContext("2d"), row = Math.round(canvas.height * 0.905);
    const line = () => new Uint32Array(pen.getImageData(0, row, canvas.width, 1).data.buffer);
    const before = line();
    meter.lag = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("A key was never shown.")), 30000);
        addEventListener("keydown", ({ timeStamp }) => {
            const look = () => {
                const now = performance.now();
                if (line().some((pixel, at) => pixel !== before[at])) done(now - timeStamp);
                else requestAnimationFrame(look);
            };
            requestAnimationFrame(look);
        }, { capture: true, once: true });
    });
}"""


def rate_and_cost(page, frame, seconds, server=None):
    """Frames painted a second, and the server's processor milliseconds a second."""
    read = "[meter.frames, performance.now()]"
    page.wait_for_timeout(1000)
    (frames, start), used = frame.evaluate(read), stage.processor_seconds(server)
    page.wait_for_timeout(seconds * 1000)
    (more, end), used = frame.evaluate(read), stage.processor_seconds(server) - used
    return (more - frames) * 1000 / (end - start), used * 1e6 / (end - start)


def lags(page, frame, count, rest):
    """Milliseconds from a real key to the refresh in which the cannon has moved."""
    found = []
    for turn in range(count):
        key = ("ArrowLeft", "ArrowRight")[turn % 2]
        time.sleep(rest + random.uniform(0, 0.03))
        frame.evaluate(AWAIT_MOVE)
        page.keyboard.down(key)
        found.append(frame.evaluate("meter.lag"))
        page.keyboard.up(key)
    return found


def played(browser, seconds, in_browser):
    with (
        tempfile.TemporaryDirectory() as empty,
        Shared(spares=0, env={} if in_browser else {"GAMEKIT_CACHE": empty}) as server,
        stage.slow_line(server.port, 0.075) as port,
    ):
        server.address = f"http://127.0.0.1:{port}"
        (tab := Tab(browser)).context.add_init_script(stage.METER)
        tab.context.set_default_timeout(90_000)
        page = frame = server.join(tab, "Sample A", GAME).page
        if in_browser:
            frame = page.wait_for_selector("iframe").content_frame()
            frame.wait_for_selector("body[data-state=playing]")
        stage.press(frame, "Play")
        page.keyboard.down("Space")
        page.wait_for_timeout(10_000 * in_browser)  # A first report loads code, once for a page.
        rate, cost = rate_and_cost(page, frame, seconds, server)
        page.keyboard.up("Space")
        time.sleep(1)
        lag = lags(page, frame, *((40, 0.1) if in_browser else (6, 0.6)))
        assert frame.locator(".gk-board").get_attribute("data-phase") == "playing"
        tab.close()
    return rate, cost, lag


def main(seconds):
    print(f"Load at the start: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")
    with chromium() as browser:
        with stage.opened(browser) as page:
            page.evaluate(stage.LIMIT, [60, stage.WIDTH, stage.HEIGHT, stage.COLOURS])
            plain = rate_and_cost(page, page, 4)[0]
        rows = {"in the browser": played(browser, seconds, True)}
        rows["on the kernel"] = played(browser, seconds, False)
    print(f"{'':18}{'frames/s':>9}{'server ms/s':>13}{'key to pixel, ms':>18}")
    print(f"{'plain JavaScript':18}{plain:9.1f}")
    for name, (rate, cost, lag) in rows.items():
        print(f"{name:18}{rate:9.1f}{cost:13.1f}{statistics.median(lag):18.0f}")
    (rate, cost, lag), (_, kernel_cost, _) = rows.values()
    worst, share = stage.percentile_95(lag), cost / kernel_cost
    verdict(f"Frames: {rate / plain:.2f} of the plain loop's", "0.95", rate >= 0.95 * plain)
    verdict(f"Key to pixel, 95th percentile: {worst:.0f} ms", "50 ms", worst <= 3 * FRAME_MS)
    verdict(f"Server's processor time: {share:.3f} of kernel play's", "0.05", share < 0.05)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 20)
