"""A replay: a seed and the moves, which together give the same game again."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core.errors import GameError, brief
from gamekit.core.formats import Format
from gamekit.core.game import Game, usual_rules
from gamekit.core.hooks import hook
from gamekit.core.moves import Move, as_tuples, is_move
from gamekit.core.rng import checked_seed
from gamekit.core.rules import Value
from gamekit.core.tape import IN_WORLD

FORMAT = Format("replay", 2)


@dataclass(frozen=True)
class Replay:
    """All that is needed to play a game again just as it went."""

    game: str
    rules: Mapping[str, Value]
    seed: int
    moves: tuple[Move, ...]
    version: int = 1
    changes: tuple[tuple[int, str, Value], ...] = ()
    """Rules changed during real-time play: the tick, the rule and its new value."""
    results: tuple[Move, ...] = ()
    """What came of each move, for games whose physics differs from machine to machine."""
    files: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The SHA-256 of each file of a game of one's own, by its name in the game's folder."""
    contents: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """The files by their SHA-256, where they are at hand. Only a saved file holds them."""
    made_by: type | None = field(default=None, compare=False, repr=False)
    """The class that played it, which therefore has those files."""

    def to_data(self) -> dict[str, Any]:
        data = {
            "format": FORMAT.number if self._has_world_pointer() else 1,
            "game": self.game,
            "version": self.version,
            "rules": dict(self.rules),
            "seed": self.seed,
            "moves": self.moves,
        }
        rare = {"changes": self.changes, "results": self.results, "files": dict(self.files)}
        return data | {name: value for name, value in rare.items() if value}

    def _has_world_pointer(self) -> bool:
        """Only such a replay needs format 2. Any other still opens where only 1 is known."""
        return any(
            type(move) is tuple and [*map(type, move)] == [int, str] and IN_WORLD in str(move[1])
            for move in self.moves
        )

    def to_json(self) -> str:
        contents = {key: b64encode(data).decode() for key, data in self.contents.items()}
        whole = self.to_data() | ({"contents": contents} if contents else {})
        return json.dumps(whole, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Replay":
        if not text.strip():
            raise GameError("This replay is empty. Save it again.")
        try:
            return cls.from_data(json.loads(text))
        except json.JSONDecodeError as error:
            if not text.lstrip().startswith("{"):
                raise GameError("This is not a replay: a replay is a JSON file.") from None
            raise GameError(
                f"This replay is cut off or damaged at line {error.lineno}, column {error.colno}. "
                "Save or download it again."
            ) from None
        except (RecursionError, ValueError):
            raise GameError("This is not a replay: no game could have written it.") from None

    @classmethod
    def from_data(cls, data: Any) -> "Replay":
        if not isinstance(data, dict) or "format" not in data:
            raise GameError('This is not a replay: it has no "format" number.')
        if type(data["format"]) is not int:
            raise GameError(
                f'This replay is damaged: its "format" is {brief(data["format"])}, and not a '
                "whole number. Save or download it again."
            )
        FORMAT.check(data["format"])
        data = {"version": 1, "rules": {}, "changes": (), "results": ()} | data
        lists = dict.fromkeys(("moves", "changes", "results"), (list, tuple))
        for name, kind in (
            {"game": str, "version": int, "rules": dict, "seed": int} | lists
        ).items():
            if not isinstance(data.get(name), kind):
                raise GameError(f'This replay is damaged: its "{name}" is missing or unreadable.')
        moves, changes, results = (as_tuples(data[name]) for name in lists)
        for move in (*moves, *results):
            if not is_move(move):
                raise GameError(f"This replay is damaged: {brief(move)} is not a move.")
        for change in changes:
            if not isinstance(change, tuple) or [*map(type, change[:-1])] != [int, str]:
                raise GameError(f"This replay is damaged: {brief(change)} is not a rule change.")
        seed = checked_seed(data["seed"])
        plain = cls(data["game"], data["rules"], seed, moves, data["version"], changes, results)
        return plain._with_files(data.get("files", {}), data.get("contents", {}))

    def _with_files(self, files: Any, contents: Any) -> "Replay":
        try:
            held = {key: b64decode(text) for key, text in contents.items()}
            if all(isinstance(key, str) for key in files.values()) and all(
                hashlib.sha256(data).hexdigest() == key for key, data in held.items()
            ):
                return replace(self, files=files, contents=held)
        except (AttributeError, TypeError, ValueError):
            pass
        raise GameError("This replay's files are damaged. Save or download it again.")

    def fit(self, game: Game) -> Game:
        """`game` under this replay's rules, if it is the game that made the replay."""
        if game.name != self.game:
            raise GameError(f"This is a replay of {brief(self.game)}, not of {brief(game.name)}.")
        if game.version != self.version and (as_it_was := hook(game, "playing_as_version")):
            game = as_it_was(self.version)
        if game.version != self.version:
            raise GameError(
                f"This replay needs version {self.version} of {self.game}, "
                f"and this is version {game.version}."
            )
        # A rule that is newer than the replay had its default value then.
        return game.with_rules(**(usual_rules(game) | dict(self.rules)))
