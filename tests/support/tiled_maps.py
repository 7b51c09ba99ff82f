"""Writes small maps as Tiled's documentation describes them, in both of its formats."""

import base64
import gzip
import json
import struct
import sys
import zlib
from random import Random

from PIL import Image

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SIDE = 4
ACROSS, DOWN, DIAGONAL = 0x80000000, 0x40000000, 0x20000000
PACKERS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILESET = {"name": "noise", "tilewidth": SIDE, "tileheight": SIDE, "margin": 1, "spacing": 2}


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def write_tileset(folder, tiles=""):
    """art/noise.tsx and .tsj, with six tiles that no flip leaves alone. Gives their pictures."""
    (folder / "art").mkdir(exist_ok=True)
    sheet = Image.frombytes("RGB", (18, 12), Random(1).randbytes(18 * 12 * 3))
    sheet.save(folder / "art" / "noise.png")
    xml = f'<tileset {attributes(TILESET)}><image source="noise.png"/>{tiles}</tileset>'
    (folder / "art" / "noise.tsx").write_text(xml)
    (folder / "art" / "noise.tsj").write_text(json.dumps({**TILESET, "image": "noise.png"}))
    corners = [(x, y) for y in (1, 7) for x in (1, 7, 13)]
    return {n: sheet.crop((x, y, x + SIDE, y + SIDE)) for n, (x, y) in enumerate(corners, 1)}


def encoded(rows, encoding, as_json=False):
    cells = [cell for row in rows for cell in row]
    if encoding in PACKERS:
        packed = PACKERS[encoding](struct.pack(f"<{len(cells)}I", *cells))
        return base64.b64encode(packed).decode()
    if encoding == "xml":
        return "".join(f'<tile gid="{cell}"/>' if cell else "<tile/>" for cell in cells)
    return cells if as_json else "\n" + ",".join(map(str, cells)) + "\n"


def how(encoding):
    if encoding in ("xml", "csv", "base64"):
        return {} if encoding == "xml" else {"encoding": encoding}
    return {"encoding": "base64", "compression": encoding}


def size_of(rows):
    return {"width": len(rows[0]), "height": len(rows)}


def layer(name, rows, encoding="csv", corners=None, inside="", **more):
    """With `corners`, the rows are a chunk at each of them."""
    text = encoded(rows, encoding)
    if corners is not None:
        size = attributes(size_of(rows))
        text = "".join(f'<chunk x="{x}" y="{y}" {size}>{text}</chunk>' for x, y in corners)
    data = f"<data {attributes(how(encoding))}>{text}</data>"
    return f"<layer {attributes({'name': name, **size_of(rows), **more})}>{inside}{data}</layer>"


def json_layer(name, rows, encoding="csv", corners=None):
    held = {"data": encoded(rows, encoding, as_json=True)}
    if corners is not None:
        held = {"chunks": [{"x": x, "y": y, **size_of(rows), **held} for x, y in corners]}
    return {"type": "tilelayer", "name": name, **size_of(rows), **how(encoding), **held}


def write_map(path, *layers, width=8, height=6, tileset="art/noise.tsx", **more):
    facts = {"orientation": "orthogonal", "width": width, "height": height}
    facts |= {"tilewidth": SIDE, "tileheight": SIDE, **more}
    if path.suffix == ".tmx":
        sets = f'<tileset firstgid="1" source="{tileset}"/>'
        head = '<?xml version="1.0" encoding="UTF-8"?>\n'
        path.write_text(f"{head}<map {attributes(facts)}>\n{sets}\n{''.join(layers)}\n</map>\n")
    else:
        sets = [{"firstgid": 1, "source": tileset}]
        path.write_text(json.dumps({**facts, "tilesets": sets, "layers": layers}))
    return path
