"""Runs lab work in the background, and shows its progress and then its evidence."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game, GameError, Replay
from gamekit.lab.evidence import page
from gamekit.lab.evidence.base import Evidence
from gamekit.lab.plan import Fault
from gamekit.lab.running.job import Job, Progress
from gamekit.lab.words import changes_in_words
from gamekit.scene import Scene
from gamekit.scene.scene import picture_html, png_html
from gamekit.store.database import home
from gamekit.widgets.download import Download
from gamekit.widgets.kit import (
    Note,
    button,
    column,
    prose,
    refill,
    reveal,
    row,
    set_class,
    styled,
)

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

_PROGRESS = Markup(
    '<div class="gk-progress"><progress aria-label="Progress" value="{:.3f}"></progress>'
    "<span>{}…</span></div>"
)


def parts_of(answer: Any) -> list[Any]:
    """A function may return several pieces of evidence, as a list or a tuple."""
    if isinstance(answer, (list, tuple)) and any(isinstance(p, (Evidence, Scene)) for p in answer):
        return list(answer)
    return [] if answer is None else [answer]


def html_of(part: Any) -> Markup:
    """Anything that a notebook's own function may return, with no kernel needed to read it."""
    if isinstance(part, Scene):
        return picture_html(part)
    if hasattr(part, "savefig"):
        part.savefig(picture := io.BytesIO(), format="png", bbox_inches="tight")
        return png_html(picture.getvalue(), "A chart")
    if hasattr(part, "_repr_html_"):
        return Markup(part._repr_html_())
    return Markup('<p style="white-space:pre-wrap">{}</p>').format(str(part))


class EvidenceView(widgets.VBox):
    """Put `start`, which calls `run`, and `stop` above it. It needs the "evidence" sheet.

    `on_use` puts a levelled game's deck on the board, and gives the game that is then in force.
    With `shares`, kernels that ask the same question get one answer between them.
    """

    def __init__(
        self,
        start: widgets.Button,
        work: Callable[[], Callable[[], Any]],
        *,
        on_pin: Callable[["Pin"], object],
        on_replay: Callable[[Game, Replay], object],
        on_answer: Callable[[], object] = lambda: None,
        on_use: Callable[[Game], Game] | None = None,
        shares: bool = False,
    ) -> None:
        self._work, self._on_pin, self._on_replay = work, on_pin, on_replay
        self.on_answer, self._on_use = on_answer, on_use
        self._shares = shares
        self.answer: Any = None
        self.job: Job | None = None
        self.start, self.stop = start, button("Stop", self._halt)
        self.note, self.outdated = Note(), styled(Note(), "gk-outdated")
        self._in_force: Game | None = None
        self._asked_under: Game | None = None
        self._progress, self._so_far, self._shown = widgets.HTML(), widgets.HTML(), column()
        styled(self._shown, "gk-answers")
        style = styled(widgets.HTML(page.style()), "gk-sheet")
        parts = [style, self._progress, self.note, self.outdated, self._so_far, self._shown]
        super().__init__(parts, _dom_classes=("gk-column", "gk-asked"))
        self._set_busy(False)

    def run(self) -> None:
        if self.job:
            return
        with self.note.catching():
            answers = home() / "answers" if self._shares else None
            self.job = Job(self._work(), self._progressed, self._finished, answers)
            self._asked_under = self._in_force
            refill(self._shown)
            self._set_busy(True)
            self._mark()
            self.job.start()

    def show(self, answer: Any) -> None:
        self.answer = answer
        refill(self._shown, *map(self._view, parts_of(answer)))
        self.on_answer()

    def rules_are(self, game: Game) -> None:
        """Tell it the rules in force, so that an answer about other rules is marked as such."""
        self._in_force = game
        self._mark()

    def close(self) -> None:
        if self.job:
            self.job.stop()
        super().close()

    def _mark(self) -> None:
        then, now = self._asked_under, self._in_force
        changes = (
            then and now and (self.job or self._shown.children) and changes_in_words(then, now)
        )
        set_class(self, "gk-stale", changes)
        again = f"Press “{self.start.description}” again for the new rules."
        self.outdated.say(
            f"Out of date: since this playtest you changed {changes}. {again}" if changes else ""
        )

    def _halt(self) -> None:
        if job := self.job:
            self.stop.disabled = True
            job.stop()

    def _set_busy(self, busy: bool) -> None:
        # The start button stays enabled, because a disabled one would drop the keyboard's focus.
        set_class(self.start, "gk-busy", busy)
        self.stop.disabled = False
        self._progress.value = self._so_far.value = ""
        for widget in (self.stop, self._progress, self._so_far):
            reveal(widget, busy)

    def _progressed(self, progress: Progress) -> None:
        self._progress.value = _PROGRESS.format(progress.share, progress.text)
        if isinstance(so_far := progress.so_far, Evidence):
            with suppress(Exception):  # The finished evidence will show whatever went wrong.
                self._so_far.value = page.pieces().so_far(so_far)

    def _finished(self, answer: Any, error: GameError | None) -> None:
        with self.note.catching():
            if isinstance(error, Fault) and error.replay:
                watch = self._watch("Watch it up to the fault", error.game, error.replay)
                refill(self._shown, row(watch))
            if error:
                raise error
            self.show(answer)
            if self.stop.disabled:
                self.note.say(
                    "Stopped." if answer is None else "Stopped: this is what it had found."
                )
            elif answer is None:
                self.note.say("The function gave nothing back: end it with return.", "bad")
        self._set_busy(False)
        self.job = None
        self._mark()

    def _view(self, part: Any) -> Any:
        if not isinstance(part, Evidence):
            return prose(html_of(part))
        points, pieces = [], page.pieces()
        for finding in part.findings:
            watch = [self._watch("Watch", part.game, finding.replay)] if finding.replay else []
            for made in watch:
                made.tooltip = f"Watch a game that shows this: {finding.text}"
            text = widgets.HTML(pieces.point(finding))
            points.append(styled(widgets.HBox([text, *watch]), "gk-point"))
        name = f"{part.game.name}-{type(part).__name__.lower()}"
        actions = row(
            button("Pin in the journal", partial(self._pin, part), "primary"),
            Download("CSV", lambda: (f"{name}.csv", part.to_csv())),
            Download("JSON", lambda: (f"{name}.json", part.to_json())),
        )
        if fixes := self._fixes(part):
            points.insert(1, row(*fixes))
        front, back = widgets.HTML(pieces.heading(part)), widgets.HTML(pieces.back(part, live=True))
        return styled(widgets.VBox([front, *points, back, actions]), "gk-evidence", "gk-card")

    def _fixes(self, part: Any) -> list[Any]:
        if not (hasattr(part, "spreadsheet") and part.changes):
            return []

        def use(on_use: Callable[[Game], Game]) -> None:
            with self.note.catching():
                if on_use(part.game).rules == part.game.rules:
                    self._asked_under = part.game
                    self._mark()
                self.note.say(
                    "The game now has these cards. Save the spreadsheet to keep them.", "good"
                )

        uses = (
            [button("Use these cards", partial(use, self._on_use), "primary")]
            if self._on_use
            else []
        )
        return [*uses, Download("Save the spreadsheet", part.spreadsheet)]

    def _watch(self, label: str, game: Game, replay: Replay) -> Any:
        def watch() -> None:
            try:
                self._on_replay(game, replay)
            except Exception:
                with self.note.catching():
                    raise

        return button(label, watch)

    def _pin(self, evidence: Evidence) -> None:
        from gamekit.classroom.journal.pins import pin_of

        with self.note.catching():
            self._on_pin(pin_of(evidence, evidence.title))
