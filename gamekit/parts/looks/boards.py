"""A gk.Board with its pieces, and with the places that can be chosen lit."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any
from zlib import crc32

from gamekit.core import GameError, Move
from gamekit.core.errors import brief
from gamekit.parts.boards.board import Board
from gamekit.parts.boards.pieces import Piece, pieces_in, strays_in
from gamekit.parts.boards.spreading import points_of
from gamekit.parts.card_faces import BLACK, STOCK
from gamekit.parts.looks.choices import Choices, Click, Stop, parts_of
from gamekit.parts.looks.layout import MARGIN, WIDTH, Pictures, picture_of
from gamekit.parts.looks.squares import draw_piece
from gamekit.parts.pictures import draw_picture, is_emoji, is_file
from gamekit.parts.tokens import draw_token
from gamekit.parts.words import joined, spoken
from gamekit.scene import Circle, Group, Line, Polygon, Rect, Scene, Screen, Text, Thing
from gamekit.scene.geometry import Box, around
from gamekit.scene.lettering import text_width
from gamekit.scene.theme import PLAYERS, mix, player_colour
from gamekit.scene.things import Point

CLEAR = "#00000000"
_GROUND, _SHADED, _EDGE, _FAINT = "#f7f0de", "#eadfc3", "#b9ab88", "#74694d"
_TINTS = ("#cfe5b4", "#f6dc94", "#bfdff0", "#f2c9bd", "#dcd0f0", "#d8d6d0")
_USUAL_TINTS = {"🌲": 0, "🌳": 0, "⭐": 1, "🌊": 2, "~": 2, "🔥": 3, "🗻": 5, "🪨": 5}
_RINGS = {"ready": "gold", "held": "#5b3fd9", "target": "#d12a44"}
_HEX_TALL = 2 / math.sqrt(3)


def board(
    board: Board, pieces: Any = None, screen: Screen | None = None, pictures: Pictures | None = None
) -> Scene:
    """A gk.Board, with pieces such as {"A1": "🐱"}. Given the `screen`, its places can be clicked.

    `pictures` is by the name of a piece, or by a kind of place.
    """
    if not isinstance(board, Board):
        raise GameError(f"gk.looks.board takes a gk.Board, not {brief(board)}. Try gk.looks.grid.")
    found = pieces_in(board, pieces) or []
    for place in strays_in(board, pieces):
        board[place]  # It says which place is unknown, and what was meant.
    screen = screen or Screen(names=())
    choices = Choices(screen.moves, screen.picked, lambda move: stops_on(board, found, move))
    height = height_for(board, WIDTH - 2 * MARGIN) + 2 * MARGIN
    box = Box(0, 0, WIDTH, height).grown(-MARGIN)
    drawing = Drawing(board, box, found, choices, screen.names, pictures)
    return Scene(WIDTH, height, drawing.things(), text=drawing.words(), status=choices.status)


def stops_on(board: Board, pieces: Sequence[Piece], move: Move) -> list[Stop]:
    """The places that a move names. The name of a piece with no twin stands for its place."""
    parts = parts_of(move)
    stops = []
    for part in parts:
        named = [piece.place for piece in pieces if piece.name == part and isinstance(part, str)]
        if part in board:
            stops.append(Stop(part, part))
        elif len(named) == 1 and named[0] not in parts:
            stops.append(Stop(named[0], part))
    return stops


def height_for(board: Board, width: float) -> float:
    if board.plan.shape == "links":
        return width * 0.9
    across, down = _span(board)
    return min(width * down / across, 1.4 * width, 110 * down)


@dataclass
class Drawing:
    """A board fitted into a box. Each place is drawn 100 across, and then scaled."""

    board: Board
    box: Box
    pieces: Sequence[Piece]
    choices: Choices
    names: tuple[str, ...] = ()
    pictures: Pictures | None = None
    colour_of: Callable[[int], str] = player_colour
    before: Sequence[Piece] = ()
    """The pieces a move ago, from which twins learn where to glide from."""
    at: dict[str, Point] = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        points, box = points_of(self.board), self.box
        span, room = around(points.values()), (box.right - box.left, box.bottom - box.top)
        if self.board.plan.shape == "links":
            wide = (room[0] - 90) / (span.right - span.left or 1)
            tall = (room[1] - 96) / (span.bottom - span.top or 1)
            most = min(wide, tall) * (1 if self.board.plan.points else 2.5)
            wide, tall = min(wide, most), min(tall, most)
        else:
            across, down = _span(self.board)
            wide = tall = self.size = min(room[0] / across, room[1] / down, 120)
        right = (box.left + box.right - (span.left + span.right) * wide) / 2
        lower = (box.top + box.bottom - (span.top + span.bottom) * tall) / 2
        self.at = {name: (right + x * wide, lower + y * tall) for name, (x, y) in points.items()}
        if self.board.plan.shape == "links":
            gaps = (math.dist(*pair) for pair in combinations(self.at.values(), 2))
            self.size = max(18, min(62, 0.62 * min(gaps, default=100)))

    def things(self) -> list[Any]:
        scale, clicks = self.size / 100, self.choices.clicks
        things: list[Any] = list(self._links()) if self.board.plan.shape == "links" else []
        things += [Group(self._tile(name), *self.at[name], scale=scale) for name in self.board]
        things += self._captions() if self.board.plan.shape == "links" else ()
        offered = [(name, clicks[name]) for name in self.board if name in clicks]
        things += [Group(self._glow(n, click), *self.at[n], scale=scale) for n, click in offered]
        things += self._pieces()
        for name, click in offered:
            # Boxes of neighbouring hexes would overlap.
            cover = Rect(-47, -43, 94, 86, fill=CLEAR)
            label = self._place_words(name)
            things.append(Group([cover], *self.at[name], scale=scale, label=label, **click.does))
        return things

    def words(self) -> str:
        held = dict.fromkeys(piece.place for piece in self.pieces)
        said = [f"{self._place_words(place)}." for place in self.board if place in held]
        kinds = self.board.plan.kinds
        for kind in dict.fromkeys(kinds.values()):
            said.append(f"{kind}: {joined(place for place in kinds if kinds[place] == kind)}.")
        return " ".join([f"A board of {len(self.board)} places.", *said])

    def _place_words(self, place: str) -> str:
        here = [
            ", ".join([p.words(self.names), *(f"{spoken(k)} {v}" for k, v in p.figures.items())])
            for p in self.pieces
            if p.place == place
        ]
        return f"{place}: {joined(here)}" if here else place

    def _outline(self, **paint: Any) -> Thing:
        if self.board.plan.shape == "squares":
            return Rect(-48, -48, 96, 96, radius=10, **paint)
        if self.board.plan.shape == "links":
            return Circle(0, 0, 52, **paint)
        turns = (math.pi / 6 + side * math.pi / 3 for side in range(6))
        return Polygon([(55.5 * math.cos(a), 55.5 * math.sin(a)) for a in turns], **paint)

    def _tile(self, name: str) -> Iterator[Thing]:
        plan, kind = self.board.plan, self.board[name]
        shaded = plan.shape == "squares" and sum(plan.points[name]) % 2
        fill = _SHADED if shaded else _GROUND
        if kind:
            fill = _TINTS[_USUAL_TINTS.get(kind, crc32(kind.encode())) % len(_TINTS)]
        yield self._outline(fill=fill, stroke=_EDGE, line_width=1.5 + 3 * (plan.shape == "links"))
        if kind:
            yield draw_picture(picture_of(kind, self.pictures) or kind, 74, 54, _FAINT)
        if plan.shape != "links":
            x, y = (0, -37) if plan.shape == "hexes" else (-30, -35)
            yield Text(x, y, name, size=16, fill=_FAINT)

    def _links(self) -> Iterator[Thing]:
        for name, near in self.board.plan.links.items():
            for other in near:
                if name < other:
                    ends = [self.at[name], self.at[other]]
                    yield Line(ends, stroke=_EDGE, line_width=max(2, self.size / 11))

    def _captions(self) -> Iterator[Thing]:
        size = max(9, min(14, self.size / 3.6))
        for name, (x, y) in self.at.items():
            width, middle = min(90, text_width(name, size, True) + 12), y + self.size * 0.55 + 7
            top = middle - size * 0.7
            yield Rect(x - width / 2, top, width, size * 1.4, radius=6, fill=STOCK, stroke=_EDGE)
            yield Text(x, middle, name, size=size, bold=True, fill=BLACK, fit=width - 8)

    def _glow(self, name: str, click: Click) -> Iterator[Thing]:
        if click.glow == "other":
            return
        if any(piece.place == name for piece in self.pieces):
            ring = _RINGS[click.glow]
            yield self._outline(fill=mix(ring, "#ffffff", 0.45), stroke=ring, line_width=6)
        else:
            yield self._outline(fill="#f5b82e55", stroke="gold", line_width=5)
            yield Circle(0, 0, 11, fill=_RINGS["held"], stroke=STOCK, line_width=3)

    def _pieces(self) -> Iterator[Thing]:
        crowds = Counter(piece.place for piece in self.pieces)
        twins = Counter(map(_kind, self.pieces))
        placed: Counter[str] = Counter()
        now = {(_kind(piece), piece.place) for piece in self.pieces}
        left = {_kind(p): p.place for p in self.before if (_kind(p), p.place) not in now}
        for piece in self.pieces:
            (x, y), crowd, kind = self.at[piece.place], crowds[piece.place], _kind(piece)
            turn, apart = 2 * math.pi * placed[piece.place] / crowd, 0.24 * self.size * (crowd > 1)
            placed[piece.place] += 1
            seat = None if twins[kind] == 1 else (piece.place, placed[piece.place])
            yield Group(
                self._piece(piece),
                x - apart * math.cos(turn),
                y - apart * math.sin(turn) + self.size * 0.04,
                scale=self.size / 100 * (0.7 if crowd == 1 else 0.52 if crowd < 5 else 0.36),
                id=("piece", kind, seat),
                came_from=self.at.get(left.get(kind, "")),
            )

    def _piece(self, piece: Piece) -> Iterator[Thing]:
        name = piece.name
        picture = piece.picture or picture_of(name, self.pictures)
        if not picture and isinstance(name, str) and name[2:] and not is_file(name):
            picture = None if is_emoji(name) else name[:2].capitalize()
        if piece.player is None:
            yield draw_piece(name, {name: picture} if picture else None, PLAYERS, True)
        else:
            colour, mark = self.colour_of(piece.player), picture or str(name)
            yield draw_token(mark or piece.player + 1, 0, 0, 104, fill=colour)
            if mark:  # Players must not differ by colour alone.
                yield _badge(-40, -30, piece.player + 1, mix(colour, "#000000", 0.3), STOCK)
        amounts = [value for value in piece.figures.values() if type(value) in (int, float)]
        for x, amount in zip((38, -38), amounts, strict=False):
            yield _badge(x, 36, amount, STOCK, BLACK, 22)


def _badge(x: float, y: float, number: float, fill: str, ink: str, radius: float = 17) -> Group:
    figure = Text(0, 0, f"{number:g}", size=radius * 1.45, bold=True, fill=ink, fit=radius * 1.7)
    return Group([Circle(0, 0, radius, fill=fill, stroke="#00000055"), figure], x, y)


def _kind(piece: Piece) -> tuple[str, int | None]:
    return str(piece.name), piece.player


def _span(board: Board) -> tuple[float, float]:
    """A grid's width and height, in places."""
    box = around(board.plan.points.values())
    tall = _HEX_TALL if board.plan.shape == "hexes" else 1
    return box.right - box.left + 1, box.bottom - box.top + tall
