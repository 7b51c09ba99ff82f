"""How soon a game's page shows its board, against a bare cold Voila page with one button.

Run from the repository's root: python benchmarks/first_frame.py [ROUNDS]
Each round times the three loads in turn, from the request until the button or the first frame.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.browser import chromium
from tests.support.servers import Process, Serve, free_port, wait_until, write_notebook

BUTTON = "document.querySelector('button.jupyter-button')?.offsetWidth > 0"
FRAME = "document.body?.dataset.ready && document.querySelector('.gk-board')?.dataset.frames > 0"
# Stock Voila asks a CDN for icons. Here that fails at once, which is its best case.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def bare_voila(folder):
    notebook = write_notebook(folder / "bare.ipynb", ["import ipywidgets\nipywidgets.Button()"])
    port = free_port()
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    return Process([sys.executable, "-m", "voila", notebook, *options], port)


def settle(server):
    """Wait until the spare kernel is warm, so that no load shares the processor with it."""
    time.sleep(3)
    wait_until(lambda: all(kernel.cpu_percent(0.3) < 5 for kernel in server.kernels()))


def seconds_until(shown, context, url):
    page = context.new_page()
    began = time.perf_counter()
    page.goto(url, wait_until="commit", timeout=120_000)
    page.wait_for_function(shown, polling=20, timeout=120_000)
    return time.perf_counter() - began, page


def leave(page):
    page.goto("about:blank")
    page.close()


def main(rounds):
    bare, first, cached, megabytes = [], [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        bare_voila(Path(folder)) as peer,
        Serve() as ours,
        chromium(OFFLINE) as browser,
    ):
        for _ in range(rounds + 1):  # The first round warms both servers, and is not counted.
            with browser.new_context() as context:
                seconds, page = seconds_until(BUTTON, context, peer.address)
                bare.append(seconds)
                leave(page)
            with browser.new_context() as context:
                for times in (first, cached):
                    seconds, page = seconds_until(FRAME, context, ours.url("warm_up_dj"))
                    times.append(seconds)
                    assert not page.locator(".gk-site-error").count(), "A cell failed."
                    key = page.evaluate("jupyterapp.widgetManager.kernel.id")
                    [kernel] = [k for k in ours.kernels() if key in " ".join(k.cmdline())]
                    megabytes.append(kernel.memory_info().rss / 1e6)
                    leave(page)
                    settle(ours)

    base = median(bare[1:])
    print(f"Medians of {rounds} rounds, on {psutil.cpu_count()} cores")
    print(f"bare cold Voila, one button: {base:.2f} s")
    for name, times, target in (("first visit", first, 0.7), ("files cached", cached, 0.5)):
        ratio = median(times[1:]) / base
        verdict = "met" if ratio <= target else "missed"
        print(f"Warm-Up DJ, {name}: {ratio * base:.2f} s, {ratio:.2f} (target {target}): {verdict}")
    verdict = "met" if max(megabytes) <= 120 else "missed"
    print(f"largest kernel at its first frame: {max(megabytes):.0f} MB (target 120): {verdict}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
