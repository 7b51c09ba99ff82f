"""Keeps docs/public-names.txt, the list of what programs may rely on.

    python -m tests.support.public_names [NAME ...]

adds those names, and any new command, game, rule or page. It never takes a line away.
"""

import ast
import os
import re
import sys
import tempfile
from pathlib import Path

from tests.support import public_surface as surface

LIST = Path(__file__).parents[2] / "docs" / "public-names.txt"
HEADING = """\
# What programs may rely on. Nothing here is removed, and every call that it allows keeps working.
# A function may gain optional arguments. A class that holds data has its arguments as attributes.
# A class listed with no arguments is not made by hand, or is a game, which takes its rules.
"""
SECTIONS = {
    "import gamekit as gk": r"gamekit\.(\w+(\(|$)|[A-Z]|looks\.)",
    "What those give back, by a short name": r"[A-Z]",
    "What a game's class may also have": r"hook ",
    "Scenes": r"gamekit\.scene\.|colour ",
    "Other modules": r"gamekit\.(?!games\.)",
    "Commands, their environment, and pages": r"\$ |env |/|query ",
    "Measures, and critique forms with their parts": r"measure |form ",
    "Games, with their rules and bots": r"game ",
    "Inside games: what their notebooks, and the rules that gamekit new copies, use": r"",
}
_PYTHON = re.compile(r"(\w+(?:\.\w+)+)(\(.*\))?")
_LOOKED_FOR = re.compile(r"(hook|env|query) (\w+)(?:\((.*)\))?")


def listed():
    return [line for line in LIST.read_text("utf-8").splitlines() if line and line[0] != "#"]


def names_of(lines):
    return {python[1] for line in lines if (python := _PYTHON.fullmatch(line))}


def holds(line):
    """Whether a program that relies on this line still works."""
    if looked_for := _LOOKED_FOR.fullmatch(line):
        return surface.is_read(*looked_for.groups())
    if not (python := _PYTHON.fullmatch(line)):
        # A command's last argument may become optional.
        return bool({line, re.sub(r"^(\$ .* )([A-Z]+)$", r"\1[\2]", line)} & surface.words())
    name, promised = python.groups()
    try:
        now = surface.described(name).removeprefix(name)
    except AttributeError:
        return False
    if promised is None:  # An attribute must not become a method.
        return not now or name.rpartition(".")[2][0].isupper()
    # Users write a game's methods, so the toolkit can never pass them anything more.
    return now == promised if name.startswith("gamekit.Game.") else accepts(now, promised)


def accepts(now, promised):
    """Whether every call that fits the `promised` arguments fits those of `now`, and alike."""
    if not now:
        return False
    new, old = (ast.parse(f"def f{text}: ...").body[0].args for text in (now, promised))
    if (old.vararg and not new.vararg) or (old.kwarg and not new.kwarg):
        return False
    (places, keywords, defaults), (old_places, old_keywords, old_defaults) = map(_ways, (new, old))
    if len(places) < len(old_places) or (old.vararg and len(places) > len(old_places)):
        return False
    # An argument that was only ever given by its place may take another name.
    became = dict(zip(old_places, places, strict=False))
    became = {name: name if name in old_keywords else became[name] for name in old_defaults}
    return (
        [became[name] for name in old_places] == places[: len(old_places)]
        and old_keywords <= keywords
        and all(was is None or defaults[became[name]] == was for name, was in old_defaults.items())
        and all(defaults[name] is not None for name in defaults.keys() - set(became.values()))
    )


def _ways(arguments):
    """The names that can be given by place, those that can by keyword, and each one's default."""
    places = [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
    keywords = {argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)}
    names = [*places, *(argument.arg for argument in arguments.kwonlyargs)]
    none = [None] * (len(places) - len(arguments.defaults))
    defaults = [*none, *arguments.defaults, *arguments.kw_defaults]
    return places, keywords, {n: d and ast.unparse(d) for n, d in zip(names, defaults, strict=True)}


def unlisted(lines):
    """The lines for what is public by being there, and is not among `lines`."""
    exported = set(surface.exported()) - names_of(lines)
    return sorted({*map(surface.described, exported), *(surface.words() - set(lines))})


def publish(names):
    lines = listed()
    if broken := [line for line in lines if not holds(line)]:
        sys.exit("Programs rely on these, so put them back:\n" + "\n".join(broken))
    called = names_of(line for line in lines if "(" in line)
    lines = [line for line in lines if not names_of([line]) & called]
    lines += map(surface.described, called | (set(names) - names_of(lines)))
    sections = {title: [] for title in SECTIONS}
    for line in sorted({*lines, *unlisted(lines)}):
        title = next(title for title, start in SECTIONS.items() if re.match(start, line))
        sections[title].append(f"{line}\n")
    body = "".join(f"\n# {title}\n{''.join(own)}" for title, own in sections.items())
    LIST.write_text(HEADING + body, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMEKIT_HOME"] = home
        os.environ.pop("GAMEKIT_DATABASE_URL", None)
        publish(sys.argv[1:])
