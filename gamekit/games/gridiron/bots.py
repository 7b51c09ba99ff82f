"""Coaches. The first two differ only in how they choose between run and pass."""

from collections.abc import Sequence
from typing import Any

from gamekit.core import Rng
from gamekit.games.gridiron.football import (
    BIG_PLAY,
    CARDS,
    DEFEND,
    END_PLAY,
    PARTNERS,
    PASS,
    RUN,
    WILDS,
    YOU,
    Football,
    Play,
)
from gamekit.games.gridiron.rules import LATE, Rules

Pair = tuple[str, str]


def random_calls(rules: Rules, match: Football, moves: Sequence[Any], rng: Rng) -> Any:
    """Plays cards and kicks as `competent` does, but tosses a coin for run or pass."""
    move = competent(rules, match, moves, rng)
    if move in (RUN, PASS):
        return rng.choice((RUN, PASS))
    return rng.choice(moves) if move in DEFEND else move


def competent(rules: Rules, match: Football, moves: Sequence[Any], rng: Rng) -> Any:
    """Calls by the computer's habits, and takes any pair that it sees, wilds last."""
    if len(moves) == 1:
        return moves[0]
    if match.play is None:
        return _call(rules, match)
    if found := thrifty_pairs(moves):
        return rng.choice(found)
    return BIG_PLAY if BIG_PLAY in moves and _in_trouble(rules, match, match.play) else END_PLAY


def card_counter(rules: Rules, match: Football, moves: Sequence[Any], rng: Rng) -> Any:
    """Also counts the cards, takes the pair that leaves the best table, and gambles more freely."""
    play = match.play
    if play is None or len(moves) == 1:
        return competent(rules, match, moves, rng)
    if found := [pair for pair in thrifty_pairs(moves) if pair[0] < pair[1]]:
        if len(found) == 1:
            return found[0]
        unseen = frozenset(CARDS).difference(play.table, play.matched)
        return max(found, key=lambda pair: _promise(play, pair, unseen))
    gain = rules.gain(match, play)
    little_to_lose = gain == 0 and match.down > 1 if match.side == YOU else gain >= match.to_go
    gambles = little_to_lose or _in_trouble(rules, match, play)
    return BIG_PLAY if gambles and BIG_PLAY in moves else END_PLAY


def thrifty_pairs(moves: Sequence[Any]) -> list[Pair]:
    """The pairs that spend the fewest wilds."""
    by_wilds: tuple[list[Pair], ...] = ([], [], [])
    for move in moves:
        if isinstance(move, tuple):
            by_wilds[(move[0] in WILDS) + (move[1] in WILDS)].append(move)
    return by_wilds[0] or by_wilds[1] or by_wilds[2]


def _call(rules: Rules, match: Football) -> str:
    passing = rules.leaning(match) > 0
    if match.side != YOU:
        return "defend pass" if passing else "defend run"
    if special := rules.special_call(match):
        return special
    clock_matters = rules.ends_a_half(match.period) and match.clock <= LATE
    return PASS if passing == clock_matters else RUN


def _in_trouble(rules: Rules, match: Football, play: Play) -> bool:
    gain, last_down = rules.gain(match, play), match.down == rules.downs
    if match.side != YOU:
        return gain >= 25 or 0 <= gain - match.to_go < 4 * rules.tackle_yards
    last_play = rules.ends_a_half(match.period) and match.clock <= rules.pass_seconds
    return last_play or (last_down and gain < match.to_go)


def _promise(play: Play, pair: Pair, unseen: frozenset[str]) -> int:
    """How good the table is without this pair: the matches in it, then the draws that make one."""
    left = [card for card in play.table if card and card not in pair and card not in WILDS]
    refills = sum(play.table.index(card) < play.slots for card in pair)
    ready = 0
    for card in tuple(left):
        partner = next((other for other in left if other in PARTNERS[card]), None)
        if partner and card in left:
            left.remove(card)
            left.remove(partner)
            ready += 1
    outs = unseen.intersection([partner for card in left for partner in PARTNERS[card]])
    return 20 * ready + 10 * refills + len(outs)
