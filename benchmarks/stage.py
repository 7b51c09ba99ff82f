"""Real-time play in Chromium under Voila: python benchmarks/stage.py [--delay] [--memory]

By default: frames painted, bytes and key to pixel, beside a plain ipycanvas loop and a plain
JavaScript loop, then the curve to 2,000 objects. --delay plays for two minutes through a loopback
proxy that adds 150 ms to each round trip. --memory lets a bot play Invaders for ten minutes.
"""

import argparse
import asyncio
import random
import statistics
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.support.browser import Voila, chromium

WIDTH, HEIGHT, FRAME_MS = 780, 560, 1000 / 60
COLOURS = ["#2f6fe0", "#d2491f", "#0f8560", "#a03fc4", "#8a6a00", "#c72f78"]

BALLS = f"""
import random
WIDTH, HEIGHT, COLOURS = {WIDTH}, {HEIGHT}, {COLOURS}

def scatter(count):
    draw = random.Random(1).uniform
    return tuple((draw(0, WIDTH), draw(0, HEIGHT), draw(-3, 3), draw(-3, 3)) for _ in range(count))

def moved(balls):
    return tuple([((x + dx) % WIDTH, (y + dy) % HEIGHT, dx, dy) for x, y, dx, dy in balls])
"""
STAGE = """
import gamekit as gk
from gamekit.scene import Circle, Rect, Scene

class Swarm(gk.Game):
    count: int = gk.rule(200)

    def start(self, rng):
        return scatter(self.count), False

    def step(self, state, inputs, rng):
        return moved(state[0]), "space" in inputs[0].held

    def outcome(self, state):
        return None

    def look(self, state):
        balls = [Circle(b[0], b[1], 6, fill=COLOURS[n % 6]) for n, b in enumerate(state[0])]
        lamp = Rect(20, 20, 40, 40, fill="white" if state[1] else "black")
        return Scene(WIDTH, HEIGHT, [*balls, lamp])

import ipywidgets
stage = gk.play(Swarm())
count = ipywidgets.IntText(200, description="Objects")
count.observe(lambda change: stage.begin(Swarm(count=change.new)), "value")
display(stage, count)
"""
PLAIN = """
import asyncio, time, ipycanvas, ipywidgets
canvas = ipycanvas.Canvas(width=WIDTH, height=HEIGHT)

async def loop():
    balls, due = scatter(200), time.monotonic()
    while True:
        balls = moved(balls)
        with ipycanvas.hold_canvas():
            canvas.clear()
            for n, ball in enumerate(balls):
                canvas.fill_style = COLOURS[n % 6]
                canvas.fill_circle(ball[0], ball[1], 6)
        due = max(due + 1 / 60, time.monotonic())
        await asyncio.sleep(due - time.monotonic())

tasks = []
go = ipywidgets.Button(description="Go")
go.on_click(lambda _: tasks.append(asyncio.ensure_future(loop())))
display(canvas, go)
"""
LIMIT = """([count, width, height, colours]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    document.body.replaceChildren(canvas);
    const pen = canvas.getContext("2d"), any = (most) => Math.random() * most;
    const ball = () => [any(width), any(height), any(6) - 3, any(6) - 3];
    const balls = Array.from({ length: count }, ball);
    const draw = () => {
        if (!canvas.isConnected) return;
        pen.clearRect(0, 0, width, height);
        balls.forEach((ball, n) => {
            ball[0] = (ball[0] + ball[2] + width) % width;
            ball[1] = (ball[1] + ball[3] + height) % height;
            pen.fillStyle = colours[n % 6];
            pen.beginPath(); pen.arc(ball[0], ball[1], 6, 0, 2 * Math.PI); pen.fill();
        });
        requestAnimationFrame(draw);
    };
    draw();
}"""
# A frame counts when a canvas in the page was drawn on since the screen's last refresh.
METER = """
window.meter = { frames: 0, messages: 0, bytes: 0, lags: [] };
{
    let fresh = false, awaited = null;
    const pens = CanvasRenderingContext2D.prototype, clear = pens.clearRect, Socket = WebSocket;
    pens.clearRect = function (...box) {
        fresh ||= this.canvas.isConnected;
        clear.apply(this, box);
    };
    const weigh = (data) => { meter.bytes += data.byteLength ?? data.size ?? data.length; };
    window.WebSocket = class extends Socket {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                weigh(data);
                if (typeof data === "string") return;
                const head = new TextDecoder().decode(data.slice(0, 1200));
                meter.messages += head.includes('"dtype"'); // Only a frame's message has this.
            });
        }
        send(data) { weigh(data); super.send(data); }
    };
    for (const [name, lit] of [["keydown", true], ["keyup", false]]) {
        addEventListener(name, (event) => { awaited = { lit, since: event.timeStamp }; }, true);
    }
    const isLit = () => {
        const canvas = document.querySelectorAll(".gk-surface canvas")[1];
        const at = canvas.width * 40 / WIDTH;
        return canvas.getContext("2d").getImageData(at, at, 1, 1).data[0] > 128;
    };
    const turn = () => {
        meter.frames += fresh;
        if (fresh && awaited && meter.onLag && isLit() === awaited.lit) {
            meter.onLag(performance.now() - awaited.since);
            awaited = meter.onLag = null;
        }
        fresh = false;
        requestAnimationFrame(turn);
    };
    requestAnimationFrame(turn);
}
""".replace("WIDTH", str(WIDTH))
AWAIT_LAMP = """() => {
    meter.lag = new Promise((done, fail) => {
        const timer = setTimeout(() => fail(new Error("A key was never shown.")), 30000);
        meter.onLag = (lag) => { clearTimeout(timer); done(lag); };
    });
}"""


