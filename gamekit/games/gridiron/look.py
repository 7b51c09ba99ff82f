"""A night game: the scoreboard, the field, the cards or the playbook, and the big screen."""

from functools import cache
from math import ceil
from typing import Any, NamedTuple

from gamekit.core import Move
from gamekit.games.gridiron import boards, field, story
from gamekit.games.gridiron.figures import DIM, GOLD, NIGHT, PANEL, RAISED, WHITE, ball
from gamekit.games.gridiron.football import (
    BIG_PLAY,
    DEFEND,
    END_PLAY,
    FIELD_GOAL,
    KNEEL,
    PASS,
    PLAY_ON,
    POSTS,
    PUNT,
    RUN,
    WILDS,
    YOU,
    Football,
    Play,
    pairs,
)
from gamekit.games.gridiron.moments import big_screen, moment, picture
from gamekit.games.gridiron.rules import Rules
from gamekit.parts.card_faces import WIDTH, card_blank, draw_card
from gamekit.parts.words import stopped
from gamekit.scene import Circle, Group, Path, Rect, Scene, Screen, Text, button, sound

STATS = "stats"
"""A pick that is part of no move: while it is held, the figures are open."""
_KEYS = {RUN: "r", PASS: "p", "defend run": "r", "defend pass": "p", BIG_PLAY: "b"}
_KEYS |= {END_PLAY: "e", PLAY_ON: "e"}
_TOP = boards.SCOREBOARD + field.HEIGHT + 20
_DESK = 208


class Ground(NamedTuple):
    """Where everything stands, on a laptop or a phone."""

    narrow: bool

    @property
    def width(self) -> float:
        return 400 if self.narrow else 780

    @property
    def desk_top(self) -> float:
        return _TOP + 96 * self.narrow

    @property
    def desk_width(self) -> float:
        return 384 if self.narrow else 516

    @property
    def height(self) -> float:
        return self.desk_top + _DESK + 62

    def in_row(self, place: int, count: int) -> tuple[float, float, float]:
        """The middle and the width of a button under the desk."""
        step = (self.desk_width + 8) / count
        return 4 + (place + 0.5) * step, self.height - 31, step - 8


def look(rules: Rules, match: Football, screen: Screen) -> Scene:
    ground, now = Ground(screen.narrow), moment(rules, match)
    stats = STATS in screen.picked and match.play is None
    if match.phase == "over":
        title, detail = story.ending(rules, match)
        won = match.scores[0] > match.scores[1]
        noise = now.sound + (sound.WON if won else sound.LOST)
        if match.log[-1].end:
            detail += f" {story.commentary(match.log[-1])}"
        art = "cheer" if match.lead else "line"
        now = now._replace(
            title=title.upper().rstrip("."), detail=detail, art=art, side=1 - won, sound=noise
        )
    headline = stopped(now.title.capitalize())
    canvas = field.drive_canvas(rules, match, ground.width, screen.narrow)
    things: list[Any] = [
        Group([canvas, field.field_map(match, ground.width)], 0, boards.SCOREBOARD, id="field"),
        boards.scoreboard(rules, match, ground.width, screen.narrow),
    ]
    if stats:
        things.append(_figures(rules, match, ground))
    else:
        frame = (8, _TOP, 384, 88) if screen.narrow else (532, _TOP, 240, _DESK + 54)
        latest = boards.play_by_play(rules, match, 224, 3)
        things += [
            Rect(*frame, radius=6, fill=PANEL),
            big_screen(now, *frame[:3], screen.narrow),
            not screen.narrow and Group(latest, 540, _TOP + 198),
            Rect(8, ground.desk_top, ground.desk_width, _DESK, radius=10, fill=PANEL),
            _desk(rules, match, ground, screen),
        ]
    return Scene(
        ground.width,
        ground.height,
        things,
        background=NIGHT,
        text=f"{headline} {now.detail} {story.in_words(rules, match, stats)}",
        status=_advice(rules, match),
        keys={key: move for move, key in _KEYS.items() if move in screen.moves},
        lists_moves=False,
        sounds=[now.sound],
        pace=0.9 if match.phase in ("break", "over") else 0.35 if match.play else 0.5,
    )


def _advice(rules: Rules, match: Football) -> str:
    if match.phase == "over":
        return " ".join(story.ending(rules, match)[::-1])
    if match.phase == "break":
        return f"{story.interval(rules, match) or 'The ball changes hands'}."
    if match.play is None:
        what = "play" if match.side == YOU else "defence"
        return f"Call your {what}. {story.scouting(rules, match)}"
    if rules.is_dead(match, match.play):
        return "The whistle has gone. End the play."
    if rules.no_pair_hint and not pairs(match.play.table):
        return "No pair is left."
    return "Pair a red and a black card, one rank apart. End the play when you see no more."


