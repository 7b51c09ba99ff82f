"""Starts kernels on this same Python, keeps one warm, and ends those that nobody is using."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from queue import Empty
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets import Float, Integer

from gamekit.core import GameError
from gamekit.upstream.jupyter_kernels import watch_cheaply


class ThisPython(KernelSpecManager):
    """The kernel "python3" is the Python that has gamekit, whatever else is installed."""

    arguments: tuple[str, ...] = ("--IPKernelApp.log_level=ERROR",)

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == "python3":
            launch = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
            spec.argv, spec.env = [sys.executable, *launch, *self.arguments], {}
        return spec


class PageKernelSpecs(ThisPython):
    arguments = (
        *ThisPython.arguments,
        "--HistoryManager.enabled=False",
        # A kernel remembers the messages that it has had, and a real-time game sends 60 a second.
        "--Session.digest_history_size=2048",
        "--IPKernelApp.kernel_class=gamekit.upstream.page_kernel.PageKernel",
    )


class PageKernels(AsyncMappingKernelManager):
    """A kernel for each open page."""

    spares = Integer(1, config=True, help="How many kernels wait, warm, for the next pages.")
    abandoned_after = Float(90, config=True, help="Seconds that a kernel outlives a lost page.")
    idle_after = Float(2 * 3600, config=True, help="Seconds that an untouched page stays live.")
    warm_up_code = "__import__('importlib').import_module('gamekit.server.warm').warm_up()"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._spares: list[asyncio.Task[tuple[str, Any]]] = []
        self._last_seen: dict[str, float] = {}
        self._refill: asyncio.TimerHandle | None = None

    def in_use(self) -> list[str]:
        """The kernels that have been given to pages."""
        self._last_seen = {key: seen for key, seen in self._last_seen.items() if key in self}
        return list(self._last_seen)

    def warm_up(self) -> None:
        while len(self._spares) < self.spares:
            self._spares.append(asyncio.ensure_future(self._start_spare()))

    async def start_kernel(self, *, env: dict[str, str], code: str = "", **kwargs: Any) -> str:  # type: ignore[override]
        """A kernel that has run `code` without an error, before any of its page's cells."""
        kernel_id = None
        while self._spares and not kernel_id:
            kernel_id = await self._prepared(*await self._spares.pop(0), env, code)
        if code and not kernel_id:
            kernel_id = await self._prepared(*await self._start_spare(), env, code)
            if not kernel_id:
                raise GameError("This page's Python did not start. Reload the page.")
        kernel_id = kernel_id or await super().start_kernel(env=env, **kwargs)
        self._last_seen[kernel_id] = time.monotonic()
        # The next spare starts once this page has had the processor to itself for a while.
        if self._refill:
            self._refill.cancel()
        self._refill = asyncio.get_running_loop().call_later(2.5, self.warm_up)
        return str(kernel_id)

    def start_watching_activity(self, kernel_id: str) -> None:
        super().start_watching_activity(kernel_id)
        watch_cheaply(self.get_kernel(kernel_id))

    def is_connected(self, kernel_id: str) -> bool:
        return kernel_id in self and bool(self.kernel_model(kernel_id)["connections"])

    async def close(self) -> None:
        self.spares = 0
        for spare in self._spares:
            kernel_id, client = await spare
            client.shell_channel.stop()
            if kernel_id in self:
                await self.shutdown_kernel(kernel_id, now=True)
        await self.shutdown_all()

    async def _start_spare(self) -> tuple[str, Any]:
        env, root = dict(os.environ), ApiPath("")
        kernel_id = await super().start_kernel(kernel_name="python3", path=root, env=env)
        client = self.get_kernel(kernel_id).client()
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        client.execute(self.warm_up_code, silent=True, stop_on_error=False)
        return kernel_id, client

    async def _prepared(
        self, kernel_id: str, client: Any, env: dict[str, str], code: str
    ) -> str | None:
        """A warm kernel, given the environment that a new one would have started with."""
        changes = {str(name): value for name, value in env.items() if os.environ.get(name) != value}
        try:
            code = f"__import__('os').environ.update({changes!a})\n{code}"
            asked = client.execute(code, silent=True)
            while kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive()):
                with suppress(Empty):
                    reply = await client.get_shell_msg(timeout=1)
                    if reply["parent_header"]["msg_id"] == asked:
                        if reply["content"]["status"] == "ok":
                            return kernel_id
                        break
        finally:
            client.shell_channel.stop()
        if kernel_id in self:
            await self.shutdown_kernel(kernel_id, now=True)
        return None

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self.in_use():
            return
        kernel: Any = self.get_kernel(kernel_id)
        if self.is_connected(kernel_id):
            self._last_seen[kernel_id] = time.monotonic()
        lost = time.monotonic() - self._last_seen[kernel_id]
        idle = (datetime.now(UTC) - kernel.last_activity).total_seconds()
        # A page that is still running its cells has no connection yet, so it is given longer.
        patience = self.abandoned_after * (10 if kernel.execution_state == "busy" else 1)
        if lost > patience or idle > self.idle_after:
            await self.shutdown_kernel(kernel_id)
