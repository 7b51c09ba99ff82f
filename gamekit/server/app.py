"""The web app: standalone Voila, which runs a page's cells and never a visitor's code."""

import asyncio
import logging
import re
import shutil
import signal
import socket
import ssl
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado import httpserver, ioloop, netutil, routing, web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from gamekit import upstream
from gamekit.core import GameError
from gamekit.server import assets, guard, limits, manual, ports
from gamekit.server.connection import KernelLine, PromptConnection
from gamekit.server.kernels import PageKernels, PageKernelSpecs
from gamekit.server.pages import CompiledOnce, NoticeHandler, PageHandler, Pages
from gamekit.server.site import GALLERY, Site, shipped_notebooks
from gamekit.upstream import voila_app, voila_scripts

TEMPLATES = Path(__file__).parent / "templates"
# These add nothing to a page. Any other is loaded, as a student's notebook may use its widgets.
UNUSED_EXTENSIONS = ["jupyterlab_pygments", "@jupyterhub/jupyter-server-proxy"]


class GameServer(Voila):
    """Serves a site to this machine. A subclass may widen the address and the names."""

    address = ports.LOOPBACK
    host_names: frozenset[str] | None = guard.LOCAL_NAMES
    page_handler: type[PageHandler] = PageHandler
    notice_handler: type[NoticeHandler] = NoticeHandler
    kernels: type[PageKernels] = PageKernels
    max_message = 64 * 2**20
    encryption: ssl.SSLContext | None = None

    def __init__(self, site: Site, **traits: Any) -> None:
        super().__init__(root_dir=str(site.folder), log_level=logging.ERROR, **traits)
        self.site = site
        # Its warnings, of refusals and of Jupyter's ping settings, are not the user's news.
        logging.getLogger("tornado").setLevel(logging.ERROR)

    def run(
        self, port: int | None, *, socket: str | None = None, base_url: str = "/", browse: bool
    ) -> None:
        """Serve until interrupted. Behind a proxy's Unix socket, the proxy does the logging in."""
        if not re.fullmatch(r"[\w/@%.~+-]*", base_url):
            raise GameError(f'"{base_url}" is not a base URL. Write a path, like /gamekit/.')
        self.base_url = self.server_url = f"/{base_url.strip('/')}/".replace("//", "/")
        if socket:
            self.host_names = None
        listener = _unix_socket(socket) if socket else ports.take(port, ports.USUAL, self.address)
        limits.allow_more_files()
        voila_app.choose_event_loop(self)
        with listener, tempfile.TemporaryDirectory(prefix="gamekit-") as self.connection_dir:
            self.port = 0 if socket else listener.getsockname()[1]
            with suppress(KeyboardInterrupt):
                asyncio.run(self._serve(listener, browse and not socket))
        with suppress(OSError):  # The terminal may be what closed.
            print("\ngamekit has stopped. All that was saved will be there next time.", flush=True)

    @property
    def url(self) -> str:
        return f"http://{ports.LOOPBACK}:{self.port}{self.base_url}"

    @property
    def assets_url(self) -> str:
        return f"{self.base_url}assets/{assets.edition()}"

    def announce(self) -> None:
        print(f"gamekit is at {self.url if self.port else self.base_url}")
        print("Press Ctrl+C to stop.", flush=True)

    def page_frame(self) -> dict[str, Any]:
        """What the templates need for the frame around every page."""
        front = self.site.front_page
        return {
            "assets": self.assets_url,
            "colours": assets.colours(),
            "home": f"{self.base_url}voila/render/{quote(front)}",
            "has_gallery": front == GALLERY,
            "manual": manual.front_page(self.base_url) if self.site.only is None else "",
        }

    def init_config(self) -> Config:
        config = Config()
        config.VoilaConfiguration.update(
            allow_template_override="NO",
            allow_theme_override="NO",
            attempt_fix_notebook=False,
            extension_denylist=UNUSED_EXTENSIONS,
            kernel_spec_manager_class=PageKernelSpecs,
            multi_kernel_manager_class=self.kernels,
            show_tracebacks=True,
        )
        config.VoilaExporter.template_file = "notebook.html.j2"
        voila_app.load_templates_with(CompiledOnce(TEMPLATES), config)
        config.VoilaExporter.optimistic_validation = True  # Once, not after each of ten steps.
        # Any timeout turns the culler on. PageKernels has its own rule for what to end.
        config.MappingKernelManager.update(cull_idle_timeout=1, cull_interval=15)
        config.AsyncKernelManager.client_class = "gamekit.upstream.jupyter_kernels.QuickClient"
        config.KernelManager.autorestart = False  # A new kernel would have none of the widgets.
        # Past its usual rate Jupyter drops a kernel's messages, and the page would go wrong.
        config.ZMQChannelsWebsocketConnection.limit_rate = False
        if sys.platform == "linux" and len(self.connection_dir) < 50:
            config.KernelManager.transport = "ipc"  # No ports to race for, or to leave open.
        return config

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.contents_manager = Pages(parent=self, root_dir=self.root_dir)
        self.contents_manager.site = self.site
        if self.site.folder == shipped_notebooks():
            # What a cell writes must not land in the installed package.
            scratch = Path(self.connection_dir, "notebooks")
            self.kernel_manager.root_dir = str(shutil.copytree(self.site.folder, scratch))
        return settings | {
            "contents_manager": self.contents_manager,
            "default_handler_args": {"voila_configuration": self.voila_configuration},
            "default_handler_class": self.notice_handler,
            "headers": guard.HEADERS,
            "kernel_websocket_connection_class": PromptConnection,
            "log_function": lambda handler: None,
            "page_frame": self.page_frame(),
            "site": self.site,
            "websocket_max_message_size": self.max_message,
            # A silent page is dropped after three pings. A timeout of one would drop every page.
            "ws_ping_interval": 15_000,
            "xsrf_cookie_kwargs": {"samesite": "Lax", "path": self.base_url},
        }

    def kernel_routes(self) -> list[Any]:
        to_kernels = ("/api/kernels/", "/api/shutdown/")
        routes = [r for r in super().init_handlers() if any(part in r[0] for part in to_kernels)]
        return [(r[0], KernelLine) if r[0].endswith("/channels") else r for r in routes]

    def init_handlers(self) -> list[Any]:
        """Voila's routes to a kernel, and our own pages. No file of the site has an address."""
        base, files = re.escape(self.base_url), re.escape(self.assets_url)
        front = self.page_frame()["home"]
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        (made := Path(self.connection_dir, "made")).mkdir()
        voila_scripts.write(made, self.static_paths, self.labextensions_path)
        folders = {
            "own": [assets.STATIC, assets.FONTS, made],
            # As they lie in the package, so that one script can import another.
            "server/static": [assets.STATIC],
            "link": [assets.LINK],
            "upstream/static": [upstream.STATIC],
            "voila": self.static_paths,
            "extensions": self.labextensions_path,
        }
        return [
            routing.Rule(guard.Stranger(self.host_names), guard.Refusal),
            *[
                (f"{files}/{k}/(.*)", assets.AssetHandler, {"folders": v})
                for k, v in folders.items()
            ],
            *manual.routes(self.base_url, Path(self.connection_dir, "manual")),
            (f"{base}?", web.RedirectHandler, {"url": front, "permanent": False}),
            (f"{base}voila/render/(.*)", self.page_handler, page),
            *self.kernel_routes(),
        ]

    async def _serve(self, listener: socket.socket, browse: bool) -> None:
        self.update_config(self.init_config())
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.setup_template_dirs()
        self.template_paths.insert(0, str(TEMPLATES))
        settings = self.init_settings()
        self.app = web.Application(self.init_handlers(), **settings)
        server = httpserver.HTTPServer(self.app, max_body_size=2**20, ssl_options=self.encryption)
        listener.setblocking(False)
        server.add_socket(listener)
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        if sys.platform == "win32":  # There, Ctrl+C does not wake a loop that has nothing to do.
            ioloop.PeriodicCallback(lambda: None, 250).start()
        self.kernel_manager.warm_up()
        self.announce()
        if browse:
            threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        try:
            await stopped.wait()
        finally:
            server.stop()
            await self.kernel_manager.close()


def _unix_socket(path: str) -> socket.socket:
    try:
        return netutil.bind_unix_socket(path)
    except (OSError, ValueError, AttributeError) as error:
        raise GameError(f'"{path}" can\'t be a socket ({error}). Choose another path.') from None
