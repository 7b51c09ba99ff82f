"""Play a game, change a rule, let bots playtest it, and pin the evidence in a journal."""

import sys
from importlib import import_module
from typing import Any

from gamekit.core import (
    Game,
    GameError,
    Input,
    Pile,
    Secret,
    State,
    draw,
    loss,
    most_points,
    rule,
    win,
)

# Every other public name, with the module that holds it. Each is imported at its first use.
_HOMES = {
    "Board": "api.boards",
    "Sprites": "parts.action.sprites",
    "Body": "parts.action.body",
    "TileMap": "parts.action.maps.tile_map",
    "Deck": "api.decks",
    "save_pdf": "api.printing",
    "Run": "library.runs",
    "Sound": "parts.action.sound_files",
    "burst": "scene.effects",
    "flash": "scene.effects",
    "float_text": "scene.effects",
    "shake": "scene.effects",
    "human_like": "lab.bots",
    "looks": "parts",
    "class_page": "api.classroom",
    "critique": "api.classroom",
    "dashboard": "api.classroom",
    "hand_in": "api.classroom",
    "rooms": "api.rooms",
    "table": "api.tables",
    "edit": "api.editing",
    "ask": "api.lab",
    "reskin": "api.reskin",
    "Journal": "api.journal",
    "Match": "library.replays",
    "balance": "api.balance",
    "catalog": "api.games",
    "check": "api.checking",
    "compare": "api.lab",
    "load": "library.shelf",
    "play": "api.games",
    "playtest": "api.lab",
    "prefers": "lab.bots.preferring",
    "tournament": "api.lab",
    "publish": "api.publishing",
    "solve": "api.lab",
    "sweep": "api.lab",
    "tune": "api.lab",
}

__all__ = ["Game", "GameError", "Input", "Pile", "Secret", "State"]
__all__ += ["draw", "loss", "most_points", "rule", "win"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f'gamekit has no "{name}". {_hint(name)}'.strip())
    value = globals()[name] = getattr(__import__(f"gamekit.{_HOMES[name]}", fromlist=[name]), name)
    return value


def _hint(name: str) -> str:
    from gamekit.core.errors import near_miss

    if name[:1].isupper() and name in import_module("gamekit.scene").__all__:
        return f"Write: from gamekit.scene import {name}"
    meant = None if name.startswith("_") else near_miss(name, __all__)
    return f'Did you mean "{meant}"?' if meant else ""


def __dir__() -> list[str]:
    return sorted(__all__)


def _journal_cell(line: str, cell: str) -> Any:
    """%%journal Title: the rest of the cell, in Markdown, is an entry in your journal."""
    return import_module("gamekit.api.journal").journal_cell(line, cell)


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(_journal_cell, "cell", "journal")
    import_module("gamekit.parts.folders.reloading").watch(shell)


if _shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
    load_ipython_extension(_shell)
