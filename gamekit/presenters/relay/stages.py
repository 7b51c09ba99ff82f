"""The two ends. Each tells the other of its "moment": the run's replay, and what is on show of it.

The browser's end has the keys, the clock and the picture. The server's has all the rest: rules,
saves, pins and scores. It plays the browser's inputs again, and believes only what comes of that.
"""

import math
from collections.abc import Callable

from gamekit.core import Game, GameError
from gamekit.core.errors import FAILURES, explain
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.library.runs import Run
from gamekit.link.link import Link, Request
from gamekit.parts.revised import latest
from gamekit.presenters.painting.surface import Surface
from gamekit.presenters.relay.following import bare_replay, caught_up
from gamekit.presenters.stage.director import Director
from gamekit.presenters.stage.keeping import Autosave
from gamekit.presenters.stage.stage import StagePresenter

Send = Callable[[Request], object]
REPORTED_EVERY = 10 * TICKS_PER_SECOND
CHECK_SECONDS = 20.0
"""Of the server's processor time, for the ticks of one report."""
_LONGEST_HELP = 80


class _End(StagePresenter):
    _shared: Run | None = None
    """The run that the other end has."""
    _round = 0
    """How many moments the server has sent. A report from an earlier round is out of date."""

    def _moment(self) -> Request:
        director = self.director
        is_new, self._shared = director.run is not self._shared, director.run
        return {
            "type": "moment",
            "round": self._round,
            "new": is_new,
            "replay": director.run.replay().to_data(),
            "at": director.shown.tick,
            "phase": director.phase,
            "over": bool(director.run.outcome),
            "help": director.help,
            "seats": director.seating.given,
            "by_bot": director.by_bot,
            "by_strangers": director.by_strangers,
            "keeps_seed": self._keeps_seed,
        }

    def _become(self, moment: Request, seconds: float) -> None:
        director, replay = self.director, bare_replay(moment["replay"])
        known, length = None if moment["new"] else director.run, director.run.tick
        run = caught_up(known, replay, latest(self.game), seconds)
        if run is not director.run:
            director = Director(run.game, run.seed)
        if run.tick != length or run is not director.run:
            director.run, director.playback = run, None
        director.seat([str(seat) for seat in moment["seats"][: run.game.players]])
        director.by_bot, director.by_strangers = (
            bool(moment["by_bot"]),
            bool(moment["by_strangers"]),
        )
        director.help = director.help or str(moment["help"])[:_LONGEST_HELP]
        director.seek(int(moment["at"]))
        if moment["phase"] == "title" and not run.tick:
            director.phase = "title"
        self.director, self._shared, self._remark = director, run, ("", "")
        if run.game != self.game:
            self._rules_changed(run.game)


class BrowserEnd(_End):
    """It stores nothing and ranks nothing."""

    def __init__(self, link: Link, surface: Surface, game: Game, send: Send) -> None:
        super().__init__(link, surface, game)
        self._send, self._best, self._reported_at = send, "", 0
        self._autosave = Autosave(lambda: None)

    def hear(self, message: Request) -> None:
        if message["type"] == "moment":
            self._round, self._keeps_seed = message["round"], message["keeps_seed"]
            self._become(message, math.inf)
            if message["phase"] == "playing":
                self.director.play()
            self.refresh()
        elif message["type"] == "words" and message["round"] == self._round:
            self._best = message["best"]
            if self.director.phase != "playing":
                self._ranking.result = message["result"] if self.match.outcome else ""
                if message["remark"][0]:
                    self._remark = tuple(message["remark"])
                self._publish()
        elif message["type"] == "catch up":
            if self.director.phase == "playing":
                self._report()
            self._send({"type": "caught up"})

    def complain(self, error: BaseException) -> None:
        super().complain(error)
        self._report()

    def _report(self, action: str = "") -> None:
        self._reported_at = self.director.shown.tick
        self._send(self._moment() | {"action": action})

    def _asked(self, message: Request) -> None:
        if self.director.phase == "playing" and message["action"] != "pause":
            self._report()  # The server sets the run aside as it last saw it.
        super()._asked(message)
        self._report(message["action"])

    def _beat(self, message: Request) -> None:
        director = self.director
        was_playing = director.phase == "playing"
        super()._beat(message)
        is_due = abs(director.shown.tick - self._reported_at) >= REPORTED_EVERY
        if was_playing and (director.phase != "playing" or is_due):
            self._report()

    def _record(self, _run: Run) -> None:
        """The server says what came of it."""

    def _best_line(self) -> str:
        return self._best


class ServerEnd(_End):
    """While `send` is None, it is a stage like any other, and paints its own surface."""

    send: Send | None = None
    _following = False

    def open(self, send: Send, query: str) -> None:
        """A page has come. It is sent the run that the visitor left, or a new one."""
        self.send, self._shared, self.surface.query = send, None, query
        self._resized({})

    def hear(self, moment: Request) -> None:
        """Nothing in a moment is believed but the seed, the rules and the inputs."""
        if moment.get("round") != self._round:
            return
        self._following = True
        try:
            self._follow(moment)
        except FAILURES as error:
            why = explain(error) if isinstance(error, GameError) else "Its replay is damaged."
            self._note(f"This run does not count: the server could not check it. {why}", "bad")
        finally:
            self._following = False

    def refresh(self) -> None:
        if self.send and not self._following:
            self._round += 1
            self.send(self._moment())
        super().refresh()

    def _follow(self, moment: Request) -> None:
        before, action = self.match, moment["action"]
        was_over, length = bool(before.outcome), before.tick
        if moment["new"]:
            given_up = action in ("restart", "next")
            with self.keeper.replacing(
                "watching" if moment["by_bot"] else "given up" if given_up else "changed"
            ):
                self._become(moment, CHECK_SECONDS)
            self._ranking.result = ""
            self._note()
        else:
            self._become(moment, CHECK_SECONDS)
        director, run = self.director, self.match
        if bool(moment["over"]) != bool(run.outcome):
            raise GameError("It goes another way there. Take all of a game's chance from rng.")
        if run.rules_changed:
            director.help = director.help or "the rules changed on the way"
        if run is before and run.tick < length:
            director.help = director.help or "it was rewound"
        went_on = run.tick > (length if run is before else 0) and action != "take"
        if run.outcome and went_on and not (was_over and run is before):
            self._ended()
        elif went_on or action:
            self._ranking.is_fresh &= not went_on
            self.keeper.keep(played=went_on and not director.by_bot)
        if moment["phase"] != "playing":
            self.refresh()

    def _is_seen(self) -> bool:
        return bool(self.send) or super()._is_seen()

    def _publish(self) -> None:
        super()._publish()
        if self.send:
            words = {"best": self._best_line(), "result": self._ranking.result}
            self.send({"type": "words", "round": self._round, "remark": self._remark, **words})
