"""The couple across the table, and at the end the map of the plot."""

from typing import Any

from gamekit.core import Outcome
from gamekit.games.dinner_party import art
from gamekit.games.dinner_party.listening import MUMBLE
from gamekit.games.dinner_party.plot_map import plot_map
from gamekit.parts.puzzles import way_on
from gamekit.scene import Circle, Group, Rect, Scene, Screen, Text, button, tune

_VOICES = ("E5 G5 D5 E5", "G3 B3 A3 E3")


def look(game: Any, evening: Any, screen: Screen) -> Scene:
    plot, narrow = game.story(), screen.narrow
    beat = plot.beats[evening.scene]
    speeches = [evening.reply, beat.speeches[-1]] if evening.reply else beat.speeches
    spoken = " ".join(f"{plot.cast[who]}: {words}" for who, words in speeches)
    if screen.outcome:
        return _ending(game, evening, screen.outcome, narrow, spoken)
    width, height = (400, 560) if narrow else (780, 520)
    aim = "a good ending" if game.level == 1 else f'"{plot.beats[game.aims()[0]].title}"'
    heard = f"You {game.label(evening.act)}." if evening.act else "Type what you say, below."
    if evening.reply:
        heard += " They don't follow." if evening.act == MUMBLE else " It is beside the point."
    room = Group(
        art.room(_mood(evening), speeches[0 if evening.reply else -1][0]),
        *((20, 64) if narrow else (150, 64)),
        scale=0.9 if narrow else 1.2,
        id="room",
    )
    things: list[Any] = [
        [Rect(x, 0, 20, height, fill="#ffffff08") for x in range(10, width, 40)],
        room,
        Rect(0, 298 if narrow else 376, width, height, fill=art.NIGHT),
        Text(16, 24, beat.title, size=22, bold=True, fill=art.CREAM, align="left", fit=230),
        Text(16, 48, f"Aim for {aim}", size=13, fill=art.MUTED, align="left", fit=230),
        Text(width - 16, 48, f"Patience: {evening.patience}", size=13, fill=art.MUTED,
             align="right"),
        [
            Circle(width - 23 - n * min(19, 120 / game.patience), 25, 7, stroke=art.MUSTARD,
                   fill=art.MUSTARD if n < evening.patience else art.WALL, id=("patience", n))
            for n in range(game.patience)
        ],
        Text(width / 2, height - 20, heard, size=15, fill=art.MUSTARD, bold=True, fit=width - 24),
    ]  # fmt: skip
    for at, speech in enumerate(speeches):
        place = (12, 310 + at * 106) if narrow else (10 + at * 384, 386)
        name = ("speech", at, len(evening.way), evening.asides)
        things.append(Group(_bubble(plot, speech, 376), *place, id=name))
    if game.hints:
        acts, across = list(plot.turnings(evening.scene)), 2 if narrow else 4
        wide, rows = (width - 12) / across, -(-len(acts) // across)
        for at, act in enumerate(acts):
            x, y = 6 + wide * (at % across + 0.5), height + 20 + 42 * (at // across)
            style: Any = {"width": wide - 8, "height": 36, "fill": art.WALL, "ink": art.CREAM}
            things.append(button(x, y, game.label(act), act, **style))
        height += 42 * rows + 6
    return Scene(
        width,
        height,
        things,
        background=art.WALL,
        text=f"{beat.title}. {spoken} Patience: {evening.patience}.",
        status=f"{heard} Agree, disagree, praise, criticise, ask, calm, apologise or leave.",
        prompt=f"Say something to {' and '.join(plot.cast)}",
        lists_moves=False,
        sounds=[tune(_VOICES[speeches[0][0]], 800, "triangle", 0.14)],
    )


def cover() -> Scene:
    return Scene(480, 320, [Group(art.room(-1, 0), 0, 8, scale=1.2)], background=art.WALL)


def _mood(evening: Any) -> int:
    verb = evening.act.partition(" ")[0]
    if verb == "criticise" or (evening.reply and verb != MUMBLE):
        return -1
    return int(verb in ("praise", "calm", "apologise"))


def _bubble(plot: Any, speech: Any, width: float) -> list[Any]:
    who, words = speech
    size = 16 if len(words) < 95 and width > 300 else 14
    return [
        Rect(0, 0, width, 96, radius=14, fill=art.CREAM),
        Text(14, 17, plot.cast[who], size=14, bold=True, fill=("#b23c25", "#7d5a08")[who],
             align="left", fit=width - 28),
        Text(14, 58, words, size=size, fill=art.INK, align="left", wrap=width - 28),
    ]  # fmt: skip


def _ending(game: Any, evening: Any, outcome: Outcome, narrow: bool, spoken: str) -> Scene:
    plot = game.story()
    beat, won = plot.beats[evening.scene], bool(outcome.winners)
    title = beat.title if beat.ending else "Out of patience"
    verdict = "A good ending." if won else "A bad ending."
    if beat.ending == "good" and not won:
        verdict = "A good ending, but not your aim."
    middle, wide = (200, 376) if narrow else (152, 280)
    left, top, *size = (6, 370, 388, 380) if narrow else (306, 36, 464, 474)
    way = ", ".join(plot.beats[name].title for name in evening.way)
    things = [
        Text(middle, 30, title, size=28, bold=True, fill=art.MUSTARD, fit=wide),
        Text(middle, 58, verdict, size=15, fill=art.CREAM),
        not narrow
        and Group(art.room(1 if beat.ending == "good" else -1, None), 22, 74, scale=0.65),
        [
            Group(_bubble(plot, speech, wide), 12, (78 if narrow else 252) + 102 * at)
            for at, speech in enumerate(beat.speeches)
        ],
        button(middle, 312 if narrow else 486, *way_on(outcome), fill=art.MUSTARD, ink=art.INK),
        Text(left + size[0] / 2, top - 12, "Your way through the plot", size=14, fill=art.MUTED),
        Group(plot_map(plot, evening.way, *size), left, top, id="map"),
    ]
    return Scene(
        *((400, 756) if narrow else (780, 520)),
        things,
        background=art.NIGHT,
        text=f"{spoken} Your way through the plot: {way}.",
        status=f"{title}. {verdict} It is one of {len(plot.endings())} endings.",
        sounds=[tune("F4 A4 C5 E5:4" if won else "Eb4 D4 Db4 C4:4", 260, "pluck")],
        pace=0.5,
    )
