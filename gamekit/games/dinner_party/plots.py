"""Reads a plot: scenes, and the acts that lead from one to the next. rules.md gives the format."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.core.formats import Format
from gamekit.parts.files import decode

FORMAT = Format("plot", 1)
MOST_SCENES = 60
MOST_TOPICS = 20
LONGEST_SPEECH = 140
PLOT = Path(__file__).with_name("plot.txt").read_text("utf-8")
PLAIN_ACTS = ("agree", "disagree", "calm", "apologise", "leave")

Speech = tuple[int, str]
"""Which of the cast speaks, and the words."""

_ARROW = re.compile(r"\s*(?:[-=\u2013\u2014]+>|\u2192)\s*")
_SPELLING = {"criticize": "criticise", "apologize": "apologise", "about": ""}


@dataclass
class Beat:
    """One scene of the plot."""

    title: str
    line: int
    speeches: list[Speech] = field(default_factory=list)
    turnings: dict[str, str] = field(default_factory=dict)
    ending: str = ""  # "good", "bad", or nothing


@dataclass(eq=False)
class Plot:
    cast: tuple[str, ...] = ()
    topics: dict[str, tuple[str, ...]] = field(default_factory=dict)
    beats: dict[str, Beat] = field(default_factory=dict)
    puzzled: list[Speech] = field(default_factory=list)
    brushed_off: list[Speech] = field(default_factory=list)
    anywhere: dict[str, str] = field(default_factory=dict)
    impatient: str = ""

    @property
    def first(self) -> str:
        return next(iter(self.beats))

    @property
    def acts(self) -> list[str]:
        personal = [f"{verb} {name}" for verb in ("praise", "criticise") for name in self.cast]
        return [*PLAIN_ACTS, *personal, *(f"ask {topic}" for topic in self.topics)]

    def endings(self, kind: str = "") -> list[str]:
        return [name for name, b in self.beats.items() if b.ending and kind in ("", b.ending)]

    def turnings(self, name: str) -> dict[str, str]:
        return {} if self.beats[name].ending else self.anywhere | self.beats[name].turnings

    def depths(self) -> dict[str, int]:
        """The fewest acts that lead to each scene that can be reached."""
        depths, queue = {self.first: 0}, [self.first]
        for name in queue:
            for after in self.turnings(name).values():
                if after not in depths:
                    depths[after] = depths[name] + 1
                    queue.append(after)
        return depths


def _fault(line: int, words: str) -> GameError:
    return GameError(f"plot, line {line}: {words}")


@lru_cache(maxsize=16)
def read_plot(text: str) -> Plot:
    FORMAT.check_text(text, "plot")
    plot, beat = Plot(), None
    links: list[tuple[int, str]] = []
    for number, raw in enumerate(decode(text.encode(errors="replace")).split("\n"), 1):
        line = " ".join(raw.split())
        if not line or line.startswith(("//", "#", "```")):
            continue
        key, colon, rest = (part.strip() for part in line.partition(":"))
        key = key.lower()
        if key == "cast":
            plot.cast = _items(rest)
            if len(plot.cast) != 2 or len({n.lower() for n in plot.cast if n.isalpha()}) != 2:
                raise _fault(number, 'the cast is two one-word names, as in "cast: Nora, Felix".')
        elif not plot.cast:
            if colon and key != "title":
                raise _fault(number, 'a plot starts with its couple, as in "cast: Nora, Felix".')
        elif heading := re.fullmatch(r"\[([^\]]+)\](.*)", line):
            name = heading[1].strip().lower()
            if name in plot.beats:
                raise _fault(number, f"a second scene called {brief(name)}. Rename one of them.")
            if len(plot.beats) == MOST_SCENES:
                raise _fault(number, f"one scene too many. The limit is {MOST_SCENES}.")
            beat = plot.beats[name] = Beat(heading[2].strip() or name.capitalize(), number)
        elif key.startswith("topic "):
            if len(plot.topics) == MOST_TOPICS:
                raise _fault(number, f"one topic too many. The limit is {MOST_TOPICS}.")
            plot.topics[key[6:]] = (key[6:], *_items(rest.lower()))
        elif key in ("puzzled", "brushed off"):
            lines = plot.puzzled if key == "puzzled" else plot.brushed_off
            lines.append(_speech(plot, number, rest))
        elif beat and re.fullmatch(r"(good|bad) ending\.?", key):
            beat.ending = key.split()[0]
        elif _ARROW.search(line) and (not colon or key == "anywhere"):
            acts, target = _ARROW.split(rest if colon else line, maxsplit=1)
            links.append((number, target := target.strip("[]. ").lower()))
            if acts.lower() == "out of patience":
                plot.impatient = target
            else:
                turnings = beat.turnings if beat and not colon else plot.anywhere
                for act in (_act(plot, number, words) for words in _items(acts) or ("",)):
                    if turnings.setdefault(act, target) != target:
                        raise _fault(number, f'"{act}" already leads elsewhere. Keep one turning.')
        elif beat and colon:
            beat.speeches.append(_speech(plot, number, line))
            if len(beat.speeches) > 2:
                raise _fault(number, "a scene has two speeches at most. Start another scene.")
        else:
            raise _fault(
                number,
                f'{brief(line)} is not understood. Write "[name] Title" for a scene, then '
                f'"{plot.cast[0]}: words" for a speech, and "agree -> name" for a turning.',
            )
    _check(plot, links)
    return plot


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split("[,;]", text) if item.strip())


def _speech(plot: Plot, number: int, line: str) -> Speech:
    name, _, words = (part.strip() for part in line.partition(":"))
    names = [member.lower() for member in plot.cast]
    if name.lower() not in names:
        raise _fault(number, f"{brief(name)} is not in the cast. {suggest(name, plot.cast)}")
    if not 0 < len(words) <= LONGEST_SPEECH:
        raise _fault(number, f"a speech is 1 to {LONGEST_SPEECH} characters, not {len(words)}.")
    return names.index(name.lower()), words


def _act(plot: Plot, number: int, words: str) -> str:
    acts = {act.lower(): act for act in plot.acts}
    plain = " ".join(filter(None, (_SPELLING.get(word, word) for word in words.lower().split())))
    if act := acts.get(words.lower()) or acts.get(plain):
        return act
    raise _fault(number, f"{brief(words)} is not an act. {suggest(words, plot.acts)}")


def _check(plot: Plot, links: list[tuple[int, str]]) -> None:
    if not plot.beats:
        raise _fault(1, 'a plot needs "cast: Nora, Felix", then a scene such as "[door] The door".')
    for number, target in links:
        if target not in plot.beats:
            raise _fault(
                number, f"there is no scene {brief(target)}. {suggest(target, plot.beats)}"
            )
        if target == plot.impatient and not plot.beats[target].ending:
            raise _fault(number, f"patience runs out into {brief(target)}, so make it an ending.")
    for name, beat in plot.beats.items():
        if not beat.speeches:
            raise _fault(beat.line, f'nobody speaks here. Add "{plot.cast[0]}: some words".')
        if beat.ending and (beat.turnings or name == plot.first):
            raise _fault(beat.line, "an ending can't come first or have turnings. Move them.")
        if not (beat.ending or beat.turnings):
            raise _fault(
                beat.line, 'no way leads on. Add a turning, "good ending" or "bad ending".'
            )
    plot.puzzled = plot.puzzled or [(0, "Sorry, I don't follow. Say that another way?")]
    plot.brushed_off = plot.brushed_off or [(1, "That's not really the point, is it?")]
