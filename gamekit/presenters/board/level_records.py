"""The visitor's best result on each level. Every set of rules has records of its own."""

import hashlib
import json
from typing import Any

from gamekit.core import Game, Match
from gamekit.core.formats import Format
from gamekit.core.hooks import hook
from gamekit.lab.solving import solve
from gamekit.parts.level_files import other_rules
from gamekit.parts.levels import Level, Standing, level_of
from gamekit.presenters.desk.saves import saves

FORMAT = Format("list of records", 1)
_KIND = "level records"
_BUDGET = 60_000


def standings(game: Game) -> list[Standing]:
    records, playing, usual = _recall(game), level_of(game), not other_rules(game)
    found = []
    for number, listed in enumerate(hook(game, "levels"), 1):
        level = Level(*listed)
        record = records.get(_name(level), {})
        par = level.par if usual else record.get("par")
        found.append(Standing(number, level, record.get("moves"), par, level == playing))
    return found


def record(match: Match) -> None:
    """Keep a won level, if it was never won in fewer moves."""
    game, level = match.game, level_of(match.game)
    if not (match.outcome and match.outcome.winners) or level not in hook(game, "levels"):
        return
    steps = zip(match.positions, match.positions[1:], strict=False)
    moves = sum(before[:2] != after[:2] for before, after in steps)
    records = _recall(game)
    if moves < records.get(_name(level), {}).get("moves", moves + 1):
        par = level.par
        if par is not None and other_rules(game):
            solution = solve(game, match.seed, _BUDGET, guided=False)
            par = len(solution.line) or None
        records[_name(level)] = {"moves": moves, "par": par}
        saves().remember(_KIND, _key(game), {"format": FORMAT.number, "levels": records})


def _recall(game: Game) -> dict[str, Any]:
    kept = saves().recall(_KIND, _key(game)) or {"format": FORMAT.number, "levels": {}}
    FORMAT.check(kept["format"])
    return dict(kept["levels"])


def _key(game: Game) -> str:
    return json.dumps([game.name, other_rules(game)], sort_keys=True)


def _name(level: Level) -> str:
    """By content, so that a record follows its level when the list is put in another order."""
    return hashlib.sha256(" ".join((level.layout or level.name).split()).encode()).hexdigest()[:16]
