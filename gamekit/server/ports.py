"""This machine's addresses, and a port that no other server on it holds."""

import errno
import os
import socket
import sys

import psutil

from gamekit.core import GameError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL = 8866


def take(port: int | None, usual: int, address: str = LOOPBACK) -> socket.socket:
    """Listen on the port that was asked for, or else on the first free one from the usual."""
    for candidate in [port] if port else [*range(usual, usual + 20), 0]:
        try:
            if sys.platform != "linux":
                _try_other_address(address, candidate)
            return socket.create_server((address, candidate), backlog=256)
        except OSError as error:
            number = error.errno or errno.EINVAL
    cause = "is in use" if number == errno.EADDRINUSE else f"is closed ({os.strerror(number)})"
    raise GameError(f"Port {port or usual} {cause}. Choose another, or leave out --port.")


def own_addresses() -> list[str]:
    """This machine's addresses on its networks. Those of containers and tunnels come last."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(("docker", "br", "v", "tun", "utun", "tailscale")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    return [address for _, address in sorted(found) if not address.startswith(("127.", "169.254."))]


def _try_other_address(address: str, port: int) -> None:
    """Windows and macOS let a server on all addresses share a port with a server on one of them.

    The teacher's browser would then reach the wrong one. So this fails as Linux would.
    """
    with socket.socket() as probe:
        if os.name != "nt":  # A server that has just stopped does not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((LOOPBACK if address == EVERYWHERE else EVERYWHERE, port))
