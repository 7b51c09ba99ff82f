"""Moves a class's stage into the visitor's browser, and back to the server if it fails there."""

from typing import Any

from gamekit.core import GameError
from gamekit.library import shelf
from gamekit.presenters.relay.stages import ServerEnd
from gamekit.store import visitor
from gamekit.widgets.kit import Frame, Note, discard
from gamekit.widgets.walled.wall import Wall, packed_for_browser


class StageInBrowser(Frame):
    """Stands in the place of `board`, which is the picture that the server would paint."""

    def __init__(self, presenter: ServerEnd, board: Any) -> None:
        super().__init__(css=("wall",))
        self.add_class("gk-stage")
        self._presenter, self._board, self.note = presenter, board, Note()
        self.wall: Wall | None = None
        self._kind = type(presenter.game)
        self._wall_in()

    def follow_game(self) -> None:
        """A replay that brings older files is played by another class, which the browser lacks."""
        game = self._presenter.game
        if self.wall and type(game) is not self._kind and not shelf.is_shipped(game):
            self._on_server("This replay has files of its own, so the server plays it.")

    def _wall_in(self) -> None:
        presenter = self._presenter
        try:
            bundle = packed_for_browser(presenter.game)
        except GameError as why:
            words = f"This game runs on the server, which is slower for a class: {why}."
            self._on_server(words * (visitor.current().role != "student"))
            return
        self.wall = wall = Wall(bundle, "stage")
        wall.opened = lambda query: presenter.open(wall.tell_game, query)
        wall.heard = presenter.hear
        wall.stopped = lambda why: self._on_server(f"{why} The server plays it from here on.")
        self.content = [wall]

    def _on_server(self, words: str) -> None:
        self._presenter.send = None
        self._presenter.director.pause()
        self.note.say(words)
        self.content = [self._board, self.note]
        if self.wall:
            discard(self.wall)
            self.wall = None

    def close(self) -> None:
        if self.comm:
            discard(self._board)
            self.note.close()
        super().close()
