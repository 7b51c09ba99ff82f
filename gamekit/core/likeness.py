"""How alike two words are. Plain Python, since a game's errors are also worded in a browser."""

from collections.abc import Iterator


def likeness(one: str, other: str) -> float:
    """From 0 to 100: the share of their letters that they have in common, in the same order."""
    if not (one or other):
        return 100
    # Hyyrö's longest common subsequence, with a bit for each letter of `one`.
    places: dict[str, int] = {}
    for at, letter in enumerate(one):
        places[letter] = places.get(letter, 0) | 1 << at
    unmatched = every = (1 << len(one)) - 1
    for letter in other:
        found = unmatched & places.get(letter, 0)
        unmatched = ((unmatched + found) | (unmatched - found)) & every
    return 200 * (len(one) - unmatched.bit_count()) / (len(one) + len(other))


def part_likeness(one: str, other: str) -> float:
    """The likeness of the shorter word to the stretch of the longer that is most like it."""
    if not (one and other):
        return likeness(one, other)
    pairs = [(a, b) for a, b in ((one, other), (other, one)) if len(a) <= len(b)]
    return max(likeness(a, part) for a, b in pairs for part in _stretches(b, len(a)))


def _stretches(text: str, length: int) -> Iterator[str]:
    """Those at either end may be cut short."""
    for start in range(1 - length, len(text)):
        yield text[max(0, start) : start + length]


def slips(one: str, other: str) -> int:
    """The fewest letters to add, drop, change or swap with the next, to turn one into the other."""
    earlier: list[int] = []
    above = list(range(len(other) + 1))
    for down, mine in enumerate(one):
        row = [down + 1]
        for across, theirs in enumerate(other):
            cost = min(above[across + 1] + 1, row[across] + 1, above[across] + (mine != theirs))
            if down and across and (one[down - 1], mine) == (theirs, other[across - 1]):
                cost = min(cost, earlier[across - 1] + 1)
            row.append(cost)
        earlier, above = above, row
    return above[-1]
