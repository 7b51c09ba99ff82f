"""The playtest lab, for a game or its name. Further keywords are rules: `hand_size=6`."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from gamekit.api.options import under
from gamekit.core import Game, GameError
from gamekit.core.game import is_real_time
from gamekit.lab import playtesting, solving, tuning
from gamekit.lab.action.solving import solve as solve_in_real_time
from gamekit.lab.balancing import levelling
from gamekit.lab.balancing.levelled import Levelling
from gamekit.lab.casting import BOTS
from gamekit.lab.course.tracks import Tracked
from gamekit.lab.evidence.comparison import Comparison
from gamekit.lab.evidence.report import Report
from gamekit.lab.evidence.sweep import Sweep
from gamekit.lab.evidence.tournament import Tournament
from gamekit.lab.evidence.tuning import Tuning
from gamekit.lab.measures import Measured
from gamekit.lab.playtesting import GAMES, Bots
from gamekit.lab.strategies import tournament as strategies
from gamekit.library.shelf import find
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.deck_rule import decks_of

if TYPE_CHECKING:
    from gamekit.widgets.lab.asking import Question

AnyGame: TypeAlias = str | Game | type[Game]
Ranges: TypeAlias = str | Iterable[str] | Mapping[str, Iterable[Any] | None] | None

_HALF = float("0.5")
"""The usual target. It is an object of its own, to be told from a 0.5 that someone asked for."""


def solve(
    game: AnyGame, seed: int = 0, *, budget: int = solving.BUDGET, **rules: Any
) -> solving.Solution:
    """A shortest win for this deal, or how a game between players ends under best play.

    In a puzzle too big for that, `score` or `distance_to_win` guides the solver to some win.
    In a real-time game, a bot searches for any win, and `budget` is the ticks that it may try.
    """
    if rules or not isinstance(game, Game):
        game = under(game, rules, solve)
    if is_real_time(game):
        return solve_in_real_time(game, seed, budget)
    try:
        return solving.solve(game, seed, budget)
    except (AttributeError, LookupError, TypeError, ValueError):
        from gamekit.lab.checking import quick_check

        quick_check(game)  # A solver has no time to check each move, so the slip is named now.
        raise


def playtest(
    game: AnyGame,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    *,
    measure: Measured = None,
    track: Tracked = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Report:
    """Let bots play many games, and report on them.

    `bots` is one bot or one per seat: "random", "greedy", "search", "best", one of the game's own,
    or a function `bot(view, moves, rng)`. `measure` adds a figure: "winnable", "score", or a
    function of the finished match. `track` follows numbers turn by turn, into `.curves`: the name
    of one in the state, or `{"coins": f}` for any `f(state, player)`. Left at its default, `games`
    gives way to the clock, and `bots` gives way to a stronger bot if random play hardly ever wins.
    """
    track = _unless_a_rule(game, track, rules)
    return playtesting.playtest(
        under(game, rules, playtest),
        bots,
        games,
        seed,
        measure=measure,
        track=track,
        seconds=seconds,
        workers=workers,
        max_moves=max_moves,
    )


def compare(
    before: AnyGame,
    after: AnyGame | Mapping[str, Any] | None = None,
    *,
    bots: Bots = BOTS,
    bots_after: Bots | None = None,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    track: Tracked = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Comparison:
    """Play two games on the same deals: `compare(old, new)`, or `compare(game, hand_size=6)`."""
    track = _unless_a_rule(
        before if after is None or isinstance(after, Mapping) else after, track, rules
    )
    if after is None and bots_after is None and not rules:
        raise GameError("Say what changes, as in gk.compare(game, some_rule=6).")
    if isinstance(after, Mapping):
        rules = {str(name): value for name, value in after.items()} | rules
        after = None
    return playtesting.compare(
        find(before),
        under(before if after is None else after, rules, compare),
        bots=bots,
        bots_after=bots_after,
        games=games,
        seed=seed,
        measure=measure,
        track=track,
        seconds=seconds,
        workers=workers,
        max_moves=max_moves,
    )


def sweep(
    game: AnyGame,
    rule: Ranges = None,
    values: Iterable[Any] | None = None,
    *,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Sweep:
    """A curve for one rule, or a heat map for two: `sweep(game, hand_size=range(3, 9))`.

    A rule given only by name is swept across its whole range.
    """
    return playtesting.sweep(
        *_split(game, rule, values, rules, sweep),
        bots=bots,
        games=games,
        seed=seed,
        measure=measure,
        seconds=seconds,
        workers=workers,
        max_moves=max_moves,
    )


def tune(
    game: AnyGame,
    rule: Ranges = None,
    target: float | str = _HALF,
    *,
    bots: Bots = BOTS,
    games: int = GAMES,
    seed: int = 0,
    measure: Measured = None,
    trials: int = tuning.TRIALS,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Tuning | Levelling:
    """Find rules that bring a measure to a target: `tune(game, "hand_size", target=0.4)`.

    Narrow the search with a list of values, or with a pair for the least and the most.

    `tune(game, "cards")` levels the deck of that name, and writes it as a new spreadsheet. Name
    "cards.cost" or "Dragon.cost" to let only those numbers change.
    """
    game, ranges = _split(game, rule, None, rules, tune)
    if measure is None and _is_levelling(game, ranges, target):
        levelled = levelling.level(
            game,
            list(ranges),
            None if target is _HALF else tuning.read_target(target),
            bots=bots,
            games=None if games is GAMES else games,
            seed=seed,
            seconds=seconds,
            workers=workers,
            max_moves=max_moves,
        )
        levelled.write()
        return levelled
    return tuning.tune(
        game,
        ranges,
        target,
        bots=bots,
        games=games,
        seed=seed,
        measure=measure,
        trials=trials,
        seconds=seconds,
        workers=workers,
        max_moves=max_moves,
    )


def tournament(
    game: AnyGame,
    bots: strategies.Entrants = None,
    games: int = strategies.GAMES,
    seed: int = 0,
    *,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
    **rules: Any,
) -> Tournament:
    """Let every pair of strategies play, to see whether one is the best.

    `bots` is `{name: bot}`, and `gk.prefers` makes a bot in one line. With none, strategies are
    made from the game's cards and moves. `games` is for each pair: left at its default, a pair
    stops once its answer is sure.
    """
    return strategies.tournament(
        under(game, rules, tournament),
        bots,
        games,
        seed,
        seconds=seconds,
        workers=workers,
        max_moves=max_moves,
    )


def ask(question: str, function: Callable[[], Any]) -> "Question":
    """A button that runs `function` in the background, and shows the evidence that it returns."""
    from gamekit.api import games
    from gamekit.widgets.lab.asking import Question

    return Question(question, function, games.play)


def _is_levelling(game: Game, ranges: Mapping[str, Any], target: object) -> bool:
    """A target for one card's number is a win rate, as it is for any other rule."""
    decks = decks_of(game)
    if not ranges or any(given is not None for given in ranges.values()):
        return bool(decks) and not ranges and target is _HALF
    if not decks:  # Levelling says what is missing.
        return list(ranges) == ["cards"] and "cards" not in game.declared
    is_whole = any(name.partition(".")[0] in decks for name in ranges)
    return all(levelling.deck_named(game, n) for n in ranges) and (is_whole or target is _HALF)


def _unless_a_rule(game: AnyGame, track: Tracked, rules: dict[str, Any]) -> Tracked:
    """A racing game may well have a rule called track. A value for that is moved to `rules`."""
    if isinstance(track, (str, Real)) and "track" in find(game).declared:
        rules["track"] = track
        return None
    return track


def _split(
    game: AnyGame,
    rule: Ranges,
    values: Iterable[Any] | None,
    rules: Mapping[str, Any],
    function: Callable[..., Any],
) -> tuple[Game, dict[str, Any]]:
    """The game under the rules that have one value, and the values of those that have many."""
    ranges: dict[str, Any] = {}
    if isinstance(rule, Mapping):
        ranges = dict(rule)
    elif isinstance(rule, str) and isinstance(values, str):
        ranges = dict.fromkeys((rule, values))
    elif rule is not None:
        several = isinstance(rule, Iterable) and not isinstance(rule, str)
        ranges = dict.fromkeys(map(str, rule if several else [rule]), values)
    single = (str, Mapping, Deck)
    ranges |= {
        n: v for n, v in rules.items() if isinstance(v, Iterable) and not isinstance(v, single)
    }
    return under(game, {n: v for n, v in rules.items() if n not in ranges}, function), ranges
