"""What is happening at the table, and why a hand won, in words."""

from collections.abc import Sequence

from gamekit.games.face_off.hands import Combination
from gamekit.games.face_off.rules import Showdown, Table
from gamekit.parts.words import count, does, joined
from gamekit.scene import Screen

_FACES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def listed(seats: Sequence[int], names: Sequence[str]) -> str:
    return f"{len(seats)} players" if len(seats) > 3 else joined(names[seat] for seat in seats)


def rank(value: int) -> str:
    return _FACES.get(value, str(value))


def named(shown: Combination) -> str:
    top, size = rank(shown.top), len(shown.cards)
    return {
        "high card": f"{top} high",
        "pair": f"a pair of {top}s",
        "two pair": f"two pair, {top}s and {rank(shown.cards[-1].value)}s",
        "three of a kind": f"three {top}s",
        "four of a kind": f"four {top}s",
        "straight": f"a straight of {size} to the {top}",
        "royal flush": f"a royal flush of {size}",
    }.get(shown.kind, shown.kind)


def who_won(showdown: Showdown, names: Sequence[str]) -> str:
    winners, best = showdown.winners, showdown.shown[showdown.winners[0]]
    assert best
    if len(winners) == 1:
        return f"{does(names[winners[0]], 'take')} {showdown.share} with {named(best)}"
    return f"{listed(winners, names)} split the pot: {showdown.share} each"


def why_it_won(table: Table, names: Sequence[str]) -> str:
    assert table.showdown
    winners, shown = table.showdown.winners, table.showdown.shown
    best = shown[winners[0]]
    assert best
    points = count(best.points, "point")
    if len(winners) > 1:
        why = f"They tie on {points} and on the top card, {rank(best.top)}."
        why += f" {table.pot} left over for the next pot." if table.pot else ""
    else:
        losers = [cards for seat, cards in enumerate(shown) if cards and seat not in winners]
        second = max(losers)
        if second.points < best.points:
            why = f"Most points: {best.points} against {second.points} for {named(second)}."
        else:
            why = f"Level on {points}, so the top card decides: "
            why += f"{rank(best.top)} beats {rank(second.top)}."
    if out := [seat for seat, cards in enumerate(shown) if cards and not table.tokens[seat]]:
        who = listed(out, names)
        why += f" {who} {'is' if len(out) == 1 and who != 'You' else 'are'} out."
    return why


def calls(table: Table) -> dict[int, str]:
    """The last thing that each player said about this bet."""
    said, before = {}, 0
    for seat, bet in table.calls:
        said[seat] = f"{'keeps' if bet == before else 'down to' if before else 'bets'} {bet}"
        before = bet
    return said


def news(table: Table, screen: Screen) -> tuple[str, str]:
    """A headline, and a line under it."""
    names, name = screen.names, screen.names[table.turn]
    if table.phase == "showdown" and table.showdown:
        return who_won(table.showdown, names), why_it_won(table, names)
    last = table.showdown and f"Last hand: {who_won(table.showdown, names)}."
    if table.phase == "cut":
        return f"{name} may cut", last or "The player at the dealer's right may cut the deck."
    if not table.bet:
        first = "The bet is what everyone pays, and the most cards that anyone may show."
        return f"{does(name, 'name')} the bet, having the fewest tokens", last or first
    return (
        f"The bet is {table.bet}. {name} may keep it or lower it",
        last or "The cards are shown once the bet goes all the way round with no change.",
    )


def in_words(table: Table, screen: Screen) -> str:
    """The whole position, for a screen reader."""
    said, players = calls(table), []
    shown = table.showdown.shown if table.showdown and table.phase == "showdown" else None
    for seat, tokens in enumerate(table.tokens):
        words = f"{screen.names[seat]}: {count(tokens, 'token')}"
        if shown and (cards := shown[seat]):
            players.append(f"{words}, showing {named(cards)} for {count(cards.points, 'point')}")
        elif tokens:
            players.append(f"{words}, {said[seat]}" if seat in said else words)
    hand = () if screen.seat is None else table.hands[screen.seat]
    held = ", ".join(card.name for card in sorted(hand, key=lambda card: -card.value))
    headline, detail = news(table, screen)
    mine = f" Your hand: {held}." if held else ""
    return f"Hand {table.number}. {headline}. {detail} {'. '.join(players)}.{mine}"
