"""Cuts a sheet into frames: by their size, or by Aseprite's or TexturePacker's JSON."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.action.picture_files import is_pixel_art, read_picture
from gamekit.parts.folders import GameFile
from gamekit.scene.pictures import Picture, Piece

MOST_FRAMES = 20_000
_EXPORT = (
    "In Aseprite choose File > Export > Export Sprite Sheet, with JSON Data ticked. "
    "In TexturePacker choose the JSON (Hash) or JSON (Array) format."
)
_ENDING = re.compile(r"\.(png|gif|jpe?g|webp|ase|aseprite|psd|bmp|tga)$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?)[\s_\-/.(]*(\d{1,9})\)?")


@dataclass
class Sheet:
    pieces: list[Piece]
    milliseconds: dict[int, float] = field(default_factory=dict)
    """How long each frame shows, where the file says."""
    animations: dict[str, list[int]] = field(default_factory=dict)
    plays: dict[str, int] = field(default_factory=dict)
    """For an animation that stops, how many frames it shows first."""
    names: dict[str, int] = field(default_factory=dict)
    """Single frames, by the files that they were packed from."""


def cut_by_size(picture: Picture, frame: Any, crisp: bool | None) -> Sheet:
    """Frames run along each row, from the top left."""
    size = picture.width, picture.height
    frame = size if frame is None else (frame, frame) if type(frame) is int else frame
    is_pair = isinstance(frame, (tuple, list)) and len(frame) == 2
    if not is_pair or not all(isinstance(n, (int, float)) and n >= 1 and not n % 1 for n in frame):
        raise GameError(
            f"frame is one frame's width and height in pixels, as in frame=(16, 16), "
            f"not {brief(frame)}."
        )
    width, height = map(int, frame)
    if picture.width % width or picture.height % height:
        fits = tuple(map(_nearest_divisor, size, (width, height)))
        raise GameError(
            f'"{picture.name}" is {size[0]} by {size[1]} pixels, which does not divide into frames '
            f"of {width} by {height}. Give a size that does, such as frame={fits}, "
            "or export the sheet with no gaps or border."
        )
    _check_count(picture.name, picture.width // width * (picture.height // height))
    crisp = is_pixel_art(picture) if crisp is None else crisp
    corners = ((x, y) for y in range(0, size[1], height) for x in range(0, size[0], width))
    return Sheet([Piece(picture, x, y, width, height, crisp=crisp) for x, y in corners])


def _nearest_divisor(whole: int, wanted: int) -> int:
    divisors = (n for n in range(whole, 0, -1) if not whole % n)
    return min(divisors, key=lambda n: abs(n - wanted))


def _check_count(name: str, count: int) -> None:
    if count > MOST_FRAMES:
        raise GameError(
            f'"{name}" would have {count:,} frames, and the limit is {MOST_FRAMES:,}. '
            "Use bigger frames, or several sheets."
        )


def cut_by_json(file: GameFile, crisp: bool | None) -> Sheet:
    try:
        data = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise GameError(f'"{file.name}" is damaged{line}. Export it again. {_EXPORT}') from None
    if isinstance(data, dict) and ("tilesets" in data or "tilewidth" in data):
        raise GameError(f'"{file.name}" is from Tiled. Open a map with gk.TileMap.')
    try:
        return _exported(file, data, crisp)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise GameError(f'"{file.name}" does not describe a sprite sheet. {_EXPORT}') from None


def _exported(file: GameFile, data: dict[str, Any], crisp: bool | None) -> Sheet:
    meta, sheet = data.get("meta") or {}, Sheet([])
    # TexturePacker's export for Phaser has a list of pictures, each with its own frames.
    for page in data.get("textures") or [meta | {"frames": data["frames"]}]:
        frames = page["frames"]
        listed = (
            frames.items() if isinstance(frames, dict) else [(f.get("filename"), f) for f in frames]
        )
        _check_count(file.name, len(sheet.pieces) + len(listed))
        picture = _picture_for(file, page.get("image"))
        for name, frame in listed:
            number = len(sheet.pieces)
            sheet.pieces.append(_piece(file, picture, frame, crisp))
            sheet.names[_ENDING.sub("", name or str(number))] = number
            if "duration" in frame:
                sheet.milliseconds[number] = int(frame["duration"])
    if not sheet.pieces:
        raise GameError(f'"{file.name}" has no frames. {_EXPORT}')
    for tag in meta.get("frameTags") or ():
        _add_tag(file, sheet, tag)
    for name, members in (data.get("animations") or {}).items():
        sheet.animations[name] = [sheet.names[_ENDING.sub("", member)] for member in members]
    sheet.animations = {name: f for name, f in sheet.animations.items() if f}
    if not sheet.animations and "frameTags" not in meta:
        sheet.animations = _numbered_runs(sheet.names)
    return sheet


def _picture_for(file: GameFile, named: str | None) -> Picture:
    """Old versions of Aseprite write the whole path that the picture had on the artist's disk."""
    name = named or f"{file.path.stem}.png"
    if re.match(r"[A-Za-z]:|[\\/]", name):
        name = re.split(r"[\\/]", name)[-1]
    return read_picture(name, file)


