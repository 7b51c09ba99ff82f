"""Where everything lies: a ring of seats for a few players, and rows of them for a crowd."""

from math import ceil, copysign, cos, sin, tau
from typing import NamedTuple

MOST_IN_A_RING = 6


class Room(NamedTuple):
    narrow: bool
    seats: tuple[int, ...]
    """The players in this hand, from the one at the foot of the table, going left."""

    @property
    def width(self) -> float:
        return 400 if self.narrow else 780

    @property
    def felt(self) -> float:
        """The height of the table."""
        return 372 if self.narrow else 306

    @property
    def tray(self) -> float:
        """The top of the viewer's own cards, under the news."""
        return self.felt + (68 if self.narrow else 52)

    @property
    def rail(self) -> float:
        """The top of the buttons."""
        return self.tray + (186 if self.narrow else 122)

    @property
    def height(self) -> float:
        return self.rail + 58

    @property
    def ring(self) -> bool:
        return len(self.seats) <= MOST_IN_A_RING

    @property
    def pot(self) -> tuple[float, float]:
        return self.width / 2, self.felt / 2 + 2 if self.ring else self.felt - 30

    @property
    def columns(self) -> int:
        steps = ((9, 3), (16, 4), (25, 5), (50, 9)) if self.narrow else ((15, 5), (28, 7), (50, 13))
        return next((across for most, across in steps if len(self.seats) <= most), 13)

    @property
    def plate(self) -> tuple[float, float]:
        if self.ring:
            return (120, 88) if self.narrow else (172, 88)
        rows = ceil(len(self.seats) / self.columns)
        return (self.width - 36) / self.columns - 4, min(88, (self.felt - 72) / rows - 4)

    def place(self, seat: int) -> tuple[float, float]:
        index, count = self.seats.index(seat), len(self.seats)
        if self.ring:
            across, down = -sin(tau * index / count), cos(tau * index / count)
            reach = 134 if self.narrow else 280
            bulge = round(abs(across), 6) ** (0.45 if self.narrow else 0.8)
            x = self.width / 2 + copysign(bulge, across) * reach
            return x, self.felt / 2 + 2 + down * (self.felt / 2 - 52)
        (width, height), rows = self.plate, ceil(count / self.columns)
        row, column = divmod(index, self.columns)
        y = (self.felt - 38) / 2 + (row - (rows - 1) / 2) * (height + 4)
        return 18 + (column + 0.5) * (width + 4), y

    def spread(self, cards: int) -> list[tuple[float, float, float]]:
        """The middle and width of each card in the tray, as large as so many can be."""
        room, top = self.width - 20, self.tray + 30
        depth = self.rail - top - 2

        def width_in(rows: int) -> float:
            return min(60, room / ceil(cards / rows) - 2.5, (depth / rows - 4) / 1.4)

        rows = max(range(1, 5), key=width_in)
        width, across = width_in(rows), ceil(cards / rows)
        places = []
        for index in range(cards):
            row, column = divmod(index, across)
            x = self.width / 2 + (column - (across - 1) / 2) * (width + 2.5)
            y = top + depth / 2 + (row - (rows - 1) / 2) * (width * 1.4 + 4)
            places.append((x, y, width))
        return places
