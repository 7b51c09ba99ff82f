"""One room, as one player or spectator sees it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from gamekit.classroom.markup import to_html
from gamekit.classroom.rooms import counting
from gamekit.classroom.rooms.room import Room
from gamekit.core import GameError, Move
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.core.rules import rule_title, value_words
from gamekit.parts.html import render
from gamekit.parts.looking import scene_of, turn_line
from gamekit.parts.words import joined
from gamekit.presenters.board import overlays
from gamekit.presenters.board.board import Showing, last_move_line
from gamekit.scene import Scene, Text, sound
from gamekit.scene.theme import player_colour
from gamekit.store import shelves
from gamekit.widgets.board.board import Board
from gamekit.widgets.download import Download
from gamekit.widgets.kit import Frame, Note, Tabs, column, prose, reveal, row
from gamekit.widgets.quiet import put
from gamekit.widgets.rooms.parts import guarded, stacked
from gamekit.widgets.typed_form import Box, TypedForm

_MOST_SAID = 8  # moves, of those that arrive together


class RoomView(widgets.VBox):
    """`on_enter` is called with the next room to show, or with None for the lobby."""

    def __init__(self, room: Room, on_enter: Callable[[Room | None], object]) -> None:
        self.room, self._on_enter = room, on_enter
        self.board, self.note, self.rating = Board(), Note(), column()
        self._shown: tuple[Any, ...] = ()
        self._rated = False
        self._seats, self.bot_trouble = prose(), Note()
        self._place = widgets.Dropdown(description="Seat")
        self._about = widgets.Dropdown(description="About")
        self._remark = TypedForm(
            ("note", room.id),
            [Box("note", "Your note on this move", 3)],
            partial(shelves.remember, "note", room.id),
        )
        self._remark.saved = "Your draft is kept. “Keep the note” shares it."
        self._remark.show(shelves.recall("note", room.id) or {})
        self._buttons = {
            text: guarded(text, partial(self._do, action), self.note, kind)
            for text, action, kind in (
                ("Start the game", room.start, "primary"),
                ("Sit here", lambda: room.sit(self._place.value), ""),
                ("Back to my seat", room.sit, "primary"),
                ("Leave my seat", room.stand, ""),
            )
        }
        self._rematch = guarded("Rematch", lambda: on_enter(room.rematch()), self.note, "primary")
        self._replay = row(Download("Save the replay", self._replay_file))
        self._close = guarded("Close the room", self._close_room, self.note, "quiet")
        self._notes = column(
            stacked(self._about),
            self._remark,
            row(guarded("Keep the note", self._keep_note, self.note)),
            prose("Watch in silence. The player and the teacher can read your notes.", "gk-muted"),
        )
        start, sit, *others = self._buttons.values()
        self._sitting = row(self._place, sit, kind="gk-sitting")
        actions = row(start, *others, self._rematch, self._replay)
        players = column(self._seats, self.rating, self._sitting, self._notes, row(self._close))
        tabs = Tabs({"Players": lambda: players, "Rules": self._rules_page})
        main = column(self.board, actions, self.note, self.bot_trouble, kind="gk-main")
        super().__init__([main, tabs], _dom_classes=("gk-halves",))
        self.show()

    def follow(self) -> None:
        room = self.room
        room.refresh()
        self.show()
        if room.tend(self.board.bot_pause(room.game.players)):
            self.show()
        if room.record.stage == "over" and not self._rated:
            if play := counting.count(room):
                from gamekit.widgets.classes.class_bar import Rating

                self.rating.children = [Frame([Rating(play)], css=["class"])]
            self._rated = True

    def countdown(self) -> tuple[str, float] | None:
        room, left = self.room, self.room.seconds_left
        if left is None:
            return None
        return "Your turn" if room.my_turn else room.names[room.awaited[0]], left

    def show(self) -> None:
        room, record = self.room, self.room.record
        waiting, over = record.stage == "waiting", record.stage == "over"
        seated = room.seat is not None
        # Another's pick must not redraw the board under someone who is making their own.
        reached = room.match.made - len(room.match.picks) * room.my_turn
        position = reached, record.stage, room.names, room.seat
        if position != self._shown:
            moved = bool(self._shown) and position[0] != self._shown[0]
            self.board.show(self.showing(), glide=moved, audible=moved)
            self._shown = position
            if moved and record.details.get("by") == "timer" and not over:
                late = room.names[room.match.positions[-2].mover or 0]
                self.note.say(f"{late} ran out of time, so a bot made that move.")
            elif moved:
                self.note.say()
        self.bot_trouble.say(room.bot_trouble, "bad")
        free = [seat for seat in range(room.game.players) if seat not in record.sitters]
        _offer(self._place, [(self._seat_title(seat), seat) for seat in free])
        _offer(self._about, [(room.names[seat], seat) for seat in record.sitters])
        self._seats.value = self._seat_list()
        self._rematch.description = "Join the rematch" if "rematch" in record.details else "Rematch"
        for part, shown in (
            (self._buttons["Start the game"], waiting and (seated or record.is_mine)),
            (self._buttons["Back to my seat"], room.may_return),
            (self._buttons["Leave my seat"], seated and not over),
            (self._sitting, waiting and free),
            (self._rematch, over and seated),
            (self._replay, over),
            (self._notes, not waiting and not seated and record.sitters),
            (self._close, room.may_close),
        ):
            reveal(part, shown)

    def showing(self) -> Showing:
        room, match = self.room, self.room.match
        if room.record.stage == "waiting":
            return Showing(self._poster, self._move, status=self._waiting_line())
        mine, outcome = room.my_turn, match.outcome
        mover = room.seat if mine else match.mover
        moves = match.moves(mover) if mine else ()
        draw = partial(
            scene_of, match, room.seat, match.made, names=room.names, mover=mover, moves=moves
        )
        status = turn_line(outcome, mover, room.names)
        if len(match.movers) > 1 and not mine:
            status = f"Waiting for {joined([room.names[seat] for seat in match.movers])}."
        lost = outcome and room.seat is not None and room.seat not in outcome.winners
        return Showing(
            draw,
            self._move,
            (lambda text: self._move(match.read(text, mover))) if mine else None,
            moves=moves,
            label=room.game.label,
            status=status,
            said=self._news_in_words(),
            sounds=[sound.LOST if lost else sound.WON if outcome else sound.TAP],
            effects=match.effects.get(match.made, ()),
            viewer=room.seat,
        )

    def _do(self, action: Callable[[], object]) -> None:
        action()
        self.show()

    def _move(self, move: Move) -> None:
        try:
            self.room.play(move)
        except GameError:
            self.room.refresh()
            raise
        finally:
            self.show()

    def _poster(self, **_: Any) -> Scene:
        """Nothing of the deal is shown before the start, since people may still change seats."""
        game = self.room.game
        title = Text(330, 130, self.room.choice.title, size=44, bold=True, fit=600)
        plain = Scene(660, 260, [title])
        cover = draw() if (draw := hook(game, "cover")) else plain
        return overlays.watching(lambda **_: cover, self._waiting_line())()

    def _waiting_line(self) -> str:
        free = self.room.game.players - len(self.room.record.sitters)
        if not free:
            return "Every seat is taken, so the game can start."
        return f"Waiting for players. Bots take any seats left: {free} now."

    def _news_in_words(self) -> str:
        """Each move since the board was last shown, since several may arrive together."""
        room, made = self.room, self.room.match.made
        shown = self._shown[0] if self._shown else made - 1
        return " ".join(
            last_move_line(room.match, room.names, room.seat, room.secret, number)
            for number in range(max(0, shown, made - _MOST_SAID), made)
        )

    def _seat_title(self, seat: int) -> str:
        roles = self.room.game.roles
        return roles[seat] if seat < len(roles) else f"Seat {seat + 1}"

    def _seat_list(self) -> str:
        room, match, items = self.room, self.room.match, []
        begun = room.record.stage != "waiting"
        for seat, name in enumerate(room.names):
            moving = begun and seat in match.movers
            won = begun and match.outcome and seat in match.outcome.winners
            role = room.game.roles[seat] if seat < len(room.game.roles) else ""
            state = ", ".join(filter(None, (role, "to move" * moving, "won" * bool(won))))
            shown = name if begun or seat in room.record.sitters else "Free"
            items.append((shown, player_colour(seat), state, moving))
        title, watching = room.choice.title, room.seat is None
        return render(__file__, "seats.html.j2", title=title, watching=watching, seats=items)

    def _rules_page(self) -> Any:
        game = self.room.game
        changes = ", ".join(
            f"{rule_title(name)}: {value_words(value)}"
            for name, value in changed_rules(game).items()
        )
        ahead = Markup("<p><b>In this room</b> {}.</p>").format(changes) if changes else ""
        return prose(ahead + to_html(game.rules_page(), breaks=False))

    def _replay_file(self) -> tuple[str, str]:
        if self.room.record.stage != "over":
            raise GameError("A replay holds the seed, so save it when the game is over.")
        return f"{self.room.game.name}.json", self.room.match.replay().to_json()

    def _keep_note(self) -> None:
        move = self.room.match.made
        counting.note(self.room, self._about.value, self._remark.values["note"])
        self._remark.clear()
        self.show()
        self.note.say(f"Your note on move {move} is kept.", "good")

    def _close_room(self) -> None:
        self.room.close()
        self._on_enter(None)


def _offer(box: Any, options: list[tuple[str, int]]) -> None:
    values = [value for _, value in options]
    index = values.index(box.value) if box.value in values else 0 if values else None
    put(box, options=options, index=index)
