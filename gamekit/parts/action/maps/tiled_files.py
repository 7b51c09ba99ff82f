"""Hands Tiled's files to pytiled-parser, a part at a time.

Its own way in opens files by their paths, and a hand-in's folder is on no disk. So the files are
read here, and each part is first given what old and new versions of Tiled leave out.
"""

import base64
import json
import sys
import zlib
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from gamekit.core.errors import GameError
from gamekit.parts.files import MB
from gamekit.parts.folders import GameFile

MOST_BYTES = 40 * MB
DAMAGE = (ParseError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
DAMAGE += (RuntimeError, AssertionError, EOFError, zlib.error)  # type: ignore[assignment]

_LAYERS = ("layer", "objectgroup", "imagelayer", "group")
_UTF8 = "utf-8"
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_FOR_THE_EDITOR = ("wangsets", "transformations", "grid")
_OBJECT = {
    "id": 0,
    "x": 0,
    "y": 0,
    "width": 0,
    "height": 0,
    "rotation": 0,
    "visible": 1,
    "name": "",
}


class Placed(NamedTuple):
    """An object as the library reads it, and what its file really said."""

    parsed: Any
    given: frozenset[str]
    template: str = ""


def damaged(file: GameFile, why: object) -> GameError:
    lacks = f"it has no {why}" if isinstance(why, KeyError) else str(why).rstrip(".")
    return GameError(
        f"{file.name} is damaged, or is not from Tiled ({lacks}). Save it again in Tiled."
    )


def root_of(file: GameFile) -> Any:
    """An Element or a dict, whatever the file's name ends in."""
    text = file.text.strip()
    if not text.startswith(("<", "{")):
        raise GameError(
            f"{file.name} is not a file from Tiled. Save the map there as .tmx or .tmj. "
            "A map made of text ends in .txt."
        )
    try:
        if text.startswith("{"):
            return json.loads(text, object_hook=_mend_property)
        if "<!ENTITY" in text:
            raise ValueError("it declares entities")
        root = fromstring(text)
        for element in reversed(list(root.iter("property"))):  # The innermost come first.
            if element.get("type") == "class":
                fields(element)["value"] = properties_of(element)
            _mend_property(fields(element))
        return root
    except DAMAGE as error:
        raise damaged(file, error) from None


def fields(node: Any) -> dict[str, Any]:
    return node.attrib if isinstance(node, Element) else node


def kind_of(node: Any) -> str:
    """Such as "map", "tileset" or "objectgroup"."""
    return node.tag if isinstance(node, Element) else str(node.get("type", ""))


def children(node: Any, key: str, *tags: str) -> list[Any]:
    """The list under a key of JSON, or the elements with those tags."""
    if isinstance(node, Element):
        return [child for child in node if child.tag in (tags or (key,))]
    found = node.get(key) or []
    return found if isinstance(found, list) else [found]


def layers_in(node: Any) -> list[Any]:
    return children(node, "layers", *_LAYERS)


def chunks_in(layer: Any) -> list[Any]:
    return layer.findall("data/chunk") if isinstance(layer, Element) else children(layer, "chunks")


def properties_of(node: Any) -> dict[str, Any]:
    held = node.find("properties") if isinstance(node, Element) else node.get("properties")
    return {} if held is None else dict(_parser(node, "properties")(held))


def layer_of(node: Any, size: tuple[int, int]) -> Any:
    """Without the layers or objects inside it."""
    _fill(node, name="", opacity=1, visible=1, offsetx=0, offsety=0, draworder="topdown")
    _fill(node, width=size[0], height=size[1])
    if isinstance(node, Element):
        bare = Element(node.tag, node.attrib)
        bare.extend(children(node, "", "properties", "data", "image"))
        if bare.tag == "imagelayer" and not any(i.get("source") for i in bare.iter("image")):
            bare.tag = "group"
        for data in children(bare, "data"):
            _mend_data(data, node)
            if not (len(data) or (data.text or "").strip()):
                bare.remove(data)
        return _parser(node, "layer")(bare, _UTF8)
    emptied = {**node, "layers": [], "objects": []}
    if emptied["type"] == "imagelayer" and not emptied.get("image"):
        emptied["type"] = "group"
    _mend_data(emptied, node)
    return _parser(node, "layer")(emptied, _UTF8)


def objects_in(node: Any) -> Iterator[Placed]:
    return map(object_of, children(node, "objects", "object"))


def object_of(node: Any) -> Placed:
    template, given = fields(node).pop("template", ""), frozenset(fields(node))
    _fill(node, **_OBJECT)
    return Placed(_parser(node, "tiled_object")(node, _UTF8), given, template)


def tileset_of(node: Any) -> tuple[Any, dict[int, list[Placed]]]:
    """A tileset, and the shapes that are drawn on its tiles for collisions."""
    _fill(node, name="", tilecount=0, columns=0, spacing=0, margin=0)
    if not isinstance(node, Element) and isinstance(node.get("tiles"), dict):
        node["tiles"] = [{**tile, "id": int(at)} for at, tile in node["tiles"].items()]
    shapes = {}
    for tile in children(node, "tiles", "tile"):
        for group in children(tile, "objectgroup"):
            shapes[int(fields(tile)["id"])] = list(objects_in(group))
        _drop(tile, "objectgroup")
    for image in node.iter("image") if isinstance(node, Element) else ():
        _fill(image, width=0, height=0)
    _drop(node, *_FOR_THE_EDITOR)
    return _parser(node, "tileset")(node, 1, _UTF8), shapes


def css_colour(text: str) -> str:
    """Tiled writes the opacity first."""
    digits = text.lstrip("#")
    return digits and "#" + (digits[2:] + digits[:2] if len(digits) == 8 else digits)


def _parser(node: Any, part: str) -> Any:
    language = "tmx" if isinstance(node, Element) else "json"
    return import_module(f"pytiled_parser.parsers.{language}.{part}").parse


def _fill(node: Any, **usual: Any) -> None:
    fields(node).update(usual | fields(node))


def _drop(node: Any, *names: str) -> None:
    if isinstance(node, Element):
        node[:] = [child for child in node if child.tag not in names]
    for name in names:
        fields(node).pop(name, None)


def _mend_property(held: dict[str, Any]) -> dict[str, Any]:
    """Values become plain ones, which are the same from both formats and on every platform."""
    if "name" in held and "value" in held:
        kind = held.get("type", "string")
        if kind == "color":
            held["value"] = css_colour(held["value"])
        held["type"] = {"color": "string", "file": "string", "object": "int"}.get(kind, kind)
    return held


def _mend_data(data: Any, layer: Any) -> None:
    """Leave only the encodings that the library reads, and none that could unpack without end."""
    said, chunks = fields(data), chunks_in(layer)
    packing, said["compression"] = said.get("compression"), ""
    if said.get("encoding") != "base64":
        said.pop("encoding", None)
    for part in chunks or [data]:
        if isinstance(part, Element) and (tiles := part.findall("tile")):
            part.text = ",".join(tile.get("gid", "0") for tile in tiles)
        text = part.text if isinstance(part, Element) else part.get("data")
        if packing and text and text.strip():
            sides = fields(part if chunks else layer)
            most = 4 * int(sides["width"]) * int(sides["height"]) + 4
            plain = base64.b64encode(_unpacked(base64.b64decode(text), packing, most)).decode()
            if isinstance(part, Element):
                part.text = plain
            else:
                part["data"] = plain


def _unpacked(packed: bytes, packing: str, most: int) -> bytes:
    if packing in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if packing != "zstd":
        raise ValueError(f"its tiles are packed with {packing}")
    try:
        zstd = import_module(_ZSTD)
    except ImportError:
        raise GameError(
            "This Python can't unpack a map that was saved with Zstandard. In Tiled, open Map, "
            "Map Properties, and set Tile Layer Format to CSV."
        ) from None
    try:
        return zstd.ZstdDecompressor().decompress(packed, most)  # type: ignore[no-any-return]
    except zstd.ZstdError as error:
        raise ValueError(error) from None
