"""The shipped games, a folder each. A folder's `GAME` joins its rules, look, bots and solver."""

from pathlib import Path


def rules_page(module_file: str) -> str:
    """The rules page that lies beside a game's module."""
    return Path(module_file).with_name("rules.md").read_text("utf-8")
