"""The drive canvas. You always attack to the right, and the camera follows the ball."""

from functools import cache
from math import isqrt
from typing import Any, NamedTuple

from gamekit.core import Rng
from gamekit.games.gridiron.figures import (
    GOLD,
    JERSEYS,
    NIGHT,
    PANEL,
    TINTS,
    WHITE,
    ball,
    cannon,
    player,
    posts,
)
from gamekit.games.gridiron.football import (
    COMPUTER,
    FIELD,
    FIELD_GOAL,
    KNEEL,
    PASS,
    PUNT,
    RUN,
    YOU,
    Football,
    Play,
    Result,
)
from gamekit.games.gridiron.rules import Rules
from gamekit.scene import Group, Image, Line, Path, Polygon, Rect, Text
from gamekit.scene.flat_png import flat_png

HEIGHT, TURF, LANE = 176, 36, 128
END_ZONE, APRON = 10, 16
_SHIRTS, _FACES = ("#3d62ad", "#8492b3", "#a0493c", "#4b5878"), ("#b5917a", "#7d5a45")


class Drive(NamedTuple):
    """Turns the yards of the side with the ball into places on the canvas."""

    side: int
    spot: int
    yard: float
    """How wide a yard is drawn."""
    size: float

    @property
    def ahead(self) -> int:
        return 1 if self.side == YOU else -1

    def x(self, gain: float) -> float:
        along = self.spot + gain
        return self.yard * (along if self.side == YOU else FIELD - along)

    def squeezed(self, gain: int, most: int) -> float:
        """Gains that run past the goal line share the end zone, so that each match still shows."""
        room, deep = FIELD - self.spot, END_ZONE - 1
        if gain <= room or most - room <= deep:
            return gain
        return room + deep * (gain - room) / (most - room)

    def ours(self, name: str, pose: str, gain: float, y: float = LANE, nudge: float = 0) -> Group:
        x = self.x(gain) + nudge * self.ahead * self.size
        return player(self.side, pose, x, y, self.ahead, scale=self.size, id=(self.side, name))

    def theirs(self, name: str, pose: str, gain: float, y: float = LANE, nudge: float = 0) -> Group:
        x, side = self.x(gain) + nudge * self.ahead * self.size, 1 - self.side
        return player(side, pose, x, y, -self.ahead, scale=self.size, id=(side, name))


def drive_canvas(rules: Rules, match: Football, width: float, narrow: bool) -> Group:
    stopped = match.phase in ("break", "over")
    at: Football | Result = match.log[-1] if stopped else match
    drive = Drive(at.side, at.spot, *((5.4, 0.82) if narrow else (10, 1.05)))
    fired = False
    if stopped:
        reach, cast = _aftermath(drive, match.log[-1])
    elif match.play:
        reach, cast = _play(rules, match, match.play, drive)
        fired = match.side == COMPUTER and not rules.gain(match, match.play)
    else:
        reach, cast = 0, [_lines(drive), _backs(drive)]
    span = width / drive.yard
    middle = drive.x(max(span / 2 - 12, reach + 12 - span / 2))
    left = min(max(middle - width / 2, -APRON * drive.yard), (FIELD + APRON) * drive.yard - width)
    world = [_stadium(drive.yard), _chains(drive, at.marker - at.spot), cast]
    things = [Group(world, -left, 0, id="camera"), cannon(24, TURF - 2, fired)]
    return Group(things, clip=(0, 0, width, HEIGHT), id="canvas")


@cache
def _crowd(width: int) -> bytes:
    """One picture, because hundreds of fans would be sent again in each frame of a glide."""
    colours, rng, across = [PANEL, *_SHIRTS, *_FACES], Rng(1), 3 * width
    stand = bytearray(across * 3 * TURF)

    def disc(x: int, y: int, radius: int, colour: str) -> None:
        for down in range(max(0, y - radius), min(3 * TURF, y + radius + 1)):
            reach = isqrt(radius * (radius + 1) - (down - y) ** 2)
            left, right = (down * across + min(across, at) for at in (x - reach, x + reach + 1))
            stand[left:right] = bytes([colours.index(colour)]) * (right - left)

    for row in range(3):
        for x in range(row % 2 * 16, across, 33):
            y, shirt = 4 + row * 28 + rng.randint(0, 6), rng.choice(_SHIRTS)
            disc(x + 11, y + 22, 11, shirt)
            disc(x + 11, y + 6, 6, rng.choice(_FACES))
    return flat_png(across, bytes(stand), colours)


