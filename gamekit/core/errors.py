"""Errors, worded for someone in their first week of Python."""

import linecache
import re
import sys
import sysconfig
import traceback
from collections import Counter
from collections.abc import Iterable
from os.path import basename, dirname, join
from types import FrameType

from gamekit.core.likeness import likeness, part_likeness

_TOOLKIT = join(dirname(dirname(__file__)), "")
_LIBRARIES = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
_NOTEBOOK_CELL = re.compile(r"ipykernel_\d+|<ipython-input")
_POINTS = re.compile(r"See .*, line \d")
_MANY_CALLS = 20
_LONGEST_WORD = 120

FAILURES = (Exception, SystemExit)
"""What to catch around a game's code, which may call `sys.exit()`."""
ESCAPES = (SystemExit, RecursionError)
"""What must not get out of a game as it is: one ends the program, and one fills the screen."""
NO_EXIT = "To end the game, make outcome return gk.win(player), gk.draw() or gk.loss()."


class GameError(Exception):
    """What gamekit raises for any mistake that a user can make. Its message says what to do."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the sentence and the user's line, without the toolkit's frames."""
        line = "" if self.__cause__ or _POINTS.search(str(self)) else users_line(self)
        return [f"\x1b[31mGameError\x1b[0m: {self}", *([line] if line else [])]


class IllegalMove(GameError):
    """A move that the rules do not allow now. The message gives the reason."""


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` was most likely meant to be, if any is close."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text).lower()

    names = list(known) if len(word) > 1 else []  # Any one letter is part of some word.
    typed = plain(word[:_LONGEST_WORD])
    for scorer, cutoff in ((likeness, 70), (part_likeness, 90 if len(word) > 3 else 100)):
        scores = [scorer(typed, plain(name[:_LONGEST_WORD])) for name in names]
        if scores and max(scores) >= cutoff:
            return str(names[scores.index(max(scores))])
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
    if isinstance(error, RecursionError):
        return _too_deep(error)
    line = "" if isinstance(error, SyntaxError) else users_line(error)  # It names its own.
    if isinstance(error, SystemExit):
        return f"The code calls sys.exit(), which would close Python. {NO_EXIT} {line}".strip()
    said = str(error).rstrip(".")
    said = f"{type(error).__name__}: {said}{'' if said.endswith('?') else '.'}"
    return " ".join(filter(None, (said, _likely_fix(error), line)))


def is_toolkit(filename: str) -> bool:
    return filename.startswith(_TOOLKIT)


def is_users(filename: str) -> bool:
    return not filename.startswith((_TOOLKIT, "<frozen", *_LIBRARIES))


def place(filename: str, line: int, function: str) -> str:
    """A sentence that points at a line of code, and quotes it."""
    source = "your cell" if _NOTEBOOK_CELL.search(filename) else basename(filename)
    inside = "" if function.startswith("<") else f", in {function}"
    text = linecache.getline(filename, line).strip()
    return f"See {source}, line {line}{inside}" + (f": {text}" if text else ".")


def users_line(error: BaseException) -> str:
    """A sentence that points at the last of the user's own lines in a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_users(frame.filename)]
    if not frames or (not own and isinstance(error, GameError)):
        return ""
    frame = (own or frames)[-1]
    return place(frame.filename, frame.lineno or 0, frame.name)


def callers_line(*, direct: bool = False) -> str:
    """A sentence that points at the user's line that called the toolkit, if it was theirs.

    With `direct`, only if it was their line that called the function which asks.
    """
    frame: FrameType | None = sys._getframe(2)
    while frame and not direct and is_toolkit(frame.f_code.co_filename):
        frame = frame.f_back
    if not (frame and is_users(frame.f_code.co_filename)):
        return ""
    return place(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)


def _likely_fix(error: BaseException) -> str:
    """For a name that Python did not find."""
    if isinstance(error, NameError) and error.name:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if frames and "self" in (own := frames[-1].f_locals) and error.name in dir(own["self"]):
            return f'Did you mean "self.{error.name}"?'
    if isinstance(error, AttributeError) and error.name and str(error).endswith(f"'{error.name}'"):
        if isinstance(error.obj, str) and not hasattr(list, error.name):
            return f"If that is a card's name, look the card up: self.cards[name].{error.name}."
        known = [name for name in dir(error.obj) if name[0] != "_" and name != error.name]
        if meant := near_miss(error.name, known):
            return f'Did you mean "{meant}"?'
    return ""


def _too_deep(error: RecursionError) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = Counter((f.filename, f.lineno or 0, f.name) for f in frames if is_users(f.filename))
    for line, times in lines.most_common(1):
        if times > _MANY_CALLS:
            return (
                f"RecursionError: {line[2]} keeps calling itself. Give it a case that returns "
                f"without calling again, or use a loop. {place(*line)}"
            )
    return (
        "RecursionError: something is nested too deeply. If each state holds the one before it, "
        f"keep only what the rules need. {users_line(error)}"
    ).strip()
