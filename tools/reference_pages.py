"""Writes the manual's pages that come from the code: python -m tools.reference_pages

They hold what docs/public-names.txt promises, with each name's docstring, each hook's line in the
game contract, and each command's help.
"""

import os
import re
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import click
import griffe

import gamekit as gk
from gamekit.cli import gamekit as commands
from gamekit.core.hooks import Hook, hooks_for
from gamekit.parts.words import joined
from tests.support import public_names, public_surface

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
MADE = "<!-- Written by tools/reference_pages.py. Change the code's own words, and run that. -->"
INTRODUCTIONS = {
    "functions.md": """# Functions

These are all the functions that you get from `import gamekit as gk`. An argument with `=` may be
left out, and one that comes after `*` must be given by name. `**rules` stands for any of the game's
rules, such as `hand_size=6`.

Wherever a function takes a game, you may give its name, its class or the game itself. A bad value,
name or file raises a `gk.GameError`, whose message says what to change.
""",
    "classes.md": """# Classes

A class is a kind of thing that you can make, such as a pile of cards. These are the classes that
you get from `import gamekit as gk`. Under each one is what you can ask of it, with a dot.
""",
    "results.md": """# What functions give back

You never make these yourself. Each is what a function gives you, and its list says what you can
read from it with a dot, as in `report.wins`.
""",
    "scene.md": """# Shapes and scenes

Import these by name, as in `from gamekit.scene import Circle, Scene`.
[Drawing your game](../making/looks.md) shows how to use them.
""",
    "hooks.md": """# What a game can have

gamekit looks for these methods and values in your game's class. Most are optional:
[How a game is written](../making/making-games.md) starts with the few that every game needs. If one
has the wrong arguments, or its name is nearly right, `gk.check` tells you.

A rule made with `gk.rule` is never taken for one of these, so `hint = gk.rule(True)` is a rule.
""",
    "commands.md": """# Commands

This is what each command says when you add `--help`. In the folder that you downloaded, write
`python run.py` in place of `gamekit`.
[More about commands](running.md) has what is not here.
""",
}
_NOT_SHOWN = ("Fault", "OpenSpielGame", "PettingZooEnv", "Reskinned")  # Their own pages have them.


@cache
def _source() -> griffe.Module:
    return griffe.load("gamekit", search_paths=[Path(gk.__file__).parents[1]])


def _read(thing: Any) -> griffe.Object:
    return _source()[f"{thing.__module__}.{thing.__qualname__}".removeprefix("gamekit.")]


def _words_on(owner: type, member: str) -> str:
    """The nearest docstring. That of a field is found only in the source."""
    for base in owner.__mro__:
        if base.__module__.startswith("gamekit."):
            found = _read(base).members.get(member)
            if found and found.docstring:
                return " ".join(found.docstring.value.split())
    return ""


def entries(pattern: str) -> dict[str, list[str]]:
    """Each promised line that fits, with the lines of its members, which are cut at the dot."""
    found: dict[str, list[str]] = {}
    for line in public_names.listed():
        if fit := re.fullmatch(rf"({pattern})(?:\.(\w+(?:\(.*\))?)|(\(.*\)))?", line):
            name, member, arguments = fit.groups()
            if name not in _NOT_SHOWN:
                own = found.setdefault(name, [""])
                own[0] = arguments or own[0]
                own += [member] if member else []
    return found


def section(name: str, arguments: str, *members: str) -> str:
    thing = public_surface.find(name) if "." in name else type(public_surface.sample(name))
    short = name.removeprefix("gamekit.scene.").replace("gamekit.", "gk.")
    about = _read(thing).docstring
    assert about, f"{name} needs a docstring."
    words = {member: _words_on(thing, member.partition("(")[0]) for member in sorted(members)}
    plain = [f"`.{member}`" for member in words if not words[member]]
    parts = [
        f"## {short}",
        f"`{short}{arguments}`" if arguments else "",
        about.value,
        f"It has {joined(plain)}." if plain else "",
        "\n".join(f"- `.{member}`: {said}" for member, said in words.items() if said),
    ]
    return "".join(f"\n{part}\n" for part in parts if part)


def names_pages() -> dict[str, str]:
    functions = entries(r"gamekit\.looks\.\w+|gamekit\.(?!looks|scene|core|lab|api)[a-z_]+(?=\()")
    classes, results = entries(r"gamekit\.[A-Z]\w+"), entries(r"[A-Z]\w+")
    for name in ("Deck", "Journal", "Match", "Run"):
        classes[f"gamekit.{name}"] += results.pop(name)[1:]
    groups = {"functions.md": functions, "classes.md": classes, "results.md": results}
    groups["scene.md"] = entries(r"gamekit\.scene\.\w+")
    return {
        page: "".join(section(name, *lines) for name, lines in group.items())
        for page, group in groups.items()
    }


def hook_row(hook: Hook) -> str:
    ways = [f"`{hook.name}({', '.join(['self', *way])})`" for way in hook.ways]
    written = " or ".join(ways) or f"`{hook.name} = …`"
    usual = f". Without it, `{hook.default!r}`" if hook.default else ""
    needs = f", in a game that has `{hook.needs}`" if hook.needs else ""
    return f"| {written} | {hook.about[0].upper()}{hook.about[1:]}{needs}{usual} |\n"


def hooks_page() -> str:
    """Hooks that only shipped games use are not promised, and so are left out."""
    promised = {line[5:].partition("(")[0] for line in public_names.listed() if line[:5] == "hook "}
    promised |= set(dir(gk.Game))
    turns, ticks = hooks_for("turns").values(), hooks_for("ticks").values()
    parts = {
        "Any game": [hook for hook in turns if hook.serves == "both"],
        "A game played in turns": [hook for hook in turns if hook.serves == "turns"],
        "A real-time game": [hook for hook in ticks if hook.serves == "ticks"],
    }
    return "".join(
        f"\n## {title}\n\n| Write | For |\n| --- | --- |\n"
        + "".join(hook_row(hook) for hook in hooks if hook.name in promised)
        for title, hooks in parts.items()
    )


def commands_page() -> str:
    text, settings = "", commands.context_settings | {"terminal_width": 84}
    for name in commands.list_commands(click.Context(commands)):
        command = commands.get_command(click.Context(commands), name)
        context = click.Context(command, info_name=f"gamekit {name}", **settings)
        text += f"\n## gamekit {name}\n\n```text\n{command.get_help(context)}\n```\n"
    return text


def pages() -> dict[Path, str]:
    bodies = names_pages() | {"hooks.md": hooks_page(), "commands.md": commands_page()}
    return {
        FOLDER / page: f"{INTRODUCTIONS[page]}{body}\n{MADE}\n" for page, body in bodies.items()
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMEKIT_HOME"] = home
        os.environ.pop("GAMEKIT_DATABASE_URL", None)
        for page, text in pages().items():
            page.write_text(text, "utf-8")
