"""`gamekit serve --share`: the web app, opened to a class."""

import asyncio
import ipaddress
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import segno
from traitlets.config import Config

from gamekit.classroom import classes, joining
from gamekit.core.errors import GameError, brief
from gamekit.player import runtime
from gamekit.server import limits, ports
from gamekit.server.app import GameServer
from gamekit.server.ports import EVERYWHERE
from gamekit.server.share import certificates, channel, door, identity, pages, player
from gamekit.server.share.kernels import ClassKernels
from gamekit.server.site import GALLERY, Site


class ClassServer(GameServer):
    host_names = None  # A cookie is sent to one name alone, so another name gains nothing.
    page_handler = pages.ClassPage
    notice_handler = pages.ClassHandler
    kernels = ClassKernels
    max_message = channel.MAX_MESSAGE

    def __init__(
        self,
        site: Site,
        *,
        class_name: str | None,
        address: str | None,
        link: str | None,
        most_visitors: int,
        spares: int,
        new_key: bool = False,
        certificate: Path | None = None,
        private_key: Path | None = None,
    ) -> None:
        super().__init__(
            replace(site, borrowed=tuple(name for name in pages.LINKS if name != GALLERY)),
            identity_provider_class=identity.ByCookie,
            authorizer_class=identity.OwnKernels,
        )
        if link and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", link, re.ASCII):
            raise GameError(f"{brief(link)} is not a link. Write one like https://games.example.")
        if certificate and link and link.startswith("http:"):
            raise GameError("With a certificate, the link starts with https://. Change --link.")
        self.encryption = certificates.read(certificate, private_key)
        has_proxy = bool(link) and not self.encryption
        self.address = _checked(address or (ports.LOOPBACK if has_proxy else EVERYWHERE))
        # Only a proxy on this machine is believed about who is asking.
        self.behind_proxy = has_proxy and ipaddress.ip_address(self.address).is_loopback
        self._link, self._limits = link, {"most_visitors": most_visitors, "spares": spares}
        self._class = classes.open_class(class_name)
        self._new_key = new_key
        self._runtime = runtime.cached()

    @property
    def player_url(self) -> str:
        """Empty if this machine lacks the browser's Python."""
        return f"{self.base_url}player/{runtime.VERSION}" if self._runtime else ""

    @property
    def links(self) -> list[str]:
        """Where students find the server, the likeliest first."""
        if self._link:
            link = self._link.rstrip("/")
            if self.encryption and self.port != 443 and not re.search(r":\d+$", link):
                link += f":{self.port}"
            return [link + self.base_url]
        hosts = ports.own_addresses() if self.address == EVERYWHERE else [self.address]
        kind = "https" if self.encryption else "http"
        return [f"{kind}://{host}:{self.port}{self.base_url}" for host in hosts or [ports.LOOPBACK]]

    @property
    def url(self) -> str:
        """The teacher's way in. On loopback, their key and cookie stay off the network."""
        by_loopback = self.address == EVERYWHERE and not self.encryption
        return f"{super().url if by_loopback else self.links[0]}teacher"

    def announce(self) -> None:
        # A key is made once the port is ours, so a second start leaves the first one's working.
        (key, replaced), (link, *others) = joining.teacher_key(self._new_key), self.links
        print(f'gamekit is sharing "{self._class.name}".\n')
        with suppress(UnicodeEncodeError):
            segno.make(f"{link}join?code={self._class.code}").terminal(compact=True, border=2)
        print(f"\nLink:          {link}join")
        for other in others:
            print(f"  or           {other}join")
        print(f"Class code:    {self._class.code}\n")
        print("Keep the rest off the projector.")
        print(f"Teacher's key: {key}\nSign in at:    {self.url}\n")
        if replaced:
            print("This key is new, and the earlier one no longer works.")
        print("The key stays the same at each start. To change it, add --new-key.\n")
        if not self._runtime:
            print(f"{runtime.MISSING_IN_CLASS}\n")
        if shortage := limits.shortage(self._limits["most_visitors"]):
            print(f"{shortage}\n")
        print("Press Ctrl+C to stop.", flush=True)

    def init_config(self) -> Config:
        config = super().init_config()
        config.ClassKernels.update(self._limits)
        return config

    def init_settings(self) -> dict[str, Any]:
        return super().init_settings() | {
            "behind_proxy": self.behind_proxy,
            "is_https": bool(self.encryption or self.behind_proxy) and self.url.startswith("https"),
            "doorkeeper": door.Doorkeeper(),
            "join_url": f"{self.links[0]}join",
            "packing": asyncio.Lock(),
            "player_url": self.player_url,
        }

    def init_handlers(self) -> list[Any]:
        base, kernel = re.escape(self.base_url), r"(?P<kernel_id>[\w-]+)"
        options = {"voila_configuration": self.voila_configuration}
        guard, *usual = super().init_handlers()
        files = f"{re.escape(self.player_url)}/(page|runtime|toolkit)"
        return [
            guard,
            *([(files, player.PlayerFiles, {"runtime": self._runtime})] if self._runtime else []),
            (f"{base}?", door.Landing, options),
            (f"{base}({'|'.join(door.WAYS)})/?", door.Door, options),
            (f"{base}you", door.You, options),
            *usual,
            (f"{base}api/kernels/{kernel}/channels", channel.Channel),
            (f"{base}voila/api/shutdown/{kernel}", channel.Shutdown),
        ]

    def kernel_routes(self) -> list[Any]:
        """Of Voila's, only the one that asks the authorizer and carries no messages."""
        return [route for route in super().kernel_routes() if route[1].__name__ == "KernelHandler"]


def _checked(address: str) -> str:
    try:
        return str(ipaddress.IPv4Address(address))
    except ValueError:
        raise GameError(f"{brief(address)} is not an address. Write one like 10.0.0.5.") from None
