"""A Scene as SVG, and through that as PNG."""

import re
from base64 import b64encode
from html import escape
from math import ceil, floor, sqrt
from zlib import crc32

from gamekit.core.errors import GameError, brief
from gamekit.scene.camera import Area, Parallax, Shot
from gamekit.scene.checking import Drawable, check_drawable
from gamekit.scene.geometry import Box, segments
from gamekit.scene.lettering import FAMILY, FONT_FILES, WEIGHTS, set_text
from gamekit.scene.sprites import Sprite
from gamekit.scene.theme import css
from gamekit.scene.things import (
    Circle,
    Gradient,
    Group,
    Image,
    Line,
    Path,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
    Thing,
    fill_of,
)
from gamekit.scene.tiles import Tiles
from gamekit.scene.viewing import in_view, slid, view_through

_MOST_PIXELS = 50_000_000
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_EMOJI = re.compile("[\U0001f000-\U0001faff\u200d\ufe0f ]+")
_EMOJI_FAMILY = "'Noto Color Emoji', 'Apple Color Emoji', 'Segoe UI Emoji', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Drawable, dark: bool = False, pixels: Point | None = None) -> str:
    """`pixels` is how many a unit will cover, across and down, if that is known."""
    check_drawable(scene)
    writer = _Writer(dark, Box(0, 0, scene.width, scene.height), pixels)
    ground = Rect(0, 0, scene.width, scene.height, fill=scene.background)
    body = "".join(map(writer.thing, (ground, *scene.things)))
    return _tag(
        "svg",
        _tag("defs", "".join(writer.definitions.values())) + body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {scene.width:g} {scene.height:g}",
        width=scene.width,
        height=scene.height,
        role="img",
        aria_label=scene.text or scene.status or "A game board",
        font_family=FAMILY,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def to_png(scene: Drawable, width: int | None = None, dark: bool = False) -> bytes:
    from resvg_py import svg_to_bytes

    # The renderer ends the whole process if it runs out of memory.
    widest = max(1, int(sqrt(_MOST_PIXELS * scene.width / scene.height)))
    if width is None:
        width = min(max(1, round(scene.width)), widest)
    elif not isinstance(width, (int, float)) or not 1 <= width <= widest:
        raise GameError(f"This picture's width is from 1 to {widest:,} pixels, not {brief(width)}.")
    across, down = max(1, round(scene.width)), max(1, round(scene.height))
    height = ceil(round(width) * down / across)  # As the renderer rounds it.
    svg = to_svg(scene, dark, (round(width) / across, height / down))
    return bytes(
        svg_to_bytes(
            svg_string=svg,
            width=round(width),
            font_files=[str(path) for path in FONT_FILES.values()],
            # Reading the system's fonts is slow, and only letters outside ours need them.
            skip_system_fonts=not re.search("[^\x00-\u017f\u2013-\u2026\u2212]", svg),
        )
    )


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _short(number: float) -> str:
    """Far out in a big world, five figures would not place a thing to the unit."""
    return f"{number:.5g}" if abs(number) < 1000 else f"{number:.2f}".rstrip("0").rstrip(".")


def _tag(name: str, inside: str = "", /, **attributes: object) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{_safe(_short(v) if isinstance(v, float) else str(v))}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


class _Writer:
    def __init__(self, dark: bool, view: Box, pixels: Point | None) -> None:
        self.dark, self._view, self._pixels = dark, view, pixels
        self._inside: list[Group] = []
        self.definitions: dict[str, str] = {}

    def thing(self, thing: Thing) -> str:
        drawn = self._solid(thing)
        if thing.opacity != 1:
            return _tag("g", drawn, opacity=float(thing.opacity))
        return drawn

    def _solid(self, thing: Thing) -> str:
        match thing:
            case Parallax():
                return "".join(map(self.thing, slid(thing, self._seen())))
            case Sprite():
                return self._sprite(thing)
            case Tiles():
                return self._tiles(thing)
            case Group():
                return self._group(thing)
            case Text():
                return self._text(thing)
            case Image():
                href = f"data:image/{thing.format};base64,{b64encode(thing.data).decode()}"
                return _tag("image", href=href, preserveAspectRatio="none", **_frame(thing))
            case Line():
                return _tag(
                    "polyline",
                    points=_points(thing),
                    fill="none",
                    stroke=css(thing.stroke, self.dark),
                    stroke_width=thing.line_width,
                    stroke_dasharray=thing.dash or None,
                )
            case Rect():
                radius = min(thing.radius, abs(thing.width) / 2, abs(thing.height) / 2)
                return _tag("rect", rx=radius or None, **_frame(thing), **self._paint(thing))
            case Circle():
                radius = abs(thing.radius)
                return _tag("circle", cx=thing.x, cy=thing.y, r=radius, **self._paint(thing))
            case Polygon():
                return _tag("polygon", points=_points(thing), **self._paint(thing))
        assert isinstance(thing, Path)
        steps = (c + " ".join(_short(n) for n in values) for c, values in segments(thing.outline))
        return _tag("path", d="".join(steps), **self._paint(thing))

    def _group(self, group: Group) -> str:
        transform = f"translate({group.x:.9g} {group.y:.9g})"
        if group.angle:
            transform += f" rotate({group.angle:g})"
        if (group.scale, group.stretch) != (1, 1):
            transform += f" scale({group.scale * group.stretch:g} {group.scale:g})"
        clip = None
        if group.clip:
            clip = self._define("clipPath", _tag("rect", **_frame(Rect(*group.clip))))
        self._inside.append(group)
        things = in_view(group.things, self._seen()) if isinstance(group, Shot) else group.things
        inside = "".join(map(self.thing, things))
        self._inside.pop()
        return _tag("g", inside, transform=transform, clip_path=clip)

    def _seen(self) -> Box:
        return view_through(self._view, self._inside)[0]

    def _sprite(self, sprite: Sprite) -> str:
        from gamekit.scene.pixels import piece_png

        cut, piece = sprite.cut, sprite.piece
        if not (cut.width and cut.height):
            return ""
        png = piece_png(piece, cut.flips, cut.tint, self.dark)
        box = sprite.x + cut.left, sprite.y + cut.top, cut.width, cut.height
        x, y, width, height = box if sprite.angle else self._on_pixels(box)
        crisp = piece.crisp and self._enlarges(abs(sprite.scale))
        name = self._define("g", _pixels(png, (0, 0, width, height), crisp))
        transform = f"translate({x:.9g} {y:.9g})"
        if sprite.angle:
            middle = cut.middle[0] - cut.left, cut.middle[1] - cut.top
            transform += f" rotate({sprite.angle:g} {middle[0]:g} {middle[1]:g})"
        return _tag("use", href=name.removeprefix("url(").removesuffix(")"), transform=transform)

    def _tiles(self, tiles: Tiles) -> str:
        from gamekit.scene.pixels import tiles_png

        view, drawn = self._seen(), ""
        if found := tiles_png(tiles, view, self.dark):
            crisp = tiles.grid.is_crisp and self._enlarges(1)
            drawn = _pixels(found[0], self._on_pixels(found[1]), crisp)
        return drawn + "".join(map(self.thing, tiles.things_in(view)))

    def _enlarges(self, scale: float) -> bool:
        scale *= view_through(self._view, self._inside)[1]
        return scale * (self._pixels[0] if self._pixels else 1) > 0.99

    def _on_pixels(self, box: Area) -> Area:
        """Moved to whole pixels, as on the canvas, or pictures side by side would show a seam."""
        if not self._pixels or any(g.angle or min(g.scale, g.stretch) <= 0 for g in self._inside):
            return box
        (across, down), left, top = self._pixels, 0.0, 0.0
        for group in self._inside:
            left, top = left + across * group.x, top + down * group.y
            across, down = across * group.scale * group.stretch, down * group.scale
        return (
            (floor(left + box[0] * across + 0.501) - left) / across,
            (floor(top + box[1] * down + 0.501) - top) / down,
            ceil(box[2] * across - 0.01) / across,
            ceil(box[3] * down - 0.01) / down,
        )

    def _text(self, text: Text) -> str:
        size, lines = set_text(text)
        style = {
            "font_size": size,
            "font_weight": WEIGHTS[text.bold],
            "text_anchor": _ANCHORS[text.align],
            "fill": css(text.fill, self.dark),
            "font_family": _EMOJI_FAMILY if _EMOJI.fullmatch(str(text.text)) else None,
            "xml:space": "preserve",
        }
        return "".join(_tag("text", _safe(line), x=text.x, y=y, **style) for line, y in lines)

    def _paint(self, shape: Shape) -> dict[str, object]:
        fill = fill_of(shape)
        if isinstance(fill, Gradient):
            stops = "".join(
                _tag("stop", offset=offset, stop_color=css(colour, self.dark))
                for offset, colour in enumerate((fill.start, fill.end))
            )
            if fill.radial:
                painted = self._define("radialGradient", stops)
            else:
                painted = self._define("linearGradient", stops, x2=0, y2=1)
        else:
            painted = css(fill, self.dark) if fill else "none"
        if not shape.stroke:
            return {"fill": painted}
        stroke = css(shape.stroke, self.dark)
        return {"fill": painted, "stroke": stroke, "stroke_width": shape.line_width}

    def _define(self, kind: str, inside: str, **attributes: object) -> str:
        # Named by content, so that two pictures in one page never take each other's.
        name = f"gk{crc32((kind + inside).encode()):x}"
        self.definitions[name] = _tag(kind, inside, id=name, **attributes)
        return f"url(#{name})"


def _pixels(png: bytes, box: Area, crisp: bool) -> str:
    return _tag(
        "image",
        href=f"data:image/png;base64,{b64encode(png).decode()}",
        preserveAspectRatio="none",
        image_rendering="optimizeSpeed" if crisp else None,
        style="image-rendering:pixelated" if crisp else None,
        **_frame(Rect(*box)),
    )


def _frame(thing: Rect | Image) -> dict[str, object]:
    x, y = thing.x + min(0, thing.width), thing.y + min(0, thing.height)
    return {"x": x, "y": y, "width": abs(thing.width), "height": abs(thing.height)}


def _points(thing: Line | Polygon) -> str:
    return " ".join(f"{_short(x)},{_short(y)}" for x, y in thing.points)
