"""Draws the pictures in docs/maps.md, from that page's first example."""

import re
from pathlib import Path

import gamekit as gk
from gamekit.scene import Scene

DOCS = Path(__file__).parents[1] / "docs"


def main() -> None:
    page = (DOCS / "maps.md").read_text("utf-8")
    example = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
    names: dict = {"__name__": "__main__"}
    exec(example.replace("gk.play(Hop)", ""), names)
    game = names["Hop"]()
    world = game.world
    level = Scene(world.width, world.height, [world, world.draw(world.objects)])
    (DOCS / "maps-text.png").write_bytes(level.png(2 * world.width))
    editor = gk.edit(game).editor
    editor.canvas.judged(editor._judge.answer(None))
    (DOCS / "maps-editor.png").write_bytes(editor.canvas._view(False, False).png(780))


if __name__ == "__main__":
    main()
