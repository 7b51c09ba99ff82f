"""A tiny real-time game for several players, with effects. SOURCE is its text, for a cell."""

from pathlib import Path

import gamekit as gk
from gamekit.scene import Circle, Scene, player_colour, tune

DASH = tune("A4")


class Duel(gk.Game):
    """The first to the right wall wins. Space dashes."""

    players = gk.rule(2, 2, 5)
    wall = gk.rule(380, 30, 100_000)
    controls = {"arrows": "Move", "space": "Dash"}

    def start(self, rng):
        seats = range(self.players)
        return gk.State(places=[[20, 60 + 50 * seat] for seat in seats], held=[], luck=0)

    def step(self, state, inputs, rng):
        state.luck += rng.randint(0, 9)
        state.held = [" ".join(hands.held) for hands in inputs]
        for place, hands in zip(state.places, inputs, strict=True):
            place[0] += hands.x
            place[1] += hands.y
            if "space" in hands.pressed:
                place[0] += 10
                self.celebrate(*place)

    def celebrate(self, x, y):
        DASH.play()
        gk.burst(x, y, "gold")
        gk.float_text("+10", x, y)
        gk.shake()
        gk.flash()

    def outcome(self, state):
        ahead = [seat for seat, (x, _) in enumerate(state.places) if x >= self.wall]
        return gk.win(*ahead) if ahead else None

    def score(self, state, player):
        return state.places[player][0]

    def bots(self, seat):
        return {"idle": lambda *_: gk.Input(), "walker": lambda *_: gk.Input(held=["right"])}

    def look(self, view, screen):
        discs = [Circle(x, y, 12, fill=player_colour(n)) for n, (x, y) in enumerate(view.places)]
        return Scene(400, 300, discs, status="/".join(view.held), text=", ".join(screen.names))


SOURCE = Path(__file__).read_text().partition("\nSOURCE")[0]
