"""Why each dancer came, stayed or left, in a few words."""

from gamekit.games.warm_up_dj.rules import Party, Rules, Tokens
from gamekit.parts.cards import Card


def why(rules: Rules, dancer: Card, tokens: Tokens, record: Card) -> tuple[str, list[str]]:
    """What a record does to a dancer who has these tokens: a headline, and the reasons."""
    after, rested = rules.dance(dancer, tokens, record), rules.tire(tokens)
    if rules.is_opposite(dancer, record):
        return "stays off" if tokens is None else "thrown off", ["the opposite"]
    if rested is None and not rules.attracts(dancer, record):
        return ("stays off", ["no match"]) if tokens is None else ("leaves", ["no tokens"])
    changes = [] if rested is None else [("tired", rested - (tokens or 0))]
    changes += rules.token_changes(dancer, record)
    # A designer's own rule may add to the table's rows.
    listed = sum(change for _, change in rules.token_changes(dancer, record))
    changes.append(("new rule", rules.tokens_gained(dancer, record) - listed))
    reasons = [f"{change:+} {reason}".replace("-", "−") for reason, change in changes if change]
    if after is None:
        return "stays off" if tokens is None else "leaves", reasons
    return "comes on" if tokens is None else "comes back" if rested is None else "stays", reasons


def in_words(rules: Rules, party: Party) -> str:
    """The whole position, for a screen reader."""
    dancers = []
    for place, (dancer, tokens) in enumerate(zip(party.dancers, party.tokens, strict=True)):
        if dancer is None:
            continue
        words = dancer.name
        if party.played:
            headline, reasons = why(rules, dancer, party.tokens_before[place], party.played[-1])
            words += f" {headline} ({', '.join(reasons)})"
        dancers.append(words if tokens is None else f"{words}, tokens: {tokens}")
    hand = ", ".join(record.name for record in party.hand) or "empty"
    return f"Dancers: {'; '.join(dancers) or 'face down'}. Your hand: {hand}."
