"""Keeps the files of a class's handed-in games, each once, inside the caller's transaction."""

from dataclasses import replace

from gamekit.classroom.access import Member
from gamekit.classroom.works import Work
from gamekit.core import GameError
from gamekit.store.tables import classroom as tables


def put(me: Member, work: Work) -> int:
    """Give the number of bytes that were new to the class."""
    new = {work.digests[name]: data for name, data in work.files.items()}
    for row in me.rows(tables.game_files, "content", digest=set(new)) if new else ():
        del new[row.digest]
    for key, data in new.items():
        me.insert(tables.game_files, digest=key, content=data)
    return sum(map(len, new.values()))


def filled(me: Member, work: Work, held: dict[str, bytes] | None = None) -> Work:
    """The work with its files. Versions that share `held` share their bytes."""
    held = {} if held is None else held
    if wanted := set(work.digests.values()) - held.keys():
        held |= {row.digest: row.content for row in me.rows(tables.game_files, digest=wanted)}
    if lost := [name for name, key in work.digests.items() if key not in held]:
        raise GameError(f'The database has lost this game\'s "{lost[0]}". Hand it in again.')
    return replace(work, files={name: held[key] for name, key in work.digests.items()})


def sweep(me: Member) -> None:
    """Delete the files that no version names."""
    if kept := {row.digest for row in me.rows(tables.game_files, "content")}:
        for row in me.rows(tables.versions):
            kept -= set(row.content.get("files", {}).values())
        for key in kept:
            me.delete(tables.game_files, digest=key)
