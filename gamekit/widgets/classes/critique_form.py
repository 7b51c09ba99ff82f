"""A hand-in on the board, with the critique form beside it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from gamekit.classroom import access, critiques, forms, hand_ins, offering
from gamekit.classroom.journal import journal_html
from gamekit.classroom.works import HandIn
from gamekit.core import Game, GameError, Replay
from gamekit.library.seeds import fresh_seed
from gamekit.link.link import Request
from gamekit.store import visitor
from gamekit.store.tables import digest
from gamekit.widgets.classes.class_bar import attach
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import column, prose, styled
from gamekit.widgets.modules import module

OpenBoard = Callable[[Game, int | None], Any]
"""Gives the board for a game and a seed. With no seed, it may resume the visitor's last match."""


class CritiqueForm(Answering):
    """With a `desk`, a critique can point at a move of the game that is on it."""

    _esm = module(__file__, "critique_form.js")

    def __init__(self, hand_in_id: str, version: int, desk: Any = None) -> None:
        super().__init__()
        self._work, self._desk = (hand_in_id, version), desk
        self.slider: Any = None
        self.works_for = visitor.current()

    def ask_form(self, _request: Request) -> Request:
        found, known = hand_ins.get(self._work[0]), forms.available()
        usual = known.get(found.form, known[forms.DEFAULT])
        return {
            "key": digest([visitor.current().id, self._work]),
            "form": usual.key,
            "forms": [asdict(form) for form in ([usual] if found.blind else known.values())],
            "opinions": bool(hand_ins.work(*self._work).content.get("opinions")),
            "replaces": found.blind
            and any(c.mine and c.version == self._work[1] for c in critiques.about(found.id)),
            "unit": self.slider and self.slider.description.lower(),
        }

    def ask_moves(self, request: Request) -> Request:
        """How long the game on the board is. With "at", the board shows that move."""
        if request.get("at") is not None:
            self.slider.value = request["at"]
        return {"length": self.slider.max, "at": self.slider.value}

    def ask_write(self, request: Request) -> None:
        move = request.get("move")
        replay = None if move is None else self._desk.match.replay()
        if move is not None and not 0 <= move <= self.slider.max:
            raise GameError("Not saved: that move is no longer on the board. Point at it again.")
        id_, version = self._work
        extra = {"form": request["form"], "replay": replay, "move": move, "uid": request["uid"]}
        critiques.write(id_, request["answers"], version, **extra)


def visit(found: HandIn, number: int, open_board: OpenBoard, critique: bool) -> Any:
    """A version to play or read. Its rules can't be changed, so that a critique is of them."""
    work = hand_ins.work(found.id, number)
    html = offering.reading_html(work)
    reading = [prose(journal_html.sheet(html))] if html else []
    if work.kind in ("variant", "level") or (
        work.kind == "code" and found.version(number).approved
    ):
        desk = open_board(
            game := hand_ins.game(found.id, number), fresh_seed(secret=game.players > 1)
        )
        desk.keep_as(f"hand-in {found.id} {number}")
        form = CritiqueForm(found.id, number, desk)
        form.slider = _fixed(desk, {"Critique": lambda: form} if critique else {})
        bar = attach(desk)
        bar.hand_in, bar.offers, bar.works_for = (found.id, number), False, visitor.current()
        return column(desk, *reading)
    # A table goes on as the kernel's own visitor, who is in no class without a class server.
    if work.kind == "table" and (access.in_class() or visitor.current().class_id is None):
        from gamekit.widgets.table.hand_in import opened

        reading = [opened(found.id, number)]
    form_alone = [styled(CritiqueForm(found.id, number), "gkc-narrow")] if critique else []
    return column(*reading, *form_alone)


def at_move(game: Game, replay: Replay, move: int, open_board: OpenBoard) -> Any:
    """A board that shows one move of a replay, from which the reader can play on."""
    desk = open_board(game, replay.seed)
    desk.open_replay(replay)
    desk.tabs.show("Replay").go_to(move)
    return desk


def _fixed(desk: Any, first: dict[str, Callable[[], Any]]) -> Any:
    """Take away the tabs that change rules, and give the replay's slider."""
    desk.keep_tabs(("Rules", "Scores", "Replay", "Journal"), first)
    opening = desk.tabs.current
    slider = desk.tabs.show("Replay").slider
    desk.tabs.show(opening)
    return slider
