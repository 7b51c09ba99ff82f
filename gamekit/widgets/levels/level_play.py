"""A turn-based game with levels: the list, its records, retry and the next level."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from gamekit.core import Game, Move, Rng
from gamekit.core.game import changed_rules, is_real_time
from gamekit.core.hooks import hook
from gamekit.parts.level_looks import level_list
from gamekit.parts.levels import Standing, has_levels, level_of
from gamekit.presenters.board.sitting import Sitting
from gamekit.scene import Scene, sound
from gamekit.widgets.board.board import Showing
from gamekit.widgets.board.play import Play
from gamekit.widgets.kit import bring_into_view, reveal
from gamekit.widgets.levels import level_records
from gamekit.widgets.levels.editor_desk import EditingDesk


def level_desk(game: Game, seed: int | None = None, seats: Sequence[str] | None = None) -> Any:
    """The board for a game that has levels or tiles."""
    if is_real_time(game):
        from gamekit.widgets.levels.editor_stage import EditableStage

        return EditableStage(game, seed)
    return (LevelPlay if has_levels(game) else EditablePlay)(game, seed, seats)


class EditablePlay(EditingDesk, Play):
    pass


class LevelPlay(EditablePlay):
    """`standings` has the visitor's record on each level."""

    def __init__(
        self, game: Game, seed: int | None = None, seats: Sequence[str] | None = None
    ) -> None:
        self._listed: list[Standing] | None = None
        self._list = self.tool("Levels", self.toggle_list)
        self._next = self.tool("Next level", self.next_level)
        super().__init__(game, seed, seats)
        self.on_end.append(level_records.record)
        self._finds_level = seed is None and not changed_rules(game)

    @property
    def standings(self) -> list[Standing]:
        return level_records.standings(self.game)

    def first_tools(self) -> list[Any]:
        return [self._list, self.tool("Retry", self.retry), self._next]

    def open_level(self, number: Move) -> None:
        cleared = {"layout": ""} if "layout" in self.game.declared else {}
        self.begin(self.game.with_rules(level=number, **cleared), self.match.seed)

    def retry(self) -> None:
        """The same level again: the same deal too, unless dice were rolled in play."""
        if self.match.positions[-1].drawn > self.match.positions[0].drawn:
            self.new_game()
        else:
            with self.replacing("given up"):
                self.begin(self.game, self.match.seed)

    def next_level(self) -> None:
        if number := self._following():
            self.open_level(number)
        else:
            self.toggle_list()

    def toggle_list(self) -> None:
        self._listed = None if self._listed else self.standings
        self.refresh(glide=False)
        bring_into_view(self.board)

    def refresh(self, *, glide: bool = True, audible: bool = False) -> None:
        super().refresh(glide=glide, audible=audible)
        self._list.description = "Back" if self._listed else "Levels"
        self._next.disabled = not self._following()
        if self._listed:
            self.undo_button.disabled = self.hint_button.disabled = True
        # A seed means nothing to a level with no chance in it.
        reveal(self.seed_box, self.match.positions[-1].drawn)

    def showing(self) -> Showing:
        if self._listed:
            keys: Any = {"escape": self.toggle_list}
            return Showing(self._draw_list, self.open_level, status="Choose a level.", keys=keys)
        shown, commands = super().showing(), self._commands()
        if not self.sitting.is_live:
            return shown
        keys = {"r": self.retry, "u": self.undo, "z": self.undo, "escape": self.toggle_list}
        if self.match.outcome:
            keys["enter"] = self.next_level if self.match.outcome.winners else self.retry

        def on_move(move: Move) -> None:
            if move in commands and move not in shown.moves:
                commands[move]()
            elif self._changes_nothing(move):
                self.board.surface.play([sound.REFUSED])
                self.board.say("Nothing moves that way, so it was not counted.")
            else:
                shown.on_move(move)

        return replace(shown, on_move=on_move, keys=keys | shown.keys)

    def take(self, sitting: Sitting) -> None:
        self._listed = None
        super().take(sitting)

    def moved(self) -> None:
        self._listed = None
        super().moved()

    def seen(self) -> None:
        finds_level, self._finds_level = self._finds_level and not self.match.made, False
        super().seen()
        was_on = self.keeper.left
        # Someone who left in the middle of a level, or at its start, stays on it.
        at_a_break = was_on.over and not was_on.rules.get("layout") if was_on else True
        if finds_level and at_a_break and not (self.keeper.own or self.editing):
            left = [standing.number for standing in self.standings if standing.best is None]
            level = self.game.rules["level"]
            onward = next((number for number in left if number >= int(level)), level)
            if onward != level:
                self.begin(self.game.with_rules(level=onward), self.match.seed)
                self.board.say(f"Welcome back: level {onward} is the next to win.")

    def _commands(self) -> dict[Move, Callable[[], None]]:
        return {
            "levels": self.toggle_list,
            "retry": self.retry,
            "next level": self.next_level,
            "undo": self.undo,
        }

    def _changes_nothing(self, move: Move) -> bool:
        match, rng = self.match, Rng()
        if move not in match.positions[-1].moves:
            return False
        return bool(self.game.apply(match.state, move, rng) == match.state) and not rng.drawn

    def _following(self) -> int | None:
        listed, number = self.game.levels, self.game.level  # type: ignore[attr-defined]
        return number + 1 if number < len(listed) and level_of(self.game) in listed else None

    def _draw_list(self, narrow: bool, **_: Any) -> Scene:
        if own := hook(self.game, "levels_look"):
            return own(self._listed, narrow)  # type: ignore[no-any-return]
        return level_list(self.game, self._listed or [], narrow)
