"""What a class adds under any board: the two taps, "Hand in", and letting classmates watch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from gamekit.classroom import access, hand_ins, observing, offering, people, plays
from gamekit.classroom.journal.journal import Journal
from gamekit.classroom.journal.templates import name_of
from gamekit.classroom.marking import assignments
from gamekit.classroom.works import Work
from gamekit.core import Game, Match
from gamekit.link.link import Request
from gamekit.store import visitor
from gamekit.store.tables import digest
from gamekit.widgets.host import Answering
from gamekit.widgets.kit import Frame
from gamekit.widgets.modules import module
from gamekit.widgets.walled.wall import obstacle


class Desk(Protocol):
    """What the bar needs of the board that it is under."""

    game: Game
    on_end: list[Callable[[Any], object]]

    @property
    def match(self) -> Any: ...

    @property
    def people(self) -> Sequence[int]: ...


class Offering(Answering):
    """Answers the hand-in form."""

    def ask_choices(self, _request: Request) -> Request:
        me, everyone = visitor.current().id, people.students()
        team = next((person.team for person in everyone if person.id == me), "")
        return {
            "owner": digest(me),
            "entries": [[e.id, e.title or name_of(e.latest.kind)] for e in Journal().entries[::-1]],
            "partners": [
                [p.id, p.name + (" (your team)" if team and p.team == team else "")]
                for p in everyone
                if p.id != me
            ],
            "assignments": [[task.id, task.title] for task in assignments.listed()],
            "own": [
                {"id": h.id, "title": h.title, "kind": h.kind, "game": h.latest.game}
                | {"assignment": h.latest.assignment or "", "authors": [*h.latest.authors]}
                for h in hand_ins.own()
            ],
        }

    def ask_bots(self, request: Request) -> None:
        plays.run_bots(request["id"])

    def _partners(self, request: Request) -> list[str] | None:
        """An author who has not joined is on no student's form, so no student can untick them."""
        if not request.get("revises") or "partners" not in request:
            return request.get("partners")
        listed = {person.id for person in people.students()}
        last = hand_ins.get(request["revises"]).latest
        return [*request["partners"], *(id_ for id_ in last.authors if id_ not in listed)]

    def offer(self, work: Work | None, request: Request) -> Request:
        entries = [entry for entry in Journal().entries if entry.id in request.get("entries", ())]
        if work is None:
            work = offering.work_from(None, entries)
        bundle = replace(Journal().bundle(), entries=entries) if entries else None
        made = hand_ins.hand_in(
            offering.with_entries(work, bundle, bool(request.get("opinions"))),
            request.get("title", ""),
            request.get("note", ""),
            revises=request.get("revises") or None,
            new=True,
            partners=self._partners(request),
            assignment=request.get("assignment"),
        )
        task = next((t.title for t in assignments.listed() if t.id == made.latest.assignment), "")
        words = f"Handed in: {made.title}, version {made.latest.number}{task and f', for {task}'}."
        words += offering.words_on_files(work)
        if made.kind == "code" and not made.latest.approved and access.in_class():
            words += (
                " It can be played here once the teacher has read it."
                if obstacle(work.bundle())
                else " Classmates can play it in their browsers."
            )
        return {"id": made.id, "words": words, "bots": made.kind in ("variant", "level")}


class Rating(Offering):
    """The two taps, for a game that `plays.record` has kept."""

    _esm = module(__file__, "class_bar.js")

    def __init__(self, play_id: str | None = None) -> None:
        super().__init__()
        self.rating = play_id

    def ask_bar(self, _request: Request) -> Request:
        return {"rating": self.rating, "taps": plays.ratings(self.rating or "")}

    def offer_taps(self, play_id: str) -> None:
        self.rating = play_id
        self.link.tell("ended")

    def ask_rate(self, request: Request) -> None:
        plays.rate(self.rating or "", request.get("fun"), request.get("confusion"))


class ClassBar(Rating):
    """`hand_in` is the id and version of the work on the board, if it is one.

    `revises` is the hand-in whose next version is being made, and `start` the teacher's rules.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.hand_in: tuple[str, int] | None = None
        self.offers = True
        self.revises = ""
        self.start: Mapping[str, Any] = {}
        self._watched = False
        self._match: Any = None
        self._play = ""
        self._kept: object = None
        self._opened: set[str] = set()
        desk.on_end.append(self._ended)

    def ask_bar(self, _request: Request) -> Request:
        if access.in_class():
            people.touch()
        rating = self.rating if self._match is self.desk.match else None
        return {
            "rating": rating,
            "taps": plays.ratings(rating) if rating else {},
            "revises": self.revises,
            "game": self.desk.game.name if self.offers else "",
            "watchable": access.in_class() and isinstance(self.desk.match, Match),
            "watched": self._watched,
        }

    def ask_hand_in(self, request: Request) -> Request:
        work = hand_ins.work_of(self.desk.game)
        if self.start:
            work = replace(work, content={**work.content, "start": self.start})
        return self.offer(work, request)

    def ask_watched(self, request: Request) -> None:
        """While it is on, the page asks this every few seconds, and the match so far is kept."""
        self._watched, match = bool(request["on"]), self.desk.match
        if not self._watched:
            observing.close(*self._opened)
            self._kept, self._opened = None, set()
        elif not match.outcome and self._kept != (match, match.history):
            self._record(match)
            self._kept = (match, match.history)
            self._opened.add(self._play)

    def _ended(self, match: Any) -> None:
        if self.desk.people:
            with self.working():
                self._record(match)
            self.offer_taps(self._play)

    def _record(self, match: Any) -> None:
        # A game that is undone and ended again counts once.
        known = self._play if match is self._match else None
        self._play, self._match = plays.record(match, self.desk.people, known, self.hand_in), match


def attach(desk: Any) -> ClassBar:
    """Put the bar under a board, unless it is there."""
    if not hasattr(desk, "class_bar"):
        desk.class_bar = ClassBar(desk)
        desk.put_under_board(Frame([desk.class_bar], css=["class"]))
    bar: ClassBar = desk.class_bar
    return bar
