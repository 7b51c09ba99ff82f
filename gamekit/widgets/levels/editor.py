"""The level editor, for any game that declares its tiles."""

import os
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.core import Game, Replay, Rng
from gamekit.core.errors import explain
from gamekit.core.hooks import hook
from gamekit.library import shelf
from gamekit.library.seeds import fresh_seed
from gamekit.parts import files, level_files
from gamekit.parts.action.maps.of_games import map_of
from gamekit.parts.folders import read_file
from gamekit.parts.level_files import MOST_BYTES
from gamekit.parts.levels import Grid, Verdict, level_of, name_in, paints_map
from gamekit.scene.scene import picture_html
from gamekit.widgets.download import Download
from gamekit.widgets.kit import (
    Note,
    button,
    column,
    is_revealed,
    prose,
    refill,
    reveal,
    row,
    styled,
)
from gamekit.widgets.levels.editor_canvas import Canvas
from gamekit.widgets.levels.editor_draft import Draft
from gamekit.widgets.levels.editor_judge import Judge
from gamekit.widgets.levels.editor_keeping import Paintings, grid_of
from gamekit.widgets.levels.map_canvas import MapCanvas
from gamekit.widgets.quiet import on_person, put
from gamekit.widgets.upload import Upload

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

_BLANK = (9, 7)
_HELP = "Drag to paint, or to move a piece; paint a tile again to erase it."
_KEYS = (
    "Keys: arrows move, space paints, Shift and an arrow draws a line, 1 to 9 choose a tile, "
    "Delete erases, Z undoes, Y redoes and P plays."
)


