"""Race Maze's frame rate in Chromium under Voila: python benchmarks/race_maze.py [MAZE]

It counts the frames painted while a player runs and turns in a 16 by 16 maze (or the one in the
file), beside 200 objects moved by a plain JavaScript loop, which is the limit, and by the stage.
"""

import sys

import psutil
from stage import (
    BALLS,
    COLOURS,
    HEIGHT,
    LIMIT,
    STAGE,
    WIDTH,
    Voila,
    chromium,
    measure,
    opened,
    press,
    verdict,
)

from gamekit.parts import maze

SECONDS = 8


def rows(browser, voila, rules):
    with opened(browser) as page:
        page.evaluate(LIMIT, [200, WIDTH, HEIGHT, COLOURS])
        yield "plain JavaScript", measure(page, SECONDS)
    with opened(browser, voila.page([BALLS, STAGE])) as page:
        press(page, "Play")
        yield "stage, 200 objects", measure(page, SECONDS)
    cell = f"import gamekit as gk\ngk.play(gk.load('race_maze', **{rules!r}), seed=1)"
    with opened(browser, voila.page([cell])) as page:
        press(page, "Watch a bot")
        yield "race_maze, running", measure(page, SECONDS)
        page.get_by_role("button", name="Take over").click()
        press(page, "Resume")
        page.keyboard.down("ArrowRight")
        yield "race_maze, turning", measure(page, SECONDS)


if __name__ == "__main__":
    rules = {"layout": maze.read(sys.argv[1]).to_text()} if sys.argv[1:] else {"level": 6}
    print(f"Load at the start: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores.")
    with chromium() as browser, Voila() as voila:
        figures = dict(rows(browser, voila, rules))
    print(f"{'':20}{'frames/s':>9}{'bytes/frame':>13}{'CPU ms/frame':>14}")
    for name, (rate, size, used) in figures.items():
        print(f"{name:20}{rate:9.1f}{size:13,.0f}{used:14.1f}")
    limit, _, *rates = (figure[0] for figure in figures.values())
    share = min(rates) / limit
    verdict(f"Frame rate: {share:.2f} of the limit", "0.95 or more", share >= 0.95)
