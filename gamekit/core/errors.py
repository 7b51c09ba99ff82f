"""Errors, worded for someone in their first week of Python."""

import re
import sysconfig
import traceback
from collections.abc import Iterable
from os.path import basename, dirname

_TOOLKIT = dirname(dirname(__file__))
_LIBRARIES = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
_NOTEBOOK_CELL = re.compile(r"ipykernel_\d+|<ipython-input")


class GameError(Exception):
    """The base of every error that a user can cause."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the sentence and the user's line, without the toolkit's frames."""
        place = "" if self.__cause__ else _users_line(self)
        return [f"\x1b[31mGameError\x1b[0m: {self}", *([place] if place else [])]


class IllegalMove(GameError):
    """A move that the rules do not allow now. The message gives the reason."""


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` was most likely meant to be, if any is close."""
    from rapidfuzz import fuzz, process

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text).lower()

    names = list(known) if len(word) > 1 else []  # Any one letter is part of some word.
    for scorer, cutoff in ((fuzz.ratio, 70), (fuzz.partial_ratio, 90 if len(word) > 3 else 100)):
        if found := process.extractOne(
            word, names, scorer=scorer, processor=plain, score_cutoff=cutoff
        ):
            return str(found[0])
    return None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the near miss, or else all that there is to choose from."""
    names = list(known)
    if meant := near_miss(word, names):
        return f'Did you mean "{meant}"?'
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def brief(value: object, limit: int = 40) -> str:
    """A value as it is quoted in a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = f'"{value}"' if isinstance(value, str) else repr(value)
    text = text.replace("\n", " ").replace("\r", "")
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def explain(error: BaseException) -> str:
    """One message for any exception: what went wrong, and on which of the user's own lines."""
    if isinstance(error, GameError):
        return str(error)
    place = "" if isinstance(error, SyntaxError) else _users_line(error)  # It names its own.
    return f"{type(error).__name__}: {str(error).rstrip('.')}. {place}".strip()


def _users_line(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if not f.filename.startswith((_TOOLKIT, "<frozen", *_LIBRARIES))]
    if not own and isinstance(error, GameError):
        return ""
    if not (frames := own or frames):  # type: ignore[assignment]
        return ""
    frame = frames[-1]
    source = "your cell" if _NOTEBOOK_CELL.search(frame.filename) else basename(frame.filename)
    inside = "" if frame.name.startswith("<") else f", in {frame.name}"
    return f"See {source}, line {frame.lineno}{inside}" + (f": {frame.line}" if frame.line else ".")
