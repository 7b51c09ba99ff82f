"""A board: named places, and the ways between them."""

import os
import sys
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Self

from gamekit.core import GameError
from gamekit.core.errors import brief, callers_line, near_miss, suggest
from gamekit.parts.boards import plans
from gamekit.parts.files import as_path
from gamekit.parts.spreadsheets.sheets import parse_sheet, read_sheet

_MOST_LISTED = 12
_HEADERS = (*plans.PLACE, *plans.LINKS)


class Board:
    """Places joined by links, from a dict such as {"Mill": ["Ford", "Inn"]} or a spreadsheet.

    `Board.squares` and `Board.hexes` make grids. In a game a place is just its name, so it can be
    a move. A board never changes: keep the pieces in the state.
    """

    def __init__(self, links: Mapping[str, Iterable[str]] | str | os.PathLike[str]) -> None:
        if isinstance(links, Mapping):
            self._lay(plans.linked_plan(links))
        elif isinstance(links, str) and "\n" in links:
            self._lay(plans.sheet_plan(parse_sheet(links.encode(), "The board", _HEADERS)))
        elif isinstance(links, (str, os.PathLike)):
            self._lay(plans.sheet_plan(read_sheet(as_path(links), _HEADERS)))
        else:
            raise GameError(
                'Board takes links, as in {"Mill": ["Ford", "Inn"]}, or a spreadsheet\'s name. '
                "For a grid, write gk.Board.squares(8, 8) or gk.Board.hexes(7, 5)."
            )

    @classmethod
    def squares(
        cls, columns: int | str, rows: int | None = None, *, diagonals: bool = False
    ) -> Self:
        """Squares from A1 at the top left, by their number or from a picture in text.

        In a picture "." is a plain place, "#" is a hole, and anything else is a kind of place.
        """
        return cls.__new__(cls)._lay(plans.grid_plan("squares", columns, rows, diagonals))

    @classmethod
    def hexes(cls, columns: int | str, rows: int | None = None) -> Self:
        """Hexes, given as squares are. Rows 2, 4 and so on lie half a hex to the right."""
        return cls.__new__(cls)._lay(plans.grid_plan("hexes", columns, rows, False))

    def neighbours(self, place: str) -> list[str]:
        """The places one step away."""
        return list(self.plan.links[self._known(place)])

    def within(self, place: str, steps: int, avoid: Container[str] = ()) -> list[str]:
        """The other places that so many steps can reach, nearest first, never entering `avoid`."""
        return list(self._walk(self._known(place), self._avoided(avoid), steps))[1:]

    def path(self, start: str, end: str, avoid: Container[str] = ()) -> list[str] | None:
        """The places entered on a shortest way, or None. Only its end may be in `avoid`."""
        came_from = self._walk(self._known(start), self._avoided(avoid), end=self._known(end))
        if end not in came_from:
            return None
        way = []
        while end != start:
            way.append(end)
            end = came_from[end]
        return way[::-1]

    def distance(self, start: str, end: str, avoid: Container[str] = ()) -> int | float:
        """The fewest steps between two places. With no way it is infinite, so `<` still works."""
        way = self.path(start, end, avoid)
        return float("inf") if way is None else len(way)

    def step(self, place: str, direction: str) -> str | None:
        """The square "up", "down", "left" or "right" of this one, or None if there is none."""
        if self.plan.shape != "squares":
            raise _error("Only a board of squares has directions: use neighbours(place).")
        if not isinstance(direction, str) or direction not in plans.STEPS:
            fix = suggest(str(direction), plans.STEPS)
            raise _error(f"{brief(direction)} is not a direction. {fix}")
        points, (right, down) = self.plan.points, plans.STEPS[direction]
        x, y = points[self._known(place)]
        return next((p for p in self.plan.links[place] if points[p] == (x + right, y + down)), None)

    def __getitem__(self, place: str) -> str:
        """What kind of place this is: its mark in the picture, or "" for a plain one."""
        return self.plan.kinds.get(self._known(place), "")

    def __contains__(self, place: object) -> bool:
        return isinstance(place, str) and place in self.plan.links

    def __iter__(self) -> Iterator[str]:
        return iter(self.plan.links)

    def __len__(self) -> int:
        return len(self.plan.links)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.plan == other.plan

    def __hash__(self) -> int:
        return len(self)

    def __deepcopy__(self, _memo: object) -> Self:
        """It never changes, so the copies of a state that holds it can share it."""
        return self

    def __repr__(self) -> str:
        return f"<Board of {len(self)} {self.plan.shape.replace('links', 'places')}>"

    def _lay(self, plan: plans.Plan) -> Self:
        self.plan = plan
        for note in plan.notes:
            print(f"Note: {note}", file=sys.stderr)
        return self

    def _walk(
        self, start: str, avoid: Container[str], steps: int | None = None, end: str | None = None
    ) -> dict[str, str]:
        """Each place reached, nearest first, with the place before it."""
        links, came_from, edge, taken = self.plan.links, {start: start}, [start], 0
        while edge and end not in came_from and (steps is None or taken + 1 <= steps):
            reached = []
            for place in edge:
                for other in links[place]:
                    if other not in came_from and (other not in avoid or other == end):
                        came_from[other] = place
                        reached.append(other)
            edge, taken = reached, taken + 1
        return came_from

    def _avoided(self, avoid: Container[str]) -> Container[str]:
        if isinstance(avoid, str):  # "A1" is in "A10".
            return [self._known(avoid)]
        return list(avoid) if isinstance(avoid, Iterator) else avoid

    def _known(self, place: str) -> str:
        if place in self:
            return place
        names = list(self)
        meant = next((name for name in names if name.lower() == str(place).strip().lower()), None)
        if self.plan.shape == "links":
            meant = meant or near_miss(str(place), names)
            fix = f"Choose from: {', '.join(names[:_MOST_LISTED])}"
            fix += " and more." if names[_MOST_LISTED:] else "."
        else:
            fix = f'Its places have names from "{names[0]}" to "{names[-1]}"'
            columns, rows = {name[0] for name in names}, {name[1:] for name in names}
            fix += ", but for its holes." if len(names) < len(columns) * len(rows) else "."
        fix = f'Did you mean "{meant}"?' if meant else fix
        raise _error(f"The board has no place called {brief(place)}. {fix}")


def _error(words: str) -> GameError:
    return GameError(f"{words} {callers_line()}".strip())
