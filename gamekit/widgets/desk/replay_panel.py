"""The scrubber over a match's moves, and saving and opening replays."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import ipywidgets as widgets

from gamekit.core import Replay
from gamekit.library.replays import MAX_BYTES
from gamekit.parts.files import decode
from gamekit.widgets.desk.chance_chart import ChanceChart
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Note, button, prose, reveal, row
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.upload import Upload

if TYPE_CHECKING:
    from gamekit.presenters.board.turning_points import TurningPoints


class ReplayPanel(widgets.VBox):
    """`on_scrub(n)` shows the game after n moves; `on_resume` plays on from there.

    With `on_roll`, a button starts and stops the replay playing by itself. With `turning_points`,
    another draws the chance of winning.
    """

    def __init__(
        self,
        *,
        replay: Callable[[], Replay],
        on_scrub: Callable[[int], object],
        on_resume: Callable[[], object],
        on_open: Callable[[Replay], object],
        on_roll: Callable[[], object] | None = None,
        turning_points: "TurningPoints | None" = None,
        unit: str = "Move",
    ) -> None:
        self._on_scrub, self._on_open = on_scrub, on_open
        self.note = Note()
        self.slider = widgets.IntSlider(description=unit, max=0)
        on_person(self.slider, self.go_to)
        self._back = button("Back", lambda: self._step(-1))
        self._forward = button("Forward", lambda: self._step(1))
        self._roll = button("Play it back", on_roll or (lambda: None))
        reveal(self._roll, on_roll)
        self._resume = button("Play on from here", on_resume, "primary")
        upload = Upload("Open a replay", ".json", MAX_BYTES, self._opened, self.note)
        self._charts = [ChanceChart(turning_points, self.go_to)] if turning_points else []

        def file() -> tuple[str, str]:
            made = replay()
            return f"{made.game}-{made.seed}.json", made.to_json()

        about = (
            "A replay holds the rules, the seed and the moves. Anyone can open it and take over."
        )
        super().__init__(
            [
                self.slider,
                row(self._back, self._forward, self._roll, self._resume),
                *self._charts,
                row(Download("Save this replay", file), upload),
                prose(about, "gk-muted"),
                self.note,
            ],
            _dom_classes=("gk-column",),
        )

    def follow(self, at: int, length: int, rolling: bool = False) -> None:
        put(self.slider, max=length, value=at)
        self._roll.description = "Stop" if rolling else "Play it back"
        self._roll.disabled = not length
        self._back.disabled = at == 0
        self._forward.disabled = self._resume.disabled = at == length
        for chart in self._charts:
            chart.follow(at)

    def go_to(self, at: int) -> None:
        """Show the game after this many moves, and stay there."""
        with self.note.catching():
            self._on_scrub(max(0, min(at, self.slider.max)))

    def _step(self, by: int) -> None:
        self.go_to(self.slider.value + by)

    def _opened(self, content: bytes, _name: str) -> None:
        self._on_open(Replay.from_json(decode(content)))
