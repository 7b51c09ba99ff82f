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
from gamekit.widgets.classes.class_bar import Rating, attach
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import Frame, column, prose, reveal, styled
from gamekit.widgets.modules import module
from gamekit.widgets.walled.visit import WalledVisit
from gamekit.widgets.walled.wall import obstacle

OpenBoard = Callable[[Game, int | None], Any]
"""Gives the board for a game and a seed. With no seed, it may resume the visitor's last match."""


class CritiqueForm(Answering):
    """With a `slider` and a `replay`, a critique can point at a move of the game on the board."""

    _esm = module(__file__, "critique_form.js")

    def __init__(
        self, hand_in_id: str, version: int, replay: Callable[[], Replay] | None = None
    ) -> None:
        super().__init__()
        self._work, self._replay = (hand_in_id, version), replay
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
        unit = self.slider.description.lower()
        return {"length": self.slider.max, "at": self.slider.value, "unit": unit}

    def ask_write(self, request: Request) -> None:
        move = request.get("move")
        replay = self._replay() if self._replay and move is not None else None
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
        form = CritiqueForm(found.id, number, lambda: desk.match.replay())
        form.slider = _fixed(desk, {"Critique": lambda: form} if critique else {})
        bar = attach(desk)
        bar.hand_in, bar.offers, bar.works_for = (found.id, number), False, visitor.current()
        return column(desk, *reading)
    if work.kind == "code" and access.player_address():
        if not (why := obstacle(work.bundle())):
            return column(_walled(found, number, critique), *reading)
        words = f"This game can be played once the teacher has approved it, since {why}."
        reading.insert(0, prose(words))
    # A table goes on as the kernel's own visitor, who is in no class without a class server.
    if work.kind == "table" and (access.in_class() or visitor.current().class_id is None):
        from gamekit.widgets.table.hand_in import opened

        reading = [opened(found.id, number)]
    form_alone = [styled(CritiqueForm(found.id, number), "gkc-narrow")] if critique else []
    return column(*reading, *form_alone)


def _walled(found: HandIn, number: int, critique: bool) -> Any:
    game, rating = WalledVisit(found.id, number), Rating()
    game.on_played, rating.works_for = rating.offer_taps, visitor.current()
    game.put_under_board(Frame([rating], css=["class"]))
    if critique:
        form = CritiqueForm(found.id, number, game.replay)
        form.slider = game.slider
        game.put_beside(form)
    return game


def at_critique(critique_id: str, open_board: OpenBoard) -> Any:
    """The moment that a critique points at."""
    critique, replay = critiques.moment(critique_id)
    found, move = hand_ins.get(critique.hand_in), critique.move or 0
    may_run = found.kind != "code" or found.version(critique.version).approved
    if not may_run and access.player_address():
        return WalledVisit(found.id, critique.version, (replay, move))
    return at_move(hand_ins.game(found.id, critique.version), replay, move, open_board)


def at_move(game: Game, replay: Replay, move: int, open_board: OpenBoard) -> Any:
    """A board that shows one move of a replay, from which the reader can play on."""
    desk = open_board(game, replay.seed)
    reveal(desk.publish_button, False)  # The game may be a classmate's.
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
