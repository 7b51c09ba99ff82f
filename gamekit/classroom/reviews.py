"""Shares the reviewing out, so that every hand-in gets about as many critiques as any other.

Hand-ins arrive while the critique is open, so the sharing is worked out afresh each time. Only
a review that a student has begun stays put.
"""

import heapq
from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from gamekit.classroom import access, classes, hand_in_rows
from gamekit.classroom.access import Member
from gamekit.store.tables import classroom as tables


def share_out(
    reviewers: Sequence[str],
    works: Mapping[str, Collection[str]],
    each: int,
    begun: Collection[tuple[str, str]] = (),
) -> dict[str, list[str]]:
    """`each` works for every reviewer, none their own. `works` gives each one's authors."""
    order = {work: n for n, work in enumerate(works)}
    given: dict[str, list[str]] = {reviewer: [] for reviewer in reviewers}
    for reviewer, work in sorted(begun, key=lambda pair: order.get(pair[1], 0)):
        if reviewer in given and work in works and reviewer not in works[work]:
            given[reviewer].append(work)
    load = Counter(work for chosen in given.values() for work in chosen)
    movable: dict[str, list[str]] = {work: [] for work in works}

    def is_open(work: str, reviewer: str) -> bool:
        return reviewer not in works[work] and work not in given[reviewer]

    def pass_on(busy: str) -> bool:
        """Move one review from a work, along a chain of swaps, to one with at least two fewer."""
        came: dict[str, tuple[str, str]] = {}
        queue, unreached = deque([busy]), [work for work in works if work != busy]
        while queue:
            work = queue.popleft()
            if load[work] < load[busy] - 1:
                load.update({busy: -1, work: 1})
                while work != busy:
                    reviewer, before = came[work]
                    given[reviewer][given[reviewer].index(before)] = work
                    movable[before].remove(reviewer)
                    movable[work].append(reviewer)
                    work = before
                return True
            for reviewer in movable[work]:
                fresh = [other for other in unreached if is_open(other, reviewer)]
                came.update(dict.fromkeys(fresh, (reviewer, work)))
                queue.extend(fresh)
                unreached = [other for other in unreached if other not in came]
        return False

    lightest = sorted((load[work], n, work) for work, n in order.items())  # Sorted, so a heap.
    for turn in range(each):
        for reviewer in (r for r in reviewers if len(given[r]) <= turn):
            passed = []
            while lightest and not is_open(lightest[0][2], reviewer):
                passed.append(heapq.heappop(lightest))
            if lightest:
                _, n, work = lightest[0]
                given[reviewer].append(work)
                movable[work].append(reviewer)
                load[work] += 1
                heapq.heapreplace(lightest, (load[work], n, work))
            for entry in passed:
                heapq.heappush(lightest, entry)
    while True:
        fewest = min((load[work] for work in works), default=0)
        if not any(pass_on(work) for work in works if movable[work] and load[work] > fewest + 1):
            return given


def plan(me: Member) -> dict[str, list[str]]:
    """The hand-ins of this lesson that each student is to review."""
    lesson = classes.lesson_of(me)
    if not lesson.critique:
        return {}
    table = tables.versions
    query = sa.select(table.c.hand_in_id).filter_by(class_id=me.class_id)
    recent = set(me.db.scalars(query.where(table.c.created >= lesson.started)))
    # Nobody is sent to code that can run neither in their browser nor on the server.
    walled = bool(access.player_address())
    works: dict[str, set[str]] = {
        found.id: set()
        for found in hand_in_rows.visible(me, list(recent))
        if not found.hidden and (found.kind != "code" or walled or found.latest.approved)
    }
    for row in me.rows(tables.authors, hand_in_id=set(works)):
        works[row.hand_in_id].add(row.visitor_id)
    present = me.rows(tables.people, role="student")
    reviewers = [p.visitor_id for p in present if p.seen is not None and p.seen >= lesson.started]
    begun = {(row.visitor_id, row.hand_in_id) for row in me.rows(tables.reviews, hand_in_id=recent)}
    written = me.rows(tables.comments, "replay", "answers", kind="critique", about=recent)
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