def _button(
    ground: Ground,
    place: tuple[int, int],
    text: str,
    move: Move,
    screen: Screen,
    fill: str = RAISED,
) -> Group:
    x, y, width = ground.in_row(*place)
    ink = NIGHT if fill == GOLD else WHITE
    live = move if move in screen.moves else None
    return button(x, y, text, live, width=width, fill=fill, ink=ink)


def _stats_button(x: float, y: float, width: float, text: str = "Stats") -> Group:
    face = button(0, 0, text, STATS, width=width, fill=RAISED, ink=WHITE).things
    return Group(face, x, y, pick=STATS, label=text)


def _desk(rules: Rules, match: Football, ground: Ground, screen: Screen) -> list[Any]:
    if match.play:
        gamble = "Big Play" if match.side == YOU else f"Big Play ({match.big_plays} left)"
        return [
            _cards(rules, match, match.play, ground, screen),
            _button(ground, (0, 2), gamble, BIG_PLAY, screen),
            _button(ground, (1, 2), "End play", END_PLAY, screen, GOLD),
        ]
    if match.phase == "call":
        return _playbook(rules, match, ground, screen)
    figures = boards.box_score(rules, match, ground.desk_width - 24, 19.6)
    onward = "Offence, take the field" if match.side == YOU else "Defence, take the field"
    interval = story.interval(rules, match)
    onward = {"Half-time": "Start the second half", "Overtime": "Next score wins: go!"}.get(
        interval, onward
    )
    over = match.phase == "over"
    return [
        Group(figures, 20, ground.desk_top + 6),
        _stats_button(*ground.in_row(0, 1 if over else 2), "Play-by-play"),
        not over and _button(ground, (1, 2), onward, PLAY_ON, screen, GOLD),
    ]


def _figures(rules: Rules, match: Football, ground: Ground) -> list[Any]:
    height = ground.height - 62 - _TOP
    things: list[Any] = [Rect(8, _TOP, ground.width - 16, height, radius=10, fill=PANEL)]
    if ground.narrow:
        corner, rows = (20, _TOP + 184), 6
        things.append(Group(boards.box_score(rules, match, 360, 17.5), 20, _TOP + 5))
    else:
        corner, rows = (396, _TOP + 8), 10
        things.append(Group(boards.box_score(rules, match, 350, 19.6), 20, _TOP + 6))
    return [
        things,
        Group(boards.play_by_play(rules, match, 364, rows), *corner),
        _stats_button(ground.width / 2, ground.height - 31, 240, "Back to the game"),
    ]


def _playbook(rules: Rules, match: Football, ground: Ground, screen: Screen) -> list[Any]:
    top, attacking = ground.desk_top, match.side == YOU
    width = (ground.desk_width - 36) / 2
    notes = {
        RUN: f"{story.yards(rules.run_yards)} a match",
        PASS: f"{rules.catch_matches} to catch, then {rules.pass_yards} a match",
    }
    held = f"Right: {rules.most_if_right} at most. Wrong: {rules.most_if_wrong}."
    report = story.scouting(rules, match)
    things: list[Any] = [Text(8 + ground.desk_width / 2, top + 20, report, size=15, fill=WHITE)]
    for place, move in enumerate((RUN, PASS) if attacking else DEFEND):
        name, edge = move.title(), GOLD if screen.focus == move else "#ffffff50"
        page = [
            Rect(-width / 2, -79, width, 158, radius=12, fill="#17452f", stroke=edge),
            _chalk(move),
            Text(0, 36, name, size=23, bold=True, fill=GOLD),
            Text(0, 61, notes.get(move, held), size=12, fill=WHITE, fit=width - 12),
        ]
        live = move if move in screen.moves else None
        x = 20 + width / 2 + place * (width + 12)
        things.append(Group(page, x, top + 118, move=live, label=name))
    if not attacking:
        x, y, _ = ground.in_row(0, 2)
        left = f"Big Plays left this half: {match.big_plays}"
        return [things, Text(x, y, left, size=14, fill=DIM), _stats_button(*ground.in_row(1, 2))]
    x, y, room = ground.in_row(1, 4)
    odds = f"{match.to_goal + POSTS} yd, {rules.kick_percent(match):.0f}%"
    kick = [
        Rect(-room / 2, -23, room, 46, radius=14, fill=RAISED),
        Text(0, -8, "Field goal", size=15, bold=True, fill=WHITE),
        Text(0, 11, odds, size=12, fill=DIM),
    ]
    live = FIELD_GOAL if screen.moves else None
    return [
        things,
        _button(ground, (0, 4), "Punt", PUNT, screen),
        Group(kick, x, y, move=live, label=f"Field goal: {odds}"),
        _button(ground, (2, 4), "Kneel", KNEEL, screen),
        _stats_button(*ground.in_row(3, 4)),
    ]


