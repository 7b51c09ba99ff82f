"""How much of winning is the hero, and how much the dice."""

from statistics import fmean, pvariance
from typing import Any, NamedTuple

from gamekit.core import GameError, Match, Rng

_MOST_MOVES = 400


class Luck(NamedTuple):
    """`won` has each hero's results, as (the average of its rolls, whether it won)."""

    won: dict[str, list[tuple[float, bool]]]

    @property
    def share(self) -> float | None:
        """The share of the variance in winning that is left once the hero is known."""
        results = [[float(won) for _, won in games] for games in self.won.values()]
        whole = pvariance([won for games in results for won in games])
        return fmean(map(pvariance, results)) / whole if whole else None

    def __str__(self) -> str:
        if self.share is None:
            return "Every game ended the same way, so neither luck nor skill decided anything."
        lines = [f"Luck decides {self.share:.0%} of who wins, and skill {1 - self.share:.0%}."]
        for name, games in self.won.items():
            ranked = [won for _, won in sorted(games, key=lambda game: game[0])]
            half = len(ranked) // 2
            lines.append(
                f"The {name} hero won {fmean(ranked):.0%} of {len(ranked)} games: "
                f"{fmean(ranked[:half]):.0%} of the half with the lowest rolls, "
                f"and {fmean(ranked[half:]):.0%} of the rest."
            )
        return "\n\n".join(lines)


def play(game: Any, bot: Any, seed: int) -> Match:
    match = Match(game, seed)
    while not match.outcome and match.made < _MOST_MOVES:
        match.play(bot(match.state, match.moves(), Rng()))
    return match


def measure_luck(game: Any, games: int = 200) -> Luck:
    """Each of the game's heroes plays the same dungeon this many times, from 2 to 10,000."""
    if not 2 <= games <= 10_000:
        raise GameError(f"games must be from 2 to 10,000, not {games}.")

    def result(match: Match) -> tuple[float, bool]:
        rolls = [at.state.event.roll for at in match.positions if at.state.event.roll]
        return fmean(rolls or [0]), bool(match.outcome and match.outcome.winners)

    heroes = game.bots(0).items()
    return Luck({name: [result(play(game, bot, n)) for n in range(games)] for name, bot in heroes})
