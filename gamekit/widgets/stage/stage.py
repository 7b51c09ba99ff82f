"""A real-time game at one screen, as widgets."""

import os
from collections.abc import Sequence
from typing import Any

from gamekit.core import Game
from gamekit.core.hooks import hook
from gamekit.presenters.relay.stages import ServerEnd
from gamekit.presenters.stage.stage import SAVED_SECONDS
from gamekit.widgets.board.surface import SurfaceBox
from gamekit.widgets.desk.desk import Desk
from gamekit.widgets.desk.replay_panel import ReplayPanel
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Frame, prose, row, styled
from gamekit.widgets.modules import module
from gamekit.widgets.shown import under_voila


class Stage(Desk):
    """What `gk.play` gives for a real-time game."""

    presenter: ServerEnd
    in_browser: Any = None

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        super().__init__(css=("stage",))
        self.surface = surface = SurfaceBox(module(__file__, "stage.js"))
        self.presenter = ServerEnd(self.link, surface.presenter, game, seed, under_voila(), seats)
        board = styled(Frame([surface], css=["board"]), "gk-board", "gk-stage")
        if "GAMEKIT_JOIN_URL" in os.environ:  # A class server sets it.
            from gamekit.widgets.walled.stage import StageInBrowser

            board = self.in_browser = StageInBrowser(self.presenter, board)
        pages = {"Scores": self._scores_page} if hook(game, "score") else {}
        self.lay_out(board, pages | {"Replay": self._replay_page})

    def show_rules(self) -> None:
        super().show_rules()
        if self.in_browser:
            self.in_browser.follow_game()

    def show_scores(self) -> None:
        if panel := self.tabs.built.get("Scores"):
            panel.set_game(self.game)

    def close(self) -> None:
        if self.presenter:
            self.surface.close()
        super().close()

    def _scores_page(self) -> Any:
        from gamekit.widgets.stage.scores import ScorePanel

        return ScorePanel(self.game, self.open_replay, self.claim_score)

    def _replay_page(self) -> ReplayPanel:
        stage = self.presenter
        panel = ReplayPanel(
            replay=lambda: stage.match.replay(),
            on_scrub=stage.scrub,
            on_resume=stage.take_over,
            on_open=stage.open_replay,
            unit="Tick",
        )
        # A mutable world goes back by playing from the start, which is too slow for a drag.
        panel.slider.continuous_update = False
        about = f"The GIF is the {SAVED_SECONDS} seconds up to the moment on the board."
        panel.children += (row(Download("Save a GIF", stage.film)), prose(about, "gk-muted"))
        panel.follow(stage.director.shown.tick, stage.match.tick)
        return panel
