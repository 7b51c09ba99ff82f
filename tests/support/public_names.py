"""Writes out the public surface. To publish more: python -m tests.support.public_names"""

import inspect
from importlib import import_module
from pathlib import Path

import gamekit as gk
from gamekit.cli import gamekit as commands
from gamekit.server.site import shipped_notebooks

LIST = Path(__file__).parents[2] / "docs" / "public-names.txt"
HEADING = "# What programs may rely on. A line may be added, but never changed or removed.\n"

# A module's names, where "" is all of its __all__.
MODULES = {
    "gamekit": "",
    "gamekit.scene": "",
    "gamekit.parts.looks": "",
    "gamekit.parts.maze": "",
    "gamekit.parts.cards": "Card DECK read_cards",
    "gamekit.parts.card_faces": "draw_card",
    "gamekit.parts.levels": "Level Tile Verdict level_of read_grid",
    "gamekit.parts.palette": "read parse",
    "gamekit.api.exercises": "mark",
    "gamekit.games.face_off": "best_hand",
    "gamekit.games.yin_yang": "generate",
    "gamekit.lab.adapters.openspiel": "from_openspiel to_openspiel",
    "gamekit.lab.adapters.pettingzoo": "to_pettingzoo",
    "gamekit.server.hosted": "configure",
}
# The methods and properties of classes, and of what the functions give back.
MEMBERS = {
    "gamekit:Game": "start mover moves apply outcome view guess parse refusal label bots "
    "check_rules rules with_rules",
    "gamekit:Match": "state outcome mover moves play undo view save open",
    "gamekit:Run": "step save open",
    "gamekit:Journal": "add entries export restore",
    "gamekit:Deck": "from_text shuffled save_pdf",
    "gamekit.core:Rng": "random randint uniform choice choices shuffle sample",
    "gamekit.core:Outcome": "kind winners",
    "gamekit.scene:Scene": "svg png",
    "gamekit.parts.maze:GridMaze": "shortest_path statistics save to_text",
    "gamekit.lab.solving:Solution": "solvable line",
    "gamekit.lab.evidence.report:Report": "win_rates to_csv to_json to_frame save",
}


def described(name, thing):
    """A name with its arguments and their defaults. Types are left out: they may be refined."""
    if not callable(thing) or thing in (gk.Game, gk.GameError):
        return name
    signature = inspect.signature(thing)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}"


def lines():
    for path, names in MODULES.items():
        module = import_module(path)
        for name in sorted(names.split() or module.__all__):
            yield described(f"{path}.{name}", getattr(module, name))
    for place, names in MEMBERS.items():
        path, _, owner = place.partition(":")
        for name in names.split():
            yield described(f"{owner}.{name}", getattr(getattr(import_module(path), owner), name))
    for name in commands.list_commands(None):
        for parameter in commands.get_command(None, name).params:
            yield from (f"$ gamekit {name} {option}" for option in parameter.opts)
    for name in gk.catalog():
        game = gk.load(name)
        yield f"{type(game).__module__}.{type(game).__name__}"
        yield from (f"rule {name} {rule}" for rule in game.declared)
    yield from (
        f"/voila/render/{page.name}" for page in sorted(shipped_notebooks().glob("*.ipynb"))
    )


if __name__ == "__main__":
    LIST.write_text(HEADING + "".join(f"{line}\n" for line in lines()), "utf-8")
