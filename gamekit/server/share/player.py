"""Serves what a browser needs to run games itself. None of it is any student's."""

import asyncio
from functools import cache

from tornado.web import RequestHandler

from gamekit.player import pages, parts


@cache
def _page() -> bytes:
    return pages.framed_page(pages.About("The game")).encode()


class PlayerFiles(RequestHandler):
    """The address has the runtime's version. The rest may change, so the browser asks again."""

    def initialize(self, runtime: bytes) -> None:
        self.runtime = runtime

    async def get(self, name: str) -> None:
        # Not as HTML: the page must only ever be opened in a sandboxed frame.
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("X-Content-Type-Options", "nosniff")
        if name == "runtime":
            self.set_header("Cache-Control", "private, max-age=31536000, immutable")
            self.finish(self.runtime)
        else:
            self.set_header("Cache-Control", "private, no-cache")
            async with self.settings["packing"]:  # A class that arrives at once packs it once.
                made = await asyncio.to_thread(_page if name == "page" else parts.toolkit_part)
            self.finish(made)

    def compute_etag(self) -> str | None:
        return None if self.path_args == ["runtime"] else super().compute_etag()
