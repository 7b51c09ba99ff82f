"""Draws the pictures of docs/real-time.md and docs/action-bots.md from their examples."""

import re
from pathlib import Path

import gamekit as gk
from gamekit.core import Rng
from gamekit.lab.real_time import play_out
from gamekit.parts.staging import scene_of_run

DOCS = Path(__file__).parents[1] / "docs"


def first_example(page):
    names = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1], names)
    return names


if __name__ == "__main__":
    run = play_out(first_example("real-time.md")["Catch"](), 3, ["search"], Rng(1), 420)
    (DOCS / "real-time.png").write_bytes(scene_of_run(run).png(400))
    hop = first_example("action-bots.md")["Hop"]()
    (DOCS / "action-bots-way.png").write_bytes(gk.solve(hop).scenes()[0].png(480))
    report = gk.playtest(hop, games=30, workers=1)
    (DOCS / "action-bots-deaths.png").write_bytes(report.places.scenes()[0].png(480))
