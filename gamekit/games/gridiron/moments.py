"""The big screen: what has just happened, as a headline, a picture and a sound."""

from functools import cache
from typing import Any, NamedTuple

from gamekit.games.gridiron import story
from gamekit.games.gridiron.figures import GOLD, JERSEYS, WHITE, ball, player, posts, star
from gamekit.games.gridiron.football import KNEEL, PASS, RUN, YOU, Football, Play
from gamekit.games.gridiron.rules import Rules
from gamekit.scene import Circle, Gradient, Group, Line, Path, Rect, Sound, Text, Tone, sound, tune

TRAIL = "#ffffff80"

WHISTLE = Sound((Tone(2350, 0.22, wave="sine", volume=0.06), Tone(2420, 0.22, 0, "sine", 0.06)))
HUT = Sound(tuple(Tone(190, 0.08, at, "square", 0.07, 120) for at in (0, 0.17)))
CANNON = Sound((Tone(110, 0.8, 0, "sine", 0.6, 28), Tone(500, 0.7, 0, "noise", 0.5, 60)))
ROAR = Sound((Tone(700, 1.3, wave="noise", volume=0.14, slide_to=1300),))
CHARGE = tune("G4 C5 E5 G5:1.5 E5:.5 G5:3", 480, "square", 0.06) + ROAR
GROAN = Sound((Tone(220, 0.6, wave="sawtooth", volume=0.06, slide_to=110),))
BOOT = Sound((Tone(150, 0.12, wave="sine", volume=0.45, slide_to=60),))


class Moment(NamedTuple):
    title: str
    detail: str
    art: str
    side: int
    """Whose colours the picture is in."""
    sound: Sound = sound.TAP


def moment(rules: Rules, match: Football) -> Moment:
    if match.play:
        during = _on_offence if match.side == YOU else _on_defence
        return _event(rules, match, match.play) or during(rules, match, match.play)
    if not match.log:
        who = "You have" if match.side == YOU else "The computer has"
        return Moment(
            "KICK-OFF", f"{who} the ball at {story.yard_line(match)}.", "kick", match.side
        )
    if match.phase == "call" and (match.log[-1].side != match.side or story.interval(rules, match)):
        title = "YOUR BALL" if match.side == YOU else "DEFENCE!"
        detail = f"{story.down_and_distance(match)} at {story.yard_line(match)}."
        return Moment(title, detail, "line", match.side, WHISTLE)
    return _after(rules, match)


def _event(rules: Rules, match: Football, play: Play) -> Moment | None:
    if not play.event:
        return None
    twist, side = play.event.twist, match.side
    noise = CHARGE if (twist == "burst") == (side == YOU) else GROAN
    if twist == "burst":
        art = "catch" if rules.in_the_air(match, play) else "burst"
        return Moment("HE'S AWAY!", play.event.words, art, side, noise)
    if twist == "turnover":
        art = "catch" if rules.in_the_air(match, play) else "tackle"
        return Moment("TURNOVER!", play.event.words, art, 1 - side, noise)
    return Moment("NO GAIN", play.event.words, "tackle", 1 - side, noise if side == YOU else CANNON)


def _step(play: Play) -> Sound:
    """Each match sounds a step higher than the last."""
    pitch = 330 * 2 ** (min(play.matches, 12) / 6)
    matched = Sound((Tone(pitch, 0.16, wave="pluck"),))
    return {"snap": HUT, "match": matched}.get(play.latest, sound.TAP)


def _on_offence(rules: Rules, match: Football, play: Play) -> Moment:
    gain, catch = rules.gain(match, play), rules.catch_matches
    if gain >= match.to_goal:
        return Moment("TOUCHDOWN!", "He is in the end zone!", "cheer", YOU, CHARGE)
    if play.call == PASS and play.matches >= catch:
        noise = _step(play) + ROAR if play.matches == catch else _step(play)
        detail = f"Each match now gains {story.yards(rules.pass_yards)}."
        return Moment("COMPLETE!", detail, "catch", YOU, noise)
    if play.matches and play.call == PASS:
        detail = f"{catch - play.matches} more to make the catch."
        return Moment("IN THE AIR", detail, "throw", YOU, _step(play))
    if play.matches:
        title = "PAST THE MARKER" if gain >= match.to_go else "ON THE RUN"
        detail = f"Each match gains {story.yards(rules.run_yards)}."
        return Moment(title, detail, "run", YOU, _step(play))
    fooled = play.call != play.expected
    detail = f"They expected a {play.expected}, so you get {play.slots} cards."
    art = "line" if not fooled else "run" if play.call == RUN else "throw"
    return Moment("FOOLED THEM!" if fooled else "THEY READ IT", detail, art, YOU, _step(play))


def _on_defence(rules: Rules, match: Football, play: Play) -> Moment:
    if not rules.gain(match, play):
        return Moment("TACKLED!", "Stopped dead at the line.", "tackle", YOU, CANNON)
    detail = f"It's a {play.call}, for {play.most} at most."
    if play.big_gain:
        noise = GROAN + ROAR if play.latest == "snap" else _step(play)
        return Moment("BIG GAIN!", f"{detail} Chase him down!", "burst", match.side, noise)
    title = "GOOD CALL!" if play.call == play.expected else "WRONG CALL"
    detail += f" Each match takes off {rules.tackle_yards}."
    return Moment(title, detail, "run" if play.call == RUN else "throw", match.side, _step(play))


