"""What is on a stage: a run, who is playing it, and whether it is going. There is no clock here."""

import time
from collections.abc import Iterable
from typing import Literal

from gamekit.core import Game, Input, Replay, Rng
from gamekit.core.hooks import hook
from gamekit.core.run import Playback
from gamekit.core.tape import decode
from gamekit.lab.real_time import RealTimeBot, real_time_bot
from gamekit.library.runs import Run
from gamekit.scene import Sound, sound

Phase = Literal["title", "playing", "paused", "over"]

_LONGEST_BEAT = 0.1  # seconds. Past it a slow game slows down, and the page still answers.


class Director:
    """`run` is the whole run. While `playback` is set, a moment of its replay is on show."""

    def __init__(self, game: Game, seed: int, *, by_bot: bool = False) -> None:
        self.run = Run(game, seed)
        self.playback: Playback | None = None
        self.phase: Phase = "title"
        self.by_bot = by_bot
        self.help = "a bot played" if by_bot else ""
        """Why this run is not for the leaderboard, if it is not."""
        self._bot_rng = Rng(seed ^ 0x5EED)
        self._bots: dict[int, RealTimeBot] | None = None

    @classmethod
    def of_replay(cls, replay: Replay, game: Game) -> "Director":
        director = cls(replay.fit(game), replay.seed)
        director.run, director.help = Run.from_replay(replay, game), "it began as a replay"
        director.seek(0)
        return director

    @property
    def shown(self) -> Run:
        return self.playback.run if self.playback else self.run  # type: ignore[return-value]

    @property
    def is_watched(self) -> bool:
        """Whether a replay or a bot is at the keys, and not the person."""
        return bool(self.playback or self.by_bot)

    @property
    def has_own_screen(self) -> bool:
        """Whether the game's own title screen or ending is on show."""
        name = {"title": "title_screen", "over": "ending"}.get(self.phase)
        return bool(name and hook(self.run.game, name))

    def play(self) -> None:
        self.phase = "over" if self.shown.outcome else "playing"

    def pause(self) -> None:
        if self.phase == "playing":
            self.phase = "paused"

    def advance(self, codes: Iterable[str]) -> list[Sound]:
        """Play a tick for each of the person's coded inputs, and give the sounds that they made."""
        heard: list[Sound] = []
        deadline = time.monotonic() + _LONGEST_BEAT
        for code in codes:
            if self.phase != "playing":
                break
            person = decode(code)[0]
            if person.pressed or person.stroke or time.monotonic() < deadline:
                heard += [noise for noise in self._tick(person) if noise and noise not in heard]
        return heard

    def step(self) -> list[Sound]:
        """One tick, with no key down."""
        if not self.playback and not self.run.outcome:
            self.help = "it was stepped"
        self.play()
        try:
            return self.advance([""])
        finally:
            self.pause()

    def rewind(self, ticks: int) -> None:
        if self.playback:
            self.seek(max(0, self.shown.tick - ticks))
        elif self.run.tick:
            rules = self.run.game.rules
            self.run.rewind(ticks)
            self.change_rules(self.run.game.with_rules(**rules))
            self.phase, self.help = "paused", "it was rewound"

    def change_rules(self, game: Game) -> None:
        self.run.change_rules(**game.rules)
        self._bots = None
        if self.run.rules_changed:
            self.help = "the rules changed on the way"

    def seek(self, tick: int) -> None:
        """Show the run as it was at a tick. Nothing is forgotten."""
        run = self.run
        if tick >= run.tick:
            self.playback = None
        else:
            playback = self.playback or Playback(run.replay(), run.game, Run)
            playback.seek(tick)
            self.playback = playback
        self.phase = "over" if self.shown.outcome else "paused"

    def take_over(self) -> None:
        """Put the person at the keys, from the moment on show."""
        self.help = self.help or "it was rewound"
        self.run, self.playback = self.shown, None
        self.by_bot, self._bots = False, None
        self.pause()

    def _tick(self, person: Input) -> Iterable[Sound]:
        run = self.shown
        sounds = hook(run.game, "sounds")
        before = sounds and run.view(0)
        if self.playback:
            self.playback.seek(run.tick + 1)
            if run.tick >= self.playback.ticks or run.outcome:
                self.seek(self.run.tick)
        else:
            inputs = [person] * run.game.players
            for seat, bot in self._seated_bots().items():
                inputs[seat] = bot(run.view(seat), self._bot_rng)
            run.step(inputs)
        if run.outcome:
            self.phase = "over"
        if sounds:
            return sound.checked_sounds(sounds(before, run.view(0)))
        return [sound.WON if 0 in run.outcome.winners else sound.LOST] if run.outcome else []

    def _seated_bots(self) -> dict[int, RealTimeBot]:
        if self._bots is None:
            game = self.run.game
            seats = range(0 if self.by_bot else 1, game.players)
            self._bots = {seat: real_time_bot(game, "best", seat) for seat in seats}
        return self._bots
