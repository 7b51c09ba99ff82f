"""What `gamekit backup` and `gamekit restore` say that a backup holds."""

_TABLES = {
    "classes": ("class", "classes"),
    "people": ("person", "people"),
    "hand_ins": ("hand-in", "hand-ins"),
    "journal_entries": ("journal entry", "journal entries"),
}


def in_words(counts: dict[str, int]) -> str:
    *some, last = (
        f"{(rows := counts.get(table, 0)):,} {one if rows == 1 else many}"
        for table, (one, many) in _TABLES.items()
    )
    return f"{', '.join(some)} and {last}"
