"""Takes a port on this machine's loopback address."""

import errno
import os
import socket

from gamekit.core import GameError

LOOPBACK = "127.0.0.1"


def take(port: int | None, usual: int, address: str = LOOPBACK) -> socket.socket:
    """Listen on the port that was asked for, or else on the first free one from the usual."""
    for candidate in [port] if port else [*range(usual, usual + 20), 0]:
        try:
            return socket.create_server((address, candidate), backlog=256)
        except OSError as error:
            number = error.errno or errno.EINVAL
    cause = "is in use" if number == errno.EADDRINUSE else f"is closed ({os.strerror(number)})"
    raise GameError(f"Port {port or usual} {cause}. Choose another, or leave out --port.")
