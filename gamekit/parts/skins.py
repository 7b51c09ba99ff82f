"""Redraws any Scene in a designer's own words, pictures and colours."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gamekit.parts.colours import recoloured
from gamekit.parts.pictures import Picture, draw_picture
from gamekit.scene import Gradient, Group, Scene, Text, Thing
from gamekit.scene.geometry import bounds, union
from gamekit.scene.lettering import text_width
from gamekit.scene.theme import css
from gamekit.scene.things import Shape, fill_of

BACKGROUND = "background"


@dataclass(frozen=True)
class Skin:
    """The keys of `words` and `pictures` are in lower case."""

    words: Mapping[str, str]
    pictures: Mapping[str, Picture]
    palette: tuple[str, ...]
    swaps: Mapping[str, str]
    """Single colours to replace, by theme name or as hex."""

    def scene(self, scene: Scene) -> Scene:
        things = [*map(self._thing, scene.things)]
        if BACKGROUND in self.pictures:
            art = draw_picture(self.pictures[BACKGROUND], scene.width, scene.height, cover=True)
            # It is faint, so that the text over it can still be read.
            things.insert(0, Group([art], scene.width / 2, scene.height / 2, opacity=0.3))
        return replace(
            scene,
            things=things,
            background=self._paint(scene.background),
            text=self.say(scene.text),
            status=self.say(scene.status),
            prompt=self.say(scene.prompt),
        )

    def say(self, text: str) -> str:
        """Whole words are swapped, and keep their capitals and their plural s."""
        return self._pattern.sub(self._swap, text) if self.words else text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)({words})(s?)(?!\w)", re.IGNORECASE)

    def _swap(self, found: re.Match[str]) -> str:
        old = found[1]
        new = self.words.get(old.lower(), old) + found[2]
        if old.isupper() and len(old) > 1:
            return new.upper()
        return new[:1].upper() + new[1:] if old[0].isupper() else new

    def _paint(self, paint: Any) -> Any:
        if isinstance(paint, Gradient):
            return replace(paint, start=self._paint(paint.start), end=self._paint(paint.end))
        if not paint:
            return paint
        if self.palette:
            return recoloured(paint, self.palette)
        return self.swaps.get(paint) or self.swaps.get(css(paint), paint)

    def _thing(self, thing: Thing) -> Thing:
        if self.pictures and (name := next((n for n in names(thing) if n in self.pictures), None)):
            return self._pictured(thing, self.pictures[name])
        changes: dict[str, Any] = {"label": self.say(thing.label)}
        if isinstance(thing, Group):
            changes["things"] = map(self._thing, thing.things)
        elif isinstance(thing, Text):
            old = str(thing.text)
            changes |= {"text": self.say(old), "fill": self._paint(thing.fill)}
            if changes["text"] != old and not (thing.fit or thing.wrap):
                changes["fit"] = 1.3 * text_width(old, thing.size, thing.bold)
        elif isinstance(thing, Shape):
            changes["fill"] = self._paint(fill_of(thing))
        if stroke := getattr(thing, "stroke", None):
            changes["stroke"] = self._paint(stroke)
        return replace(thing, **changes)

    def _pictured(self, thing: Thing, picture: Picture) -> Thing:
        """A picture in the thing's place, which is clicked and glides as the thing did."""
        box = union(map(bounds, thing.things)) if isinstance(thing, Group) else bounds(thing)
        art = draw_picture(picture, box.right - box.left, box.bottom - box.top, self._paint("ink"))
        placed = Group([art], (box.left + box.right) / 2, (box.top + box.bottom) / 2)
        label = self.say(thing.label)
        if isinstance(thing, Group):
            # What it carries has an id of its own and matters to play, as a figure's card does.
            carried = [self._thing(part) for part in thing.things if part.id is not None]
            if carried:
                over = union(map(bounds, carried)).top - bounds(art).bottom / 2
                placed = replace(placed, y=min(placed.y, over))
            return replace(thing, things=[placed, carried], label=label)
        kept = {name: getattr(thing, name) for name in ("id", "move", "pick", "opacity")}
        return replace(placed, label=label, **kept)


def names(thing: Thing) -> Iterator[str]:
    """What a thing answers to: its label, its text, and the words in its id."""
    for word in (thing.label, getattr(thing, "text", ""), *_words(thing.id)):
        if word:
            yield word.lower()


def names_in(things: Any) -> Iterator[str]:
    for thing in things:
        yield from names(thing)
        yield from names_in(getattr(thing, "things", ()))


def _words(identity: object) -> Iterator[str]:
    if isinstance(identity, str):
        yield identity
    elif isinstance(identity, tuple):
        for part in reversed(identity):
            yield from _words(part)
