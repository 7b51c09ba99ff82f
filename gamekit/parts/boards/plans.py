"""What a board is made from: a size, a picture in text, a dict of links or a spreadsheet."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.spreadsheets.sheets import Row, Sheet
from gamekit.parts.words import joined
from gamekit.scene.things import Point

MOST_ACROSS, MOST_DOWN, MOST_PLACES = 26, 40, 200
PLACE = ("place", "name", "from")
LINKS = ("links", "to", "neighbours", "neighbors")
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_PLAIN, _HOLE = ".", "#"


@dataclass
class Plan:
    shape: Literal["squares", "hexes", "links"]
    links: dict[str, list[str]] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    points: dict[str, Point] = field(default_factory=dict)
    """Where places lie. On a grid, neighbours are 1 apart. Links alone give no points."""
    notes: list[str] = field(default_factory=list)
    """A sentence for each thing that was left out."""

    def link(self, place: str, others: Iterable[str]) -> None:
        """Every link runs both ways."""
        mine = self.links.setdefault(place, [])
        for other in others:
            if other != place and other not in mine:
                mine.append(other)
                self.links.setdefault(other, []).append(place)
        if len(self.links) > MOST_PLACES:
            raise GameError(f"A board of links has at most {MOST_PLACES} places.")


def grid_plan(
    shape: Literal["squares", "hexes"], columns: int | str, rows: int | None, diagonals: bool
) -> Plan:
    """Places are named as a spreadsheet's cells are, with A1 at the top left."""
    cells = {
        (column, row): mark
        for row, marks in enumerate(_marks(shape, columns, rows))
        for column, mark in enumerate(marks)
        if mark != _HOLE
    }
    if not cells:
        raise GameError(f'This board has no places. Draw each as "{_PLAIN}", and a hole as "#".')
    names = {(column, row): f"{chr(ord('A') + column)}{row + 1}" for column, row in cells}
    plan = Plan(shape)
    for (column, row), name in names.items():
        if shape == "hexes":
            shift = row % 2  # Every second row lies half a hex to the right.
            steps = [(shift, -1), (1, 0), (shift, 1), (shift - 1, 1), (-1, 0), (shift - 1, -1)]
            plan.points[name] = (column + shift / 2, row * math.sqrt(3) / 2)
        else:
            steps = [*STEPS.values(), *(_CORNERS if diagonals else ())]
            plan.points[name] = (column, row)
        near = ((column + right, row + down) for right, down in steps)
        plan.links[name] = [names[cell] for cell in near if cell in names]
        if cells[column, row] != _PLAIN:
            plan.kinds[name] = cells[column, row]
    return plan


def linked_plan(links: Mapping[str, Iterable[str]]) -> Plan:
    plan = Plan("links")
    for place, others in links.items():
        near = [others] if isinstance(others, str) or not isinstance(others, Iterable) else others
        near = sorted(near, key=repr) if isinstance(near, (set, frozenset)) else list(near)
        for name in (place, *near):
            if not isinstance(name, str) or not name:
                raise GameError(f'A place is a name in quotes, such as "Mill", not {brief(name)}.')
        plan.link(place, near)
    if not plan.links:
        raise GameError('This board has no places. Give it some: {"Mill": ["Ford", "Inn"]}.')
    return plan


def sheet_plan(sheet: Sheet) -> Plan:
    """A row for each place with its links, or a row for each link under "from" and "to"."""
    place, links = sheet.column(PLACE), sheet.column(LINKS)
    if place is None or links is None or not sheet.rows:
        raise GameError(
            f'{sheet.name} needs the headers "place" and "links", and a row for each place. '
            'Or give it "from" and "to", and a row for each link. '
            "For a picture of a grid, write gk.Board.squares or gk.Board.hexes."
        )
    plan, spelt = Plan("links", notes=list(sheet.notes)), dict[str, str]()
    for row in sheet.rows:
        if not (name := row.cells[place]):
            raise GameError(f'{sheet.name}, row {row.number}: fill in "{sheet.headers[place]}".')
        plan.link(spelt.setdefault(name.casefold(), name), ())
    for row in sheet.rows:
        name, cell = spelt[row.cells[place].casefold()], row.cells[links]
        # A name may have a comma in it.
        whole = place == "from" or cell.casefold() in spelt
        near = [other.strip() for other in ([cell] if whole else re.split(r"[,;\n]", cell))]
        for other in filter(None, near):
            if place != "from" and other.casefold() not in spelt:
                plan.notes.append(
                    f"{sheet.name}, row {row.number}: {brief(other)} has no row of its own, so it "
                    "is a new place. If you meant another, mend its spelling."
                )
            plan.link(name, [spelt.setdefault(other.casefold(), other)])
        if kind := row.cells.get("kind"):
            plan.kinds[name] = kind
        if row.cells.get("x") or row.cells.get("y"):
            plan.points[name] = (_number(sheet, row, "x"), _number(sheet, row, "y"))
    if plan.points and (lost := [name for name in plan.links if name not in plan.points]):
        plan.notes.append(f"{brief(lost[0])} has no x and y, so every place was laid out for you.")
        plan.points = {}
    if unread := [h for c, h in sheet.headers.items() if c not in (place, links, "kind", "x", "y")]:
        plan.notes.append(f"A board does not use {joined(map(brief, unread))} in {sheet.name}.")
    if sheet.other_pages:
        plan.notes.append(f'Only the sheet "{sheet.page}" of {sheet.name} was read.')
    return plan


def _number(sheet: Sheet, row: Row, column: str) -> float:
    text = row.cells.get(column, "")
    if not re.fullmatch(r"-?\d{1,9}([.,]\d+)?", text):
        raise GameError(
            f"{sheet.name}, row {row.number}: {column} is {brief(text)}. Make it a number."
        )
    return float(text.replace(",", "."))


def _marks(shape: str, columns: int | str, rows: int | None) -> list[list[str]]:
    if isinstance(columns, str):
        lines = [line.strip() for line in columns.strip().splitlines()]
        spaced = any(len(line.split()) > 1 for line in lines)
        marks = [line.split() if spaced else list(line) for line in lines]
        across, down = max(map(len, marks), default=0), len(marks)
    else:
        across, down = columns, columns if rows is None else rows
        if type(across) is not int or type(down) is not int:
            raise GameError(f"A board's size is its columns and rows: gk.Board.{shape}(6, 4).")
        marks = [[_PLAIN] * min(across, MOST_ACROSS)] * min(down, MOST_DOWN)
    if not (0 < across <= MOST_ACROSS and 0 < down <= MOST_DOWN):
        raise GameError(
            f"A board has 1 to {MOST_ACROSS} columns and 1 to {MOST_DOWN} rows, "
            f"not {across} and {down}."
        )
    return marks
