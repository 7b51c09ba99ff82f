"""Reads a list of students, as a teacher types one or a course site exports one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gamekit.classroom import checks
from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.spreadsheets import sheets

MAX_NAME = 60
MAX_STUDENTS = 500
ROLES = {"name": "Name", "first": "First name", "last": "Last name", "team": "Team", "id": "Id"}
HEADERS = {
    "name": ("name", "full_name", "student_name", "student", "pupil", "display_name"),
    "first": ("first_name", "firstname", "given_name", "forename", "first", "vorname", "prénom"),
    "last": ("last_name", "lastname", "surname", "family_name", "last", "nachname", "nom"),
    "team": ("team", "group", "groups", "team_name", "group_name"),
    "id": (
        *("student_id", "student_number", "id_number", "id", "email", "e_mail", "email_address"),
        *("reference", "idnumber", "sis_user_id", "sis_id", "user_id", "canvas_user_id"),
        *("username", "user_name", "login", "login_id", "sis_login_id", "lms_user_id"),
    ),
}
"""The columns that may fill each role, the likeliest first."""
_ABOUT_MARKS = ("points possible", "points", "date", "total", "class average", "overall average")
_TEST_STUDENTS = ("student, test", "test student")
_STAFF = ("teacher", "non-editing teacher", "instructor", "teaching assistant", "ta", "observer")


@dataclass(frozen=True)
class Line:
    number: int
    """As the spreadsheet numbers it."""
    name: str
    team: str
    ids: tuple[tuple[str, str], ...]
    """Each with its column."""
    doubt: str = ""
    """Why this row is probably no student."""

    @property
    def reference(self) -> str:
        return self.ids[0][1] if self.ids else ""


@dataclass(frozen=True)
class Roster:
    file: str
    columns: Mapping[str, str]
    """Each column's header, by its key."""
    used: Mapping[str, tuple[str, ...]]
    """The keys of the columns in each role."""
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()
    """What was passed over in the file."""
    pages: tuple[str, ...] = ()
    """A workbook's sheets, with the one that was read first."""

    def check(self) -> None:
        if not any(self.used[role] for role in ("name", "first", "last")):
            raise GameError(
                f'"{self.file}" has no column of names. Head one "Name", or two "First name" and '
                f'"Last name", or choose among its columns: {", ".join(self.columns.values())}.'
            )
        if not 0 < (count := sum(not line.doubt for line in self.lines)) <= MAX_STUDENTS:
            raise GameError(f'"{self.file}" lists {count}: a class has 1 to {MAX_STUDENTS}.')


def read(
    data: bytes, file_name: str, columns: Mapping[str, str] | None = None, page: str | None = None
) -> Roster:
    """`columns` gives the header for any role, or "" for none. `page` is a workbook's sheet."""
    chosen = {role: sheets.column_key(header) for role, header in (columns or {}).items()}
    likely = [key for keys in HEADERS.values() for key in keys]
    sheet = sheets.parse_sheet(data, file_name, [*likely, *filter(None, chosen.values())], page)
    used = _used(sheet, chosen)
    lines: list[Line] = []
    earlier: dict[object, int] = {}
    for row in sheet.rows if used["name"] + used["first"] + used["last"] else ():
        try:
            line = _line(row, used)
        except GameError as error:
            raise GameError(f"{file_name}, row {row.number}: {error}") from None
        # An export of marks or of groups has a row for each, and so a student several times.
        first = earlier.setdefault((line.name, line.ids), row.number)
        if line.ids and first != row.number:
            line = replace(line, doubt=f"the same student as row {first}")
        lines.append(line)
    pages, notes = (sheet.page, *sheet.other_pages), sheet.notes
    if sheet.other_pages:
        notes += (f'The sheet "{sheet.page}" was read, and not: {", ".join(sheet.other_pages)}.',)
    return Roster(file_name, sheet.headers, used, tuple(lines), notes, pages)


def _used(sheet: sheets.Sheet, chosen: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    for role, key in chosen.items():
        if role not in HEADERS:
            raise GameError(f"A column can't be {brief(role)}. Choose from {', '.join(HEADERS)}.")
        if key:
            sheet.named(key)
    free = [key for key in sheet.columns if key not in chosen.values()]
    found = {role: tuple(key for key in keys if key in free) for role, keys in HEADERS.items()}
    ids = found["id"]
    used = {role: keys[:1] for role, keys in found.items()} | {"id": ids}
    used |= {role: (key,) if key else () for role, key in chosen.items()}
    if chosen.get("id"):
        used["id"] += ids
    halves = chosen.get("first") or chosen.get("last") or (used["first"] and used["last"])
    if chosen.get("name") or (used["name"] and not halves):
        return used | {"first": (), "last": ()}
    return used | {"name": ()}


def _line(row: sheets.Row, used: Mapping[str, tuple[str, ...]]) -> Line:
    def cell(*roles: str) -> str:
        return " ".join(row.cells[key] for role in roles for key in used[role])

    filled = ((key, checks.line(_id_in(row, key), "an id", 200)) for key in used["id"])
    ids = tuple((key, id_) for key, id_ in filled if id_.strip("-"))
    # nbgrader needs no names, only ids.
    written = cell("name", "first", "last").strip() or (ids[0][1][:MAX_NAME] if ids else "")
    name = checks.line(written, "a name", MAX_NAME)
    team = checks.line(cell("team"), "a team's name", MAX_NAME)
    return Line(row.number, name, team, ids, _doubt(row, name.casefold(), ids))


def _id_in(row: sheets.Row, key: str) -> str:
    """00123 as the sheet shows it, but not a long number as 1.2E+09."""
    shown = row.shown.get(key, "")
    return shown if shown.isdigit() else row.cells[key]


def _doubt(row: sheets.Row, name: str, ids: tuple[tuple[str, str], ...]) -> str:
    if not name:
        return "it has no name"
    if not ids and (name in _ABOUT_MARKS or "sis_login_id" in row.cells):  # Canvas gives all ids.
        return "it is about the marks"
    if name in _TEST_STUDENTS and "sis_login_id" in row.cells:
        return "it is Canvas's test student"
    if any(id_.endswith("_previewuser") for _, id_ in ids):
        return "it is Blackboard's preview user"
    role = row.cells.get("role") or row.cells.get("roles") or ""
    return f"the role is {role}" if role.casefold() in _STAFF else ""
