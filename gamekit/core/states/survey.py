"""What anyone could learn of a game by playing it a few times: its cards, and its secrets.

A guess draws on this and on one view, so it cannot depend on how the real cards lie.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from gamekit.core.errors import FAILURES
from gamekit.core.guard import Runaway
from gamekit.core.hooks import hook
from gamekit.core.rng import Rng
from gamekit.core.states.contents import Path, copy_of, fingerprint, holders
from gamekit.core.states.state import Secret, State
from gamekit.core.steps import Steps

_DEALS, _GAMES, _MOVES = 40, 4, 60
_SEED = 0x5EE << 64  # No match has these seeds.

starts_with_state: WeakKeyDictionary[type, bool] = WeakKeyDictionary()
"""By class, so that a game of plain values is started once for this at most."""


@dataclass
class Survey:
    hides: bool = False
    cards: dict[Hashable, Any] = field(default_factory=dict)
    """Every card met, by its fingerprint."""
    dealt: Counter[Hashable] = field(default_factory=Counter)
    """The most copies of each card that a game began with."""
    holds: dict[Path, dict[Hashable, None]] = field(default_factory=dict)
    """The cards met in the piles of each name."""
    secrets: dict[Path, list[list[Secret]]] = field(default_factory=dict)
    """The secrets of each name, as they were at several moments."""
    fixed: dict[Path, bool] = field(default_factory=dict)
    """Whether they always had the same values between them, as roles do."""

    def note(self, state: Any, *, is_deal: bool) -> None:
        counted: Counter[Hashable] = Counter()
        secrets: dict[Path, list[Secret]] = {}
        for path, holder in holders(state):
            self.hides |= holder.seen_by is not None
            if isinstance(holder, Secret):
                secrets.setdefault(name_of(path), []).append(copy_of(holder))
                continue
            keys = list(map(fingerprint, holder))
            counted.update(keys)
            self.holds.setdefault(name_of(path), {}).update(dict.fromkeys(keys))
            for key, card in zip(keys, holder, strict=True):
                if key not in self.cards:
                    self.cards[key] = copy_of(card)
        if is_deal:
            self.dealt |= counted
        for name, found in secrets.items():
            samples = self.secrets.setdefault(name, [])
            if is_deal or found != (samples and samples[-1]):
                samples.append(found)
            same = values_of(found) == values_of(samples[0])
            self.fixed[name] = self.fixed.get(name, len(found) > 1) and same


def name_of(path: Path) -> Path:
    """`hands[0]` and `hands[1]` have one name."""
    return tuple(step for step in path if isinstance(step, str))


def values_of(secrets: list[Secret]) -> Counter[Hashable]:
    return Counter(fingerprint(secret.value) for secret in secrets)


def has_hidden_parts(game: Any) -> bool:
    kind = type(game)
    if kind not in starts_with_state:
        try:
            starts_with_state[kind] = isinstance(game.start(Rng(0)), State)
        except Runaway:
            raise
        except FAILURES:  # Whatever starts the game will report it.
            return False
    return starts_with_state[kind] and (_names_a_secret(kind) or survey_of(game).hides)


def _names_a_secret(kind: type) -> bool:
    """A secret may be made so seldom that a few games do not meet one."""
    codes = [getattr(m, "__code__", None) for cls in kind.__mro__ for m in vars(cls).values()]
    return any("Secret" in code.co_names for code in codes if code)


def survey_of(game: Any) -> Survey:
    kind: type = type(game)
    surveys = _surveys(kind)
    if (rules := tuple(game.rules.values())) not in surveys:
        found = Survey()
        for state, is_deal in _samples(game):
            found.note(state, is_deal=is_deal)
        surveys[rules] = found
    return surveys[rules]


@lru_cache(maxsize=16)
def _surveys(kind: type) -> dict[tuple[Any, ...], Survey]:
    return {}


def _samples(game: Any) -> Iterator[tuple[Any, bool]]:
    for number in range(_DEALS):
        rng = Rng(_SEED + number)
        try:
            state = copy_of(game.start(rng))
            yield state, True
            steps = Steps(game, state)
            for _ in range(_MOVES if number < _GAMES and not hook(game, "step") else 0):
                if steps.outcome(state):
                    break
                yield (state := steps.push_any(state, rng)), False
            if not rng.drawn and number >= _GAMES:
                return
        except Runaway:
            raise
        except FAILURES:  # A fault is for the match that meets it to report.
            continue
