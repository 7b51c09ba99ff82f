"""Seeds for games that nobody has given one. The core is pure, so they come from here."""

import secrets


def fresh_seed(secret: bool = False) -> int:
    """Short enough to say aloud, unless a player could search the seeds for the one dealt.

    A secret seed is too big to search for, and small enough for any reader of JSON.
    """
    return secrets.randbits(53) if secret else 1 + secrets.randbelow(99_999)
