"""Sample rosters and folders of homework, and ways to look at what came of them."""

from pathlib import Path

from gamekit.classroom import hand_ins, people

ROSTERS = Path(__file__).parents[1] / "samples" / "rosters"
HOMEWORK = Path(__file__).parents[1] / "samples" / "homework"


def enrol(roster):
    """Import a sample roster by its name, or one that is given as text."""
    data = roster.encode() if "\n" in roster else (ROSTERS / roster).read_bytes()
    return people.import_roster(data, "roster.csv")


def names():
    return [student.name for student in people.students()]


def credits():
    """Each hand-in's authors, and how many versions it has."""
    return sorted((*found.authors.values(), len(found.versions)) for found in hand_ins.listed())