def _piece(file: GameFile, picture: Picture, frame: dict[str, Any], crisp: bool | None) -> Piece:
    left, top, width, height = (int(frame["frame"][key]) for key in "xywh")
    inner, outer = frame.get("spriteSourceSize") or {}, frame.get("sourceSize") or {}
    trimmed = (
        int(inner.get("x", 0)),
        int(inner.get("y", 0)),
        int(outer.get("w", width)),
        int(outer.get("h", height)),
    )
    if turned := bool(frame.get("rotated")):
        width, height = height, width
    if min(left, top) < 0 or min(width, height, *trimmed[2:]) < 1:
        raise ValueError
    if left + width > picture.width or top + height > picture.height:
        raise GameError(
            f'"{file.name}" has a frame outside "{picture.name}", which is {picture.width} by '
            f"{picture.height} pixels. Export the picture and its JSON again, together."
        )
    crisp = is_pixel_art(picture) if crisp is None else crisp
    return Piece(picture, left, top, width, height, turned=turned, trimmed=trimmed, crisp=crisp)


def _add_tag(file: GameFile, sheet: Sheet, tag: dict[str, Any]) -> None:
    name, first, last = str(tag["name"]), int(tag["from"]), int(tag["to"])
    if not 0 <= first <= last < len(sheet.pieces):
        raise GameError(
            f'"{file.name}" has {len(sheet.pieces)} frames, but its tag {brief(name)} runs from '
            f"{first} to {last}. Export it again with all frames, and with Ignore Empty unticked."
        )
    direction, repeats = tag.get("direction") or "forward", int(tag.get("repeat") or 0)
    frames = list(range(first, last + 1))[:: -1 if direction.endswith("reverse") else 1]
    shown = repeats * len(frames)
    if direction.startswith("pingpong"):
        shown = (
            repeats and repeats * (len(frames) - 1) + 1
        )  # There is one repeat, and back another.
        frames += frames[-2:0:-1]
    if name not in sheet.animations:  # Aseprite too takes the first tag of a name.
        sheet.animations[name], sheet.plays[name] = frames, max(0, shown)


def _numbered_runs(names: dict[str, int]) -> dict[str, list[int]]:
    """Frames from run_1.png, run_2.png and so on make the animation "run"."""
    runs: dict[str, list[tuple[int, int]]] = {}
    for name, frame in names.items():
        if (found := _NUMBERED.fullmatch(name[-200:])) and found[1]:
            runs.setdefault(found[1], []).append((int(found[2]), frame))
    return {name: [frame for _, frame in sorted(run)] for name, run in runs.items()}
