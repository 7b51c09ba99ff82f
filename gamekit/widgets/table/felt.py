"""The table in the browser. Pieces move there at once, and the kernel then checks each action."""

from functools import cache
from typing import Any

import traitlets

from gamekit.classroom.table import ink, pieces
from gamekit.classroom.table.benches import Bench
from gamekit.link.link import Request
from gamekit.parts.card_faces import HEIGHT, WIDTH, draw_card
from gamekit.scene import Scene
from gamekit.widgets.host import Answering
from gamekit.widgets.modules import module

_MEASURES = {
    "width": pieces.WIDTH,
    "height": pieces.HEIGHT,
    "sizes": pieces.SIZES,
    "pens": pieces.PENS,
    "colours": ink.COLOURS,
    "lettering": ink.LETTERING,
    "writing": pieces.MAX_WRITING,
}


class Felt(Answering):
    """The browser gets what has changed of one person's view, and each face once it is seen."""

    _esm = module(__file__, "felt.js")
    measures = traitlets.Dict(_MEASURES).tag(sync=True)

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench, bench.on_change = bench, self.push
        self._hand: object = None
        self._sent: dict[str, Any] = {}
        self._faces: dict[str, str] = {}
        self._seen = False

    def ask_look(self, request: Request) -> Request:
        """Pick up a hand. With none, the page has just opened, and is sent the whole table."""
        self._seen, self._hand = True, request.get("hand")
        if self._hand is None:
            self._sent, self._faces = {}, {}
        self.push()
        return {}

    def ask_act(self, request: Request) -> Request:
        return {"focus": self.bench.act(request["action"])}

    def push(self) -> None:
        """News is an event, and never an answer: a page drops an answer that comes too late."""
        if not self._seen:
            return
        bench = self.bench
        view: dict[str, Any] = bench.view(self._hand)
        view |= {
            "frozen": bench.frozen,
            "said": bench.last_said(),
            "event": bench.record.details.get("event", {}),
        }
        news = {part: new for part, new in view.items() if self._sent.get(part, ()) != new}
        shown = [pile["top"] for pile in view["piles"] if "top" in pile] + view["held"]
        faces = {name: self._picture(name) for name in {card["face"] for card in shown}}
        faces = {name: face for name, face in faces.items() if self._faces.get(name) != face}
        self._sent, self._faces = view, self._faces | faces
        if news or faces:
            self.link.tell("news", view=news, faces=faces)

    def _picture(self, face: str) -> str:
        """SVG of the toolkit's own making, or the address of a picture."""
        kind, _, which = face.partition(":")
        if kind == "own" and self.bench.deck:
            return self.bench.deck.faces[int(which)]["picture"]
        return "" if "index" in face else _card(which if kind == "deck" else None)


@cache
def _card(card: str | None) -> str:
    return Scene(WIDTH, HEIGHT, [draw_card(card, WIDTH / 2, HEIGHT / 2)], background="#0000").svg()
