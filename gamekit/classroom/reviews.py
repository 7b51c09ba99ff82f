"""Shares the reviewing out, so that every hand-in gets about as many critiques as any other.

Hand-ins arrive while the critique is open, so the sharing is worked out afresh each time. Only
a review that a student has begun stays put.
"""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence

from gamekit.classroom import access, classes, hand_ins
from gamekit.classroom.access import Member
from gamekit.store.tables import classroom as tables


def share_out(
    reviewers: Sequence[str],
    works: Mapping[str, Collection[str]],
    each: int,
    begun: Collection[tuple[str, str]] = (),
) -> dict[str, list[str]]:
    """`each` works for every reviewer, none their own. `works` gives each one's authors."""
    given = {r: [w for w in works if (r, w) in begun and r not in works[w]] for r in reviewers}
    load = Counter(work for chosen in given.values() for work in chosen)

    def open_to(reviewer: str) -> list[str]:
        return [w for w in works if reviewer not in works[w] and w not in given[reviewer]]

    def pass_on(busy: str) -> bool:
        """Move one review from a work, along a chain of swaps, to one with at least two fewer."""
        came: dict[str, tuple[str, str] | None] = {busy: None}
        queue = deque([busy])
        while queue:
            work = queue.popleft()
            if load[work] < load[busy] - 1:
                load.update({busy: -1, work: 1})
                while step := came[work]:
                    given[step[0]][given[step[0]].index(step[1])] = work
                    work = step[1]
                return True
            for reviewer in reviewers:
                if work in given[reviewer] and (reviewer, work) not in begun:
                    fresh = [other for other in open_to(reviewer) if other not in came]
                    came.update(dict.fromkeys(fresh, (reviewer, work)))
                    queue.extend(fresh)
        return False

    for turn in range(each):
        for reviewer in reviewers:
            if len(given[reviewer]) <= turn and (free := open_to(reviewer)):
                given[reviewer].append(least := min(free, key=load.__getitem__))
                load[least] += 1
    while True:
        fewest = min((load[work] for work in works), default=0)
        if not any(pass_on(work) for work in works if load[work] > fewest + 1):
            return given


def plan(me: Member) -> dict[str, list[str]]:
    """The hand-ins of this lesson that each student is to review."""
    lesson = classes.lesson_of(me)
    if not lesson.critique:
        return {}
    # Code that is not yet approved can't be played here, so nobody is sent to it.
    recent = [
        found.id
        for found in hand_ins.visible(me)
        if found.latest.created >= lesson.started
        and not found.hidden
        and (found.kind != "code" or found.latest.approved)
    ]
    works: dict[str, set[str]] = {id_: set() for id_ in recent}
    for row in me.rows(tables.authors, hand_in_id=recent):
        works[row.hand_in_id].add(row.visitor_id)
    present = me.rows(tables.people, role="student")
    reviewers = [p.visitor_id for p in present if p.seen is not None and p.seen >= lesson.started]
    begun = {(row.visitor_id, row.hand_in_id) for row in me.rows(tables.reviews)}
    written = me.rows(tables.comments, "replay", "answers", kind="critique")
    begun |= {(row.visitor_id, row.about) for row in written}
    return share_out(reviewers, works, lesson.reviews, begun)


def mine() -> list[str]:
    with access.reading() as me:
        return plan(me).get(me.id, [])


def begin(hand_in_id: str) -> None:
    """Keep a review with this student, if it is one of theirs."""
    with access.writing(news=False) as me:
        place = {"hand_in_id": hand_in_id, "visitor_id": me.id}
        if hand_in_id in plan(me).get(me.id, ()) and not me.rows(tables.reviews, **place):
            me.insert(tables.reviews, **place)
