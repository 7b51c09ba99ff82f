"""Makes a maze or opens one, and gives it as a page to print or as text for a game."""

from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.parts import files, maze
from gamekit.parts.maze.printing import to_pdf
from gamekit.scene.scene import picture_html
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Note, button, prose, row
from gamekit.widgets.quiet import on_person
from gamekit.widgets.shown import Shown
from gamekit.widgets.upload import Upload

_MOST_BYTES = files.MB


class MazePress(Shown):
    """`maze` is the one on show."""

    def __init__(self) -> None:
        self.note, self._picture, self._facts, self._seed = Note(), prose(), prose(), 1
        self._shape = widgets.Dropdown(description="Shape", options=["square", "round"])
        self._how = widgets.Dropdown(description="Generator", options=list(maze.GENERATORS))
        self._size = widgets.IntSlider(15, 4, 40, description="Size", continuous_update=False)
        self._solved = widgets.Checkbox(description="Show the way", indent=False)
        upload = Upload("Open a maze file", "", _MOST_BYTES, self._opened, self.note)
        choices = (self._shape, self._how, self._size)
        for control in (*choices, self._solved):
            control.layout.width = "220px"
            on_person(control, partial(self._chosen, control in choices))
        actions = row(
            button("Another", self._another, "primary"),
            upload,
            Download("Save to print", lambda: ("maze.pdf", to_pdf(self.maze, self._way()))),
            Download("Save as text", lambda: ("maze.txt", self.maze.to_text() + "\n")),
        )
        super().__init__(
            [row(*choices, self._solved), actions, self.note, self._picture, self._facts]
        )
        self.maze: Any = None
        self._show(new=True)

    def still(self) -> str:
        return str(self._picture.value + self._facts.value)

    def _chosen(self, new: bool, _value: object) -> None:
        self._show(new)

    def _another(self) -> None:
        self._seed += 1
        self._show(new=True)

    def _way(self) -> list[Any]:
        has_ends = self.maze.start and self.maze.goals
        return (self._solved.value and has_ends and self.maze.shortest_path()) or []

    def _show(self, new: bool) -> None:
        with self.note.catching():
            size, how = self._size.value, self._how.value
            if new and self._shape.value == "round":
                self.maze = maze.generate_round(size // 2, self._seed, how)
            elif new:
                self.maze = maze.generate(size, size, self._seed, how)
            found = self.maze.statistics()
            way = (
                f"The shortest path is {found.solution} cells."
                if found.solution
                else "It has no way through."
            )
            way = way if self.maze.start and self.maze.goals else "It marks no start and goal."
            name = repr(self.maze).strip("<>")
            facts = (
                f"A {name}, with {found.dead_ends} dead ends and {found.junctions} junctions. {way}"
            )
            self._picture.value = picture_html(self.maze.scene(self._way()))
            self._facts.value = Markup("<p>{}</p>").format(facts)
            self.refresh_still()

    def _opened(self, content: bytes, name: str) -> None:
        self.maze = maze.parse(files.decode(content), source=name)
        self._show(new=False)
