"""Serves scripts, styles and fonts: compressed once, and then kept by the browser."""

import gzip
import hashlib
import mimetypes
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

from gamekit import link, upstream
from gamekit.scene import theme
from gamekit.upstream import voila_scripts

STATIC = Path(__file__).parent / "static"
LINK = Path(link.__file__).parent
FONTS = Path(theme.__file__).parent / "fonts"
# Windows takes these from a registry that other programs often get wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


@cache
def edition() -> str:
    """A part of every file's address, which changes whenever any of the files may have."""
    packages = ("voila", "nbconvert", "jupyterlab_widgets", "anywidget", "ipycanvas")
    digest = hashlib.sha256(" ".join(map(metadata.version, packages)).encode())
    files = [file for folder in (STATIC, upstream.STATIC, FONTS) for file in folder.iterdir()]
    for file in sorted([Path(voila_scripts.__file__), *LINK.glob("*.js"), *files]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


@cache
def colours() -> str:
    """The theme's colours, as CSS variables."""
    light, dark = (f":root{{{theme.css_variables(hues)}}}" for hues in (theme.LIGHT, theme.DARK))
    return f"{light}@media (prefers-color-scheme:dark){{{dark}}}"


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 3)


class AssetHandler(RequestHandler):
    keeping = "private, max-age=31536000, immutable"

    def initialize(self, folders: Sequence[str | Path]) -> None:
        self.folders = folders

    def get(self, name: str) -> None:
        file = self._find(name)
        kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", self.keeping)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Vary", "Accept-Encoding")
        if file.suffix in _TYPES and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(file))
        else:
            self.finish(file.read_bytes())

    def compute_etag(self) -> None:
        return None

    def _find(self, name: str) -> Path:
        parts = name.split("/")
        if all(0 < len(p) < 200 and p[0] != "." and not {*p} & {*"\\:\0"} for p in parts):
            for folder in self.folders:
                if len(parts) < 10 and (file := Path(folder, *parts)).is_file():
                    return file
        raise HTTPError(404)
