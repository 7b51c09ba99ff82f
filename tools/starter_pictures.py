"""Makes the manual's pictures of the action starters, by playing a moment of each.

PYTHONPATH=. python tools/starter_pictures.py
"""

from io import BytesIO
from pathlib import Path

from PIL import Image

import gamekit as gk
from gamekit.parts.staging import scene_of_run
from tests.support.starters import starter

DOCS = Path(__file__).parents[1] / "docs"
MOMENTS = {
    "platformer": [(42, "right"), (11, "right space")],
    "adventure": [(70, ""), (92, "right")],
    "arena": [(95, ""), (9, "right space")],
}

if __name__ == "__main__":
    for model, moments in MOMENTS.items():
        run = gk.Run(game := starter(model), seed=1)
        for ticks, keys in moments:
            for tick in range(ticks):
                own = gk.Input(held=keys.split(), pressed=keys.split() * (tick == 0))
                run.step([own, gk.Input()][: game.players])
        scene = scene_of_run(run)
        picture = Image.open(BytesIO(scene.png(2 * int(scene.width))))
        picture.quantize(128).save(DOCS / f"starter-{model}.png", optimize=True)
