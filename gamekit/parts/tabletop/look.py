"""Lays a gk.State out as a table, for a game that has no look of its own."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from gamekit.core import Game, Match, Move, State
from gamekit.core.hooks import hook
from gamekit.core.teams import teams_of
from gamekit.parts.dice import draw_die
from gamekit.parts.looks.boards import CLEAR, Drawing
from gamekit.parts.looks.choices import Choices, parts_of
from gamekit.parts.looks.squares import grid
from gamekit.parts.tabletop import panels, telling
from gamekit.parts.tabletop.heaps import Heaps, reader
from gamekit.parts.tabletop.places import GAP, places_for
from gamekit.parts.tabletop.sorting import Table, in_words
from gamekit.parts.tabletop.story import Story, cards_moved, story_of
from gamekit.parts.words import count, joined, stopped
from gamekit.scene import Gradient, Group, Rect, Scene, Screen, Text, player_colour
from gamekit.scene.geometry import Box, bounds
from gamekit.scene.picking import being_read, choose, inert, read
from gamekit.scene.things import flatten

_FELT, _ON_FELT = Gradient("#2a7265", "#1d574e"), "#e3f3ee"
_INFO = 150
"""The width of a plate's name and values, where its piles lie beside them."""


def table_look(
    game: Game, view: State, screen: Screen, ending: str, past: tuple[Match, int] | None
) -> Scene:
    """`ending` says how the game ended. `past` is the match, and how many moves in the view is."""
    story = story_of(past[0], screen.seat, past[1]) if past else Story()
    return _Look(game, view, screen, ending, story).scene()


