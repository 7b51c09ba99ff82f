"""Writes docs/hooks.md from the game contract: python tools/hooks_page.py"""

from pathlib import Path

from gamekit.core import Game
from gamekit.core.hooks import Hook, hooks_for

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "hooks.md"
INTRODUCTION = """\
# What a game can have

gamekit looks for these methods and values in your game's class. Most are optional:
[Making games](making-games.md) starts with the few that every game needs. If one has the wrong
arguments, or its name is nearly right, `gk.check` tells you.

A rule made with `gk.rule` is never taken for one of these, so `hint = gk.rule(True)` is a rule.
"""


def row(hook: Hook) -> str:
    ways = [f"`{hook.name}({', '.join(['self', *way])})`" for way in hook.ways]
    written = " or ".join(ways) or f"`{hook.name} = …`"
    usual = f". Without it, `{hook.default!r}`" if hook.default else ""
    needs = f", in a game that has `{hook.needs}`" if hook.needs else ""
    return f"| {written} | {hook.about[0].upper()}{hook.about[1:]}{needs}{usual} |\n"


def page() -> str:
    """Hooks that only shipped games use are not promised, and so are left out."""
    lines = (ROOT / "docs" / "public-names.txt").read_text("utf-8").splitlines()
    promised = {line[5:].partition("(")[0] for line in lines if line.startswith("hook ")}
    turns, ticks = hooks_for("turns").values(), hooks_for("ticks").values()
    parts = {
        "Any game": [hook for hook in turns if hook.serves == "both"],
        "A game played in turns": [hook for hook in turns if hook.serves == "turns"],
        "A real-time game": [hook for hook in ticks if hook.serves == "ticks"],
    }
    return INTRODUCTION + "".join(
        f"\n## {title}\n\n| Write | For |\n| --- | --- |\n"
        + "".join(row(hook) for hook in hooks if hook.name in promised or hasattr(Game, hook.name))
        for title, hooks in parts.items()
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
