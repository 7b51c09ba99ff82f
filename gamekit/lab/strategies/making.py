"""Strategies that need no code: made from a game's cards, its kinds of move and its own bots."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from gamekit.core import Game, GameError, Move
from gamekit.core.game import is_real_time
from gamekit.lab.bots import Player, bot_names
from gamekit.lab.bots.preferring import columns_of, parts_of, prefers
from gamekit.lab.bots.simple import thinned
from gamekit.lab.plan import make_plan
from gamekit.lab.words import sentence
from gamekit.parts.words import spoken

MAX_STRATEGIES = 8
USUAL = 5
_GAMES, _MOVES, _SECONDS = 20, 150, 1.0
_FEW_KINDS = 6
_OFTEN = 0.2
"""A kind of move that is seldom on offer would make a strategy hardly different from chance."""
_SCORES, _COSTS = ("points", "score", "vp", "victory_points"), ("cost", "price")
_NOT_RULES = ("name", "count", "colour", "color", "text", "emoji", "picture", "image", "icon")


@lru_cache(maxsize=8)
def choices_seen(game: Game) -> tuple[tuple[Move, ...], ...]:
    """The moves on offer at the turns of a few random games, wherever there was a choice."""
    plan, seen = make_plan(game, "random", 0), []
    plan = replace(plan, max_moves=min(plan.max_moves, _MOVES), patience=10 * _SECONDS)
    for number in range(_GAMES):
        positions = plan.alone(number).match.positions
        seen += [tuple(thinned(at.moves)) for at in positions if len(at.moves) > 1]
        if len(seen) > 2 * _MOVES:
            break
    return tuple(dict.fromkeys(seen))


def strategies_for(game: Game) -> dict[str, Player]:
    """All that can be offered, by name. The likeliest come first, and random play among them."""
    seats = range(game.players)
    bots = [n for n in bot_names(game) if all(n in bot_names(game, seat) for seat in seats)]
    named: dict[str, Player] = {sentence(spoken(name)): name for name in bots if name != "best"}
    own = {label: name for label, name in named.items() if name in game.bots(0)}
    made: dict[str, Player] = {}
    if not is_real_time(game):
        offers = choices_seen(game)
        cards = columns_of(game)
        by_cards = zip_longest(_by_number(cards, offers), _by_sort(cards, offers))
        made = dict([*(one for row in by_cards for one in row if one), *_by_kind(cards, offers)])
    first = dict(list((own | made).items())[: USUAL - 1])
    return first | {"Random": "random"} | made | named


def usual_strategies(game: Game) -> dict[str, Player]:
    """Those that play when nobody chose. Search is too slow, unless there is little else."""
    offered = strategies_for(game)
    quick = {name: bot for name, bot in offered.items() if bot != "search"}
    if len(offered) < 2:
        raise GameError(
            f"No strategies could be made for {game.title}. Write two bots, and name them: "
            'gk.tournament(game, {"bold": bold_bot, "careful": careful_bot}).'
        )
    return dict(list((quick if len(quick) > 2 else offered).items())[:USUAL])


Cards = dict[str, dict[str, Any]]
Offers = tuple[tuple[Move, ...], ...]


def _in_play(cards: Cards, offers: Offers) -> Cards:
    """The columns that tell apart the cards that can be chosen."""
    seen = {part for moves in offers for move in moves for part in parts_of(move)}
    kept = {
        column: {card: value for card, value in values.items() if card in seen}
        for column, values in cards.items()
        if column not in _NOT_RULES
    }
    return {column: values for column, values in kept.items() if len(set(values.values())) > 1}


def _by_sort(cards: Cards, offers: Offers) -> Iterator[tuple[str, Player]]:
    """One for each value of the first column that sorts the cards into a few kinds."""
    for column, values in _in_play(cards, offers).items():
        sorts = Counter(value for value in values.values() if value and isinstance(value, str))
        if 1 < len(sorts) <= _FEW_KINDS and len(sorts) < len(values):
            yield from ((f"{sort} cards", prefers(**{column: sort})) for sort in sorts)
            return


def _by_number(cards: Cards, offers: Offers) -> Iterator[tuple[str, Player]]:
    """Going for points is the first thing that players try, so it must be among the usual few."""
    columns = _in_play(cards, offers)
    for column in sorted(columns, key=lambda name: (name not in _SCORES, name in _COSTS)):
        if all(isinstance(value, (int, float)) for value in columns[column].values()):
            if column in _COSTS:
                yield f"Highest {column}", prefers(most=column)
                yield f"Lowest {column}", prefers(least=column)
            else:
                yield f"Most {spoken(column)}", prefers(most=column)


def _by_kind(cards: Cards, offers: Offers) -> Iterator[tuple[str, Player]]:
    """A move's kind is its word, or the first word of a tuple."""
    kinds: Counter[str] = Counter()
    for moves in offers:
        firsts = dict.fromkeys(next(parts_of(move), 0) for move in moves)
        kinds.update(kind for kind in firsts if isinstance(kind, str) and len(firsts) > 1)
    common = (kind for kind, times in kinds.most_common() if times >= _OFTEN * len(offers))
    words = [kind for kind in common if kind not in cards.get("name", ())]
    for kind in words[:_FEW_KINDS]:
        yield f"Always {spoken(kind)}", prefers(kind)
    if not words and any(type(move) is int for moves in offers for move in moves):
        yield "Highest number", prefers(_highest)
        yield "Lowest number", prefers(_lowest)


def _highest(move: Move) -> float:
    return move if isinstance(move, int) else float("-inf")


def _lowest(move: Move) -> float:
    return -move if isinstance(move, int) else float("-inf")