@contextmanager
def opened(browser, url=None):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(120_000)
    page.add_init_script(METER)
    page.goto(url or "data:text/html,<body>")
    try:
        yield page
    finally:
        page.goto("about:blank")
        page.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_selector('.gk-board[data-phase="playing"]')


def processor_seconds(server=None):
    """Of the browser, the server and the kernels together, or of one server and its kernels."""
    total, top = 0, psutil.Process(server and server.process.pid)
    for process in [*([top] if server else []), *top.children(recursive=True)]:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:2])
    return total


def measure(page, seconds):
    """Frames painted a second, bytes both ways for each frame sent, and processor ms a frame."""
    read = "({ ...meter, time: performance.now() })"
    page.wait_for_timeout(1000)
    before, used = page.evaluate(read), processor_seconds()
    page.wait_for_timeout(seconds * 1000)
    after, used = page.evaluate(read), processor_seconds() - used
    frames, sent, size, ms = (after[n] - before[n] for n in ("frames", "messages", "bytes", "time"))
    return frames * 1000 / ms, size / max(1, sent), used * 1000 / max(1, frames)


def lags(page, seconds):
    """Milliseconds from a real key event to the refresh that shows it, again and again."""
    found, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        for change in (page.keyboard.down, page.keyboard.up):
            page.evaluate(AWAIT_LAMP)
            time.sleep(random.uniform(0.02, 0.06))
            change("Space")
            found.append(page.evaluate("meter.lag"))
    return found


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def verdict(figure, target, met):
    print(f"{figure}; target {target}: {'met' if met else 'MISSED'}", flush=True)


