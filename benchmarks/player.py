"""A published game's first frame against bare Pyodide's start, and its size.

Run from the repository's root: python benchmarks/player.py [ROUNDS]
Each load has a new browser profile, so nothing is cached. All come from one plain static server.
"""

import io
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

import gamekit as gk
from gamekit.player.runtime import runtime
from tests.support.browser import chromium
from tests.support.published import static_host

GAMES = ("invaders", "warm_up_dj")
BARE_PAGE = """<body><script>
new Worker("bare.js", {type: "module"}).onmessage = () => document.body.dataset.state = "playing";
</script>"""
BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
NOTE_THE_TIME = """new MutationObserver(() => {
    if (document.body.dataset.state === "playing") window.shownAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""
TIMES = """[shownAt, performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0]"""


def seconds(browser, url):
    """Until the first frame, and until the page first showed anything."""
    with browser.new_context() as context:
        context.add_init_script(NOTE_THE_TIME)
        page = context.new_page()
        page.goto(url)
        page.wait_for_function("window.shownAt", polling=200, timeout=120_000)
        return [ms / 1000 for ms in page.evaluate(TIMES)]


def verdict(is_met):
    return "met" if is_met else "missed"


def first_frames(browser, host, rounds):
    times = {name: [] for name in ("bare", *GAMES)}
    for _ in range(rounds):
        for name, taken in times.items():
            taken.append(seconds(browser, f"{host}/{name}/"))
    bare = median(frame for frame, _ in times["bare"])
    print(f"Medians of {rounds} rounds. Bare Pyodide in a worker: {bare:.2f} s")
    for name in GAMES:
        frame, cover = map(median, zip(*times[name], strict=True))
        print(
            f"{name}: cover and progress bar at {cover:.2f} s, first frame at {frame:.2f} s, "
            f"{frame / bare:.2f} times bare (target 2): {verdict(frame <= 2 * bare)}"
        )


def sizes(folder):
    for name in GAMES:
        zipped = gk.publish(name, folder / f"{name}.zip").path.stat().st_size / 1e6
        plain = sum(file.stat().st_size for file in (folder / name).rglob("*.*")) / 1e6
        print(
            f"{name}: {zipped:.2f} MB compressed (target 8): {verdict(zipped <= 8)}; "
            f"{plain:.2f} MB from a host that compresses nothing"
        )


def main(rounds):
    with tempfile.TemporaryDirectory() as scratch, static_host(scratch) as host:
        folder = Path(scratch)
        with tarfile.open(fileobj=io.BytesIO(runtime())) as tar:
            tar.extractall(folder / "bare", filter="data")
        (folder / "bare/index.html").write_text(BARE_PAGE)
        (folder / "bare/bare.js").write_text(BARE_WORKER)
        for name in GAMES:
            gk.publish(name, folder / name)
        sizes(folder)
        with chromium() as browser:
            first_frames(browser, host, rounds)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
