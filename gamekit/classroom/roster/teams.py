"""Deals students into teams, and puts back the teams that they had."""

import random

from gamekit.classroom import access, checks
from gamekit.classroom.access import Member
from gamekit.classroom.roster import facts
from gamekit.core import GameError
from gamekit.store.tables import classroom as tables

WAYS_BACK = {"before": facts.TEAM_BEFORE, "set": facts.TEAM_SET}


def deal(size: int) -> None:
    """Deal everyone into teams of at most that size, at random."""
    checks.whole(size, "A team's size", 2, 10)
    with access.writing(teacher=True) as me:
        everyone = list(_present(me))
        random.shuffle(everyone)
        count = -(-len(everyone) // size)
        _replace(me, {id_: f"Team {n % count + 1}" for n, id_ in enumerate(everyone)})


def put_back(which: str) -> None:
    """Go back to the teams "before" the last change, or those "set" by a roster or by hand."""
    kind = WAYS_BACK[checks.one_of(which, WAYS_BACK, "a set of teams")]
    with access.writing(teacher=True) as me:
        if not (earlier := dict(facts.of_kind(me, kind))):
            raise GameError("There are no earlier teams to go back to.")
        _replace(me, _present(me) | earlier)


def ways_back(me: Member) -> list[str]:
    """The values for `put_back` that would change something, and not in the same way."""
    present = _present(me)
    set_, before = (present | dict(facts.of_kind(me, WAYS_BACK[way])) for way in ("set", "before"))
    offered = ["set"] if set_ != present and any(set_.values()) else []
    return offered + (["before"] if before != present and not (offered and before == set_) else [])


def assign(me: Member, student_id: str, team: str) -> None:
    """Give a team on purpose, as a roster or the teacher does."""
    me.update(tables.people, {"team": team}, visitor_id=student_id)
    facts.set_only(me, student_id, facts.TEAM_SET, team)


def _present(me: Member) -> dict[str, str]:
    return {row.visitor_id: row.team for row in me.rows(tables.people, role="student")}


def _replace(me: Member, teams: dict[str, str]) -> None:
    was_set = dict(facts.of_kind(me, facts.TEAM_SET))
    for student_id, team in _present(me).items():
        if student_id not in was_set:
            facts.note(me, student_id, facts.TEAM_SET, team)
        facts.set_only(me, student_id, facts.TEAM_BEFORE, team)
        me.update(tables.people, {"team": teams[student_id]}, visitor_id=student_id)