class Editor(widgets.VBox):
    """`text` is the level being painted, and `verdict` what the solver makes of it."""

    def __init__(
        self,
        game: Game,
        *,
        resume: bool,
        on_play: Callable[[Game], object],
        on_rules: Callable[[Game], object],
        on_pin: Callable[["Pin"], object],
        on_leave: Callable[[], object],
        on_change: Callable[[], object],
        on_seen: Callable[[str], object],
    ) -> None:
        self.game, self._resume, self._source = game, resume, _level_text(game)
        self._on_play, self._on_rules, self._on_change = on_play, on_rules, on_change
        self.note, self._judge = Note(), Judge()
        self._on_seen, self._seen, self._stores = on_seen, False, False
        self._making: Future[str] | None = None
        self.draft = Draft(self._grid_of(self._source), level_files.tiles_of(game))
        self._paintings = Paintings(game.name, self.draft, name_in(self._source))
        self._earlier = row(kind="gk-way-back")
        self._offered: dict[str, str] = {}
        canvas = MapCanvas if paints_map(game) else Canvas
        self.canvas = canvas(game, self.draft, self._changed, self._complain)
        self.canvas.surface.handlers["screen"] = self._shown
        undo, redo, play = (
            self._step(self.draft.undo),
            self._step(self.draft.redo),
            self._safely(self.play),
        )
        self.canvas.commands = {"undo": undo, "redo": redo, "play": play}
        self._undo, self._redo = button("Undo", undo), button("Redo", redo)
        self.name = styled(
            widgets.Text(description="Name", placeholder="My level"), "gk-level-name"
        )
        columns, rows = level_files.most_size(game)
        self._sides = [_number("Width", 1, columns), _number("Height", 1, rows)]
        self._typed = styled(
            widgets.Textarea(description="The level as text", rows=9, continuous_update=False),
            "gk-level-text",
        )
        upload = Upload(
            "Open", ".txt,.csv,.tsv,.map,.tmx,.tmj", MOST_BYTES, self._opened, self.note
        )
        for side in self._sides:
            on_person(side, self._resized)
        on_person(self.name, self._named)
        on_person(self._typed, self._pasted)
        self._as_text = column(self._typed)
        reveal(self._as_text, False)
        tools = row(
            button("Play this level", play, "primary"),
            self._undo,
            self._redo,
            button("Clear", self._step(self.draft.clear)),
            button("Pin it", self._safely(lambda: on_pin(self.make_pin()))),
            button("Leave the editor", on_leave, "quiet"),
        )
        text = button("As text", lambda: reveal(self._as_text, not is_revealed(self._as_text)))
        saving = row(self.name, Download("Save", self._file), upload, text)
        super().__init__(
            [
                self.canvas,
                self.note,
                tools,
                self._earlier,
                row(*self._sides, *self._generator()),
                saving,
                self._as_text,
                prose(
                    Markup('{} <span class="gk-editor-keys">{}</span>').format(_HELP, _KEYS),
                    "gk-muted",
                ),
            ],
            _dom_classes=("gk-column", "gk-editor"),
        )
        self._refresh()

    @property
    def text(self) -> str:
        return self.draft.grid.text

    @property
    def verdict(self) -> Verdict:
        """Waits for the solver."""
        self._judge.ask(self.game, self.draft.grid)
        found = self._judge.answer(None)
        assert found
        return found.verdict

    def set_game(self, game: Game) -> None:
        """Follow the board. Another level there becomes the draft, as a step that can be undone."""
        source = _level_text(game)
        if source != self._source:
            self._paintings.swap(self._grid_of(source), name_in(source))
            with self.note.catching():
                self._store()
        self.game, self.canvas.game, self._source = game, game, source
        self._refresh()

    def rest(self) -> None:
        """Stop solving, which would slow the game that is about to be played."""
        self._judge.rest()
        self.canvas.surface.after(0, None)

    def play(self) -> None:
        name = " ".join(self.name.value.split())
        # A student's own game may read its layout in a way that knows nothing of comments.
        is_known = shelf.is_shipped(self.game) or paints_map(self.game)
        heading = f"// name: {name}\n" if name and is_known else ""
        self._on_play(self.game.with_rules(layout=heading + self.text))

    def save(self, path: str | os.PathLike[str]) -> Path:
        return files.write_whole(path, self._file()[1])

    def load(self, path: str | os.PathLike[str]) -> None:
        file = read_file(path, MOST_BYTES)
        self.paste(file.text, file.name)

    def paste(self, text: str, source: str = "level") -> None:
        """Take a level from text, with its name and rules if it was saved with them."""
        found, game = level_files.from_text(self.game, text, source), self.game
        if found.rules is not None:
            usual = {name: game.declared[name].default for name in level_files.other_rules(game)}
            if (changed := game.with_rules(**{**usual, **found.rules})) != game:
                self._on_rules(changed)
            self._paintings.swap(found.grid, found.name)
        self.draft.replace(found.grid)
        self._changed()

    def make_pin(self) -> "Pin":
        from gamekit.classroom.journal.pins import PICTURE_WIDTH, Pin

        self._judge.ask(self.game, self.draft.grid)
        found = self._judge.answer(None)
        assert found
        self.canvas.judged(found)
        game, rules = self.game, self.game.rules | {"layout": self.text}
        replay = Replay(game.name, rules, 0, (), game.version).to_data()
        return Pin(
            "level",
            f"{self.name.value.strip() or 'A level'}. {found.words}"[:200],
            game,  # type: ignore[arg-type]
            rules,
            (self.canvas.scene().png(PICTURE_WIDTH),),
            "\n".join(f"    {line}" for line in self.draft.grid.rows),
            replay if found.is_playable else None,
        )

    def still(self) -> str:
        return picture_html(self.canvas.scene())

    def _grid_of(self, source: str) -> Grid:
        if source.strip():
            return level_files.from_text(self.game, source, "This level").grid
        return Grid((self.game.tiles[0].char * _BLANK[0],) * _BLANK[1])  # type: ignore[attr-defined]

    def _generator(self) -> list[Any]:
        if not hook(self.game, "make_level"):
            return []
        par = _number("Par", 1, 99)
        put(par, value=5)

        def make() -> None:
            if self._making is None:
                game: Any = self.game
                size, pool = (self.draft.grid.width, self.draft.grid.height), ThreadPoolExecutor(1)
                self._making = pool.submit(game.make_level, par.value, *size, Rng(fresh_seed()))
                pool.shutdown(wait=False)
            self.note.say("Making a level…")
            self._look_for_verdict()

        return [par, button("Make a level with this par", self._safely(make))]

    def _safely(self, action: Callable[[], object]) -> Callable[[], None]:
        def safely() -> None:
            with self.note.catching():
                action()

        return safely

    def _step(self, change: Callable[[], object]) -> Callable[[], None]:
        def step() -> None:
            change()
            self._changed()

        return self._safely(step)

    def _complain(self, error: BaseException) -> None:
        self.note.say(explain(error), "bad")

    def _changed(self) -> None:
        self._resume = False
        self._paintings.changed()
        self.note.say()
        self._refresh()
        self._on_change()
        self._store()

    def _store(self) -> None:
        if self._stores:
            self._paintings.store()

    def _named(self, name: str) -> None:
        self._paintings.name, self._paintings.is_painted = name, True
        self._safely(self._store)()

    def _offer_earlier(self) -> None:
        def back(text: str, name: str) -> Any:
            grid = grid_of(text)
            called = f"“{name}”" if name else f"your {grid.width} by {grid.height} level"
            return button(f"Back to {called}", self._step(partial(self._paintings.swap, grid)))

        if self._offered != (aside := self._paintings.aside):
            self._offered = dict(aside)
            refill(self._earlier, *(back(*level) for level in reversed(aside.items())))

    def _refresh(self) -> None:
        grid = self.draft.grid
        put(self._sides[0], value=grid.width)
        put(self._sides[1], value=grid.height)
        put(self._typed, value=grid.text)
        put(self.name, value=self._paintings.name)
        self._offer_earlier()
        self._undo.disabled, self._redo.disabled = not self.draft.past, not self.draft.future
        self._judge.ask(self.game, grid)
        self._look_for_verdict()

    def _look_for_verdict(self, again: bool = False) -> None:
        if self._making and self._making.done():
            made, self._making = self._making, None
            with self.note.catching():
                self.paste(made.result())
        found = self._judge.answer(0.02)
        waiting = self._making or not found
        self.canvas.surface.after(0.1, partial(self._look_for_verdict, True) if waiting else None)
        if found or not again:
            self.canvas.judged(found)

    def _shown(self, _message: dict[str, Any]) -> None:
        # Not sooner: a preheated kernel has run its cells before it knows who is visiting.
        first, self._seen = not self._seen, True
        try:
            if first:
                self._on_seen(self.canvas.surface.query)
                self._recall_drafts()
        finally:
            self._refresh()

    def _recall_drafts(self) -> None:
        if self._paintings.recall([tile.char for tile in self.canvas.tiles], self._resume):
            self.note.say("Welcome back: this is the level that you were painting.")
        self._stores = True
        self._store()

    def _resized(self, _side: int) -> None:
        width, height = (side.value for side in self._sides)
        self._step(lambda: self.draft.resize(width, height, upward=paints_map(self.game)))()

    def _pasted(self, text: str) -> None:
        self._safely(lambda: self.paste(text))()

    def _opened(self, content: bytes, name: str) -> None:
        self.paste(files.decode(content), name)

    def _file(self) -> tuple[str, str]:
        stem = "-".join(re.findall(r"\w+", self.name.value))[:60] or f"{self.game.name}-level"
        return f"{stem}.txt", level_files.to_text(self.game, self.draft.grid, self.name.value)


def _level_text(game: Game) -> str:
    own = level_of(game).layout
    if paints_map(game) and not own.strip():
        own = map_of(game)._grid.text
    made = None if str(game.rules.get("layout", "")).strip() else hook(game, "level_text")
    return str(made()) if made else own


def _number(name: str, least: int, most: int) -> Any:
    return styled(widgets.BoundedIntText(description=name, min=least, max=most), "gk-level-number")
