"""What gamekit offers today, to hold against the lines of docs/public-names.txt."""

import ast
import inspect
import re
from contextlib import suppress
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path

import click

import gamekit as gk
from gamekit.classroom import forms
from gamekit.cli import gamekit as commands
from gamekit.core.declaring import takes
from gamekit.core.game import is_real_time
from gamekit.lab.bots import bot_names
from gamekit.lab.measures import built_in
from gamekit.scene.theme import LIGHT
from gamekit.server import manual
from gamekit.server.share import door
from gamekit.server.site import shipped_notebooks
from tests.support.planted import Wager
from tests.support.small_games import Nim

EXPORTING = ("gamekit.scene", "gamekit.looks", "gamekit.parts.maze")
"""All of their `__all__` is public, as is gamekit's own."""


def _fault():
    try:
        gk.playtest(Nim, lambda view, moves, rng: "illegal", games=1, workers=1)
    except gk.GameError as error:
        return error


def _adapted(toolkit):
    return getattr(import_module(f"gamekit.lab.adapters.{toolkit}"), f"to_{toolkit}")(Nim(stones=3))


# What the public functions give back. Only its members are promised, and not where its class is.
_FEW = {"games": 2, "workers": 1}
SAMPLES = {
    "Match": lambda: gk.Match(Nim),
    "Run": lambda: gk.Run("invaders"),
    "Spot": lambda: gk.TileMap.from_text("S").find("start"),
    "Position": lambda: gk.Match(Nim).positions[0],
    "Replay": lambda: gk.Match(Nim).replay(),
    "Board": lambda: gk.play(Nim),
    "RealTimeBoard": lambda: gk.play("invaders"),
    "LevelBoard": lambda: gk.edit("yin_yang"),
    "Solution": lambda: gk.solve(Nim),
    "RealTimeSolution": lambda: gk.solve("invaders", budget=10),
    "Report": lambda: gk.playtest(Nim, **_FEW),
    "Comparison": lambda: gk.compare(Nim, stones=3, **_FEW),
    "Sweep": lambda: gk.sweep(Nim, stones=[3, 4], **_FEW),
    "Tuning": lambda: gk.tune(Nim, stones=[3], **_FEW),
    "Balance": lambda: gk.balance(Wager, **_FEW),
    "Levelling": lambda: gk.tune(Wager, "cards", **_FEW),
    "Tournament": lambda: gk.tournament(Nim, ["random", "greedy"], games=2),
    "Curve": lambda: gk.playtest(Nim, track={"one": lambda state: 1}, **_FEW).curves["one"],
    "Band": lambda: sample("Curve").band(0),
    "Estimate": lambda: sample("Report").length,
    "Finding": lambda: sample("Comparison").findings[0],
    "Fault": _fault,
    "Journal": lambda: gk.Journal("Public names"),
    "Entry": lambda: sample("Journal").add("Words"),
    "Deck": lambda: gk.Deck.from_text("name\nAnt"),
    "Reskinned": lambda: gk.reskin(Nim, title="Pebbles"),
    "OpenSpielGame": lambda: _adapted("openspiel"),
    "PettingZooEnv": lambda: _adapted("pettingzoo"),
}


@cache
def sample(name):
    """One of the samples, or a shipped game's match after one move."""
    if name in SAMPLES:
        return SAMPLES[name]()
    if is_real_time(game := gk.load(name)):
        return gk.Run(game)
    match = gk.Match(game)
    match.play(match.moves()[0])
    return match


def member(owner, name):
    """An attribute, field or submodule. A property is not run. Raises AttributeError."""
    if inspect.ismodule(owner):
        if not hasattr(owner, name):
            with suppress(ModuleNotFoundError):
                return import_module(f"{owner.__name__}.{name}")
        return getattr(owner, name)
    if inspect.isclass(owner) and any(name in inspect.get_annotations(c) for c in owner.__mro__):
        return None
    found = inspect.getattr_static(owner, name)
    return getattr(owner, name) if isinstance(found, classmethod | staticmethod) else found


def find(dotted):
    root, *between, last = dotted.split(".")
    owner = gk if root == "gamekit" else sample(root)
    for name in between:
        owner = member(owner, name) if inspect.ismodule(owner) else getattr(owner, name)
    return member(owner, last)


def described(dotted):
    """A name with its arguments and their defaults. Types are left out: they may be refined."""
    thing = find(dotted)
    if not inspect.isclass(thing) and not inspect.isroutine(thing) and not _is_cached(thing):
        return dotted
    if inspect.isclass(thing) and issubclass(thing, gk.Game | Exception | Enum):
        return dotted
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (ValueError, TypeError):  # A property that is cached, or the name of a type.
        return dotted
    bare = [p.replace(annotation=p.empty, default=_shown(p.default)) for p in parameters]
    signature = inspect.Signature([p for p in bare if p.name != "self"])
    return f"{dotted}{signature}".replace("=Ellipsis", "=...")


def _is_cached(thing):
    return hasattr(thing, "cache_clear")


def _shown(default):
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(repr(default))
    return default if default is inspect.Parameter.empty else ...


def exported():
    modules = {"gamekit": gk} | {path: find(path) for path in EXPORTING}
    return [f"{path}.{name}" for path, module in modules.items() for name in module.__all__]


@cache
def words():
    """The lines for all that is public by being there: commands, games, rules, pages."""
    found = [*_command_lines(), *(f"colour {name}" for name in LIGHT)]
    for name in gk.catalog():
        game = gk.load(name)
        bots = (bot for seat in range(game.players) for bot in bot_names(game, seat))
        found += [f"game {name}", *(f"game {name} rule {rule}" for rule in game.declared)]
        found += [f"game {name} bot {bot}" for bot in bots if bot not in ("random", "best")]
        found += [f"measure {measure}" for measure in built_in(game)]
    for name, form in forms.shipped().items():
        found += [f"form {name} {prompt.key}" for prompt in form.prompts]
    found += [f"/voila/render/{page.name}" for page in shipped_notebooks().glob("*.ipynb")]
    return {*found, *(f"/{way}" for way in door.WAYS), manual.front_page("/")}


def _command_lines():
    for name in commands.list_commands(None):
        usage = f"$ gamekit {name}"
        for parameter in commands.get_command(None, name).params:
            if isinstance(parameter, click.Argument):
                usage += (" {}" if parameter.required else " [{}]").format(parameter.name.upper())
            elif parameter.required:
                usage += f" {parameter.opts[0]} VALUE"
            else:
                value = "" if parameter.is_flag else " VALUE" + "..." * parameter.multiple
                yield from (f"$ gamekit {name} {option}{value}" for option in parameter.opts)
        yield usage


def is_read(kind, name, arguments):
    """Whether the toolkit still looks for a game's hook, a variable or a part of an address."""
    pattern = f"[\"']{name}[\"']" + rf"|game\.{name}\b" * (kind == "hook")
    if not re.search(pattern, _toolkit_source()):
        return False
    if arguments is None:
        return True
    methods = [getattr(game, name) for game in map(gk.load, gk.catalog()) if hasattr(game, name)]
    count = len(arguments.split(",")) if arguments else 0
    return not methods or any(takes(method, count) for method in methods)


@cache
def _toolkit_source():
    package = Path(gk.__file__).parent
    files = (file for file in package.rglob("*.py") if not file.is_relative_to(package / "games"))
    # core/hooks.py lists every hook by name, whether or not anything asks for it.
    return "".join(f.read_text("utf-8") for f in files if f != package / "core" / "hooks.py")
