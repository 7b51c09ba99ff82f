"""A page's line to its kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler


class KernelLine(VoilaKernelWebsocketHandler):
    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """A tab left open over a restart asks for its old kernel. Nobody reads the answer."""
        self.finish()


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    By default TCP holds a small write back until the one before is acknowledged. A frame that
    follows another message would wait for the browser's next packet, or for 40 ms.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
