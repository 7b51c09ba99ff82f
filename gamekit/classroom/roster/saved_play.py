"""Joins the saved matches, level records and level drafts of two records of one student."""

from typing import Any

import sqlalchemy as sa

from gamekit.store.tables.play import shelves

_MATCH, _ASIDE = "match", "matches set aside"
_RECORDS, _DRAFTS = "level records", "level drafts"


def join(db: sa.Connection, later: str, earlier: str) -> None:
    """Add what the earlier has to the later's, wherever both have something for one game.

    A match or a draft can't share its place, so the earlier's is set aside, to be offered back.
    """
    ours, theirs = _shelf(db, later), _shelf(db, earlier)
    joined: dict[tuple[str, str], Any] = {}
    for place in ours.keys() & theirs.keys():
        (kind, key), kept, other = place, ours[place], theirs[place]
        if kind == _RECORDS:
            joined[place] = _best_records(kept, other)
        elif kind == _DRAFTS:
            joined[place] = _all_drafts(kept, other)
        elif kind in (_MATCH, _ASIDE):
            match, aside = (_MATCH, key), (_ASIDE, key)
            matches = [theirs.get(match), *ours.get(aside, ()), *theirs.get(aside, ())]
            seen = [None, ours.get(match, theirs.get(match))]
            joined[aside] = [m for n, m in enumerate(matches) if m not in seen + matches[:n]]
    for (kind, key), value in joined.items():
        db.execute(shelves.delete().filter_by(visitor_id=later, kind=kind, key=key))
        db.execute(shelves.insert().values(visitor_id=later, kind=kind, key=key, value=value))


def _shelf(db: sa.Connection, visitor_id: str) -> dict[tuple[str, str], Any]:
    rows = db.execute(shelves.select().filter_by(visitor_id=visitor_id))
    return {(row.kind, row.key): row.value for row in rows}


def _best_records(kept: Any, other: Any) -> Any:
    records = [*kept["levels"].items(), *other["levels"].items()]
    return kept | {"levels": dict(sorted(records, key=lambda pair: -pair[1]["moves"]))}


def _all_drafts(kept: Any, other: Any) -> Any:
    painted = other["drafts"][-1:] if other.get("painted", True) else []
    aside = [*other.get("aside", ()), *kept.get("aside", ())]
    aside += [[text, other.get("name", "")] for text in painted]
    return kept | {"aside": list(dict(aside).items())}
