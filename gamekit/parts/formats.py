"""The comment that gives a text's format, as in `// gamekit level, format 1`."""

import re

from gamekit.core import GameError


def format_line(kind: str, number: int) -> str:
    return f"// gamekit {kind}, format {number}"


def check_format(text: str, kind: str, newest: int, source: str) -> None:
    """Refuse what a later release wrote. Text with no such comment is format 1."""
    for found in re.finditer(rf"// *(?i:gamekit +{kind}\W{{1,9}}format) *(\d{{1,9}})", text):
        if int(found[1]) > newest:
            line = len(text[: found.end()].splitlines())
            raise GameError(
                f"{source}, line {line}: this {kind} is for a newer gamekit. "
                "Update gamekit to open it."
            )
