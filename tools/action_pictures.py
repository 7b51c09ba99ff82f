"""Makes the pictures of the manual's pages on effects and on two players, from their own examples.

PYTHONPATH=. python tools/action_pictures.py
"""

import re
from pathlib import Path

import gamekit as gk
from gamekit.parts.staging import scene_of_run
from gamekit.presenters.stage.director import Director
from tests.support.browser import Tab, Voila, chromium

DOCS = Path(__file__).parents[1] / "docs"


def example(page: str) -> str:
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[0]


def effects() -> None:
    names: dict[str, type[gk.Game]] = {}
    exec(example("sound-and-effects.md"), names)
    director = Director(names["Coins"](), seed=2)
    director.play()
    while not director.run.state.coins:
        director.advance(["right"])
    director.advance([""] * 14)
    scene = director.sparks.over(scene_of_run(director.run), director.run.seconds)
    (DOCS / "effects.png").write_bytes(scene.png(400))


def two_players() -> None:
    cell = example("two-players.md") + 'gk.play(Race(), seats=["person", "person"])'
    with chromium() as browser, Voila() as voila:
        tab = Tab(browser, voila.page([cell])).at_rest()
        tab.page.locator(".gk-stage").screenshot(path=DOCS / "two-players.png")
        tab.close()


if __name__ == "__main__":
    effects()
    two_players()
