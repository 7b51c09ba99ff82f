"""What one seat is doing with keys, pointer and tilt during one tick of a real-time game."""

from collections.abc import Collection
from dataclasses import dataclass

TICKS_PER_SECOND = 60


@dataclass(frozen=True, slots=True)
class Input:
    """Keys are "up", "down", "left", "right", "space", "enter", letters, digits and "pointer".

    "pointer" is the mouse button or a finger. Places are whole numbers in the scene's own units.
    """

    held: Collection[str] = ()
    """The keys that are down."""
    pressed: Collection[str] = ()
    """The keys that went down since the last tick. A tap shorter than a tick is still here."""
    pointer: tuple[int, int] | None = None
    stroke: tuple[tuple[int, int], ...] = ()
    """Every place that the pointer has passed since the last tick."""
    tilt: tuple[int, int] = (0, 0)
    """The device's tilt in degrees, to the right and toward the player."""
    world_pointer: tuple[int, int] | None = None
    """Where the pointer is in the world that the camera shows. With no camera, it is `pointer`."""

    def __post_init__(self) -> None:
        if self.pointer is not None and self.world_pointer is None:
            object.__setattr__(self, "world_pointer", self.pointer)

    @property
    def x(self) -> int:
        """-1, 0 or 1, from the arrows or A and D."""
        return self._holds("right", "d") - self._holds("left", "a")

    @property
    def y(self) -> int:
        """-1 for up, 0, or 1 for down, from the arrows or W and S."""
        return self._holds("down", "s") - self._holds("up", "w")

    def _holds(self, arrow: str, letter: str) -> bool:
        return arrow in self.held or letter in self.held
