"""Serves the manual, which MkDocs builds from docs/ when it is first asked for."""

import asyncio
import atexit
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tornado.web import RedirectHandler

from gamekit.server import guard
from gamekit.server.assets import AssetHandler
from gamekit.server.site import shipped


def front_page(base_url: str) -> str:
    return f"{base_url}manual/index.html"


def routes(base_url: str, folder: Path) -> list[Any]:
    """`folder` is where it will be built. It needs no login, since nothing in it is private."""
    place = f"{re.escape(base_url)}manual"
    return [
        (f"{place}/?", RedirectHandler, {"url": front_page(base_url), "permanent": False}),
        (f"{place}/(.+)", ManualHandler, {"folders": [folder], "building": asyncio.Lock()}),
    ]


def build(folder: Path) -> None:
    """In a process of its own, so that a server neither waits for MkDocs nor keeps it in memory."""
    draft = folder.with_suffix(".part")
    options = ("--quiet", "--config-file", shipped("mkdocs.yml"), "--site-dir", draft)
    # -P keeps a student's own markdown.py or yaml.py, in the working folder, from being imported.
    subprocess.run([sys.executable, "-P", "-m", "mkdocs", "build", *options], check=True)
    draft.rename(folder)


class ManualHandler(AssetHandler):
    keeping = "no-cache"

    def initialize(self, folders: list[Path], building: asyncio.Lock) -> None:  # type: ignore[override]
        super().initialize(folders)
        self.building = building

    def set_default_headers(self) -> None:
        for name, value in guard.HEADERS.items():
            self.set_header(name, value)

    async def prepare(self) -> None:
        async with self.building:
            if not (folder := Path(self.folders[0])).exists():
                await asyncio.to_thread(build, folder)

    def write_error(self, status_code: int, **_: Any) -> None:
        if status_code == 404:
            front = "../" * self.path_args[0].count("/") + "index.html"
            self.finish(f'The manual has no such page. <a href="{front}">Start at the front</a>.')
        else:
            self.finish("The manual could not be shown. The server's terminal says why.")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """`gamekit lab` has the manual too."""
    atexit.register(shutil.rmtree, scratch := tempfile.mkdtemp(prefix="gamekit-"), True)
    server.web_app.add_handlers(".*$", routes(server.base_url, Path(scratch, "manual")))