@cache
def _stadium(yard: float) -> Group:
    left, width, depth = -APRON * yard, (FIELD + 2 * APRON) * yard, HEIGHT - TURF
    things: list[Any] = [
        Image(left, 0, width, TURF, _crowd(round(width))),
        Rect(left, TURF - 5, width, depth + 5, fill="#1c5c33"),
        Rect(0, TURF, FIELD * yard, depth, fill="#2f8f4a"),
        [Rect(n * yard, TURF, 5 * yard, depth, fill="#2a8343") for n in range(0, FIELD, 10)],
    ]
    for side, start in ((YOU, -END_ZONE), (COMPUTER, FIELD)):
        name = Text(0, 0, ("HOME", "VISITORS")[side], size=24, bold=True, fill="#ffffff70")
        things += [
            Rect(start * yard, TURF, END_ZONE * yard, depth, fill=("#173f8f", "#8c2817")[side]),
            Group([name], (start + 5) * yard, TURF + depth / 2, angle=90 if side else -90),
        ]
    lines = "".join(f"M{n * yard:g} {TURF}V{HEIGHT}" for n in range(0, FIELD + 1, 5))
    things += [
        Path(lines, stroke="#ffffff55", line_width=1.2),
        Rect(-END_ZONE * yard, TURF, (FIELD + 2 * END_ZONE) * yard, depth + 4, stroke=WHITE),
        [
            Text(n * yard, TURF + 14, min(n, FIELD - n), size=16, bold=True, fill="#ffffffb0")
            for n in range(10, FIELD, 10)
        ],
        [posts(x * yard, 112) for x in (-END_ZONE - 1, FIELD + END_ZONE + 1)],
    ]
    return Group(things)


def _chains(drive: Drive, to_go: int) -> list[Group]:
    def stripe(colour: str) -> Rect:
        return Rect(-1.5, TURF, 3, HEIGHT - TURF, fill=colour)

    flag = Polygon([(-7, TURF - 13), (7, TURF - 13), (0, TURF + 2)], fill=GOLD, stroke=NIGHT)
    return [
        Group([stripe("#9cd0ff")], drive.x(0), 0, id="scrimmage"),
        Group([stripe(GOLD), flag], drive.x(to_go), 0, id="marker"),
    ]


def _lines(drive: Drive, rows: tuple[int, ...] = (92, 128, 164)) -> list[Group]:
    return [
        team(f"line {y}", "lineman", 0, y, nudge)
        for y in rows
        for team, nudge in ((drive.ours, -21), (drive.theirs, 21))
    ]


def _backs(drive: Drive) -> list[Group]:
    return [
        drive.ours("passer", "ready", 0, 112, -56),
        drive.ours("runner", "run stance", 0, 152, -60),
        drive.theirs("tackler", "ready", 0, LANE, 84),
        drive.theirs("safety", "ready", 0, 100, 150),
        ball(drive.x(0), LANE - 3, 0, scale=drive.size, id="ball"),
    ]


def _tag(x: float, y: float, words: str, fill: str, ink: str, name: object) -> Group:
    half = 9 + 3.7 * len(words)
    face = Rect(-half, -10, 2 * half, 20, radius=10, fill=fill)
    return Group([face, Text(0, 0, words, size=13, bold=True, fill=ink)], x, y, id=name)


