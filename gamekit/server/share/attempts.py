"""Counts wrong codes, so that guessing is slow for the guesser and for nobody else."""

import math
import time
from collections.abc import Callable

WINDOW = 60
PER_BROWSER = 5
PER_ADDRESS = 30
"""A class behind one router shares an address, and one browser can't use up its share."""


class Attempts:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: dict[tuple[str, ...], list[float]] = {}

    def wait(self, address: str, browser: str) -> int:
        """The seconds until this browser may try again."""
        now, free = self._clock(), 0.0
        for key, most in ((address,), PER_ADDRESS), ((address, browser), PER_BROWSER):
            if len(times := self._wrong.get(key, [])) >= most:
                free = max(free, times[-most] + WINDOW - now)
        return math.ceil(free)

    def failed(self, address: str, browser: str) -> None:
        if self.wait(address, browser):
            return
        now = self._clock()
        self._wrong = {key: times for key, times in self._wrong.items() if times[-1] > now - WINDOW}
        for key in (address,), (address, browser):
            self._wrong[key] = [*self._wrong.get(key, [])[-PER_ADDRESS:], now]
