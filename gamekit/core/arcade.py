"""What a real-time game may declare beside its rules: controls, records and levels."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gamekit.core.errors import GameError, brief
from gamekit.core.game import Game
from gamekit.core.hooks import hook
from gamekit.core.rng import Rng
from gamekit.core.run import Run
from gamekit.core.tape import checked_key

ARROWS = ("up", "left", "down", "right")


class Control(NamedTuple):
    keys: tuple[str, ...]
    """Keys as an Input names them, or "tilt"."""
    does: str


def controls_of(game: Game) -> list[Control]:
    declared = hook(game, "controls")
    if not isinstance(declared, Mapping):
        raise GameError(
            f'controls looks like {{"arrows": "Move", "space": "Fire"}}, not {brief(declared)}.'
        )
    return [Control(_keys_in(str(words)), str(does)) for words, does in declared.items()]


def _keys_in(words: str) -> tuple[str, ...]:
    keys: list[str] = []
    for word in words.lower().replace(",", " ").split():
        if word == "wasd":
            raise GameError(
                'controls has "wasd", which is not a key. Write "arrows": inputs[0].x and '
                '.y follow W, A, S and D too. For four keys of your own, write "w a s d".'
            )
        keys += ARROWS if word == "arrows" else [word if word == "tilt" else checked_key(word)]
    return tuple(keys)


def lowest_is_best(game: Game) -> bool:
    return bool(hook(game, "lowest_is_best"))


def record_of(run: Run, seat: int = 0) -> float | None:
    """What a finished run puts on the leaderboard. Giving up early is no way to a low score."""
    score = hook(run.game, "score")
    if not (score and run.outcome):
        return None
    if lowest_is_best(run.game) and seat not in run.outcome.winners:
        return None
    return round(score(run.state, seat), 2)  # type: ignore[no-any-return]


def score_words(game: Game, score: float) -> str:
    number = f"{score:,.2f}" if score % 1 else f"{int(score):,}"
    return f"{number} {hook(game, 'score_unit')}".strip()


def next_level(game: Game) -> Game | None:
    """The game at the next value of its `level` rule, if it has one."""
    rule = game.declared.get("level")
    if rule is None or str(game.rules.get("layout", "")).strip():  # One's own level has no next.
        return None
    level: Any = game.rules["level"]
    if rule.choices:
        later = rule.choices[rule.choices.index(level) + 1 :]
        return game.with_rules(level=later[0]) if later else None
    if rule.kind == "whole" and (rule.most is None or level < rule.most):
        return game.with_rules(level=level + 1)
    return None


def starts_differently(old: Game, new: Game, seed: int) -> bool:
    """False too where the first states are objects that can't be compared."""
    try:
        first, again, other = (game.start(Rng(seed)) for game in (old, old, new))
        return bool(first == again and first != other)
    except ValueError:  # Arrays, for one, have no plain answer to ==.
        return False


def needs_restart(old: Game, new: Game) -> bool:
    """Whether a change of rules can't act on a run that has begun."""
    setup = {"level", "players", *hook(new, "setup_rules")}
    return type(old) is not type(new) or any(
        name in setup and value != old.rules[name] for name, value in new.rules.items()
    )