class _Look:
    def __init__(self, game: Game, view: State, screen: Screen, ending: str, story: Story) -> None:
        self.game, self.view, self.screen, self.story = game, view, screen, story
        self.table = table = Table.of(game, view, story.opening)
        self.names, self.ending = screen.names, ending
        self.teams = teams_of(game)
        self.movers = () if screen.outcome else story.movers or (screen.mover or 0,)
        self.scores = [self._score(seat) for seat in range(game.players)]
        self._note_scores()
        dealt = Table.of(game, story.opening or view).hand_of(screen.seat)
        self.places = places_for(
            table, screen.seat, screen.narrow, len(dealt.cards) if dealt else 0
        )
        self.cells = self._cell_moves()
        moves = [m for m in screen.moves if m not in self.cells] if self.cells else screen.moves
        offers = cache(partial(table.offers, moves, screen.seat))  # Few scenes need it.
        self.choices = Choices(moves, screen.picked, lambda m: table.stops(m, screen.seat, offers))
        waiting = [] if story.pick is None else [story.pick, *parts_of(story.pick)]
        self.heaps = Heaps(table, self.choices, cards_moved(game, view), waiting)
        self.entries = list(telling.entries(game, story, self.names))
        self.said: list[str] = []
        self.lists_moves = self.choices.too_many

    def scene(self) -> Scene:
        boxes, hand = self.places.boxes, self.table.hand_of(self.screen.seat)
        things: list[Any] = []
        if hand:
            self.heaps.lay(hand, boxes["hand"], is_hand=True)
        if "middle" in boxes:
            things.append(panels.panel(boxes["middle"], _FELT))
            self.heaps.lay_row(self.table.heaps_of(None), boxes["middle"].grown(-8), _ON_FELT)
        if "felt" in boxes:
            things += self._felt(boxes["felt"])
        things += [list(self._seat(seat, box)) for seat, box in self.places.seats.items()]
        things += [self.heaps.things(), list(self._board()), list(self._side())]
        self.said += self._heap_words()
        opened = being_read(self.screen.picked)
        if opened is not None and read(opened) in self.heaps.shows:
            things = [map(inert, flatten(things)), self._opened(read(opened))]
        elif self.screen.focus in self.heaps.shows and not self.screen.narrow:
            things += self._preview(self.screen.focus)
        return Scene(
            self.places.width,
            self.places.height,
            things,
            text=" ".join(self.said),
            status=self.choices.status,
            lists_moves=self.lists_moves,
            pace=0.45,
        )

    def _colour(self, seat: int) -> str:
        sides = [index for index, team in enumerate(self.teams) if seat in team]
        return player_colour(sides[0] if sides and self.teams[1:] else seat)

    def _note_scores(self) -> None:
        """A plate has its score in its heading, and its team's total among its values."""
        if hook(self.game, "score"):
            for key in [key for key in self.table.values if key[1] in ("score", "points")]:
                if key[0] is not None and self.table.values[key] == self.scores[key[0]]:
                    del self.table.values[key]
            for team in self.teams:
                points = [self.scores[seat] for seat in team]
                for seat in team if team[1:] else ():
                    self.table.values[seat, "team total"] = "?" if "?" in points else sum(points)

    def _score(self, seat: int) -> Any:
        """A score is shown if the view is enough to count it."""
        if (score := hook(self.game, "score")) is None:
            return None
        if self.story.scores:
            return self.story.scores[seat]
        try:
            return score(self.view, seat)
        except Exception:  # It met a None where a hidden card lies. gk.check finds any true fault.
            return "?"

    def _seat(self, seat: int, box: Box) -> Iterator[Any]:
        outcome, values = self.screen.outcome, self.table.values_of(seat)
        won = bool(outcome and seat in outcome.winners)
        ring = "gold" if won else "accent" if seat in self.movers else None
        name, points = self.names[seat], self.scores[seat]
        score = "" if points is None else in_words(points)
        name += f" · {self.game.roles[seat]}" if seat < len(self.game.roles) else ""
        hand = self.table.hand_of(self.screen.seat)
        piles = [heap for heap in self.table.heaps_of(seat) if heap is not hand]
        inner = box.grown(-GAP)
        beside = piles and inner.right - inner.left > 2.6 * (inner.bottom - inner.top)
        info = inner
        if beside:
            info = inner._replace(right=inner.left + min(_INFO, (inner.right - inner.left) / 3))
        elif piles:
            info = inner._replace(bottom=inner.top + 56)
        chips, height = panels.chips(values, info._replace(top=info.top + 31))
        plate = panels.heading(seat, name, self._colour(seat), score, info)
        yield panels.panel(box, ring=ring)
        yield [*plate, chips]
        if beside:
            self.heaps.lay_row(
                piles, Box(info.right + 18, box.top + 5, inner.right, box.bottom - 7)
            )
        elif piles:
            self.heaps.lay_row(piles, inner._replace(top=inner.top + 30 + height))
        facts = [f"score {score}"] if score else []
        facts += [f"{key} {value}" for key, value in values.items()]
        partners = [self.names[s] for team in self.teams if seat in team for s in team if s != seat]
        facts += [f"in a team with {joined(partners)}"] if partners else []
        self.said += [f"{name}: {', '.join(facts)}."] if facts else []

    def _cell_moves(self) -> dict[Move, tuple[int, int]]:
        """The moves that name a cell of a plain grid."""
        if not self.table.grid:
            return {}
        cells, columns = self.table.grid
        known: dict[Move, tuple[int, int]]
        if columns:
            known = {index: divmod(index, columns) for index in range(len(cells))}
        else:
            known = {(r, c): (r, c) for r, row in enumerate(cells) for c in range(len(row))}
        return {move: cell for move, cell in known.items() if move in self.screen.moves}

    def _board(self) -> Iterator[Any]:
        table, box = self.table, self.places.boxes.get("board")
        if box is None:
            return
        yield panels.panel(box, _FELT)
        if table.board:
            deeds = self.story.deeds
            before = Table.of(self.game, deeds[-1].before).pieces if deeds else []
            drawing = Drawing(
                *(table.board, box.grown(-8), table.pieces, self.choices, self.names),
                colour_of=self._colour,
                before=before,
            )
            self.said.append(drawing.words())
            yield drawing.things()
        elif table.grid:
            by_cell = {cell: move for move, cell in self.cells.items()}
            scene = grid(*table.grid, click=lambda row, column: by_cell.get((row, column)))
            scale = min((box.right - box.left) / scene.width, (box.bottom - box.top) / scene.height)
            left = (box.left + box.right - scene.width * scale) / 2
            top = (box.top + box.bottom - scene.height * scale) / 2
            self.said.append(scene.text)
            yield Group(scene.things, left, top, scale=scale, id="grid")

    def _felt(self, box: Box) -> Iterator[Any]:
        """With no cards and no board, the dice and the shared values take the middle."""
        dice, inner = self.table.dice or [], box.grown(-20)
        room, x = inner.right - inner.left, (box.left + box.right) / 2
        size, zoom = min(96, room / (len(dice) or 1) - 10) * bool(dice), 1.6
        space = Box(0, 0, room / zoom, (inner.bottom - inner.top - size - 16) / zoom)
        chips, height = panels.chips(self.table.values_of(None), space, "paper")
        top = (box.top + box.bottom - size - 16 * bool(dice) - height * zoom) / 2
        yield panels.panel(box, _FELT)
        for index, face in enumerate(dice):
            left = x + (index - (len(dice) - 1) / 2) * (size + 10)
            yield draw_die(face, left, top + size / 2, size, id=("die", index))
        left = x - bounds(chips).right * zoom / 2
        yield Group([chips], left, top + size + 16 * bool(dice), scale=zoom)

    def _headline(self) -> str:
        if self.screen.outcome:
            return self.ending
        names = [self.names[seat] for seat in self.movers]
        if self.screen.seat in self.movers and (names[1:] or names == ["You"]):
            return "Everyone chooses" if len(names) == self.game.players > 1 else "Your turn"
        return f"Waiting for {joined(names)}" if names[1:] else f"{names[0]}'s turn"

    def _news(self, box: Box, fill: str) -> tuple[list[Any], float]:
        """Whose turn it is, the dice and the shared values, and the y at which they end."""
        dice, values, narrow = self.table.dice or [], self.table.values_of(None), self.screen.narrow
        # Not in the log's words, which a screen reader would take for a sentence already heard.
        self.said += [f"The dice show {joined(str(f) for f in dice if f)}."] if any(dice) else []
        self.said += [stopped(f"{name.capitalize()}: {value}") for name, value in values.items()]
        if "felt" in self.places.boxes:
            dice, values = [], {}
        room, top = box.right - box.left, box.top + 32
        size = min(34 if narrow else 46, room / (2 if narrow else 1) / (len(dice) or 1) - 6)
        left, middle = box.left + size / 2, top + size / 2
        if narrow:
            room -= len(dice) * (size + 6)
            left, middle = box.left + room + size / 2 + 6, box.top + 11
        elif dice:
            top += 56
        headline = self._headline()
        ink = "accent" if self.screen.outcome or self.screen.seat in self.movers else "ink"
        things: list[Any] = [
            Text(
                box.left,
                box.top + 12,
                headline,
                size=20,
                bold=True,
                fill=ink,
                align="left",
                fit=room,
            )
        ]
        for index, face in enumerate(dice):
            things.append(
                draw_die(face, left + index * (size + 6), middle, size, id=("die", index))
            )
        chips, height = panels.chips(values, box._replace(top=top), fill)
        return [things, chips], top + height

    def _side(self) -> Iterator[Any]:
        boxes = self.places.boxes
        inner = boxes["side"].grown(-12)
        yield panels.panel(boxes["side"])
        if self.screen.narrow:
            news, _ = self._news(boxes["news"].grown(-4), "paper")
        else:
            news, top = self._news(inner._replace(bottom=inner.top + 220), "table")
            inner = inner._replace(top=top + 12)
            yield Rect(inner.left, top + 3, inner.right - inner.left, 1, fill="line")
        yield news
        offered = {
            move: telling.move_words(self.game, self.table, move)
            for move in self.choices.buttons[:99]
        }
        fitted = panels.buttons(offered, bool(self.choices.picked), inner)
        self.lists_moves |= fitted is None or len(offered) < len(self.choices.buttons)
        buttons, height = fitted or ([], 0)
        # On a phone the buttons come first, next to the hand.
        lift = inner.bottom - inner.top - height + 6 if self.screen.narrow else 0
        yield Group(buttons, 0, -lift)
        if self.screen.narrow:
            inner = inner._replace(top=inner.top + height + 2)
        else:
            inner = inner._replace(bottom=inner.bottom - height)
        colours = [self._colour(seat) for seat in range(self.game.players)]
        yield list(panels.log(self.entries, colours, inner))
        self.said[:0] = [entry.words for entry in self.entries[-self.game.players :]]

    def _heap_words(self) -> Iterator[str]:
        for heap in self.table.heaps:
            owner = "The" if heap.seat is None else f"{self.names[heap.seat]}'s"
            seen = [card for card in heap.cards[: 1 if heap.is_stacked else 60] if card is not None]
            rest = len(heap.cards) - len(seen)
            words = [*map(telling.card_name, seen)]
            words += [count(rest, "more card" if seen else "card")] if rest else []
            owner = "Your" if owner == "You's" else owner
            yield f"{owner} {heap.name}: {joined(words) or 'no cards'}."

    def _opened(self, opening: Move) -> list[Any]:
        heap, cards = self.heaps.shows[opening]
        whole = Box(0, 0, self.places.width, self.places.height)
        # A phone shows only part of the table at once, so the cards open where they lay.
        middle = self.heaps.middles[heap.path][1] if self.screen.narrow else whole.bottom / 2
        half = min(280, whole.bottom / 2 - 20)
        middle = min(max(middle, half + 20), whole.bottom - half - 20)
        box = Box(20, middle - half, whole.right - 20, middle + half - 24)
        words = [self.heaps.card_words(card) for card in cards if card is not None]
        self.said = [stopped(card) for card in dict.fromkeys(words)]
        close = f"{'Tap' if self.screen.touch else 'Click'} anywhere to close"
        return [
            Rect(*whole, fill="#14121fd0"),
            list(reader(self.heaps, cards, box)),
            Text(whole.right / 2, box.bottom + 20, close, size=15, fill="#ffffff"),
            Rect(*whole, fill=CLEAR, pick=choose(), label="Close"),
        ]

    def _preview(self, focus: Any) -> list[Any]:
        """The card under the pointer, large, over the log."""
        _, cards = self.heaps.shows[focus]
        side = self.places.boxes["side"]
        if cards[1:] or not self.table.deck_of(cards[0]) or self.choices.picked:
            return []
        box = side._replace(bottom=min(side.bottom, side.top + 312))
        return [panels.panel(box), list(reader(self.heaps, cards, box.grown(-4)))]
