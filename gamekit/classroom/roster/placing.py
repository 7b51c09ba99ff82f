"""Works out whom each row of a roster stands for: a student in the class, a new one, or nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamekit.classroom.roster import matching
from gamekit.classroom.roster.matching import Known
from gamekit.classroom.roster.rosters import ROLES, Line, Roster
from gamekit.core import GameError

NEW, SKIP = "new", "skip"
"""What a teacher may choose for a row or a file, in place of a student."""
FROM_FILE = "from a file"
"""It stands in for the column of an id that came in a file's name."""


@dataclass(frozen=True)
class Placed:
    line: Line
    choice: str
    """A student's id, NEW or SKIP."""
    words: str


def plan(
    roster: Roster, everyone: Sequence[Known], names: Mapping[str, str], choices: Mapping[int, str]
) -> list[Placed]:
    """`choices` has the teacher's own choice for any row, by its number."""
    free = {known.id: known for known in everyone}
    placed: dict[int, Placed] = {}

    def place(line: Line, choice: str, words: str) -> None:
        placed[line.number] = Placed(line, choice, words)
        free.pop(choice, None)

    if absent := choices.keys() - {line.number for line in roster.lines}:
        raise GameError(f'"{roster.file}" has no student in row {min(absent)}. Check the number.')
    for line in roster.lines:
        choice = choices.get(line.number, SKIP if line.doubt else None)
        if choice == SKIP or not line.name:
            place(line, SKIP, f"Left out: {line.doubt or 'you said so'}.")
        elif choice == NEW:
            place(line, NEW, "A new student, as you said.")
        elif choice in free:
            place(line, choice, f"Already here as {names[choice]}, as you said.")
        elif choice is not None:
            raise GameError(f"Row {line.number}: that student has gone, or has another row.")
    # Ids go first, so that a namesake's row can't take the place of someone who has a row.
    for how, find in (("id", _by_id), ("name", _by_name)):
        for line in roster.lines:
            if line.number not in placed and (same := find(line, [*free.values()])):
                place(line, same[0].id, f"Already here as {names[same[0].id]}, by {how}.")
    return [placed.get(line.number) or _new(line, [*free.values()]) for line in roster.lines]


def account(roster: Roster, placed: Sequence[Placed]) -> dict[str, Any]:
    """What the teacher is shown: the columns that were used, and what became of each row."""
    choices = [row.choice for row in placed]
    new, skipped = choices.count(NEW), choices.count(SKIP)
    used = (
        f"{ROLES[role]}: {', '.join(roster.columns[key] for key in keys) or 'none'}."
        for role, keys in roster.used.items()
        if keys or role in ("team", "id")
    )
    return {
        "columns": list(roster.columns.items()),
        "used": roster.used,
        "sheets": roster.pages,
        "notes": [f"The columns used. {' '.join(used)}", *roster.notes],
        "rows": [
            {name: getattr(row.line, name) for name in ("number", "name", "team", "reference")}
            | {"choice": row.choice, "words": row.words}
            for row in placed
        ],
        "words": f"New students from the roster: {new}. "
        f"Already here: {len(choices) - new - skipped}. Rows left out: {skipped}.",
    }


def _by_id(line: Line, everyone: Sequence[Known]) -> list[Known]:
    def fits(known: Known, column: str, id_: str) -> bool:
        """Two systems may each have a number 501, so a number counts in its own column alone."""
        own = (value for kind, value in known.ids if kind in (column, FROM_FILE, ""))
        return (
            not id_.isdigit()
            or matching.same_name(line.name, known.name)
            or any(matching.same_id(id_, value) for value in own)
        )

    return [
        known
        for column, id_ in line.ids
        for known in matching.with_id(id_, everyone)
        if fits(known, column, id_)
    ]


def _by_name(line: Line, everyone: Sequence[Known]) -> list[Known]:
    def is_another(known: Known) -> bool:
        return any(kind in (column, "") for kind, _ in known.ids for column, _ in line.ids)

    return [known for known in matching.named(line.name, everyone) if not is_another(known)]


def _new(line: Line, unclaimed: Sequence[Known]) -> Placed:
    like = " or ".join(known.name for known in matching.near(line.name, unclaimed))
    return Placed(line, NEW, "A new student." + (f" Or is it {like}?" if like else ""))
