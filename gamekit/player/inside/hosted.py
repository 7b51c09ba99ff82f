"""A game in a class server's page. The server's messages come and go under the name "host"."""

import sys
from collections.abc import Sequence
from functools import partial
from types import ModuleType
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.game import is_real_time
from gamekit.link.link import Link, Request
from gamekit.player.inside.session import Session
from gamekit.player.inside.wires import as_json
from gamekit.presenters.relay.following import bare_replay

WALLED_OFF = (
    "This game tried to reach the page or the network. A handed-in game is walled off from both, "
    "so nothing was read or sent."
)


def name_the_wall() -> None:
    """Give the usual ways out a plain message. It is the frame that closes them, and not this."""
    import socket

    def refuse(name: object = "", *_: object, **__: object) -> Any:
        if str(name).startswith("__"):  # Python itself looks for these in any module.
            raise AttributeError(name)
        raise GameError(WALLED_OFF)

    sys.modules["js"] = ModuleType("js")
    vars(sys.modules["js"])["__getattr__"] = refuse
    vars(socket).update(getaddrinfo=refuse, create_connection=refuse)


class _Hosted(Session):
    def receive(self, to: str, message: Request, buffers: Sequence[bytes] = ()) -> None:
        if to == "host":
            self.presenter.attempt(partial(self._hear_host, message))
            self._show()
        else:
            super().receive(to, message, buffers)

    def _hear_host(self, message: Request) -> None:
        raise NotImplementedError

    def _tell_host(self, message: Request) -> None:
        self._post("host", as_json(message), [])


class StageAlone(_Hosted):
    """The server may run this game too, so the desk is the server's."""

    def _new_presenter(self, game: Game) -> Any:
        from gamekit.presenters.relay.stages import BrowserEnd

        return BrowserEnd(Link(self), self.surface, game, self._tell_host)

    def _hear_host(self, message: Request) -> None:
        self.presenter.hear(message)

    def _ended(self, match: Any) -> None:
        """The last moment has said so."""

    def _show(self) -> None:
        """Nothing stands around the picture."""


class Visit(_Hosted):
    """Code that the server may not run. Its rules can't be changed, so a critique is of them."""

    _told: object = None

    def start(self) -> None:
        self.tabs = {title: self.tabs[title] for title in ("Rules", "Replay")}
        if is_real_time(self.presenter.game):
            self.presenter.rank_nothing("the class server has not checked it")
        super().start()

    def _hear_host(self, message: Request) -> None:
        if message["type"] == "watch":
            self.presenter.open_replay(bare_replay(message["replay"]))
        self.presenter.scrub(message["at"])

    def _ended(self, match: Any) -> None:
        length = round(match.seconds) if is_real_time(match.game) else len(match.history)
        facts = {"seats": self.presenter.people, "winners": match.outcome.winners, "length": length}
        if facts["seats"]:
            self._tell_host({"type": "ended", "replay": match.replay().to_data(), **facts})

    def _show(self) -> None:
        desk, (at, length, *_) = self.presenter, self._values["position"]
        if self._changed and self._told != (desk.match, at, length):
            self._told = (desk.match, at, length)
            place = {"at": at, "length": length, "ticks": is_real_time(desk.game)}
            self._tell_host({"type": "place", "replay": desk.match.replay().to_data(), **place})
        super()._show()


SESSIONS: dict[str, type[Session]] = {"stage": StageAlone, "visit": Visit}
