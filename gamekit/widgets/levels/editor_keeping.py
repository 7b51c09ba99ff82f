"""A draft's name, the painted levels that it took the place of, and storing both."""

from collections.abc import Collection

from gamekit.core.formats import Format
from gamekit.parts.levels import Grid
from gamekit.widgets.levels.editor_draft import Draft

FORMAT = Format("draft", 2)
MOST_ASIDE = 12
_KIND = "level drafts"
_STEPS_KEPT, _CELLS_KEPT = 30, 250_000


class Paintings:
    """One for each game. `is_painted` is false while the draft is only a copy of a game's level."""

    def __init__(self, game_name: str, draft: Draft, name: str = "") -> None:
        self._key, self.draft, self.name = game_name, draft, name
        self.is_painted = False
        self.aside: dict[str, str] = {}
        """The names of the levels that were set aside, by their text, the oldest first."""

    def swap(self, grid: Grid, name: str = "") -> None:
        """Make another level the draft, as a step that can be undone."""
        if grid == self.draft.grid:
            self.name = name or self.name
            return
        if self.is_painted:
            self._set_aside({self.draft.grid.text: self.name})
        self.draft.replace(grid)
        self.is_painted = grid.text in self.aside
        self.name = self.aside.pop(grid.text, "") or name

    def changed(self) -> None:
        """The person has worked on the draft. If Undo led to a level set aside, it is that one."""
        self.is_painted = True
        self.name = self.aside.pop(self.draft.grid.text, self.name)

    def store(self) -> None:
        from gamekit.store import shelves

        steps = min(_STEPS_KEPT, max(1, _CELLS_KEPT // len(self.draft.grid.text)))
        grids = [*self.draft.past[-steps:], self.draft.grid]
        kept = {
            "format": FORMAT.number,
            "drafts": [grid.text for grid in grids],
            "name": self.name,
            "painted": self.is_painted,
            "aside": list(self.aside.items()),
        }
        shelves.remember(_KIND, self._key, kept)

    def recall(self, tiles: Collection[str], resume: bool) -> bool:
        """Take in what was stored. Gives whether the draft is the level that was being painted."""
        from gamekit.store import shelves

        if not (kept := shelves.recall(_KIND, self._key)):
            return False
        FORMAT.check(kept["format"])
        kept = {"name": "", "painted": True, "aside": []} | kept
        known = {"\n", *tiles}
        self.aside = {text: name for text, name in kept["aside"] if set(text) <= known} | self.aside
        grids = [grid_of(text) for text in kept["drafts"] if set(text) <= known]
        taken = bool(grids) and (resume or grids[-1] == self.draft.grid)
        if taken:
            self.draft.grid = grids.pop()
            self.name, self.is_painted = kept["name"] or self.name, kept["painted"]
        elif grids and kept["painted"]:
            self._set_aside({grids[-1].text: kept["name"]})
        self.draft.past[:0] = grids
        if self.draft.grid.text in self.aside:
            self.changed()
        return taken and self.is_painted

    def _set_aside(self, level: dict[str, str]) -> None:
        self.aside = dict(list((self.aside | level).items())[-MOST_ASIDE:])


def grid_of(text: str) -> Grid:
    return Grid(tuple(text.split("\n")))
