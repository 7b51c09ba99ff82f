"""What `gamekit backup` and `gamekit restore` say that a backup holds."""

from gamekit.parts.words import count, joined

_TABLES = {
    "classes": ("class", "classes"),
    "people": ("person", "people"),
    "hand_ins": ("hand-in", "hand-ins"),
    "journal_entries": ("journal entry", "journal entries"),
}


def in_words(counts: dict[str, int]) -> str:
    return joined(count(counts.get(table, 0), *nouns) for table, nouns in _TABLES.items())
