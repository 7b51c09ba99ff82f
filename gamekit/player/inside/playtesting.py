"""One playtest, in a worker of its own. Ending the worker is how it is stopped."""

from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any

from gamekit.core import Game, Replay
from gamekit.core.errors import FAILURES, explain
from gamekit.lab.evidence import page
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.plan import Fault
from gamekit.lab.playtesting import before_and_after
from gamekit.lab.running.watching import Watch, watched_by
from gamekit.player.inside.nodes import from_html
from gamekit.player.inside.wires import Post, as_json

_EVERY = 0.5  # seconds


class _Relay(Watch):
    def __init__(self, tell: Callable[..., None]) -> None:
        super().__init__()
        self._tell, self._next = tell, 0.0

    def progress(self, share: float, text: str, so_far: Callable[[], Any] | None = None) -> None:
        if monotonic() >= self._next or share >= 1:
            found = {"cards": [_card(so_far(), whole=False)]} if so_far else {}
            self._tell(share=share, text=text, **found)
            self._next = monotonic() + _EVERY


def playtest(post: Post, opening: Game, order: Mapping[str, Any]) -> None:
    """Each message has a `share` of the work done, but for the last."""

    def tell(**news: Any) -> None:
        post("playtest", as_json(news), [])

    try:
        with watched_by(_Relay(tell)):
            game = opening.with_rules(**order["rules"])
            answer = before_and_after(opening, game, order["bot"], order["games"], "")
            tell(share=1, text="Looking closer")
            for part in answer:
                part.prepare()
        tell(cards=[_card(part) for part in answer])
    except FAILURES as error:
        replay = _text_of(error.replay) if isinstance(error, Fault) else ""
        card = {"front": [], "points": [[["A game that shows the fault"], replay]], "back": []}
        tell(error=explain(error), cards=[card] if replay else [])


def _text_of(replay: Replay | None) -> str:
    return as_json(replay.to_data()) if replay else ""


def _card(evidence: Evidence, whole: bool = True) -> dict[str, Any]:
    pieces = page.pieces()
    findings = [finding for finding in evidence.findings if whole or finding.tone == "answer"]
    back = pieces.back(evidence, live=True) if whole else pieces.charts(evidence.scenes()[:1], True)
    return {
        "front": from_html(pieces.heading(evidence)),
        "points": [[from_html(pieces.point(f)), _text_of(f.replay)] for f in findings],
        "back": from_html(back),
    }
