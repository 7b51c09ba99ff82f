"""Reads palettes: GIMP .gpl, .hex lists, JASC .pal and Paint.NET text."""

import os
import re

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.parts.files import MB
from gamekit.parts.folders import read_file

MAX_BYTES = 1 * MB
MAX_COLOURS = 4096

_CHANNELS = re.compile(r"(-?\d{1,9})[\s,;]+(-?\d{1,9})[\s,;]+(-?\d{1,9})(?:[\s,;].*)?")
_HEX = re.compile(r"(#|0x)?([0-9a-f]{8}|[0-9a-f]{6}|(?<=#)[0-9a-f]{3})", re.IGNORECASE)
_GIMP_FIELD = re.compile(r"(name|columns|channels)\s*:", re.IGNORECASE)
_REMARK = re.compile(r"^\s*;.*|\s;\s*(?![#\s]*[0-9a-fA-F]{6}).*|//.*|(^|\s)#(\s.*|$)")


def read(path: str | os.PathLike[str], most: int = MAX_COLOURS) -> tuple[str, ...]:
    """A palette file's colours as "#rrggbb", in order and without repeats."""
    file = read_file(path, MAX_BYTES)
    return parse(file.text, most, file.name)


def parse(text: str, most: int = MAX_COLOURS, source: str = "The palette") -> tuple[str, ...]:
    """The colours in a palette's text. Its format is told from the text, not from a file's name."""
    if text.startswith(("RIFF", "\x89PNG", "‰PNG")) or "\0" in text:
        raise GameError(f"{source} is not a text palette. Export it as .gpl, .hex or JASC .pal.")
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > 1 and lines[1][1].upper().startswith(("GIMP PALETTE", "JASC-PAL")):
        del lines[0]  # A title.
    header = lines[0][1].upper() if lines else ""
    if header.startswith("GIMP PALETTE"):
        rows = [row for row in lines[1:] if not (row[1][0] == "#" or _GIMP_FIELD.match(row[1]))]
        found = [(number, _from_channels(line, source, number)) for number, line in rows]
    elif header.startswith("JASC-PAL"):
        found = _jasc(lines, source)
    else:
        found = _hex_list(lines, source)
    first_lines: dict[str, int] = {}
    for number, colour in found:
        first_lines.setdefault(colour, number)
    colours = tuple(first_lines)
    if not colours:
        raise GameError(f'{source} has no colours. Write one on each line, such as "#ff8800".')
    if len(colours) > most:
        extra = colours[most]
        raise GameError(
            f"{source} has {len(colours):,} colours, and the limit is {most:,}. "
            f"The first one too many is {extra}, on line {first_lines[extra]}."
        )
    return colours


def _jasc(lines: list[tuple[int, str]], source: str) -> list[tuple[int, str]]:
    if len(lines) < 3 or not re.fullmatch(r"[0-9]{1,9}", lines[2][1]):
        raise GameError(f"{source}, line 3: a JASC palette gives its number of colours here.")
    found = [(number, _from_channels(line, source, number)) for number, line in lines[3:]]
    if len(found) != int(lines[2][1]):
        raise GameError(
            f"{source}, line {lines[2][0]}: it promises {lines[2][1]} colours, but has "
            f"{len(found)}. Correct that number, or export the palette again."
        )
    return found


def _from_channels(line: str, source: str, number: int) -> str:
    match = _CHANNELS.fullmatch(line)
    if not match or not all(0 <= int(channel) <= 255 for channel in match.groups()):
        raise GameError(
            f"{source}, line {number}: {brief(line)} is not a colour. "
            "Write red, green and blue, each from 0 to 255: 255 136 0."
        )
    return "#" + bytes(map(int, match.groups())).hex()


def _hex_list(lines: list[tuple[int, str]], source: str) -> list[tuple[int, str]]:
    found = []
    for index, (number, line) in enumerate(lines):
        words = re.findall(r"""[^\s,;"']+""", _REMARK.sub("", line))
        matches = [_HEX.fullmatch(word) for word in words]
        if index == 0 and len(lines) > 1 and _is_title(words):
            continue
        for word, match in zip(words, matches, strict=True):
            if not match:
                raise GameError(
                    f"{source}, line {number}: {brief(word)} is not a colour. "
                    "Write six hex digits, such as ff8800."
                )
            found.append((number, _from_hex(match[1], match[2].lower())))
    return found


def _is_title(words: list[str]) -> bool:
    """A mistyped colour is no title, so a title has no word that is nearly one."""
    return not any(
        word[0] == "#" or sum(map("0123456789abcdef".count, word.lower())) >= max(5, len(word) - 2)
        for word in words
    )


def _from_hex(prefix: str | None, digits: str) -> str:
    if len(digits) == 3:
        return "#" + "".join(digit * 2 for digit in digits)
    # Paint.NET puts opacity first, and the web, which writes "#", puts it last.
    return "#" + (digits[:6] if prefix == "#" else digits[-6:])
