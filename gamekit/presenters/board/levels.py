"""A turn-based game with levels: the list, its records, retry and the next level."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gamekit.core import Move, Rng
from gamekit.core.game import changed_rules
from gamekit.core.hooks import hook
from gamekit.core.steps import Steps
from gamekit.parts.level_looks import level_list
from gamekit.parts.levels import Standing, level_of
from gamekit.presenters.board import level_records
from gamekit.presenters.board.board import Showing
from gamekit.presenters.board.play import PlayPresenter
from gamekit.presenters.board.sitting import Sitting
from gamekit.presenters.desk.desk import Tool
from gamekit.scene import Scene, sound


class LevelPresenter(PlayPresenter):
    """`standings` has the visitor's record on each level."""

    _listed: list[Standing] | None = None

    def start(self) -> None:
        self.on_end.append(level_records.record)
        self._finds_level = self.keeper.follows_links and not changed_rules(self.game)
        super().start()

    @property
    def standings(self) -> list[Standing]:
        return level_records.standings(self.game)

    def tools(self) -> dict[str, Tool]:
        usual = super().tools()
        del usual["new"]
        for name in ("undo", "hint") if self._listed else ():
            usual[name] = usual[name]._replace(enabled=False)
        return {
            "levels": Tool(self.toggle_list, "Back" if self._listed else "Levels"),
            "retry": Tool(self.retry, "Retry"),
            "next": Tool(self.next_level, "Next level", enabled=bool(self._following())),
            **usual,
        }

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
        self.link.tell("scroll")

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

    @property
    def _has_dice(self) -> bool:
        """A seed means nothing to a level with no chance in it."""
        return bool(self.match.positions[-1].drawn)

    def _commands(self) -> dict[Move, Callable[[], None]]:
        return {
            "levels": self.toggle_list,
            "retry": self.retry,
            "next level": self.next_level,
            "undo": self.undo,
        }

    def _changes_nothing(self, move: Move) -> bool:
        match, rng = self.match, Rng()
        if move not in match.positions[-1].moves or len(match.movers) + len(match.picks) > 1:
            return False
        after = Steps(self.game, match.state).after(match.state, move, rng)
        return bool(after == match.state) and not rng.drawn

    def _following(self) -> int | None:
        listed, number = self.game.levels, self.game.level  # type: ignore[attr-defined]
        return number + 1 if number < len(listed) and level_of(self.game) in listed else None

    def _draw_list(self, narrow: bool, **_: Any) -> Scene:
        if own := hook(self.game, "levels_look"):
            return own(self._listed, narrow)  # type: ignore[no-any-return]
        return level_list(self.game, self._listed or [], narrow)
