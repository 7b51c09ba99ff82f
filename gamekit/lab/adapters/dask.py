"""Playtests on a Dask cluster, by its address."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.lab.adapters.needs import needed

_ADDRESS = re.compile(r"(\w+://)?(\[[\da-fA-F:]+\]|[\w.-]+):\d{1,5}/?")
SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Callable[..., Any], int]]:
    """A way to submit work, and how many workers there are. Leaving cancels what is unfinished."""
    if not _ADDRESS.fullmatch(address):
        raise GameError(
            f'workers is a number, or a Dask address like "tcp://host:8786", not {brief(address)}.'
        )
    distributed = needed("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise GameError(
            f"No Dask scheduler answers at {address}. Check the address, and that it is running."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS)
        except TimeoutError:
            raise GameError(f"The cluster at {address} has no workers. Start one.") from None
        yield partial(client.submit, pure=False), len(client.nthreads())
