"""The host's lines: what to do now, what is at stake, and who won and why."""

from bisect import bisect_left, bisect_right

from gamekit.games.letter_boxes.rules import BIDDER, CHOOSER, Rules, Show
from gamekit.parts.words import count, does
from gamekit.scene import Screen

ROLES = ("chooser", "bidder")


def money(value: int) -> str:
    return f"${value:,}"


def round_number(rules: Rules, show: Show) -> int:
    """The round being played or, during an offer, the one just ended."""
    find = bisect_right if show.phase == "remove" else bisect_left
    return find(rules.round_ends, len(show.removed)) + 1


def still_to_remove(rules: Rules, show: Show) -> int:
    return rules.round_ends[round_number(rules, show) - 1] - len(show.removed)


def cue(rules: Rules, show: Show, screen: Screen) -> tuple[str, str]:
    """A headline, and a line under it."""
    if screen.outcome:
        return finale(show, screen)
    last = len(show.removed) == rules.offer_times[-1]
    if show.phase == "offer":
        offer = "the last offer" if last else "an offer"
        if screen.moves:
            return f"Bidder, make {offer}", "Type any amount, or pick a value from the board."
        return f"The bidder is weighing {offer}", "The phone is ringing."
    if show.phase == "answer":
        amount = money(show.offers[-1])
        stake = f"Lock it to win if the last box holds {amount} or less."
        if last:
            return f"Last offer: {amount}", f"{stake} Refuse to win if it holds {_more(rules)}."
        return f"The offer is {amount}", f"{stake} Or wait for the next."
    boxes = count(still_to_remove(rules, show), "box", "boxes")
    return (
        f"Chooser, remove {boxes}" if screen.moves else f"The chooser removes {boxes}",
        _at_stake(rules, show),
    )


def is_settled(rules: Rules, show: Show) -> bool:
    """Whether the wager is fixed, so that only the boxes are left to speak."""
    no_more_offers = show.locked or len(show.removed) >= rules.offer_times[-1]
    return no_more_offers and show.phase in ("remove", "over")


def _more(rules: Rules) -> str:
    return "more" if rules.tie_to_bidder else "that or more"


def _at_stake(rules: Rules, show: Show) -> str:
    if not show.offers:
        return "Then the bidder makes an offer for whatever the last box holds."
    amount = money(show.offers[-1])
    if show.locked:
        return f"{amount} is locked in. The chooser wins if the last box holds that or less."
    if is_settled(rules, show):
        return f"{amount} was refused. The chooser wins if the last box holds {_more(rules)}."
    return f"{amount} was refused. Another offer follows this round."


def finale(show: Show, screen: Screen) -> tuple[str, str]:
    assert screen.outcome
    winner, letter, offer = screen.outcome.winners[0], show.standing[0], show.offers[-1]
    name, value = screen.names[winner], show.inside(letter)
    title = f"{does(name, 'win')} as the {ROLES[winner]}!"
    side = "more" if value > offer else "less" if value < offer else "exactly that"
    tie = "" if value != offer else f" A tie like this goes to the {ROLES[winner]}."
    deed = "locked in" if show.locked else "refused the last offer,"
    but = "and" if winner == CHOOSER else "but"
    why = f"The chooser {deed} {money(offer)}, {but} box {letter} holds {side}: {money(value)}."
    return title, why + tie


def in_words(rules: Rules, show: Show, screen: Screen) -> str:
    """The whole position, for a screen reader."""
    headline, detail = cue(rules, show, screen)
    opened = ""
    if letter := show.removed[-1:]:
        value = show.inside(letter)
        opened = f"Box {letter} held {money(value)}. " if value else f"Box {letter} has gone. "
    return (
        f"{opened}{headline.rstrip('!')}. {detail} Round {round_number(rules, show)}. "
        f"Chooser: {screen.names[CHOOSER]}. Bidder: {screen.names[BIDDER]}. "
        f"Boxes left: {' '.join(show.standing)}. "
        f"Values left: {'; '.join(map(money, rules.values_left(show)))}."
    )
