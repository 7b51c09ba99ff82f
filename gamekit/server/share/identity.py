"""Knows a visitor by their cookie, and lets them at their own kernels alone."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from jupyter_server.auth import Authorizer, IdentityProvider, User
from tornado.web import HTTPError, RequestHandler

from gamekit.classroom import joining
from gamekit.core import GameError
from gamekit.store.visitor import Visitor

COOKIE = "gamekit-visitor"
COOKIE_DAYS = 365
DATABASE_DOWN = "The class's database is down. Tell your teacher."
NOBODY = Visitor("nobody", role="nobody")


@dataclass
class Guest(User):
    """A browser that has been let in. Its token stays in the server's process."""

    visitor: Visitor = NOBODY
    token: str = field(default="", repr=False)

    @property
    def teaches(self) -> bool:
        return self.visitor.role == "teacher"


class ByCookie(IdentityProvider):
    """Jupyter's own tokens and login cookie open nothing here."""

    async def get_user(self, handler: RequestHandler) -> Guest | None:
        if not (token := handler.get_cookie(COOKIE)):
            return None
        try:
            visitor = await asyncio.to_thread(joining.visitor_with, token)
        except GameError:  # Its words may hold the database's address.
            raise HTTPError(503, "%s", DATABASE_DOWN) from None
        return Guest(visitor.id, visitor=visitor, token=token) if visitor else None


class OwnKernels(Authorizer):
    def is_authorized(self, handler: Any, user: Any, action: str, resource: str) -> bool:
        """Another's kernel gets the same answer as one that has ended."""
        owner = handler.kernel_manager.owners.get(handler.path_kwargs.get("kernel_id"))
        if owner is None or owner.visitor.id != user.visitor.id:
            raise HTTPError(404)
        return True
