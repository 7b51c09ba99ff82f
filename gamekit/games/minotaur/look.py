"""The dungeon, painted like a vase."""

from typing import Any

from gamekit.games.minotaur import art
from gamekit.games.minotaur.rules import POTION
from gamekit.parts.maze import STEPS, wall_things
from gamekit.parts.puzzles import ARROW_KEYS, BOARD, arrow_pad, puzzle_page
from gamekit.parts.shapes import star_corners
from gamekit.parts.words import count
from gamekit.scene import Circle, Group, Polygon, Rect, Scene, Screen, Sound, Text, Tone, tune

_STEP = Sound((Tone(120, 0.05, volume=0.18, slide_to=80),))
_HURT = Sound((Tone(200, 0.2, 0, "noise", 0.2), Tone(150, 0.3, 0, "sawtooth", 0.1, 60)))
_NAMES = {"M": "Minotaur", "K": "skeleton", "R": "rat", "W": "sword", "A": "axe"}
_NAMES |= {"H": "life", "C": "chest"}


def look(game: Any, quest: Any, screen: Screen) -> Scene:
    event, ending, note = quest.event, "", _news(game, quest)
    sound = _STEP if not event.what else tune("D4 A4 D5:2", 520, "pluck") if event.good else _HURT
    if screen.outcome and screen.outcome.winners:
        ending, sound = "Daylight!", tune("D4 F4 G4 A4 D5:4", 360, "pluck")
        lives = count(quest.lives, "life", "lives")
        note = f"You slew the Minotaur and got out in {quest.steps} moves, with {lives} left."
    elif screen.outcome:
        ending, sound = "You have fallen", _HURT + tune("A3 F3 D3:4", 240, "pluck")
    return puzzle_page(
        game,
        screen,
        art.COLOURS,
        vase(game, quest),
        facts=[
            ("lives", quest.lives),
            (_NAMES.get(quest.weapon, "fists"), f"+{game.bonus(quest)}"),
            ("his wounds", f"{quest.wounds}/{game.wounds}"),
        ],
        note=note,
        controls=arrow_pad(art.COLOURS, game.label),
        ending=ending,
        keys=ARROW_KEYS,
        text=_in_words(game, quest),
        sounds=[sound],
        pace=0.35 if event.roll else 0.12,
    )


def cover() -> Scene:
    things = [
        [Rect(0, y, 480, 44, fill=art.BLACK) for y in (0, 276)],
        [Group([art.meander(320)], 0, y, scale=1.5) for y in (11, 288)],
        Group(art.FIGURES["S"], 100, 172, scale=1.4),
        Group(art.FIGURES["M"], 355, 166, scale=1.95),
        Group(art.die(6), 218, 190, angle=18, scale=0.75),
    ]
    return Scene(480, 320, things, background=art.CLAY)


def vase(game: Any, quest: Any) -> list[Any]:
    dungeon = game.dungeon()
    unit = min(70, (BOARD - 52) / max(dungeon.width, dungeon.height))
    left, top = (BOARD - dungeon.width * unit) / 2, (BOARD - dungeon.height * unit) / 2

    def put(face: Any, cell: Any, name: Any, size: float = 1, **more: Any) -> Group:
        x, y = left + (cell[0] + 0.5) * unit, top + (cell[1] + 0.5) * unit
        return Group(face, x, y, scale=size * unit / 100, id=name, **more)

    def figure(char: str) -> list[Any]:
        if char not in "MKR":
            return art.FIGURES[char]
        needs = Text(34, 42, f"{game.needed(quest, char)}+", size=50, bold=True, fill=art.BONE)
        return [art.FIGURES[char], Rect(0, 18, 68, 48, radius=22, fill=art.BLOOD), needs]

    key = Group([art.meander(BOARD - 40)], 20 - BOARD / 2, 4 - BOARD / 2)
    things: list[Any] = [
        Rect(0, 0, BOARD, BOARD, radius=6, fill=art.BLACK),
        [Group([key], BOARD / 2, BOARD / 2, angle=angle) for angle in (0, 90, 180, 270)],
        Rect(left + 1, top + 1, dungeon.width * unit - 2, dungeon.height * unit - 2, fill=art.CLAY),
        wall_things(dungeon, unit, left, top, art.BLACK),
        [put(art.door(not quest.minotaur), cell, ("door", cell)) for cell in dungeon.goals],
    ]
    for cell, char in dungeon.marks:
        if char != "M" and game.at(quest, cell) == char:
            things.append(put(figure(char), cell, (cell, char), 0.9))
    if quest.minotaur:
        rage = game.is_hunted(quest) and Circle(0, 0, 54, fill=art.BLOOD, opacity=0.6)
        things.append(put([rage, figure("M")], quest.minotaur, "minotaur", 1.1))
    held = quest.weapon and Group(art.FIGURES[quest.weapon], 36, 16, scale=0.55)
    hurt = not quest.event.good and Polygon(
        star_corners(78, 50, 10), fill=art.BLOOD, stroke=art.BONE, line_width=4
    )
    fallen = 90 * (quest.lives <= 0)
    things.append(put([hurt, art.SHIELD, art.FIGURES["S"], held], quest.hero, "hero", angle=fallen))
    if quest.event.roll:
        x, y = quest.hero
        beside = [(x + a, y + b) for a in (-1, 1) for b in (-1, 1)]
        spot = next((c for c in beside if c in dungeon and dungeon.is_wall(c)), beside[0])
        things.append(put(art.die(quest.event.roll), spot, ("die", quest.steps), angle=12))
    return things


def _news(game: Any, quest: Any) -> str:
    what, roll, good = quest.event
    if what == "C":
        inside = "a whetstone, for +1 on every blow" if roll > POTION else "a potion, and a life"
        return f"You roll {roll}. The chest holds {inside if good else 'a snake. Lose a life'}."
    if roll:
        result = f"The {_NAMES[what]} falls."
        if what == "M":
            result = "You wound the Minotaur." if quest.minotaur else f"{result} The door opens!"
        missed = f"The {_NAMES[what]} takes a life."
        return f"You roll {roll}, and need {game.needed(quest, what)}. {result if good else missed}"
    if what:
        return "You gain a life." if what == "H" else f"You find the {_NAMES[what]}."
    if not quest.minotaur:
        return "The Minotaur is dead, and the door stands open."
    if game.is_hunted(quest):
        return "The Minotaur has your scent. He takes one step for your two."
    return (
        "Slay the Minotaur to open the door. "
        "Walk into a monster to strike: its badge is the roll that you need."
    )


def _in_words(game: Any, quest: Any) -> str:
    dungeon = game.dungeon()
    cells = dict.fromkeys(
        [cell for cell, _ in dungeon.marks] + [quest.minotaur] * bool(quest.minotaur)
    )
    named = [("You", quest.hero), *(("Door", cell) for cell in dungeon.goals)]
    named += [(_NAMES[char].title(), cell) for cell in cells if (char := game.at(quest, cell))]
    ways = ", ".join(way for way in STEPS if way in dungeon.ways(quest.hero))
    places = " ".join(f"{name}: column {x + 1}, row {y + 1}." for name, (x, y) in named)
    return f"Open ways: {ways}. {places}"
