"""The kinds of entry, each with its prompts, from templates.json."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gamekit.core.errors import GameError, brief, suggest


@dataclass(frozen=True)
class Template:
    kind: str
    name: str
    prompts: Sequence[str]
    evidence: str = ""
    """What to attach."""
    timed: bool = False
    """Each line starts with the time at which it was written."""


@cache
def templates() -> dict[str, Template]:
    listed = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
    return {fields["kind"]: Template(**fields) for fields in listed}


def kind_called(name: str) -> str:
    """The kind that a person means by "Rule change" or "change". A plain note has the kind ""."""
    wanted = str(name).strip().lower()
    for template in templates().values():
        if wanted in (template.kind, template.name.lower()):
            return template.kind
    if wanted in ("", "note"):
        return ""
    names = [template.name.lower() for template in templates().values()]
    raise GameError(f"{brief(name)} is not a kind of entry. {suggest(wanted, names)}")


def name_of(kind: str) -> str:
    return templates()[kind].name if kind in templates() else "Note"
