"""The scoreboard, the play-by-play and the box score."""

from typing import Any

from gamekit.games.gridiron import story
from gamekit.games.gridiron.figures import DIM, GOLD, JERSEYS, NIGHT, RAISED, TINTS, WHITE, ball
from gamekit.games.gridiron.football import COMPUTER, YOU, Football
from gamekit.games.gridiron.rules import Rules
from gamekit.parts.words import clock
from gamekit.scene import Group, Line, Polygon, Rect, Text

SCOREBOARD = 54


def scoreboard(rules: Rules, match: Football, width: float, narrow: bool) -> list[Any]:
    wing, over = (112 if narrow else 220), match.phase == "over"
    things: list[Any] = []
    for side, edge, inward in ((YOU, 0, 1), (COMPUTER, width, -1)):
        corners = [(0, 0), (wing, 0), (wing - 16, SCOREBOARD), (0, SCOREBOARD)]
        name, figure = story.TEAMS[side].upper(), match.scores[side]
        name_at, score_at = ((48, 12), (48, 36)) if narrow else ((66, 27), (166, 27))
        score = Text(0, 0, figure, size=28 if narrow else 36, bold=True, fill=WHITE)
        things += [
            Polygon([(edge + inward * x, y) for x, y in corners], fill=JERSEYS[side]),
            Text(
                edge + inward * name_at[0],
                name_at[1],
                name,
                size=12 if narrow else 19,
                bold=True,
                fill=WHITE,
            ),
            Group([score], edge + inward * score_at[0], score_at[1], id=side, side=figure),
            side == match.side
            and not over
            and ball(edge + inward * (wing + 10), 16, id="has ball"),
        ]
    time = f"{story.period(rules, match.period)}  {clock(match.clock)}"
    down = f"{story.down_and_distance(match)} at {story.yard_line(match)}"
    room = width - 2 * wing
    return [
        things,
        Text(width / 2, 17, "FINAL" if over else time, size=21, bold=True, fill=GOLD),
        not over and Text(width / 2, 41, down, size=16, bold=True, fill=WHITE, fit=room + 8),
    ]


def play_by_play(rules: Rules, match: Football, width: float, rows: int) -> list[Any]:
    """The latest plays, newest first, drawn from (0, 0)."""
    things: list[Any] = []
    roomy = width > 300
    for row, result in enumerate(match.log[::-1][:rows]):
        y, ink = 10 + row * 19, GOLD if result.points else WHITE
        when = f"{story.period(rules, result.period)} {clock(result.clock)}"
        left = 160 if roomy else 36
        who = ("YOU", "CPU")[result.side]
        things += [
            Text(0, y, who, size=12, bold=True, fill=TINTS[result.side], align="left"),
            roomy and Text(34, y, when, size=12, fill=DIM, align="left"),
            roomy and Text(92, y, story.down_and_distance(result), size=12, fill=DIM, align="left"),
            Text(
                left, y, story.commentary(result), size=12, fill=ink, align="left", fit=width - left
            ),
        ]
    return things or [Text(width / 2, 20, "No plays yet.", size=12, fill=DIM)]


def box_score(rules: Rules, match: Football, width: float, step: float) -> list[Any]:
    """Points by period, then the figures: ten rows, drawn from (0, 0)."""
    periods = story.line_score(rules, match)
    by_period = (
        " ".join(name for name, _, _ in periods),
        *("  ".join(str(row[column]) for row in periods) for column in (1, 2)),
    )
    rows = [("BOX SCORE", "YOU", "COMPUTER"), by_period, *story.box_score(match)]
    things: list[Any] = []
    for row, (name, yours, theirs) in enumerate(rows):
        y, head = (row + 0.5) * step, row == 0
        inks = TINTS if head else (WHITE, WHITE)
        things += [
            row % 2 and Rect(-4, row * step, width + 8, step, radius=4, fill=NIGHT + "70"),
            Text(4, y, name, size=13, bold=head, fill=GOLD if head else DIM, align="left"),
            Text(width * 0.54, y, yours, size=13, bold=True, fill=inks[0], fit=width * 0.29),
            Text(width * 0.85, y, theirs, size=13, bold=True, fill=inks[1], fit=width * 0.29),
        ]
    return [things, Line([(0, step), (width, step)], stroke=RAISED, line_width=1)]
