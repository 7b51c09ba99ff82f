"""The requests of arcade.js: a student's consent, and the teacher's button."""

from functools import cached_property
from typing import TYPE_CHECKING

from gamekit.classroom import checks, consent, hand_in_rows
from gamekit.classroom.access import Member
from gamekit.link.link import Request
from gamekit.link.transfers import Outgoing

if TYPE_CHECKING:
    from gamekit.player.class_arcade import ClassArcade


def consent_state(me: Member) -> Request:
    """For each of the visitor's games: their own answer, and whose is still wanted."""
    state, leaves = {}, consent.given(me)
    for found in hand_in_rows.visible(me, list(hand_in_rows.authored(me, me.id))):
        if found.kind in consent.GAMES and not me.alone:
            waiting = consent.waiting_for(found, given := leaves.get(found.id, {}))
            state[found.id] = {
                "version": given[me.id].version if me.id in given else 0,
                "named": me.id in given and given[me.id].named,
                "waiting": [found.authors[id_] for id_ in waiting if id_ != me.id],
            }
    return {"consent": state}


class ConsentRequests:
    def ask_consent(self, request: Request) -> None:
        if request["agrees"]:
            consent.give(request["id"], request["version"], bool(request["named"]))
        else:
            consent.withdraw(request["id"])


class ArcadeRequests:
    @cached_property
    def _arcade(self) -> "ClassArcade":
        from gamekit.player.class_arcade import ClassArcade

        return ClassArcade()

    def ask_arcade_step(self, request: Request) -> Request:
        if request["first"]:  # What failed last time gets another try.
            vars(self).pop("_arcade", None)
        plan = self._arcade.plan(most_new=1)
        return {
            "titles": [exhibit.edition.about.title for exhibit in plan.exhibits],
            **{name: getattr(plan, name) for name in ("notes", "left_out", "waiting")},
        }

    def ask_arcade(self, _request: Request) -> Outgoing:
        plan = self._arcade.plan()
        return Outgoing(f"{checks.file_stem(plan.title)}-arcade.zip", plan.zip())
