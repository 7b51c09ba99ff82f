"""Refusals and hints, in words that never tell whether a pair is left."""

from typing import Any

from gamekit.core.errors import brief
from gamekit.games.gridiron.football import BIG_PLAY, YOU, Football
from gamekit.games.gridiron.rules import Rules
from gamekit.games.gridiron.story import card_name
from gamekit.parts.cards import Card


def refusal(rules: Rules, match: Football, move: Any) -> str:
    """There is always a reason, because with none the toolkit would list the legal moves."""
    if match.phase == "break":
        return 'The teams are changing over. The next move is "play on".'
    if match.play is None:
        if match.side == YOU:
            return 'Call a play first: "run", "pass", "punt", "field goal" or "kneel".'
        return 'The computer has the ball. Call "defend run" or "defend pass".'
    if rules.is_dead(match, match.play):
        return "The whistle has gone. End the play."
    if move == BIG_PLAY:
        return "You have no Big Plays left on defence in this half."
    if not isinstance(move, tuple) or len(move) != 2 or move[0] == move[1]:
        return 'The ball is live. Match two cards, or choose "big play" or "end play".'
    for card in move:
        if not card or card not in match.play.table:
            return f"{brief(card)} is not on the table."
    one, other = map(Card, move)
    both = f"The {card_name(one)} and the {card_name(other)}"
    if one.red == other.red:
        return f"{both} are both {'red' if one.red else 'black'}. A pair is one of each."
    return f"{both} are not one rank apart."


def hint(rules: Rules, match: Football) -> str | None:
    """Words in place of a bot's move, while that move would show whether a pair is left."""
    if match.play is None or rules.no_pair_hint or rules.is_dead(match, match.play):
        return None
    return (
        "Spotting pairs is up to you: king and ace are neighbours, and wilds are best kept for "
        "last. For more help, turn on No pair hint."
    )
