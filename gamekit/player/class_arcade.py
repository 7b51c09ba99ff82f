"""A class's games as one arcade. A game goes in only if each of its authors has agreed."""

from dataclasses import dataclass, field, replace

from gamekit.classroom import access, consent, hand_in_rows, hand_ins, people
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.works import HandIn
from gamekit.core import GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.library.bundles.bundle import zipped
from gamekit.parts.words import joined
from gamekit.player import publishing, sites
from gamekit.player.inside.sharing import rules_in_words
from gamekit.player.publishing import Edition

_UNTRIED = "You have not approved its code, so it was not tried here, and it has no cover."


@dataclass
class Plan:
    title: str
    exhibits: list[sites.Exhibit] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """Each is what it is about, and a sentence or two."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    waiting: int = 0
    """How many games are yet to be got ready."""

    def zip(self) -> bytes:
        if not self.exhibits:
            raise GameError("No game can go in the arcade yet.")
        return zipped(sites.arcade_of(self.title, self.exhibits))


class ClassArcade:
    """It remembers the games that it has got ready. Consent is read afresh each time."""

    def __init__(self) -> None:
        self._ready: dict[tuple[str, int, bool], Edition | str] = {}

    def plan(self, most_new: int | None = None) -> Plan:
        """A game takes a second or two to get ready, so a page asks for `most_new` at a time."""
        with access.reading(teacher=True) as me:
            works = [found for found in hand_in_rows.visible(me) if found.kind != "journal"]
            plan, leaves, students = (
                Plan(me.class_row().name),
                consent.given(me),
                people.students_of(me),
            )
        for found in works:
            agreed = leaves.get(found.id, {})
            about = f"{found.title}, by {joined(n or 'you' for n in found.authors.values())}"
            if why := _why_not(found, agreed, me.id):
                plan.left_out.append((about, why))
                continue
            if (key := (found.id, found.latest.number, found.latest.approved)) not in self._ready:
                if most_new == 0:
                    plan.waiting += 1
                    continue
                self._ready[key], most_new = _edition(found), most_new and most_new - 1
            if isinstance(edition := self._ready[key], str):
                plan.left_out.append((about, edition))
                continue
            plan.exhibits.append(_exhibit(found, edition, agreed))
            plan.notes += [(about, note) for note in edition.notes]
        authors = {id_ for found in works for id_ in found.authors}
        if idle := [student.name for student in students if student.id not in authors]:
            plan.left_out.append((joined(idle), "No game has been handed in."))
        return plan


def _why_not(found: HandIn, leaves: dict[str, consent.Leave], teacher: str) -> str:
    if found.kind not in consent.GAMES:
        return "A prototype on the table has no rules that a browser could run."
    if found.hidden:
        return "You have hidden it."
    if not (waiting := [id_ for id_ in consent.waiting_for(found, leaves) if id_ != teacher]):
        return ""
    names = joined(found.authors[id_] for id_ in waiting)
    newer = f" to version {found.latest.number}" * any(id_ in leaves for id_ in waiting)
    return f"{names} {'have' if waiting[1:] else 'has'} not agreed{newer}."


def _edition(found: HandIn) -> Edition | str:
    """Or else why there is none."""
    number = found.latest.number
    try:
        partners = hand_ins.work(found.id, number).content.get("partners", ())
        if len(set(partners)) >= len(found.authors):
            return (
                f"It names {joined(partners)} as well, who can't agree until it is handed in "
                "from the class page with each partner ticked."
            )
        if found.kind == "code" and not found.latest.approved:
            edition = publishing.untried_edition(found.title, hand_ins.bundle(found.id, number))
            return replace(edition, notes=(_UNTRIED, *edition.notes))
        return publishing.edition_of(hand_ins.game(found.id, number))
    except FAILURES as error:
        return explain(error)


def _exhibit(found: HandIn, edition: Edition, leaves: dict[str, consent.Leave]) -> sites.Exhibit:
    names = [name for id_, name in found.authors.items() if id_ in leaves and leaves[id_].named]
    if names and (unnamed := len(found.authors) - len(names)):
        names.append("a partner" if unnamed == 1 else "partners")
    pitch = _changes(found, edition.about.title) or edition.about.pitch
    titled = replace(edition, about=edition.about._replace(title=found.title, pitch=pitch))
    # By its id, so that no game ever comes by the address, and so the saves, of another.
    return sites.Exhibit(titled, found.id[:12], f"by {joined(names)}" if names else "")


def _changes(found: HandIn, game_title: str) -> str:
    """A class may have thirty variants of one game, and its own pitch would not tell them apart."""
    if found.kind == "level":
        return f"A new level for {game_title}."
    changed = changes(found.latest.usual, found.latest.rules) if found.kind == "variant" else []
    named = rules_in_words({rule: after for rule, _, after in changed})
    return named and f"{game_title}, with {named}."
