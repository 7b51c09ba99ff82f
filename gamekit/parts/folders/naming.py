"""Finds the names of other files in a game's code, maps and spreadsheets. Nothing is run."""

import ast
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from html import unescape

from gamekit.parts.files import MB, decode
from gamekit.parts.folders.carrying import MAPS, PICTURES, SHEETS

_HOLE = re.compile(r"\{[^{}]*\}|%[-0-9.]*[sdi]")
_QUOTED = re.compile(r'"([^"\n]{1,200}\.\w{2,4})"')
_NEEDED = re.compile(r'\b(?:source|template|image)"?\s*[=:]\s*"([^"\n]{1,200})"')
_CELL = re.compile(r'"((?:[^"]|"")*)"|([^,;|\t"\n]+)')
_EXCEL_TEXT = re.compile(r"<t(?: [^<>]*)?>([^<]{1,200})</t>")


def texts_in(tree: ast.AST) -> Iterator[str]:
    """Each short text in the code. One that is put together has * for each unknown piece."""
    left = [tree]
    while left:
        text = ""
        for piece in _pieces(left.pop()):
            if isinstance(piece, ast.Constant) and isinstance(piece.value, str):
                text += piece.value
            else:
                text += "*"
                left += reversed(list(ast.iter_child_nodes(piece)))
        text = re.sub(r"\*+", "*", _HOLE.sub("*", text)) if len(text) <= 200 else ""
        if text.strip("*") and "\n" not in text:
            yield text


def pictures_typed_in(tree: ast.AST) -> Iterator[str]:
    """The pictures in each spreadsheet that is typed into the code. A docstring is not one."""
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) and node not in prose else None
        if isinstance(text, str) and "\n" in text:
            cells = map(str.strip, _cells(text.encode(errors="replace")))
            yield from (cell for cell in cells if cell.lower().endswith(PICTURES))


def _pieces(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a sum or an f-string, in order. Anything else is its own one part."""
    left = [node]
    while left:
        match left.pop():
            case ast.JoinedStr(values=parts):
                left += reversed(parts)
            case ast.BinOp(left=first, op=ast.Add(), right=second):
                left += second, first
            case piece:
                yield piece


def imports_in(tree: ast.AST, folder: str) -> Iterator[list[str]]:
    """The parts of each name that may be a module. `folder` holds the code."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = folder.split("/") if folder and node.level else []
            home = above[: len(above) - node.level + 1] + (node.module or "").split(".")
            yield from ([*filter(None, home), alias.name] for alias in node.names)


def named_in(name: str, data: bytes) -> Iterator[tuple[str, bool]]:
    """What a map, a sheet of sprites or a spreadsheet names, and whether it surely is a file."""
    if name.lower().endswith(MAPS):
        text = decode(data)
        is_xml = text.lstrip().startswith("<")
        for pattern, sure in ((_NEEDED, True), (_QUOTED, False)):
            for found in pattern.findall(text):
                with suppress(ValueError):
                    yield unescape(found) if is_xml else json.loads(f'"{found}"'), sure
    elif name.lower().endswith(SHEETS):
        for cell in _cells(data):
            yield cell.strip(), cell.strip().lower().endswith(PICTURES)


def _cells(data: bytes) -> Iterator[str]:
    if not data.startswith(b"PK"):
        yield from (quoted or bare for quoted, bare in _CELL.findall(decode(data[: 2 * MB])))
        return
    damage = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as book:
        parts = [n for n in book.namelist() if n.startswith(("xl/sharedStrings", "xl/worksheets"))]
        for part in sorted(parts)[:20]:
            with book.open(part) as file:
                text = file.read(5 * MB).decode(errors="replace")
            yield from map(unescape, _EXCEL_TEXT.findall(text))
