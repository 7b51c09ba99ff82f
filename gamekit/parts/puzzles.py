"""What one-player puzzles share: the page around the board, and a bot that follows the solver."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gamekit.core import Bot, Game, Move, Outcome, Rng
from gamekit.parts.level_looks import ListStyle
from gamekit.parts.levels import level_title
from gamekit.parts.words import stopped
from gamekit.scene import Group, Polygon, Rect, Scene, Screen, Text, button

BOARD = 500
"""A board is drawn in the square from (0, 0) to (BOARD, BOARD)."""
_BUDGET = 50_000


class Colours(NamedTuple):
    table: str
    card: str
    ink: str
    muted: str
    accent: str
    on_accent: str

    @property
    def list_style(self) -> ListStyle:
        return ListStyle(self.table, self.card, self.ink, self.muted, self.accent)


def puzzle_page(
    game: Game,
    screen: Screen,
    colours: Colours,
    board: Any,
    *,
    facts: Sequence[tuple[str, object]],
    note: str,
    controls: Any,
    ending: str,
    keys: Mapping[str, Move],
    **details: Any,
) -> Scene:
    """A board, with three facts, a note and controls, which fit 170 by 120 around their (0, 0).

    When the game is over, `ending` heads the note and a way on replaces the controls.
    `details` are fields of the Scene.
    """
    narrow, name = screen.narrow, level_title(game)
    left, across, facts_y = (10, 380, 440) if narrow else (526, 240, 104)
    x, y, wide, high = (10, 502, 200, 130) if narrow else (526, 170, 240, 190)
    things: list[Any] = [
        Group(board, *((5, 44) if narrow else (10, 10)), scale=0.78 if narrow else 1, id="board"),
        Text(left, 24 if narrow else 42, game.title, size=22 if narrow else 32, bold=True,
             fill=colours.accent, align="left", fit=170 if narrow else across),
        Text(390 if narrow else left, 25 if narrow else 78, name, size=16, fill=colours.ink,
             align="right" if narrow else "left", fit=200),
    ]  # fmt: skip
    step = (across + 6) / len(facts)
    for at, (label, value) in enumerate(facts):
        middle = (step - 6) / 2
        face = [
            Rect(0, 0, step - 6, 56, radius=10, fill=colours.card),
            Text(middle, 21, value, size=22, bold=True, fill=colours.ink, fit=step - 16),
            Text(middle, 43, label, size=12, fill=colours.muted, fit=step - 12),
        ]
        things.append(Group(face, left + at * step, facts_y))
    over = screen.outcome
    if over:
        controls = button(0, 0, *way_on(over), fill=colours.accent, ink=colours.on_accent)
    edge = colours.accent if over else None
    card = [
        Rect(0, 0, wide, high, radius=12, fill=colours.card, stroke=edge),
        over
        and Text(wide / 2, high / 5, ending, size=24, bold=True, fill=colours.accent, fit=180),
        Text(wide / 2, high * (0.62 if over else 0.5), note, size=13 if narrow else 16,
             fill=colours.ink, wrap=wide - 24),
    ]  # fmt: skip
    things += [Group(card, x, y), Group([controls], *((303, 567) if narrow else (646, 438)))]
    size = (400, 640) if narrow else (780, 520)
    status = (
        f"{stopped(ending)} {note}"
        if over
        else f"{note} {facts[0][0].capitalize()}: {facts[0][1]}."
    )
    keys = {} if over else keys
    return Scene(*size, things, background=colours.table, status=status, keys=keys, **details)


def way_on(outcome: Outcome) -> tuple[str, str]:
    """The words and the move of the button that follows a level."""
    return ("Go on", "next level") if outcome.winners else ("Try again", "retry")


def arrow_pad(colours: Colours, label: Callable[[str], str]) -> list[Group]:
    """Four buttons whose moves are the four ways."""
    arrow = Polygon([(0, -11), (12, 8), (-12, 8)], fill=colours.on_accent)
    key = Rect(-26, -26, 52, 52, radius=12, fill=colours.accent)
    places = {"up": (0, -29), "right": (57, 29), "down": (0, 29), "left": (-57, 29)}
    return [
        Group([key, Group([arrow], angle=90 * at)], *place, move=way, label=label(way))
        for at, (way, place) in enumerate(places.items())
    ]


ARROW_KEYS = {way: way for way in ("up", "left", "down", "right")}
ARROW_KEYS |= dict(zip("wasd", tuple(ARROW_KEYS), strict=True))


def planner(game: Game, solve: Callable[[Game, Any, Rng, int], Any], otherwise: Bot) -> Bot:
    """Plays the line that the lab's `solve_position` gives, or as `otherwise` once it has none."""
    plan: dict[Any, Any] = {}
    gave_up = False

    def bot(view: Any, moves: Sequence[Any], rng: Rng) -> Any:
        nonlocal gave_up
        if view not in plan and not gave_up:
            state, line = view, solve(game, view, Rng(), _BUDGET).line
            for move in line:
                plan[state], state = move, game.apply(state, move, Rng())
            gave_up = not line
        return plan.get(view) or otherwise(view, moves, rng)

    return bot
