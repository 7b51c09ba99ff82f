"""A sample game that is a folder: a picture, a spreadsheet, a map in text and a module."""

import io

from PIL import Image

GAME = """import gamekit as gk
import enemies
from gamekit.parts.folders import read_file


class Hunt(gk.Game):
    \"\"\"Walk to the end of the trail.\"\"\"

    stride = gk.rule(1, 1, 3)
    cards = gk.Deck("data/cards.csv")
    trail = read_file("trail.txt", 100).text.strip()

    def start(self, rng):
        return gk.State(at=0, hand=gk.Pile(self.cards))

    def moves(self, state):
        return state.hand

    def apply(self, state, move, rng):
        state.at += self.stride * enemies.SPEED

    def outcome(self, state):
        return gk.win(0) if state.at >= len(self.trail) else None
"""


def png(colour, side=8):
    Image.new("RGB", (side, side), colour).save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def files_of(speed=1, colour="red", trail="...."):
    return {
        "data/art/bat.png": png(colour),
        "data/cards.csv": b"name,picture\nBat,Art\\Bat.PNG\n",
        "enemies.py": f"SPEED = {speed}\n".encode(),
        "trail.txt": trail.encode(),
    }


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def write_game(folder, **changes):
    """The path of its Python file. A private file lies beside it."""
    return write(folder, files_of(**changes) | {"hunt.py": GAME, "diary.txt": "mine"}) / "hunt.py"
