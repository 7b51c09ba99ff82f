"""Dinner Party: the maze is a plot, and what you say picks the turning."""

from dataclasses import dataclass, field, replace
from typing import Any

from gamekit.core import Game, GameError, Outcome, Rng, loss, rule, win
from gamekit.games.dinner_party.listening import MUMBLE, act_of
from gamekit.games.dinner_party.plots import PLOT, Plot, Speech, read_plot
from gamekit.parts.levels import Level

LEVELS = (
    Level("Any good ending", par=4),
    Level("The first good ending", par=4),
    Level("The second good ending", par=4),
    Level("The third good ending", par=4),
)


@dataclass(frozen=True, slots=True)
class Evening:
    scene: str
    patience: int
    # The rest is for the picture. It has no bearing on where the plot goes.
    way: tuple[str, ...] = field(default=(), compare=False)
    act: str = field(default="", compare=False)
    reply: Speech | None = field(default=None, compare=False)
    asides: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Rules(Game):
    """Talk a quarrelling couple through the evening, to a good ending."""

    patience: int = rule(4, 1, 20, about="Remarks beside the point that end the evening")
    hints: bool = rule(False, about="Show the acts that lead somewhere, as buttons")
    level: int = rule(1, 1, len(LEVELS), about="1: any good ending wins. From 2: only one does")
    plot: str = rule(PLOT, about="The couple, the scenes and the turnings. Rewrite it")

    levels = LEVELS

    def story(self) -> Plot:
        return read_plot(self.plot)

    def aims(self) -> list[str]:
        """The endings that win."""
        good = self.story().endings("good")
        return good if self.level == 1 else good[self.level - 2 : self.level - 1]

    def check_rules(self) -> None:
        if not self.aims():
            fix = 'Write "good ending" in a scene' + ", or go back to level 1" * (self.level > 1)
            raise GameError(f"The plot has too few good endings for level {self.level}. {fix}.")

    def start(self, rng: Rng) -> Evening:
        return Evening(self.story().first, self.patience, (self.story().first,))

    def moves(self, evening: Evening) -> list[str]:
        return [*self.story().acts, MUMBLE]

    def parse(self, evening: Evening, text: str) -> str:
        # Ruling: "you" is whoever spoke the scene's last line.
        speaker, _ = self.story().beats[evening.scene].speeches[-1]
        return act_of(text, self.story(), speaker, evening.scene)

    def apply(self, evening: Evening, act: str, rng: Rng) -> Evening:
        story, evening = self.story(), replace(evening, act=act, reply=None)
        if act == MUMBLE:  # Ruling: not being understood costs nothing.
            return self.aside(evening, story.puzzled)
        if scene := story.turnings(evening.scene).get(act):
            return replace(evening, scene=scene, way=(*evening.way, scene))
        evening = replace(evening, patience=evening.patience - 1)
        if not evening.patience and story.impatient:
            return replace(evening, scene=story.impatient, way=(*evening.way, story.impatient))
        return self.aside(evening, story.brushed_off)

    def aside(self, evening: Evening, replies: list[Speech]) -> Evening:
        reply = replies[evening.asides % len(replies)]
        return replace(evening, reply=reply, asides=evening.asides + 1)

    def outcome(self, evening: Evening) -> Outcome | None:
        if evening.scene in self.aims():
            return win()
        return loss() if self.story().beats[evening.scene].ending or not evening.patience else None

    def label(self, act: Any) -> str:
        verb, _, rest = str(act).partition(" ")
        return f"ask about the {rest}" if verb == "ask" else "calm them" if act == "calm" else act
