"""A notebook's page, for a visitor who has joined."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, authenticated

import gamekit
from gamekit.classroom import joining, people
from gamekit.classroom.roster import namesakes
from gamekit.core import GameError
from gamekit.server import manual
from gamekit.server.named_files import named_by
from gamekit.server.pages import NoticeHandler, PageHandler
from gamekit.server.share import kernels
from gamekit.server.share.channel import MAX_UPLOAD
from gamekit.server.site import GALLERY, Site
from gamekit.store import database, visitor

CLASS, DASHBOARD = "class.ipynb", "dashboard.ipynb"
LINKS = {
    DASHBOARD: "Dashboard",
    CLASS: "Class",
    GALLERY: "Games",
    "rooms.ipynb": "Rooms",
    "design_test.ipynb": "Design test",
}


class ClassHandler(NoticeHandler):
    """What every page of a class server has: a header for its visitor, and a way in for others."""

    has_namesake = False

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def get_login_url(self) -> str:
        return f"{self.base_url}join"

    def places(self) -> dict[str, str]:
        """The title of each page in the header. The first is where the visitor lands."""
        pages, guest = self.site.pages(), self.current_user
        titles = {name: title for name, title in LINKS.items() if name in pages}
        titles.setdefault(self.site.front_page, "Game")
        return {name: title for name, title in titles.items() if guest.teaches or name != DASHBOARD}

    def frame(self) -> dict[str, Any]:
        frame = super().frame() | {"home": self.base_url, "has_gallery": False}
        frame["manual"] = manual.front_page(self.base_url)
        if not (guest := getattr(self, "_jupyter_current_user", None)):
            return frame
        links = [(title, self.page_url(name)) for name, title in self.places().items()]
        you = ("Your classes" if guest.teaches else guest.visitor.name, f"{self.base_url}you")
        frame |= {"links": links, "you": you, "max_upload": MAX_UPLOAD}
        return frame | {"namesake": self.has_namesake}


class ClassPage(ClassHandler, PageHandler):
    @authenticated
    async def get(self, path: str = "") -> None:
        guest = self.current_user
        if path == DASHBOARD and not guest.teaches:
            raise HTTPError(403, "%s", "The dashboard is for the teacher.")
        readable = await asyncio.to_thread(self._readable, path)
        env = {"GAMEKIT_JOIN_URL": self.settings["join_url"], "GAMEKIT_READABLE": readable}
        env["GAMEKIT_PLAYER_URL"] = self.settings["player_url"]
        kernels.asking.set((guest, env))
        with visitor.acting_as(guest.visitor), suppress(GameError):
            await asyncio.to_thread(namesakes.gather)
            self.has_namesake = await asyncio.to_thread(namesakes.has_earlier, unread=True)
        await self.render_page(path)
        with visitor.acting_as(guest.visitor), suppress(GameError):
            await asyncio.to_thread(people.touch)

    def _readable(self, path: str) -> str:
        """gamekit's own files, and those beside a teacher's notebook that its code names."""
        places = [Path(gamekit.__file__).parent]
        if path in self.site.notebooks():
            with suppress(GameError):  # The page itself says what is wrong with the notebook.
                folder = Path(self.kernel_manager.root_dir).resolve()
                named, _ = named_by(self.site.page(path), folder)
                places += [file for file in named if not _is_stored_data(file.resolve())]
        return os.pathsep.join(str(place.resolve()) for place in places)


def _is_stored_data(file: Path) -> bool:
    stored = Path(str(database.url().database)).resolve()
    is_key = file == (database.home() / joining.KEY_FILE).resolve()
    return is_key or (file.parent == stored.parent and file.name.startswith(stored.name))
