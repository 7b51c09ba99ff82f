"""The kernel behind a page. It leaves unsent what nobody would read.

One server process passes on every message of every visitor, so each one spared counts.
"""

import sys
from typing import Any

import comm
from ipykernel.comm.comm import BaseComm
from ipykernel.ipkernel import IPythonKernel

import gamekit


class _Line(BaseComm):
    """A widget says nothing until its page has come, which then asks for all widgets at once."""

    page_has_come = False
    _followed = False

    def publish_msg(self, msg_type: str, data: Any = None, *args: Any, **kwargs: Any) -> None:
        if msg_type == "comm_open":
            # The server fills Output widgets while the cells run, so it must hear from those.
            is_widget = self.target_name == "jupyter.widget"
            self._followed = not is_widget or data["state"]["_model_name"] == "OutputModel"
        if self._followed or self.page_has_come:
            super().publish_msg(msg_type, data, *args, **kwargs)


class PageKernel(IPythonKernel):
    def __init__(self, **kwargs: Any) -> None:
        # A page has no debugger, and loading one would be a tenth of the kernel's start.
        sys.modules["debugpy"] = None  # type: ignore[assignment]
        super().__init__(**kwargs)
        comm.create_comm, _Line.kernel = _Line, self
        # gamekit was imported before there was a shell to teach %%journal to.
        gamekit.load_ipython_extension(self.shell)

    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        asked = (parent or self.get_parent(channel)).get("msg_type")
        if asked in ("comm_open", "comm_info_request"):
            _Line.page_has_come = True
        # A widget waits for "idle" before it sends again, but has no use for "busy".
        if (asked, status) != ("comm_msg", "busy"):
            super()._publish_status(status, channel, parent)
