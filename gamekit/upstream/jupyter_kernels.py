"""Where jupyter_client and jupyter_server are too slow for a class, or can miss a reply."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from queue import Empty
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class _WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # Sending uses up the socket's one signal that a message has come, and asking renews it.
        # An Output widget is sent to while its cell runs, so that cell's reply could go unheard.
        self.socket.get(zmq.EVENTS)


class QuickClient(AsyncKernelClient):
    shell_channel_class = Type(_WakefulChannel)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Ready once both channels answer. The usual client then waits 0.2 s more, for silence."""
        with suppress(Empty):
            self.kernel_info()
            await self.get_shell_msg(timeout=0.5)
            await self.get_iopub_msg(timeout=0.2)
            return
        await super().wait_for_ready(timeout)


def watch_cheaply(kernel: Any) -> None:
    """Jupyter's own watcher unpacks every frame of every game, in the one server process."""

    def note(parts: list[bytes]) -> None:
        kernel.last_activity = datetime.now(UTC)
        if parts[0].endswith(b".status"):
            kernel.execution_state = json.loads(parts[-1])["execution_state"]

    if stream := getattr(kernel, "_activity_stream", None):
        stream.on_recv(note)