def _after(rules: Rules, match: Football) -> Moment:
    last = match.log[-1]
    side, words = last.side, f"{story.TEAMS[last.side]}: {story.commentary(last)}"
    if last.period != match.period:
        words += f" End of {story.period(rules, last.period)}."
    for_them, against = (CHARGE, GROAN) if side == YOU else (GROAN, CHARGE)
    endings = {
        "touchdown": Moment("TOUCHDOWN!", f"{words} Extra point good.", "cheer", side, for_them),
        "good": Moment("IT'S GOOD!", words, "good", side, BOOT + for_them),
        "missed": Moment("NO GOOD", words, "missed", side, BOOT + against),
        "punt": Moment("PUNT", words, "kick", side, BOOT),
        "turnover": Moment("TURNOVER!", words, "cheer", 1 - side, WHISTLE),
        "on downs": Moment("STOPPED ON DOWNS", words, "tackle", 1 - side, WHISTLE + against),
        "first down": Moment("FIRST DOWN", words, "run", side, WHISTLE),
    }
    title = (story.interval(rules, match) or f"{story.ordinal(match.down)} down").upper()
    art = "kneel" if last.call == KNEEL else "line"
    return endings.get(last.end, Moment(title, words, art, side, WHISTLE))


@cache
def picture(art: str, side: int) -> Group:
    """240 by 110, centred on (0, 0). What matters is in the middle 130."""
    loud = art in ("burst", "catch", "cheer", "tackle", "good")
    rays = "M0 0L-130-60H-75ZM0 0L-30-60H15ZM0 0L65-60H130ZM0 0L130-25V15ZM0 0L-130-20V20Z"
    backdrop = [
        Rect(-120, -55, 240, 110, fill=Gradient(JERSEYS[side] if loud else "#31497a", "#101b30")),
        loud and Path(rays, fill="#ffffff24"),
        Rect(-120, 36, 240, 19, fill="#2c8546"),
    ]
    return Group([backdrop, _cast(art, side)])


def _cast(art: str, side: int) -> list[Any]:
    def one(pose: str, x: float = 0, scale: float = 1.5, rival: bool = False) -> Group:
        return player(side ^ rival, pose, x, 47, scale=scale)

    def facing(pose: str, x: float) -> Group:
        return player(1 - side, pose, x, 47, -1, scale=1.5)

    def flight(outline: str) -> Path:
        return Path(outline, stroke=TRAIL, line_width=2)

    match art:
        case "burst":
            streaks = Path("M-70-24H-22M-84-8H-20M-64 8H-24", stroke=GOLD, line_width=3)
            return [streaks, one("dive", -72, 1.1, rival=True), one("run carry", 10, 1.75)]
        case "catch":
            flash = Group([star(24, GOLD)], 27, -37)
            throw = flight("M-120-20Q-50-62 14-42")
            return [throw, flash, one("dive", -58, 1.1, rival=True), one("pass carry", -4, 1.4)]
        case "tackle":
            return [Group([star(40, GOLD)], 10, 8), facing("tackled", 28), one("dive", -20)]
        case "cheer":
            flakes = [(-100 + 17 * n, -46 + n * 37 % 70, (GOLD, WHITE)[n % 2]) for n in range(13)]
            confetti = [Circle(x, y, 2.5, fill=fill) for x, y, fill in flakes]
            return [confetti, one("cheer", 0, 1.4)]
        case "good" | "missed":
            x = 25 if art == "good" else 56
            arc = flight(f"M-26 6Q0-50 {x}-30")
            return [posts(25, 44, 1.15), arc, ball(x, -29, 40), one("kick", -42, 1)]
        case "kick":
            return [one("kick", -12), flight("M24-10L42-30"), ball(48, -37, -50, scale=1.4)]
        case "throw":
            return [one("throw", -8), Line([(26, -32), (110, -46)], stroke=TRAIL, dash=6)]
        case "run" | "kneel":
            return [one("run carry" if art == "run" else "kneel", -4, 1.6)]
    return [one("lineman", -34), facing("lineman", 34), ball(0, 42, 0, scale=1.2)]


def big_screen(now: Moment, x: float, y: float, width: float, narrow: bool) -> Group:
    """Its top left corner is (x, y)."""
    art = picture(now.art, now.side)
    if narrow:
        frame = Group(art.things, 58, 44, scale=0.8, clip=(-72, -55, 144, 110))
        middle, room, top = (width + 116) / 2, width - 132, 22
    else:
        frame = Group(art.things, width / 2, 55, clip=(-width / 2, -55, width, 110))
        middle, room, top = width / 2, width - 16, 128
    things = [
        frame,
        Text(middle, top, now.title, size=22, bold=True, fill=GOLD, fit=room),
        Text(middle, top + (37 if narrow else 32), now.detail, size=13, fill=WHITE, wrap=room),
    ]
    return Group(things, x, y, id="screen", side=(now.art, now.side, now.title))
