"""A small game and some pictures, for tests of the journal."""

import io

from PIL import Image

import gamekit as gk


class Pebbles(gk.Game):
    stones: int = gk.rule(12, 1, 50)
    speed: float = gk.rule(1.0, 0.5, 2.0)

    def start(self, rng):
        return self.stones

    def moves(self, state):
        return [n for n in (1, 2, 3) if n <= state]

    def apply(self, state, move, rng):
        return state - move

    def outcome(self, state):
        return gk.win(0) if state == 0 else None


def played(seed=0, **rules):
    match = gk.Match(Pebbles(**rules), seed)
    match.play(2)
    return match


def picture(colour="teal", size=(40, 30), kind="PNG", **options):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), kind, **options)
    return data.getvalue()