def speed(browser, voila):
    counts = (200, 500, 1000, 2000)
    seconds = dict.fromkeys(counts, 2) | {200: 6}
    limit, stage = {}, {}
    with opened(browser) as page:
        for count in counts:
            page.evaluate(LIMIT, [count, WIDTH, HEIGHT, COLOURS])
            limit[count] = measure(page, seconds[count])
    with opened(browser, voila.page([BALLS, STAGE])) as page:
        for count in counts:
            page.get_by_label("Objects").fill(str(count))
            page.keyboard.press("Tab")
            page.wait_for_selector('.gk-board[data-phase="title"]')
            press(page, "Play")
            stage[count] = measure(page, seconds[count])
            if count == 200:
                lag = lags(page, 8)
    with opened(browser, voila.page([BALLS, PLAIN])) as page:
        page.get_by_role("button", name="Go").click()
        page.wait_for_function("meter.frames > 5")
        plain = measure(page, seconds[200])
    print(f"{'':30}{'frames/s':>9}{'bytes/frame':>13}{'CPU ms/frame':>14}")
    rows = [("plain ipycanvas", 200, plain)]
    for count in counts:
        rows += [("plain JavaScript", count, limit[count]), ("gamekit", count, stage[count])]
    for name, count, (rate, size, used) in rows:
        print(f"{name:17}{count:5} objects{rate:9.1f}{size:13,.0f}{used:14.1f}")
    share, weight, worst = (
        stage[200][0] / limit[200][0],
        stage[200][1] / plain[1],
        percentile_95(lag),
    )
    verdict(f"Frame rate: {share:.2f} of the limit", "0.95 or more", share >= 0.95)
    verdict(f"Bytes a frame: {weight:.2f} of the plain loop's", "0.25 or less", weight <= 0.25)
    verdict(
        f"Key to pixel, {len(lag)} keys: median {statistics.median(lag):.0f} ms, "
        f"95th percentile {worst:.0f} ms",
        "three frames, 50 ms",
        worst <= 3 * FRAME_MS,
    )


@contextmanager
def slow_line(port, seconds_each_way):
    """A proxy on loopback to our own server, which holds every byte back. Gives its port."""

    async def carry(reader, writer):
        line = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await line.get()
                await asyncio.sleep(due - time.monotonic())
                if not data:
                    return writer.close()
                writer.write(data)

        delivering = asyncio.ensure_future(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                line.put_nowait((time.monotonic() + seconds_each_way, data))
        line.put_nowait((0, b""))
        await delivering

    async def join(near_in, near_out):
        far_in, far_out = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(near_in, far_out), carry(far_in, near_out))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(join, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)


def delay(browser, voila):
    with slow_line(voila.port, 0.075) as port:
        url = voila.page([BALLS, STAGE]).replace(f":{voila.port}/", f":{port}/")
        with opened(browser, url) as page:
            press(page, "Play")
            rate = measure(page, 3)[0]
            medians = [statistics.median(lags(page, 20)) for _ in range(6)]
    print(f"With 150 ms of delay: {rate:.0f} frames a second.")
    print("Median key to pixel in each 20 s, in ms:", *(f"{median:.0f}" for median in medians))
    growth = statistics.mean(medians[-2:]) - statistics.mean(medians[:2])
    verdict(f"Lag changed by {growth:+.0f} ms", "level, within 50 ms", growth <= 3 * FRAME_MS)


def memory(browser, voila):
    cells = [
        "import os, gamekit as gk\nprint('kernel', os.getpid())",
        "gk.play(gk.load('invaders', waves=20, lives=9, drop=1), seed=1)",
    ]
    with opened(browser, voila.page(cells)) as page:
        kernel = psutil.Process(int(page.get_by_text("kernel ").inner_text().split()[1]))
        tools = page.context.new_cdp_session(page)
        press(page, "Watch a bot")
        readings = []
        for minute in range(1, 11):
            page.wait_for_timeout(60_000)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"]
            board = page.locator(".gk-board").evaluate("board => ({ ...board.dataset })")
            status = page.locator(".gk-status").inner_text()
            assert board["phase"] == "playing", f"The game stopped: {board} {status}"
            readings.append((kernel.memory_info().rss / 1e6, heap / 1e6))
            print(
                f"Minute {minute:2}: kernel {readings[-1][0]:.1f} MB, "
                f"page {readings[-1][1]:.1f} MB, tick {board['tick']}, frame {board['frames']}",
                flush=True,
            )
    for name, early, late in zip(("Kernel", "Page"), readings[1], readings[-1], strict=True):
        figure = f"{name} memory, minute 2 to 10: {late - early:+.1f} MB"
        verdict(figure, "level, within 10%", late <= 1.1 * early)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for long_run in (delay, memory):
        parser.add_argument(
            f"--{long_run.__name__}", dest="runs", action="append_const", const=long_run
        )
    runs = parser.parse_args().runs or [speed]
    print(f"Load at the start: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")
    with chromium() as browser, Voila() as voila:
        for run in runs:
            run(browser, voila)
