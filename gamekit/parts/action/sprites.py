"""A designer's own pictures and animations, to place in a look."""

import os
from collections.abc import Hashable, Iterable, Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.core.moves import Move
from gamekit.parts.action.picture_files import MAX_BYTES, read_picture
from gamekit.parts.action.sprite_sheets import Sheet, cut_by_json, cut_by_size
from gamekit.parts.files import as_path
from gamekit.parts.folders import read_file
from gamekit.scene import Group, Rect, Scene, Text
from gamekit.scene.camera import box_of
from gamekit.scene.pictures import Animation, Piece, now
from gamekit.scene.scene import picture_html
from gamekit.scene.sprites import Sprite

_USUAL_FPS = 10
_ANCHORS = {"top left": (0, 0), "center": (0.5, 0.5), "centre": (0.5, 0.5), "bottom": (0.5, 1)}
_MOST_SHOWN = 400


class Sprites:
    """A picture, a sheet cut by `frame=(width, height)`, or Aseprite's or TexturePacker's JSON.

    `animations` names lists of frames, which count from 0: {"run": [1, 2, 3]}. `fps` is the frames
    that they show in a second. With `crisp=False`, enlarged pixels are smoothed.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        frame: tuple[int, int] | None = None,
        *,
        animations: Mapping[str, Iterable[int] | int] | None = None,
        fps: float | None = None,
        crisp: bool | None = None,
    ) -> None:
        self.name = as_path(path).name
        if fps is not None and not (isinstance(fps, Real) and 0 < fps <= 1000):
            raise GameError(f"fps is the frames shown in a second, such as 10, not {brief(fps)}.")
        sheet = self._read(path, frame, crisp)
        self._pieces, self._names = sheet.pieces, sheet.names
        own = self._checked(animations or {})
        self._animations = sheet.animations | own
        self.width, self.height = sheet.pieces[0].size

        def animated(frames: Iterable[int]) -> Animation:
            lengths = {} if fps else sheet.milliseconds
            milliseconds = [lengths.get(n, 1000 / (fps or _USUAL_FPS)) for n in frames]
            return Animation([self._pieces[n] for n in frames], milliseconds)

        self._plays = {name: count for name, count in sheet.plays.items() if name not in own}
        self._art = {name: animated(frames) for name, frames in self.animations.items()}
        self._usual = next(iter(self._art.values()), None) or animated(range(len(self)))

    @property
    def animations(self) -> dict[str, list[int]]:
        """The numbers of each animation's frames, in the order that they are shown."""
        return {name: list(frames) for name, frames in self._animations.items()}

    def __len__(self) -> int:
        return len(self._pieces)

    def at(
        self,
        *where: Any,
        flip: bool = False,
        flip_y: bool = False,
        angle: float = 0,
        scale: float = 1,
        tint: str | None = None,
        opacity: float = 1,
        anchor: str | None = None,
        tick: float | None = None,
        loop: bool | None = None,
        id: Hashable = None,
        move: Move | None = None,
        pick: Move | None = None,
        label: str = "",
    ) -> Sprite:
        """A thing to draw: `at(x, y)` or `at(body)`, then an animation or a frame's number.

        (x, y) is its top left, unless `anchor` is "center" or "bottom". On a body it stands at the
        bottom, in the middle. An animation keeps time by itself, unless `tick` says how far it is.
        """
        x, y, held, show = _place(where)
        if anchor is not None and anchor not in _ANCHORS:
            raise GameError(f'anchor is "top left", "center" or "bottom", not {brief(anchor)}.')
        spot = _ANCHORS[anchor or ("bottom" if held else "top left")]
        if held:
            x, y = x + held[0] * spot[0], y + held[1] * spot[1]
        piece = self.art(show)
        try:
            is_sound = isfinite(x + y + angle + scale + opacity + (tick or 0))
        except TypeError:
            is_sound = False
        if not is_sound:
            raise _no_number(x=x, y=y, angle=angle, scale=scale, opacity=opacity, tick=tick or 0)
        if tint is not None and not isinstance(tint, str):
            raise GameError(f'tint is a colour in quotes, such as "red", not {brief(tint)}.')
        if isinstance(piece, Animation):
            # Only an animation that is told when it began can know when to stop.
            own = 0 if loop or tick is None else self._plays.get(show, 0)
            most = own or (len(piece.pieces) if loop is False else 0)
            piece = piece.at(now() if tick is None else max(0, tick), most)
        return Sprite(
            x,
            y,
            piece,
            anchor=spot,
            flip=bool(flip),
            flip_y=bool(flip_y),
            angle=angle,
            scale=scale,
            tint=tint or None,
            opacity=opacity,
            id=id,
            move=move,
            pick=pick,
            label=label,
        )

    def art(self, show: Any = None) -> Piece | Animation:
        """An animation or a frame. With no name it is the first animation, or else every frame."""
        if show is None:
            return self._usual if len(self._usual.pieces) > 1 else self._usual.pieces[0]
        if isinstance(show, str):
            if show in self._art:
                return self._art[show]
            if show in self._names:
                return self._pieces[self._names[show]]
            known = [*self._art] if self._art else [*self._names][:30]
            fix = f'Name some with animations={{"{show}": [0, 1]}} in gk.Sprites.'
            raise GameError(
                f'"{self.name}" has no animation {brief(show)}. '
                + (suggest(show, known) if known else fix)
            )
        return self._pieces[self._frame(show)]

    def _frame(self, number: Any) -> int:
        if isinstance(number, (int, Integral)) and 0 <= int(number) < len(self):
            return int(number)
        has = f"frames 0 to {len(self) - 1}" if len(self) > 1 else "only frame 0"
        fix = "" if len(self) > 1 else " To cut it up, give gk.Sprites frame=(width, height)."
        raise GameError(f'"{self.name}" has {has}, and no frame {brief(number)}.{fix}')

    def _read(self, path: str | os.PathLike[str], frame: Any, crisp: bool | None) -> Sheet:
        ending = as_path(path).suffix.lower()
        if ending in (".ase", ".aseprite", ".tps"):
            raise GameError(
                f'"{self.name}" is a drawing program\'s own file. Export it as a sprite sheet with '
                "JSON data, and give gk.Sprites the JSON file."
            )
        if ending != ".json":
            return cut_by_size(read_picture(path), frame, crisp)
        if frame is not None:
            raise GameError(f'"{self.name}" says where its frames are, so leave out frame=.')
        return cut_by_json(read_file(path, MAX_BYTES), crisp)

    def _checked(self, animations: Any) -> dict[str, list[int]]:
        wrong = GameError(
            f'animations looks like {{"run": [1, 2, 3], "jump": [4]}}, not {brief(animations)}.'
        )
        if not isinstance(animations, Mapping):
            raise wrong
        checked = {}
        for name, frames in animations.items():
            listed = frames if isinstance(frames, Iterable) else [frames]
            checked[name] = [self._frame(frame) for frame in listed]
            if not isinstance(name, str) or not checked[name]:
                raise wrong
        return checked

    def __deepcopy__(self, _memo: Any) -> "Sprites":
        return self

    def __repr__(self) -> str:
        frames = f"{len(self)} frames" if len(self) > 1 else "1 frame"
        names = f": {', '.join(self.animations)}" if self.animations else ""
        return f"<Sprites {self.name}, {frames} of {self.width} by {self.height}{names}>"

    def _repr_html_(self) -> str:
        """Each frame over its number, for a cell that ends with sprites."""
        return str(picture_html(self._contact_sheet()))

    def _contact_sheet(self) -> Scene:
        count, cards = min(len(self), _MOST_SHOWN), []
        for number, piece in enumerate(self._pieces[:count]):
            scale = 64 // max(piece.size) or 64 / max(piece.size)
            card = [
                Rect(0, 0, 72, 72, radius=8, fill="line"),
                self.at(36, 36, number, anchor="center", scale=scale),
                Text(36, 84, number, size=14, fill="muted"),
            ]
            cards.append(Group(card, 8 + number % 10 * 80, 8 + number // 10 * 100))
        lines = [f"{name}: {frames}" for name, frames in self.animations.items()][:40]
        lines += [f"The first {count} of {len(self):,} frames."] * (count < len(self))
        width, top = max(8 + 80 * min(count, 10), 328 * bool(lines)), 8 + 100 * -(-count // 10)
        words = [
            Text(10, top + 10 + 22 * row, line, size=15, align="left", fit=width - 20)
            for row, line in enumerate(lines)
        ]
        return Scene(width, top + 22 * len(lines) + 4, [cards, words], text=repr(self)[1:-1])


def _place(where: tuple[Any, ...]) -> tuple[Any, Any, tuple[float, float] | None, Any]:
    """x, y, the size of the body if there is one, and what to show."""
    if where and isinstance(where[0], (int, float, Real)) and 2 <= len(where) <= 3:
        return where[0], where[1], None, where[2] if len(where) == 3 else None
    if 1 <= len(where) <= 2 and (box := box_of(where[0])):
        size = box[2:] if box[2] or box[3] else None
        return box[0], box[1], size, where[1] if len(where) == 2 else None
    raise GameError(
        'at takes a place and then what to show, as in at(x, y, "run") or at(body, "run"), '
        f"not at({', '.join(map(brief, where))})."
    )


def _no_number(**numbers: Any) -> GameError:
    wrong = (n for n, v in numbers.items() if not (isinstance(v, Real) and isfinite(v)))
    name = next(wrong, "x")
    return GameError(f"A sprite needs a number for {name}, not {brief(numbers[name])}.")