@cache
def _chalk(move: str) -> Group:
    """The play as a coach would draw it."""
    routes = {
        RUN: "M0 30Q30 24 30-2V-32M24-25L30-33L36-25",
        PASS: "M-62 2V-22L-36-38M-45-39L-35-39L-39-30M62 2V-38M56-31L62-39L68-31",
        "defend run": "M-30-34L-12-6M-20-9L-11-4L-10-14M30-34L12-6M20-9L11-4L10-14",
        "defend pass": "M-46-14L-62-38M-63-29L-63-39L-54-36M46-14L62-38M63-29L63-39L54-36",
    }
    crosses = "".join(f"M{x - 4}-16l8 8m0-8l-8 8" for x in (-40, -20, 0, 20, 40))
    team = [(x, 8) for x in (-62, -40, -20, 0, 20, 40, 62)] + [(0, 26)]
    things = [
        Path(crosses, stroke="#ffffff90"),
        [Circle(x, y, 5, stroke="#ffffffd0") for x, y in team],
        Path(routes[move], stroke=GOLD, line_width=2.5),
    ]
    return Group(things, 0, -26)


@cache
def _wild() -> tuple[Any, ...]:
    word = Text(0, -27, "WILD", size=23, bold=True, fill=NIGHT)
    return (*card_blank(GOLD), word, Group([ball(0, 14, -35, scale=3.4)], clip=(-35, -49, 70, 98)))


def _card(card: str, x: float, y: float, width: float, **more: Any) -> Group:
    if card in WILDS:
        return Group(_wild(), x, y, scale=width / WIDTH, side=False, **more)
    return draw_card(card, x, y, width, plain=True, **more)


def _cards(rules: Rules, match: Football, play: Play, ground: Ground, screen: Screen) -> list[Any]:
    side_width, count, down = 70 if ground.narrow else 132, len(play.table), len(match.log)
    room, top = ground.desk_width - side_width - 12, ground.desk_top
    rows = 2 if count <= 14 else 3 if count <= 27 else 4
    columns = ceil(count / rows)
    step, drop = min(92, room / columns), (_DESK - 8) / rows
    width = min(step - 6, (drop - 8) / 1.4)
    left = 14 + (room - step * columns) / 2
    pile = 8 + ground.desk_width - side_width / 2 - 4
    deck, spent = ((pile, top + 112), (pile, top + 172))
    if not ground.narrow:
        deck, spent = (pile - 32, top + 160), (pile + 26, top + 160)
    small = 36 if ground.narrow else 44
    live = bool(screen.moves) and not rules.is_dead(match, play)
    things: list[Any] = [
        _tally(rules, match, play, pile, top, ground),
        draw_card(None, *deck, small),
    ]
    for place, card in enumerate(play.table):
        x, y = left + (place // rows + 0.5) * step, top + 3 + (place % rows + 0.5) * drop
        if not card:
            continue
        held = card in screen.picked
        if held:
            halo = (x - width / 2 - 4, y - width * 0.7 - 7, width + 8, width * 1.4 + 10)
            things.append(Rect(*halo, radius=11, fill=GOLD))
        things.append(
            _card(
                card,
                x,
                y - 3 * held,
                width,
                id=(down, card),
                came_from=deck,
                pick=card if live else None,
                label=story.card_name(card),
                opacity=0.45 if rules.is_dead(match, play) else 1,
            )
        )
    for card, angle in zip(play.matched[-2:], (-8, 7), strict=False):
        things.append(
            _card(card, spent[0] + angle / 2, spent[1], small, id=(down, card), angle=angle)
        )
    return things


def _tally(rules: Rules, match: Football, play: Play, x: float, top: float, ground: Ground) -> Any:
    """The gain so far, against what a first down needs."""
    size, step = (12, 0.72) if ground.narrow else (13, 1)
    gain, theirs = rules.gain(match, play), "THEIRS" if ground.narrow else "THEIR GAIN"
    worth = "First down" if gain >= match.to_go else f"{match.to_go - gain} short"
    worth = "Touchdown" if gain >= match.to_goal else worth
    worth = "Turnover" if play.event and play.event.twist == "turnover" else worth
    return [
        Text(x, top + 20 * step, "GAIN" if match.side == YOU else theirs, size=size, fill=DIM),
        Text(x, top + 56 * step, gain, size=48 * step, bold=True, fill=GOLD),
        Text(x, top + 94 * step, worth, size=size + 1, bold=True, fill=WHITE, fit=72),
    ]


def cover() -> Scene:
    hand = [("7H", 470, 296, -8), ("8S", 536, 304, 10)]
    things = [
        Group(picture("burst", YOU).things, 300, 254, scale=2.66, clip=(-120, -55, 240, 110)),
        Text(300, 56, "GRIDIRON SOLITAIRE", size=50, bold=True, fill=WHITE),
        [_card(card, x, y, 88, angle=angle) for card, x, y, angle in hand],
    ]
    return Scene(600, 400, things, background=NIGHT)
