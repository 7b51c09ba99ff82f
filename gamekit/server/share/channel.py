"""The line from a page to its kernel. It carries what using a widget sends, and nothing else."""

import asyncio
import json
import struct
import time
from itertools import pairwise
from typing import Any

from jupyter_server.auth.decorator import authorized
from tornado.web import HTTPError, authenticated
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from gamekit.parts.files import MB
from gamekit.server.connection import KernelLine

MAX_UPLOAD = 16 * MB
MAX_MESSAGE = MAX_UPLOAD + MB // 10
MAX_PARTS = 1000
MAX_LINES = 4
"""Connections to one kernel. A page has one, and another while it replaces a broken one."""
MESSAGES_A_SECOND = 500
# A widget's script and kind start with "_". These are its make-up and its limits.
FIXED = frozenset({"children", "layout", "style", "disabled", "min", "max", "step"})


def is_widget_use(frame: str | bytes, packed: bool) -> bool:
    """Whether a page may send this. `packed` is Jupyter's binary protocol, as browsers speak it."""
    try:
        if isinstance(frame, bytes) != packed:
            return False
        channel, header, content = _unpacked(frame) if isinstance(frame, bytes) else _plain(frame)
        return _is_allowed(channel, header["msg_type"], content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error):
        return False


def _plain(frame: str) -> tuple[str, Any, Any]:
    message = json.loads(frame)
    return message["channel"], message["header"], message["content"]


def _unpacked(frame: bytes) -> tuple[str, Any, Any]:
    # Jupyter's own reader believes the count, and a large one would hold up the whole class.
    [count] = struct.unpack_from("<Q", frame)
    if count > MAX_PARTS:
        raise ValueError
    offsets = struct.unpack_from(f"<{count}Q", frame, 8)
    if list(offsets) != sorted(offsets):
        raise ValueError
    channel, header, _, _, content = (frame[a:b].decode() for a, b in pairwise(offsets[:6]))
    return channel, json.loads(header), json.loads(content)


def _is_allowed(channel: str, kind: str, content: Any) -> bool:
    if kind == "kernel_info_request":
        return True
    if channel != "shell" or not isinstance(content, dict):
        return False
    if kind == "comm_open":  # This one asks for the widgets' state. Any other would make a widget.
        return bool(content["target_name"] == "jupyter.widget.control")
    if kind == "comm_msg":
        data = content["data"]
        names = [*data.get("state", {}).keys(), *(path[0] for path in data.get("buffer_paths", []))]
        return not any(name.startswith("_") or name in FIXED for name in names)
    return kind in ("comm_info_request", "comm_close")


class Channel(KernelLine):
    _busy_until = 0.0

    async def pre_get(self) -> None:
        self.authorizer.is_authorized(self, self.current_user, "execute", "kernels")
        if self.kernel_manager.kernel_model(self.kernel_id)["connections"] >= MAX_LINES:
            raise HTTPError(429)
        await super().pre_get()

    async def on_message(self, frame: str | bytes) -> None:
        if self.connection and is_widget_use(frame, bool(self.selected_subprotocol)):
            super().on_message(frame)
        # Nothing more is read during this wait, so a flood slows only its sender.
        now, cost = time.monotonic(), 1 / MESSAGES_A_SECOND + len(frame) / MAX_UPLOAD
        self._busy_until = max(self._busy_until, now - 1) + cost
        await asyncio.sleep(max(0, self._busy_until - now))


class Shutdown(VoilaShutdownKernelHandler):
    auth_resource = "kernels"

    @authenticated
    @authorized
    async def post(self, kernel_id: str) -> None:
        await super().post(kernel_id)
