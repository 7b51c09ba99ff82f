"""Levels a deck: changes a number on each unfair card, and then looks again on fresh deals."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf
from statistics import median
from time import monotonic

from gamekit.core import Game, GameError
from gamekit.core.errors import suggest
from gamekit.core.game import rule_named
from gamekit.core.rng import MAX_SEED, checked_seed
from gamekit.lab.balancing.experiment import Results, run
from gamekit.lab.balancing.levelled import Levelling
from gamekit.lab.balancing.naming import By, cost_column, decks_in
from gamekit.lab.balancing.report import Balance
from gamekit.lab.balancing.study import SECONDS, checked_margin, study, surveyed
from gamekit.lab.balancing.survey import Survey, survey
from gamekit.lab.balancing.verdicts import FEWEST_GAMES, MARGIN, effect_of
from gamekit.lab.casting import BOTS
from gamekit.lab.limits import checked_count
from gamekit.lab.plan import MAX_GAMES, TooSlow
from gamekit.lab.playtesting import GAMES, Bots
from gamekit.lab.running.crew import Crew, time_allowed
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.deck_rule import decks_of
from gamekit.parts.decks.edits import cell_text, number_columns
from gamekit.parts.spreadsheets.sheets import column_key

_SECONDS = 90.0
_PASSES = 5
_MOVES_A_TRY, _GAMES_A_TRY = 50_000, (40, 1_500)
_SECONDS_A_TRY = 3.0


def deck_named(game: Game, name: str) -> str | None:
    """The deck that a name such as "cards", "cards.cost" or "Dragon.cost" is about."""
    whose = name.rpartition(".")[0].casefold()
    for rule, deck in decks_of(game).items():
        if rule == name or whose in map(str.casefold, (rule, *deck.printed)):
            return rule
    return None


def level(
    game: Game,
    names: Collection[str] = (),
    within: float | None = None,
    *,
    bots: Bots = BOTS,
    games: int | None = None,
    seed: int = 0,
    by: By | None = None,
    seconds: float | None = None,
    workers: int | str | None = None,
    max_moves: int | None = None,
) -> Levelling:
    """`names` are what may change: a deck, its columns or its cards' numbers. It writes no file."""
    if games is not None:
        games = checked_count("games", games, MAX_GAMES // 2)
    within, seed = checked_margin(within, "For a deck, target"), checked_seed(seed)
    allowed = time_allowed(games or GAMES, seconds, _SECONDS)
    _check_has_a_deck(game)
    found = surveyed(game, bots, seed, by, max_moves)
    rule, numbers = _free_numbers(game, names, found)
    a_look = inf if allowed == inf else min(SECONDS, allowed / 4)
    deadline = monotonic() + allowed - a_look if allowed < inf else inf
    named_in: dict[str, Balance] = {}
    with Crew(workers) as crew:
        before = after = study(crew, found, games, a_look, within, (0, 0.3), pairs=False)
        for number in range(1, _PASSES + 1):
            # One card that is far too strong makes the others look weak, so it goes first.
            strong, weak = ([c for c in rows if c in numbers] for rows in after.named)
            share = 1 - 0.7 / number
            for card in strong or weak:
                if not crew.stopped and monotonic() < deadline:
                    named_in.setdefault(str(card), after)
                    tries = _Tries(crew, found, after, str(card), games, share)
                    game = tries.best(game, rule, numbers[str(card)])
            if game == after.game or crew.stopped:
                break
            found = survey(replace(found.plan, game=game, seed=(seed + number) % MAX_SEED), by)
            stage = (share, 1 - 0.7 / (number + 1))
            after = study(crew, found, games, a_look, within, stage, pairs=False)
    return Levelling(rule, game, before, after, tuple(numbers), crew.stopped, named_in)


def _check_has_a_deck(game: Game) -> None:
    if decks_of(game):
        return
    fix = 'Add cards = gk.Deck("cards.csv") to its class'
    if decks_in(game):
        fix = "Its deck is outside its class: add cards = cards inside"
    raise GameError(f"{game.title} has no deck to level. {fix}, and use self.cards in its methods.")


def _free_numbers(
    game: Game, names: Collection[str], found: Survey
) -> tuple[str, dict[str, list[str]]]:
    """The deck's rule, and the columns that may change on each card."""
    decks = decks_of(game)
    taken = [rule for rule, deck in decks.items() if any(row in deck for row in found.rows)]
    rules = list(dict.fromkeys(deck_named(game, name) for name in names)) or taken[:1]
    if len(rules) > 1:
        raise GameError("Level one deck at a time.")
    if not rules or (rule := rules[0]) is None or rule not in taken:
        raise GameError(
            f"No move of {game.title} names a card of that deck, so no card can be weighed. "
            'Make each move a card\'s name, or a tuple such as ("buy", name).'
        )
    deck, numbers = decks[rule], dict[str, list[str]]()
    if not (columns := number_columns(deck)[1:]):
        raise GameError(f"{deck.source} has no column of numbers, so there is nothing to change.")
    for name in names or [rule]:
        whose, _, column = name.rpartition(".")
        if name != rule and column_key(column) not in columns:
            fix = suggest(column, columns)
            raise GameError(f'"{column}" is not a number that makes a card stronger. {fix}')
        for card in deck.printed:
            if rule in (name, whose) or card.casefold() == whose.casefold():
                numbers.setdefault(card, []).extend(
                    columns if name == rule else [column_key(column)]
                )
    return rule, numbers


class _Tries:
    """Other numbers for one card, all on the same deals."""

    def __init__(
        self, crew: Crew, found: Survey, seen: Balance, card: str, games: int | None, share: float
    ) -> None:
        self._crew, self._verdicts, self._card, self._share = crew, seen.verdicts, card, share
        self._plan = found.measuring(frozenset([card]))
        least, most = _GAMES_A_TRY
        usual = min(most, max(least, round(_MOVES_A_TRY / found.moves_a_game(self._plan))))
        self._games, self._seconds = games or usual, inf if games else _SECONDS_A_TRY

    def best(self, game: Game, rule: str, columns: list[str]) -> Game:
        """The game with one number changed, and then another, until the card is nearly fair."""
        deck, near = getattr(game, rule), min(self._verdicts.margin, 2 * MARGIN) * 0.75
        miss = at_first = self._miss(game, rule, "as it is")
        for column in sorted(columns, key=lambda column: self._unlikely(deck, column, miss)):
            tried = self._along(game, rule, column, miss)
            variant, its_miss = min(tried, key=lambda pair: abs(pair[1]), default=(game, miss))
            if abs(its_miss) < abs(miss) - MARGIN / 2:
                game, miss = variant, its_miss
            # Past fair, another number could only undo this one, and give a strong card more.
            if abs(miss) <= near or miss * at_first < 0 or self._crew.stopped:
                break
        return game

    def _unlikely(self, deck: Deck, column: str, miss: float) -> float:
        """The number that is most out of line with the other cards' is tried first."""
        values, own = [deck[name][column] for name in deck.printed], deck[self._card][column]
        way = (1 if miss > 0 else -1) * (-1 if column == cost_column(deck) else 1)
        return float(way * (median(values) - own) / (max(values) - min(values) or 1))

    def _along(
        self, game: Game, rule: str, column: str, miss: float
    ) -> Iterator[tuple[Game, float]]:
        """Goes to an end of the column's values, and halves its way back if that is too far."""
        name, deck = f"{self._card}.{column}", getattr(game, rule)
        values = rule_named(game, name).worth_trying
        here = values.index(deck[self._card][column])
        lower_first = (miss > 0) != (column == cost_column(deck))
        for end in (0, len(values) - 1)[:: 1 if lower_first else -1]:
            short, over, at = here, end, end
            while at != short and not self._crew.stopped:
                try:
                    variant = game.with_rules(**{name: values[at]})
                    its_miss = self._miss(variant, rule, f"with {column} {cell_text(values[at])}")
                except TooSlow:
                    raise
                except GameError:  # The rules break with this number, so it is too far.
                    its_miss = -miss
                else:
                    yield variant, its_miss
                if its_miss == miss:  # On the same deals, so the game never reads this column.
                    return
                short, over = (at, over) if its_miss * miss > 0 else (short, at)
                at = short + int((over - short) / 2)
            if short != end or abs(its_miss if end != here else miss) < abs(miss):
                return

    def _miss(self, game: Game, rule: str, how: str) -> float:
        """How much stronger the card is than its cost makes fair."""
        stage = (self._share, self._share, f"Trying {self._card} {how}")
        plans = [replace(self._plan, game=game)]
        (results,) = self._crew.gather(
            run, Results(), plans, self._games, self._seconds, None, stage
        )
        effect, deck = effect_of(results.effects.get(self._card)), getattr(game, rule)
        if effect.games < FEWEST_GAMES:  # A card that nobody can afford is no fairer.
            return -1.0
        cost = deck[self._card][column] if (column := cost_column(deck)) else None
        return effect.value - self._verdicts.dearer_by(None if isinstance(cost, str) else cost)
