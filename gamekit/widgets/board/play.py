"""A turn-based game at one screen, as widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gamekit.core import Game
from gamekit.presenters.board.play import PlayPresenter
from gamekit.presenters.board.set_up import has_set_up
from gamekit.widgets.board.board import Board
from gamekit.widgets.board.setup_panel import SetupPanel
from gamekit.widgets.desk.desk import Desk
from gamekit.widgets.desk.replay_panel import ReplayPanel
from gamekit.widgets.shown import under_voila


class Play(Desk):
    """What `gk.play` gives for a game that is played in turns."""

    presenter: PlayPresenter
    _presents = PlayPresenter

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        super().__init__()
        self.board = board = Board()
        self.presenter = self._presents(
            self.link, board.presenter, game, seed, seats, under_voila()
        )
        has_setup = has_set_up(game)
        pages: dict[str, Callable[[], Any]] = {"Set-up": self._setup_page} if has_setup else {}
        self.lay_out(board, pages | {"Replay": self._replay_page})

    def _setup_page(self) -> SetupPanel:
        play = self.presenter
        return SetupPanel(
            play.game, seats=lambda: play.seats.kinds, on_seats=play.reseat, on_rules=play.restart
        )

    def _replay_page(self) -> ReplayPanel:
        from gamekit.presenters.board.turning_points import TurningPoints

        play = self.presenter
        panel = ReplayPanel(
            replay=play.replay_to_save,
            on_scrub=play.scrub,
            on_resume=partial(play.attempt, play.play_on),
            on_open=play.open_replay,
            on_roll=partial(play.attempt, play.toggle_rolling),
            turning_points=TurningPoints(play),
        )
        panel.follow(*self._position)
        return panel
