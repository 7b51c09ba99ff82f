"""Puts a shipped game's look and bots on an edited copy of its rules."""

from importlib.resources import files
from types import CellType, FunctionType
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.declaring import GameType
from gamekit.core.rules import fill_in
from gamekit.library import shelf

_ITS_OWN = {"name", "title", "version", "declared"}


def rules_class(name: str) -> type[Game]:
    """The class in a shipped game's rules.py."""
    for cls in type(shelf.load(name)).__mro__:
        if cls.__module__ == f"gamekit.games.{name}.rules" and issubclass(cls, Game):
            return cls
    raise GameError(f"{name} comes from another package, so its rules can't be laid open here.")


def dressed_like(own: type[Game], name: str) -> type[Game]:
    """`own`, with all that the game of that name adds to its rules and that `own` lacks."""
    model, rules = type(shelf.load(name)), rules_class(name)
    home = CellType()
    labels = {"name": own.name, "title": own.title, "__module__": __name__}
    body: dict[str, Any] = {}
    if "rules_page" not in vars(own):
        page = files(f"gamekit.games.{name}").joinpath("rules.md").read_text("utf-8")
        body["rules_page"] = lambda game: fill_in(page, game.rules)
    for layer in reversed([cls for cls in model.__mro__ if cls not in rules.__mro__]):
        for key, value in vars(layer).items():
            written = key in vars(own) and key not in vars(rules)
            if not (key.startswith("__") or key in _ITS_OWN or written):
                rule = model.declared.get(key)
                body[key] = rule.as_field() if rule else _rehomed(value, home)
    home.cell_contents = dressed = GameType(own.__name__, (own,), body | labels)
    # Restating a rule's method tells the lab that the fast solver may not know these rules.
    return GameType(own.__name__, (dressed,), labels | {"start": own.start})  # type: ignore[return-value]


def _rehomed(member: Any, home: CellType) -> Any:
    """A method whose super() reaches the edited rules."""
    if not isinstance(member, FunctionType) or "__class__" not in member.__code__.co_freevars:
        return member
    cells = zip(member.__code__.co_freevars, member.__closure__ or (), strict=True)
    closure = tuple(home if variable == "__class__" else cell for variable, cell in cells)
    moved = FunctionType(member.__code__, member.__globals__, None, member.__defaults__, closure)
    moved.__kwdefaults__ = member.__kwdefaults__
    return moved
