"""The pages that need no kernel: joining, coming back, signing in and out, choosing a class."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from urllib.parse import unquote

import segno
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError, authenticated

from gamekit.classroom import classes, joining
from gamekit.classroom.roster import namesakes
from gamekit.core import GameError
from gamekit.server.share.attempts import Attempts
from gamekit.server.share.identity import COOKIE, COOKIE_DAYS, DATABASE_DOWN
from gamekit.server.share.pages import ClassHandler
from gamekit.store import visitor
from gamekit.store.database import StorageError

WAYS = ("join", "recover", "teacher")


class Doorkeeper:
    """What the door remembers between requests."""

    def __init__(self) -> None:
        self.attempts: dict[str, Attempts] = defaultdict(Attempts)
        self.queue = asyncio.Lock()  # Guesses sent together are counted one by one.


class FormHandler(ClassHandler):
    def show(self, template: str, status: int = 200, **values: Any) -> None:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        values |= {"frame": self.frame(), "base": self.base_url, "xsrf": self.xsrf_token.decode()}
        self.finish(self.get_template(template).render(**values))

    def check_xsrf_cookie(self) -> None:
        try:
            super().check_xsrf_cookie()
        except HTTPError:
            message = "This form needs cookies. Allow them, then open the page again."
            raise HTTPError(403, "%s", message) from None


class Landing(ClassHandler):
    @allow_unauthenticated
    def get(self, path: str = "") -> None:
        if self.current_user:
            self.redirect(self.page_url(next(iter(self.places()))))
        else:
            self.redirect(self.get_login_url())


class Door(FormHandler):
    """`way` is one of WAYS."""

    @allow_unauthenticated
    async def get(self, way: str = "join") -> None:
        code = self.get_query_argument("code", "")[:20] if way == "join" else ""
        if way == "join" and await self._is_in(code):
            self.redirect(self.base_url)
        elif way == "teacher" and self.current_user and self.current_user.teaches:
            self.redirect(self._next_page())
        else:
            self.show("door.html.j2", way=way, code=code)

    @allow_unauthenticated
    async def post(self, way: str) -> None:
        code, name = self.get_body_argument("code", ""), self.get_body_argument("name", "")
        try:
            await self._admit(way, code, name)
        except StorageError:
            raise HTTPError(503, "%s", DATABASE_DOWN) from None
        except GameError as error:
            status, problem = 400, str(error).removeprefix("Not saved: ")
            if isinstance(error, joining.WrongCode):
                status = 403
                if wait := self._attempts(way).wait(*self._asker()):
                    self.set_header("Retry-After", wait)
                    status, problem = 429, f"Too many wrong codes. Try again in {wait} seconds."
            kept = {"name": name[:200], "code": code[:20] if way == "join" else ""}
            self.show("door.html.j2", status, way=way, problem=problem, **kept)
        else:
            self.redirect(self._next_page(), status=303)

    async def _admit(self, way: str, code: str, name: str) -> None:
        # Only a class code is short enough to guess. A right key or recovery code always works,
        # so nobody can keep the teacher out.
        async with self.settings["doorkeeper"].queue if way == "join" else nullcontext():
            if way == "join" and self._attempts(way).wait(*self._asker()):
                raise joining.WrongCode("Too many wrong codes.")
            if way == "join" and code and await self._is_in(code):
                return  # The form was sent again, and a second student would hide their work.
            ways: dict[str, Callable[[], str]] = {
                "join": lambda: joining.join(code, name),
                "recover": lambda: joining.recover(code),
                "teacher": lambda: joining.sign_in_teacher(code),
            }
            try:
                token = await asyncio.to_thread(ways[way])
            except joining.WrongCode:
                self._attempts(way).failed(*self._asker())
                raise
        secure = self.settings["is_https"]
        options: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": secure}
        self.set_cookie(COOKIE, token, path=self.base_url, expires_days=COOKIE_DAYS, **options)

    async def _is_in(self, code: str) -> bool:
        """Whether the visitor has joined, and the code, if any, is that of their own class."""
        if not (guest := self.current_user):
            return False
        with visitor.acting_as(guest.visitor):
            own = await asyncio.to_thread(classes.current)
        return "".join(filter(str.isalnum, code)).upper() in ("", own.code)

    def _attempts(self, way: str) -> Attempts:
        attempts: Attempts = self.settings["doorkeeper"].attempts[way]
        return attempts

    def _asker(self) -> tuple[str, str]:
        address = str(self.request.remote_ip)
        if self.settings["behind_proxy"]:
            # The proxy wrote the last one, and the visitor any others.
            address = self.request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        return address, self.get_cookie("_xsrf", "")[:100]

    def _next_page(self) -> str:
        """The page that a link asked for, if it is one of ours."""
        wanted = self.get_query_argument("next", "")
        is_ours = wanted.startswith(self.page_url("")) and wanted.isascii() and wanted.isprintable()
        stays = ".." not in unquote(wanted)
        return wanted if is_ours and stays else str(self.base_url)


class You(FormHandler):
    """A student's name, or the teacher's classes; and the way out."""

    @authenticated
    async def get(self, path: str = "") -> None:
        await self._show()

    @authenticated
    async def post(self) -> None:
        guest, wish = self.current_user, self.get_body_argument("wish", "")
        if wish == "leave":
            await asyncio.to_thread(joining.sign_out, guest.token)
            await self.kernel_manager.end_pages_of(guest)
            self.clear_cookie(COOKIE, path=self.base_url)
            self.redirect(self.get_login_url(), status=303)
            return
        if wish == "carry on":
            with visitor.acting_as(guest.visitor):
                await asyncio.to_thread(namesakes.hint_is_read)
            self.redirect(self.base_url, status=303)
            return
        if not guest.teaches:
            raise HTTPError(403, "%s", "Only the teacher can do that.")
        act = classes.create if wish == "create" else classes.open_class
        try:
            await asyncio.to_thread(act, self.get_body_argument("class", ""))
        except GameError as error:
            await self._show(400, problem=str(error))
        else:
            self.redirect(f"{self.base_url}you", status=303)

    async def _show(self, status: int = 200, **values: Any) -> None:
        guest, link = self.current_user, self.settings["join_url"]
        with visitor.acting_as(guest.visitor):
            own = await asyncio.to_thread(classes.current)
            values["namesake"] = await asyncio.to_thread(namesakes.has_earlier)
            if guest.teaches:
                picture = segno.make(f"{link}?code={own.code}").svg_data_uri(light="white")
                values |= {"classes": await asyncio.to_thread(classes.mine), "qr": picture}
        self.show("you.html.j2", status, guest=guest.visitor, own=own, link=link, **values)