def _play(rules: Rules, match: Football, play: Play, drive: Drive) -> tuple[float, list[Any]]:
    gain, defending = rules.gain(match, play), match.side == COMPUTER
    twist = play.event and play.event.twist
    cast: list[Any] = [_lines(drive, (72,))]
    if defending:
        place, reach = drive.squeezed(gain, play.most), drive.squeezed(play.most, play.most)
        gap = 30 + 36 * gain / play.most
        for mark in dict.fromkeys((0, play.most // 2, play.most)):
            x = drive.x(drive.squeezed(mark, play.most))
            cast += [
                Line([(x, LANE + 4), (x, 156)], stroke=WHITE, dash=3),
                _tag(x, 162, str(mark), NIGHT, WHITE, ("mark", mark)),
            ]
    else:
        place = reach = min(gain, match.to_goal + 5)
        gap = max(46, 90 - 8 * play.matches)
    waiting = not defending and rules.in_the_air(match, play) and not twist
    pose = f"{play.call} {'carry' if twist or (play.matches and not waiting) else 'stance'}"
    chaser = "chase" if play.matches else "ready"
    if twist in ("stop", "turnover") or (defending and not gain):
        pose, chaser, gap = "tackled", "dive", 22
    elif not defending and gain >= match.to_goal:
        pose, chaser, gap = "cheer", "dive", -60
    elif twist:
        chaser, gap = "dive", -50
    if play.call == PASS:
        throwing = not play.matches and not twist
        cast.append(drive.ours("passer", "throw" if throwing else "ready", 0, 112, -62))
        if waiting and play.matches:
            cast.append(ball(drive.x(0) - 36 * drive.size, 78, 10, id="ball"))
    x = drive.x(place)
    trail = Rect(min(x, drive.x(0)), LANE - 3, abs(x - drive.x(0)), 7, fill="#ffffff80", id="trail")
    cast += [
        trail,
        drive.ours("runner", pose, place),
        drive.theirs("tackler", chaser, place, LANE + 2, gap),
        not waiting and _tag(x, LANE + 15, f"{gain} yd", GOLD, NIGHT, "gain"),
    ]
    return reach, cast


def _aftermath(drive: Drive, last: Result) -> tuple[float, list[Any]]:
    """How the last play of a drive ended."""
    if last.call in (PUNT, FIELD_GOAL):
        kicked = last.call == FIELD_GOAL
        reach = FIELD + END_ZONE + 1 - last.spot if kicked else last.yards
        start, end = drive.x(-5), drive.x(reach)
        y = (60 if last.points else 142) if kicked else LANE
        return reach, [
            _lines(drive),
            Path(f"M{start:g} 104Q{(start + end) / 2:g} -30 {end:g} {y}", stroke="#ffffffa0"),
            drive.ours("passer", "kick", -5, LANE, -22),
            ball(end, y, 740, scale=1.3, id="ball"),
        ]
    if last.points:
        return last.yards + 4, [
            drive.theirs("tackler", "tackled", last.yards - 4),
            drive.ours("runner", "cheer", last.yards + 4),
        ]
    pose = (
        "kneel"
        if last.call == KNEEL
        else "tackled"
        if last.call == RUN or last.complete
        else "ready"
    )
    rival = "cheer" if last.end == "turnover" else "ready"
    return last.yards, [
        drive.ours("runner", pose, last.yards),
        drive.theirs("tackler", rival, last.yards, LANE, 44),
    ]


def field_map(match: Football, width: float) -> Group:
    """The whole field in a strip, with each play of this drive on it."""
    yard = width / (FIELD + 2 * END_ZONE)
    stopped = match.phase in ("break", "over")
    side = match.log[-1].side if stopped else match.side

    def x(spot: int) -> float:
        return yard * (END_ZONE + (spot if side == YOU else FIELD - spot))

    things: list[Any] = [
        Rect(0, 0, width, 12, fill=PANEL),
        [Rect(n * (width - 10 * yard), 0, 10 * yard, 12, fill=JERSEYS[n]) for n in (0, 1)],
        Path("".join(f"M{x(n):.1f} 1v10" for n in range(10, FIELD, 10)), stroke="#ffffff30"),
    ]
    plays, reached = (match.log[:-1], match.log[-1].spot) if stopped else (match.log, match.spot)
    drive = [*match.log[len(plays) :]]
    for result in reversed(plays):
        if (result.side, result.spot + result.yards) != (side, reached):
            break
        drive.append(result)
        reached = result.spot
    for result in drive:
        if result.call in (RUN, PASS) and result.yards > 0:
            left = min(x(result.spot), x(result.spot + result.yards))
            things.append(Rect(left + 1, 3, result.yards * yard - 2, 6, radius=3, fill=TINTS[side]))
    if not stopped:
        things += [
            Rect(x(match.marker) - 1.5, 0, 3, 12, fill=GOLD, id="marker"),
            ball(x(match.spot), 6, 0, id="ball"),
        ]
    return Group(things, 0, HEIGHT, id="map")
