"""Ties each kernel to its visitor, and holds no more of them than the machine can."""

import asyncio
import os
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import astuple
from typing import Any

import psutil
from tornado.web import HTTPError
from traitlets import Integer

from gamekit.classroom import joining
from gamekit.core import GameError
from gamekit.parts.files import MB
from gamekit.server import limits
from gamekit.server.kernels import PageKernels
from gamekit.server.share.identity import NOBODY, Guest
from gamekit.store.visitor import Visitor

PAGES_EACH = 4
LEAST_MEMORY = 250 * MB

asking: ContextVar[tuple[Guest, dict[str, str]]] = ContextVar("asking")
"""Whose page Voila is starting a kernel for, and what to add to its environment."""


class NoRoom(HTTPError):
    def __init__(self, status: int, title: str, message: str) -> None:
        super().__init__(status, "%s", message)
        self.title = title


def _become(visitor: Visitor) -> str:
    module = "__import__('importlib').import_module('gamekit.store.visitor')"
    return f"{module}.become({module}.Visitor(*{astuple(visitor)!a}))"


class ClassKernels(PageKernels):
    most_visitors = Integer(40, config=True, help="Students with a page open, at most.")
    # A kernel starts out as the machine's own user, who may do anything.
    warm_up_code = f"{_become(NOBODY)}\n{PageKernels.warm_up_code}"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.owners: dict[str, Guest] = {}
        self._arriving: list[Guest] = []
        # When a class arrives at once, the first are playing while the rest wait their turn.
        self._starting = asyncio.Semaphore(os.cpu_count() or 1)

    async def start_kernel(self, *, env: dict[str, str], **kwargs: Any) -> str:  # type: ignore[override]
        guest, more = asking.get()
        await self._end_lost_page(guest)
        self._check_room(guest)
        self._arriving.append(guest)
        try:
            async with self._starting:
                kernel_id = await super().start_kernel(env=env | more, code=_become(guest.visitor))
        finally:
            self._arriving.remove(guest)
        self.owners[kernel_id] = guest
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        self.owners.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    async def end_pages_of(self, guest: Guest) -> None:
        for kernel_id, owner in list(self.owners.items()):
            if owner.token == guest.token:
                await self._end(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """A page also ends once its visitor is deleted, merged, or signed out from elsewhere."""
        if owner := self.owners.get(kernel_id):
            with suppress(GameError):
                now = await asyncio.to_thread(joining.visitor_with, owner.token)
                if now is None or now.id != owner.visitor.id:
                    await self._end(kernel_id)
        await super().cull_kernel_if_idle(kernel_id)

    def _pages(self) -> list[Visitor]:
        return [guest.visitor for guest in (*self.owners.values(), *self._arriving)]

    def _is_at_limit(self, guest: Guest) -> bool:
        most = PAGES_EACH * (2 if guest.teaches else 1)
        return sum(visitor.id == guest.visitor.id for visitor in self._pages()) >= most

    async def _end_lost_page(self, guest: Guest) -> None:
        """A phone often leaves a page without saying so. That must not keep its owner out."""
        own = [key for key, owner in self.owners.items() if owner.visitor.id == guest.visitor.id]
        lost = [key for key in own if not self.is_connected(key)]
        if lost and self._is_at_limit(guest):
            await self._end(lost[0])

    def _check_room(self, guest: Guest) -> None:
        if self._is_at_limit(guest):
            raise NoRoom(429, "Too many pages", "Close one of your other tabs, then try again.")
        students = {visitor.id for visitor in self._pages() if visitor.role != "teacher"}
        crowded = len(students | {guest.visitor.id}) > self.most_visitors
        crowded |= len(self._pages()) >= limits.most_pages()
        if not guest.teaches and (crowded or psutil.virtual_memory().available < LEAST_MEMORY):
            message = "There is no room just now. A place comes free when someone closes a page."
            raise NoRoom(503, "The class is full", message)

    async def _end(self, kernel_id: str) -> None:
        if self.owners.pop(kernel_id, None):
            await self.shutdown_kernel(kernel_id)
