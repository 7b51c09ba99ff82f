"""Files the work and critiques from one file under their author, and says what it did."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from gamekit.classroom import critiques, forms, hand_in_rows, offering, people
from gamekit.classroom.access import Member
from gamekit.classroom.homework import crediting
from gamekit.classroom.homework.parcels import PackedCritique, PackedVersion, PackedWork, Parcel
from gamekit.classroom.marking import assignments
from gamekit.classroom.roster import facts
from gamekit.classroom.roster.placing import NEW, SKIP
from gamekit.classroom.works import Edition, HandIn, continues
from gamekit.core import GameError
from gamekit.store.tables import classroom as tables
from gamekit.store.tables import digest

_MOST_NAMED = 5


@dataclass
class Filing:
    me: Member
    author: str
    assignment: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """What the teacher chose for any partner's name."""
    add_students: bool = False
    own: bool = False
    """The author brought the file themselves."""
    changed: bool = False
    waiting: int = 0
    partners: dict[str, str] = field(default_factory=dict)
    """For each name: a student's id, NEW, SKIP, or "" if they were not found."""
    _versions: Counter[str] = field(default_factory=Counter)
    _critiques: int = 0
    _partners: dict[str, str] = field(default_factory=dict)
    _tasks: dict[str, str] = field(default_factory=dict)
    """The id here of each assignment that the file brings, by its title."""
    _notes: list[str] = field(default_factory=list)

    def take(self, parcel: Parcel, again: bool) -> None:
        """`again` says that this very file has been here before."""
        for document in parcel.assignments if self.me.teaches and not self.assignment else ():
            self._tasks[document["title"]], made = assignments.take_in(self.me, document)
            if made:
                self._notes.append(f'"{document["title"]}" is a new assignment.')
                self.changed = True
        for packed in parcel.works:
            others = {work.uid for work in parcel.works} - {packed.uid}
            self._take_work(packed, others, resent=parcel.loose and not again)
        for critique in parcel.critiques:
            self._take_critique(critique)
        if parcel.left_out:
            self._notes.append(f"Its game was left out. {parcel.left_out}")

    def take_over(self, found: Sequence[Parcel], mistaken: str) -> None:
        """Move what a file brought, with its marks, from the student that it was filed under."""
        me, change = self.me, {"visitor_id": self.author}
        digests = {v.work.digest for p in found for work in p.works for v in work.versions}
        theirs = hand_in_rows.authored(me, mistaken)
        for row in me.rows(tables.versions, "content", hand_in_id=theirs, digest=digests):
            place = {"hand_in_id": row.hand_in_id, "version": row.number}
            if me.rows(tables.authors, visitor_id=mistaken, **place):
                me.delete(tables.authors, visitor_id=self.author, **place)
                me.update(tables.authors, change, visitor_id=mistaken, **place)
        uids = {critique.uid for parcel in found for critique in parcel.critiques}
        me.update(tables.comments, change, visitor_id=mistaken, uid=uids)
        if found[0].origin:
            facts.give(me, self.author, facts.ORIGIN, found[0].origin)
        self._notes.append(f"It is moved from {people.names(me)[mistaken]}.")
        self.changed = True

    def words(self) -> str:
        counts = [f'{_some(n, "new version")} of "{title}"' for title, n in self._versions.items()]
        if len(counts) > _MOST_NAMED:
            counts = [f"{self._versions.total()} new versions of {len(counts)} hand-ins"]
        counts += [_some(self._critiques, "new critique")] if self._critiques else []
        said = [f"{', '.join(counts) or 'nothing new'}.", *dict.fromkeys(self._notes)]
        strangers = (name for name, choice in self.partners.items() if not choice)
        said += [f'The partner "{name}" is not among its authors here.' for name in strangers]
        if self.waiting:
            said.append(f"Critiques of work that is not here were left out: {self.waiting}.")
        return " ".join(said)

    def _take_work(self, packed: PackedWork, others: set[str], resent: bool) -> None:
        uid, earlier = self._home(packed, others)
        id_ = earlier.id if earlier else self._create(packed, uid)
        held = list(earlier.versions if earlier else ())
        task = self.assignment or (held[-1].assignment if held else None)
        if resent and self.assignment:  # The same game may be sent for two assignments.
            held = [edition for edition in held if edition.assignment in (None, self.assignment)]
        for version in packed.versions:
            work = replace(version.work, kind=earlier.kind) if earlier else version.work
            if same := next((edition for edition in held if edition.digest == work.digest), None):
                held.remove(same)
                self._look_again(id_, same, version, version is packed.versions[-1])
                continue
            self._add_version(id_, replace(version, work=work), task)
            self._versions[packed.title] += 1
            self.changed = True
            if version is packed.versions[-1] and (words := offering.words_on_files(work)):
                self._notes.append(words.strip())
            if work.kind in ("code", "journal", "table"):
                self._note_twins(id_, work.digest)

    def _add_version(self, id_: str, version: PackedVersion, task: str | None) -> None:
        me, filed = self.me, version.filed if self.me.teaches else None
        team = [*filter(None, map(self._partner, version.partners))]
        author = team[0] if filed and team and not filed.own else self.author
        if filed and not self.assignment:
            task = self._tasks.get(filed.assignment)
        number = hand_in_rows.add_version(me, author, id_, version.work, version.note, team, task)
        # Anyone can edit a file, so its date does not count for an assignment that was set here.
        if filed and task in (None, assignments.imported_id(me, filed.assignment)):
            me.update(tables.versions, {"created": filed.created}, hand_in_id=id_, number=number)
        elif filed:
            self._notes.append("Work for an assignment that was set here is dated today.")

    def _home(self, packed: PackedWork, others: set[str]) -> tuple[str, HandIn | None]:
        """Its uid in this class, and the author's hand-in that it goes on with, if any."""
        me, work, uid = self.me, packed.versions[-1].work, packed.uid
        own = hand_in_rows.visible(me, list(hand_in_rows.authored(me, self.author)))
        own = [found for found in own if continues(found, work)]
        if all(found.uid != uid for found in own) and me.rows(tables.hand_ins, uid=uid):
            if self.own:
                raise GameError(
                    f'"{packed.title}" is already in the class as someone else\'s work.'
                )
            uid = digest([uid, self.author])  # A copied notebook carries its hand-in's id along.
        titled = [h for h in own if h.title == packed.title and h.uid not in others]
        return uid, next(iter([found for found in own if found.uid == uid] or titled), None)

    def _create(self, packed: PackedWork, uid: str) -> str:
        me, kind = self.me, packed.versions[0].work.kind
        id_ = hand_in_rows.create(me, self.author, uid, kind, packed.title)
        form = packed.form if packed.form in forms.available(me).keys() - {forms.DEFAULT} else ""
        settings = {"form": form, "blind": packed.blind, "hidden": packed.hidden}
        me.update(tables.hand_ins, settings, id=id_)
        return id_

    def _look_again(self, id_: str, held: Edition, version: PackedVersion, last: bool) -> None:
        """A version that is here stays as it is, but for a partner whom the teacher has named."""
        if self.own:
            return
        for name in version.partners:
            if name not in self.choices:
                self.partners.setdefault(name, self._author_called(name, held))
            elif (partner := self._partner(name)) and partner not in held.authors:
                place = {"hand_in_id": id_, "version": held.number, "visitor_id": partner}
                self.me.delete(tables.authors, **place)  # Two names may stand for one partner.
                self.me.insert(tables.authors, **place)
                self._notes.append(
                    f"{people.names(self.me)[partner]} is added as an author, and shares any mark."
                )
                self.changed = True
        if last and self.assignment and held.assignment != self.assignment:
            self._notes.append("It stays filed as it was. Change its assignment under Work.")

    def _author_called(self, name: str, held: Edition) -> str:
        meant = facts.holder(self.me, facts.PARTNER, f"{self.author} {name}")
        meant = meant or crediting.of_partner(self.me, name).choice
        return meant if meant in held.authors else ""

    def _partner(self, name: str) -> str:
        """Their id, or "" if they are not found or are to be left out."""
        if name not in self._partners:
            key = f"{self.author} {name}"
            found = facts.holder(self.me, facts.PARTNER, key)
            found = found or crediting.of_partner(self.me, name, self.add_students).choice
            choice = self.partners[name] = self.choices.get(name, found)
            if choice == NEW and found in ("", NEW):
                found = people.add(self.me, name, origin="")
                self._notes.append(f'The partner "{name}" is a new student.')
            self._partners[name] = found if choice == NEW else choice
            if self.choices.get(name, SKIP) != SKIP:
                facts.give(self.me, self._partners[name], facts.PARTNER, key)
        return "" if self._partners[name] == SKIP else self._partners[name]

    def _note_twins(self, id_: str, same: str) -> None:
        me = self.me
        twins = {row.hand_in_id for row in me.rows(tables.versions, "content", digest=same)} - {id_}
        authors = {row.visitor_id for row in me.rows(tables.authors, hand_in_id=twins)}
        if me.teaches and (others := authors - {self.author}):
            names = sorted(name for key, name in people.names(me).items() if key in others)
            self._notes.append(f"This and the work of {', '.join(names)} are exactly alike.")

    def _take_critique(self, packed: PackedCritique) -> None:
        me, author = self.me, self.author
        uid, _, version = packed.ticket.partition(".")
        ids = {row.id for row in me.rows(tables.hand_ins, uid=uid)}
        rows = me.rows(tables.versions, "content", hand_in_id=ids, digest=version)
        if not rows and not (me.alone and author == me.id):
            self.waiting += 1
            return
        rows = [row for row in rows if row.number == packed.version] or rows
        kind, about = ("critique", rows[-1].hand_in_id) if rows else ("outgoing", packed.ticket)
        had = me.rows(tables.comments, "replay", visitor_id=author, uid=packed.uid, about=about)
        if had and had[0].answers == [list(answer) for answer in packed.answers]:
            return
        if me.rows(tables.authors, hand_in_id=about, visitor_id=author):
            self._notes.append("A critique of its author's own work was left out.")
            return
        row = {"version": rows[-1].number if rows else None, "form": packed.form}
        row |= critiques.pointer(None, packed.replay, packed.move)
        critiques.put(me, author, packed.uid, kind, about, packed.answers, **row)
        self._critiques += 1
        self.changed = True


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
