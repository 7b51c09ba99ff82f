"""Minotaur: arm yourself in the dungeon, slay the beast, and get out alive."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from gamekit.core import Game, Outcome, Rng, loss, rule, win
from gamekit.games.minotaur.levels import LEVELS
from gamekit.parts import maze
from gamekit.parts.levels import Cell, Tile, level_of

SIDES = 6
TRAP, POTION = 2, 4  # A chest is a trap up to this roll, then a life; above that, a whetstone.


class Event(NamedTuple):
    """What the last move came to. `what` is a tile's character."""

    what: str = ""
    roll: int = 0
    good: bool = True


NOTHING = Event()


@dataclass(frozen=True, slots=True)
class Quest:
    hero: Cell
    lives: int
    minotaur: Cell | None  # None once he is slain.
    wounds: int = 0
    weapon: str = ""
    sharpened: int = 0
    cleared: tuple[Cell, ...] = ()  # Where a monster was slain or a thing was taken.
    steps: int = 0
    event: Event = NOTHING


@lru_cache(maxsize=512)
def steps_to(dungeon: Any, cell: Cell) -> Any:
    return dungeon.distances(cell)


@dataclass(frozen=True)
class Rules(Game):
    """Slay the Minotaur, then reach the door. Every blow is a roll of the die."""

    lives: int = rule(3, 1, 9, about="Lives at the start. A missed blow costs one")
    dice: int = rule(1, 1, 9, about="Dice averaged for each roll: more dice, fewer extremes")
    minotaur: int = rule(7, 2, 12, about="What a roll and a weapon must add up to, to wound him")
    wounds: int = rule(2, 1, 6, about="Wounds that slay the Minotaur")
    skeleton: int = rule(5, 1, 12, about="What it takes to slay a skeleton")
    rat: int = rule(3, 1, 12, about="What it takes to slay a rat")
    sword: int = rule(2, 0, 6, about="What the sword adds to a roll")
    axe: int = rule(3, 0, 6, about="What the axe adds to a roll")
    scent: int = rule(4, 0, 30, about="The Minotaur hunts you from this many steps away")
    level: int = rule(1, 1, len(LEVELS), about="Which level to play, while layout is empty")
    layout: str = rule("", about="A dungeon of your own. Edit paints one")

    levels = LEVELS
    tiles = (
        Tile(".", "floor", "#d9884a"),
        Tile("#", "wall", "#24140f", solid=True),
        Tile("S", "hero", "#fbeed5", least=1, most=1),
        Tile("G", "door", "#f5c451", least=1),
        Tile("M", "Minotaur", "#7d1a12", least=1, most=1),
        Tile("R", "rat", "#4a342b"),
        Tile("K", "skeleton", "#fbeed5"),
        Tile("W", "sword", "#c9d3d8"),
        Tile("A", "axe", "#c9d3d8"),
        Tile("H", "life", "#b3201a"),
        Tile("C", "chest", "#6b3d1c"),
    )

    def dungeon(self) -> Any:
        return maze.parse(level_of(self).layout, self.tiles)

    def check_rules(self) -> None:
        self.dungeon()

    def start(self, rng: Rng) -> Quest:
        return Quest(self.dungeon().start, self.lives, self.dungeon().find("M")[0])

    def moves(self, quest: Quest) -> list[str]:
        return list(self.dungeon().ways(quest.hero)) or ["wait"]

    def refusal(self, quest: Quest, move: Any) -> str | None:
        return "There is a wall that way." if move in maze.STEPS else None

    def apply(self, quest: Quest, way: str, rng: Rng) -> Quest:
        if way == "wait":  # Walled in for good.
            return replace(quest, lives=0)
        cell = self.dungeon().step(quest.hero, way)
        quest = replace(quest, steps=quest.steps + 1, event=NOTHING)
        found = self.at(quest, cell)
        if found in ("M", "K", "R"):
            return self.fight(quest, cell, rng)
        quest = replace(quest, hero=cell)
        return self.take(quest, found, rng) if found else self.hunt(quest, rng)

    def at(self, quest: Quest, cell: Cell) -> str:
        """The character of the monster or thing in a cell, or nothing."""
        if cell == quest.minotaur:
            return "M"
        mark: str = dict(self.dungeon().marks).get(cell, "")
        return mark if mark not in "MSG" and cell not in quest.cleared else ""

    def roll(self, rng: Rng) -> int:
        return round(sum(rng.randint(1, SIDES) for _ in range(self.dice)) / self.dice)

    def bonus(self, quest: Quest) -> int:
        return {"W": self.sword, "A": self.axe, "": 0}[quest.weapon] + quest.sharpened

    def needed(self, quest: Quest, monster: str) -> int:
        """The least roll that hits. Ruling: a six always hits, and a one always misses."""
        strength = {"M": self.minotaur, "K": self.skeleton, "R": self.rat}[monster]
        return max(2, min(SIDES, strength - self.bonus(quest)))

    def fight(self, quest: Quest, cell: Cell, rng: Rng) -> Quest:
        monster, roll = self.at(quest, cell), self.roll(rng)
        quest = replace(quest, event=Event(monster, roll, roll >= self.needed(quest, monster)))
        if not quest.event.good:
            return replace(quest, lives=quest.lives - 1)
        if monster != "M":
            return replace(quest, cleared=(*quest.cleared, cell))
        wounds = quest.wounds + 1
        return replace(quest, wounds=wounds, minotaur=None if wounds >= self.wounds else cell)

    def take(self, quest: Quest, thing: str, rng: Rng) -> Quest:
        quest = replace(quest, cleared=(*quest.cleared, quest.hero), event=Event(thing))
        if thing == "H":
            return replace(quest, lives=quest.lives + 1)
        if thing != "C":
            return max(replace(quest, weapon=thing), quest, key=self.bonus)
        roll = self.roll(rng)
        quest = replace(quest, event=Event(thing, roll, roll > TRAP))
        if roll > POTION:
            return replace(quest, sharpened=quest.sharpened + 1)
        return replace(quest, lives=quest.lives + (1 if roll > TRAP else -1))

    def is_hunted(self, quest: Quest) -> bool:
        far = steps_to(self.dungeon(), quest.hero).get(quest.minotaur)
        return far is not None and bool(far <= self.scent)

    def hunt(self, quest: Quest, rng: Rng) -> Quest:
        # Ruling: he moves on every second step, and not while you fight or pick something up.
        if quest.steps % 2 or not self.is_hunted(quest):
            return quest
        assert quest.minotaur
        far = steps_to(self.dungeon(), quest.hero)
        nearer = min(self.dungeon().neighbours(quest.minotaur), key=far.__getitem__)
        if nearer == quest.hero:
            return self.fight(quest, quest.minotaur, rng)
        return replace(quest, minotaur=nearer)

    def outcome(self, quest: Quest) -> Outcome | None:
        if quest.lives <= 0:
            return loss()
        return win() if quest.minotaur is None and quest.hero in self.dungeon().goals else None

    def label(self, way: Any) -> str:
        return f"Go {way}" if way != "wait" else "Wait"
