"""A levelled deck: what was changed, and how its cards did on deals that the search never saw."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.rules import Value
from gamekit.lab.balancing import charts
from gamekit.lab.balancing.report import POINTS, Balance
from gamekit.lab.estimates import Estimate
from gamekit.lab.evidence.base import Evidence, Finding, columns, played_by, sentences
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.edits import Change, cell_text, changes_between, stale_wording
from gamekit.parts.decks.rewriting import name_for_a_copy, rewritten, write_beside
from gamekit.parts.words import count, joined
from gamekit.scene.scene import Scene

_MOST_EXPLAINED = 8


class Levelling(Evidence):
    """What `gk.tune` gives for a deck: the changes that make its cards fair."""

    def __init__(
        self,
        rule: str,
        game: Game,
        before: Balance,
        after: Balance,
        free: Sequence[str],
        stopped: bool,
        named_in: Mapping[str, Balance],
    ) -> None:
        """`named_in` has the look that first found each card unfair, in the order of the work."""
        self._named_in = named_in
        self.game, self.before, self.after, self.stopped = game, before, after, stopped
        self._rule, self._free, self._where = rule, free, ""
        self._checked = after.game == game
        self.path: Path | None = None
        """The new spreadsheet, once it is written."""

    @property
    def deck(self) -> Deck:
        deck: Deck = getattr(self.game, self._rule)
        return deck

    @property
    def rules(self) -> dict[str, Value]:
        return {self._rule: self.game.rules[self._rule]}

    @cached_property
    def changes(self) -> list[Change]:
        """Each has a `card`, a `column`, and the number `before` and `after`."""
        found = changes_between(self._old, self.deck)
        return [
            change
            for card in self._named_in
            for change in found
            if change.card == card and not isinstance(change.after, str)
        ]

    @property
    def met(self) -> bool:
        """Whether the last look, on fresh deals, named none of the cards that could change."""
        is_sound = self._checked and not self.stopped and self.after.is_telling
        return is_sound and not self._left

    def spreadsheet(self) -> tuple[str, str]:
        """A name for the new spreadsheet, and its text."""
        return name_for_a_copy(self.deck, "levelled"), rewritten(self.deck)

    def write(self) -> None:
        """Put the new spreadsheet beside the old one, if anything was changed."""
        if self.changes:
            try:
                self.path = write_beside(self.deck, *self.spreadsheet())
            except GameError as error:
                self._where = f"The new spreadsheet was not written. {error}"
            else:
                self._where = (
                    f'The new spreadsheet is "{self.path.name}", and your own is as it was. '
                    "To keep the change, put that name in your gk.Deck."
                )
            vars(self).pop("findings", None)

    @property
    def title(self) -> str:
        return f"{self.game.title}: levelling the deck"

    @property
    def basis(self) -> str:
        checked = f", and checked on {count(self.after.games, 'fresh deal')}"
        return sentences(
            f"Weighed in {count(self.before.games, 'game')} by "
            f"{played_by(self.before.plan.bot_names)}"
            f"{checked * (self._checked and bool(self.changes))}.",
            POINTS,
            self.before.plan.casting,
            "It was stopped early." * self.stopped,
        )

    @cached_property
    def findings(self) -> Sequence[Finding]:
        found = [Finding("levelled", self._headline(), None, "answer")]
        for card in self._changed[:_MOST_EXPLAINED]:
            seen = self._named_in[card]
            fault = "too strong" if card in seen.too_strong else "too weak"
            when = "" if seen is self.before else " once other cards had changed"
            now = f", and now adds {self.after.effects[card]}" * self._checked
            text = f"{card} was {fault}{when}. Taking it added {seen.effects[card]}{now}."
            found.append(Finding("change", text, self.after.replay_of(card) if now else None))
        found += self._side_effects()
        if self._left and self._checked:
            why = "A count, or a rule in the code, may be the cause."
            if not self.changes:
                why = "Check that the game's methods read the cards from self." + f"{self._rule}."
            text = f"No number that was tried made {self.after.listed(self._left)} fair. {why}"
            found.append(Finding("unlevelled", text, None, "warning"))
        if stale := stale_wording(self._old, self.deck):
            text = f"The text of {joined(stale)} may still give the old number: read it through."
            found.append(Finding("wording", text, None, "warning"))
        found += [Finding("spreadsheet", self._where)] * bool(self._where)
        return [*found, Finding("fair", self.after.what_is_fair()), *self.after.caveats()]

    def scenes(self) -> list[Scene]:
        sides = [("Before", self.before), ("After", self.after)][
            : 1 + (self.after is not self.before)
        ]
        reach = [dot for _, side in sides for dot in side.dots]
        return [
            charts.ranking(f"{when}: what each card adds", side.dots, reach)
            for when, side in sides
            if side.dots
        ]

    def figures(self) -> dict[str, Estimate]:
        sides = {"before": self.before} | ({"after": self.after} if self._is_new else {})
        return {
            f"What {card} adds, {when}": side.effects[card]
            for card in self._cards
            for when, side in sides.items()
        }

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"card": card, "changed": self._in_words(card)}
            | {f"before_{name}": v for name, v in columns(self.before.effects[card]).items()}
            | (columns(self.after.effects[card]) if self._is_new else {})
            for card in self._cards
        ]

    @property
    def _old(self) -> Deck:
        deck: Deck = getattr(self.before.game, self._rule)
        return deck

    @property
    def _is_new(self) -> bool:
        return self._checked and self.after is not self.before

    @property
    def _cards(self) -> list[str]:
        both = (row for row in self.before.effects if row in self.after.effects)
        return [str(row) for row in both if row in self.deck]

    @property
    def _changed(self) -> list[str]:
        return list(dict.fromkeys(change.card for change in self.changes))

    @property
    def _left(self) -> list[Any]:
        return [card for rows in self.after.named for card in rows if card in self._free]

    def _side_effects(self) -> Iterator[Finding]:
        named = [card for rows in self.before.named for card in rows]
        first = [change for change in self.changes if change.card in named]
        if first and (later := [card for card in self._changed if card not in named]):
            card, column = first[0][:2]
            text = (
                f"{self.before.listed(later)} looked fair at first: one unfair card can hide "
                f'others. To change only {card}, write gk.tune(game, "{card}.{column}").'
            )
            yield Finding("knock_on", text)
        was, now = self.before.verdicts.margin, self.after.verdicts.margin
        if self._is_new and now > 1.5 * was:
            text = (
                "The cards now differ more from one another, so what counts as fair has widened "
                f"from {was * 100:.3g} points to {now * 100:.3g}. To hold it where it was, "
                f"level with target={was:g}."
            )
            yield Finding("wider", text, None, "warning")

    def _in_words(self, card: str) -> str:
        own = (change for change in self.changes if change.card == card)
        return "; ".join(f"{c.column} {cell_text(c.before)} to {cell_text(c.after)}" for c in own)

    def _headline(self) -> str:
        if not self.changes:
            return f"Nothing was changed. {self.after.headline()}"
        made = f"Change {joined(map(repr, self.changes))}."
        if len(self.changes) > _MOST_EXPLAINED:
            made = f"{count(len(self._changed), 'card')} were changed."
        if not self._checked:
            return f"{made} That was not checked on fresh deals."
        return f"{made} After that: {self.after.headline()}"

    def _particulars(self) -> dict[str, Any]:
        plan, changes = self.before.plan, [change._asdict() for change in self.changes]
        return {"bots": plan.bot_names, "seed": plan.seed, "changes": changes, "met": self.met}
