"""What to follow through a game: a function of the state, or a number that the state holds."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from gamekit.core import Game, GameError, Pile, Rng, State
from gamekit.core.declaring import takes
from gamekit.core.errors import brief, suggest
from gamekit.core.hooks import hook
from gamekit.lab.words import sentence
from gamekit.parts.words import spoken

One: TypeAlias = str | Callable[..., Any]
Tracked: TypeAlias = bool | One | Iterable[One] | Mapping[str, One] | None
Path: TypeAlias = tuple[str | None, ...]
"""The way to a value in the state. None stands for the player's seat."""

MAX_TRACKS = 12
_DEEPEST = 3
_WHOSE_TURN = ("turn", "mover", "player", "seat", "to_move", "tick", "ticks")
_CLOCKS = ("round", "rounds", "turns", "phase", "time", "clock")
_EXAMPLE = 'track={"coins": lambda state, player: state.coins[player]}'


@dataclass(frozen=True)
class Track:
    name: str
    label: str
    read: Callable[..., Any]
    shared: bool = False
    """It is the same for every player, and `read` takes only the state."""
    offered: bool = False
    """Nobody asked for it by name, so it is left out if it stops being a number."""


@dataclass(frozen=True)
class _Held:
    """Reads one value of the state, or counts what is in it."""

    path: Path
    counts: bool

    def __call__(self, value: Any, player: int | None = None) -> Any:
        for step in self.path:
            value = value[player] if step is None else getattr(value, step)
        return len(value) if self.counts else value


def numbers_of(game: Game) -> dict[str, Track]:
    """What can be followed with no code, by name: the score, other numbers, and piles' sizes."""
    found = {}
    if score := hook(game, "score"):
        found["score"] = Track("score", "Score", score)
    held = list(_numbers_in(game.start(Rng(0)), (), game.players))
    for reader, kind in sorted(held, key=lambda one: _dullness(one[0])):
        steps = [step for step in reader.path if step]
        if not steps or steps[-1] in _WHOSE_TURN or (steps == ["score"] and score):
            continue
        name = steps[-1] if steps[-1] not in found else ".".join(steps)
        label = sentence(kind + spoken(name).replace(".", " "))
        found.setdefault(name, Track(name, label, reader, None not in reader.path))
    return found


def _dullness(held: _Held) -> tuple[bool, ...]:
    return any(step in _CLOCKS for step in held.path), held.counts, None not in held.path


def _numbers_in(value: Any, path: Path, players: int) -> Iterator[tuple[_Held, str]]:
    if type(value) in (int, float):
        yield _Held(path, False), ""
    elif isinstance(value, Pile):
        yield _Held(path, True), "cards in "
    elif len(path) >= _DEEPEST:
        return
    elif (names := _fields(value)) is not None:
        for name in names:
            if not name.startswith("_"):
                yield from _numbers_in(getattr(value, name), (*path, name), players)
    elif None not in path and _has_one_each(value, players):
        yield from _numbers_in(value[0], (*path, None), players)
    elif isinstance(value, (list, set)):
        yield _Held(path, True), "number of "


def _fields(value: Any) -> Iterable[str] | None:
    if isinstance(value, State):
        return vars(value)
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return getattr(value, "_fields", None) if isinstance(value, tuple) else None


def _has_one_each(value: Any, players: int) -> bool:
    if isinstance(value, dict):
        return set(value) == set(range(players))
    return isinstance(value, (list, tuple)) and len(value) == players


def tracks_of(game: Game, tracked: Tracked) -> tuple[Track, ...]:
    """Tracks from a name, a function, a list of those, a dict of them, or True for the state's."""
    if tracked is None or tracked is False:
        return ()
    if tracked is True:
        if not (offered := list(numbers_of(game).values())[:MAX_TRACKS]):
            raise GameError(
                f"{game.title} has no score, and its state has no named numbers. Say what to "
                f"follow, as in gk.playtest(game, {_EXAMPLE})."
            )
        return tuple(replace(track, offered=True) for track in offered)
    if isinstance(tracked, Mapping):
        found = [_one(game, one, str(name)) for name, one in tracked.items()]
    elif isinstance(tracked, Iterable) and not isinstance(tracked, str):
        found = [_one(game, one) for one in tracked]
    else:
        found = [_one(game, tracked)]
    if len({track.name for track in found}) < len(found):
        raise GameError('Two tracked numbers have one name. Name them: track={"a": f, "b": g}.')
    if len(found) > MAX_TRACKS:
        raise GameError(f"That is {len(found)} numbers to track: the limit is {MAX_TRACKS}.")
    return tuple(found)


def _one(game: Game, one: object, name: str = "") -> Track:
    if callable(one):
        name = name or getattr(one, "__name__", "<lambda>").replace("<lambda>", "your_number")
        if not (takes(one, 2) or takes(one, 1)):
            raise GameError(f'To track "{name}", take the state and the player: {_EXAMPLE}.')
        return Track(name, sentence(spoken(name).strip()), one, not takes(one, 2))
    if not isinstance(one, str):
        raise GameError(f"{brief(one)} can't be tracked. Give a function, as in {_EXAMPLE}.")
    if one not in (known := numbers_of(game)):
        raise GameError(
            f"{game.name} has no number called {brief(one)}. {suggest(one, known)} "
            f"You can also track a function, as in {_EXAMPLE}."
        )
    return replace(known[one], name=name, label=sentence(spoken(name))) if name else known[one]
