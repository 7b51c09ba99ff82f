"""An author's leave for one version of a hand-in to go in the class's arcade, outside the class."""

from typing import NamedTuple

from gamekit.classroom import access, hand_in_rows
from gamekit.classroom.access import Member, NotAllowed
from gamekit.classroom.roster import facts
from gamekit.classroom.works import SHELVED, HandIn
from gamekit.core import GameError
from gamekit.store.tables.people import facts as table

GAMES = (*SHELVED, "code")
_NAMED, _UNNAMED = "arcade, named", "arcade"


class Leave(NamedTuple):
    version: int
    named: bool
    """Their name may be shown."""


def give(hand_in_id: str, version: int, named: bool) -> None:
    """It is for the version that they saw, since a partner may hand in another at any time."""
    with access.writing() as me:
        found = _forget(me, hand_in_id)
        if found.kind not in GAMES:
            raise GameError("Only a game can go in the arcade.")
        if version != found.latest.number:
            raise GameError("Not saved: there is a newer version. Look at it, and choose again.")
        facts.note(me, me.id, _NAMED if named else _UNNAMED, f"{found.id} {found.latest.number}")


def withdraw(hand_in_id: str) -> None:
    with access.writing() as me:
        _forget(me, hand_in_id)


def given(me: Member) -> dict[str, dict[str, Leave]]:
    """By hand-in and author. Two records that were merged keep the later and more private."""
    found: dict[str, dict[str, Leave]] = {}
    for kind in (_NAMED, _UNNAMED):
        for author, value in facts.of_kind(me, kind):
            id_, version = value.split()
            leave, others = Leave(int(version), kind == _NAMED), found.setdefault(id_, {})
            if leave.version >= others.get(author, leave).version:
                others[author] = leave
    return found


def waiting_for(found: HandIn, leaves: dict[str, Leave]) -> list[str]:
    """The ids of the authors, of any of its versions, who have not agreed to the latest."""
    agreed = {id_ for id_, leave in leaves.items() if leave.version == found.latest.number}
    return [id_ for id_ in found.authors if id_ not in agreed]


def _forget(me: Member, hand_in_id: str) -> HandIn:
    if not (found := hand_in_rows.one(me, hand_in_id)).mine:
        raise NotAllowed("Only its authors can say whether it may be published.")
    values = [f"{found.id} {version.number}" for version in found.versions]
    me.delete(table, visitor_id=me.id, kind=[_NAMED, _UNNAMED], value=values)
    return found
