"""The table in the browser. Pieces move there at once, and the kernel then checks each action."""

from functools import cache
from typing import Any

import anywidget
import traitlets

from gamekit.classroom.table import ink, pieces
from gamekit.classroom.table.benches import Bench
from gamekit.core.errors import explain
from gamekit.parts.card_faces import HEIGHT, WIDTH, draw_card
from gamekit.scene import Scene
from gamekit.widgets.kit import script

_MEASURES = {
    "width": pieces.WIDTH,
    "height": pieces.HEIGHT,
    "sizes": pieces.SIZES,
    "pens": pieces.PENS,
    "colours": ink.COLOURS,
    "lettering": ink.LETTERING,
    "writing": pieces.MAX_WRITING,
}


class Felt(anywidget.AnyWidget):
    """The browser gets what has changed of one person's view, and each face once it is seen."""

    _esm = script(
        "widgets/table/art", "widgets/table/tools", "widgets/table/pointer", "widgets/table/felt"
    )
    measures = traitlets.Dict(_MEASURES).tag(sync=True)

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self._hand: object = None
        self._sent: dict[str, Any] = {}
        self._faces: dict[str, str] = {}
        self._seen = self.acting = False
        self.on_msg(self._asked)

    def push(self, **answer: Any) -> None:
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
        if news or faces or answer:
            self.send({"view": news, "faces": faces} | answer)

    def _asked(self, _widget: Any, message: Any, _buffers: Any) -> None:
        answer, self.acting = {"ticket": message.get("ticket")}, True
        try:
            if message.get("do") == "look":
                self._seen, self._hand = True, message.get("hand")
                if "hand" not in message:
                    self._sent, self._faces = {}, {}
            else:
                answer["focus"] = self.bench.act(message)
        except Exception as error:
            answer["error"] = explain(error)
        self.acting = False
        self.push(**answer)

    def _picture(self, face: str) -> str:
        """SVG of the toolkit's own making, or the address of a picture."""
        kind, _, which = face.partition(":")
        if kind == "own" and self.bench.deck:
            return self.bench.deck.faces[int(which)]["picture"]
        return "" if "index" in face else _card(which if kind == "deck" else None)


@cache
def _card(card: str | None) -> str:
    return Scene(WIDTH, HEIGHT, [draw_card(card, WIDTH / 2, HEIGHT / 2)], background="#0000").svg()
