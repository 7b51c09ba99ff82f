"""What is on a stage: a run, who is playing it, and whether it is going. There is no clock here."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from gamekit.core import Game, Input, Replay, Rng
from gamekit.core.effects import listening
from gamekit.core.hooks import hook
from gamekit.core.run import Playback
from gamekit.core.tape import decode
from gamekit.lab.real_time import RealTimeBot, real_time_bot
from gamekit.library.runs import Run
from gamekit.parts.looking import default_names, seat_names
from gamekit.presenters.stage.seating import BOT, PERSON, Seating
from gamekit.scene import Scene, Sound, sound
from gamekit.scene.sparks import Sparks
from gamekit.scene.worlds import to_world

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
        self.seating = Seating(game)
        self.sparks = Sparks()
        """The effects of the ticks that were just played, by the run's own seconds."""
        self.by_strangers = False
        self._bot_rng = Rng(seed ^ 0x5EED)
        self._bots: dict[int, RealTimeBot] | None = None

    @classmethod
    def of_replay(cls, replay: Replay, game: Game) -> "Director":
        director = cls(replay.fit(game), replay.seed)
        director.run, director.help = Run.from_replay(replay, game), "it began as a replay"
        director.by_strangers = True
        director.seek(0)
        return director

    @property
    def shown(self) -> Run:
        return self.playback.run if self.playback else self.run  # type: ignore[return-value]

    @property
    def is_watched(self) -> bool:
        """Whether a replay or a bot is at the keys, and not a person."""
        return bool(self.playback or not self.people)

    @property
    def people(self) -> Sequence[int]:
        return () if self.by_bot else tuple(self.seating.people)

    @property
    def viewer(self) -> int:
        """The seat whose view is on the one screen."""
        return self.people[0] if self.people and not self.by_strangers else 0

    @property
    def names(self) -> tuple[str, ...]:
        """A replay does not say who played it."""
        players = self.run.game.players
        if players == 1 or self.by_strangers:
            return default_names(players)
        return seat_names(players, self.people)

    @property
    def is_won(self) -> bool:
        """Whether anyone at this screen has won."""
        outcome = self.shown.outcome
        return bool(outcome and {*outcome.winners} & {*(self.people or [0])})

    def seat(self, seats: Sequence[str]) -> None:
        self.seating, self._bots = Seating(self.run.game, seats), None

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

    def advance(self, codes: Iterable[str], seen: Scene | None = None) -> list[Sound]:
        """Play a tick for each code of the people's inputs, and give the sounds that they made.

        `seen` is the picture that they were pointing at.
        """
        heard: list[Sound] = []
        deadline = time.monotonic() + _LONGEST_BEAT
        for code in codes:
            if self.phase != "playing":
                break
            hands = [_in_world(given, seen) for given in decode(code)]
            if time.monotonic() < deadline or any(each.pressed or each.stroke for each in hands):
                for noise in self._tick(hands):
                    if noise not in heard:
                        heard.append(noise)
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
            self.sparks = Sparks()
            self.change_rules(self.run.game.with_rules(**rules))
            self.phase, self.help = "paused", "it was rewound"

    def change_rules(self, game: Game) -> None:
        self.run.change_rules(**game.rules)
        self._bots = None
        if self.run.rules_changed:
            self.help = "the rules changed on the way"

    def seek(self, tick: int) -> None:
        """Show the run as it was at a tick. Nothing is forgotten."""
        run, self.sparks = self.run, Sparks()
        if tick >= run.tick:
            self.playback = None
        else:
            playback = self.playback or Playback.of(run)
            playback.seek(tick)
            self.playback = playback
        self.phase = "over" if self.shown.outcome else "paused"

    def take_over(self) -> None:
        """Put the person at the keys, from the moment on show."""
        self.help = self.help or "it was rewound"
        self.run, self.playback = self.shown, None
        self.by_bot, self.by_strangers, self._bots = False, False, None
        if not self.people:
            self.seat((PERSON, *self.seating.kinds[1:]))
        self.pause()

    def _tick(self, hands: Sequence[Input]) -> list[Sound]:
        run, playback = self.shown, self.playback
        sounds = hook(run.game, "sounds")
        before = sounds and run.view(self.viewer)
        inputs = () if playback else self._inputs(hands)
        with listening() as made:
            if playback:
                playback.seek(run.tick + 1)
            else:
                run.step(inputs)
            if sounds:
                made += sound.checked_sounds(sounds(before, run.view(self.viewer)))
        if playback and (run.tick >= playback.ticks or run.outcome):
            self.playback, self.phase = None, "over" if self.run.outcome else "paused"
        if made or self.sparks:
            self.sparks.add(made, run.seconds)
        heard = [effect for effect in made if isinstance(effect, Sound)]
        if run.outcome:
            self.phase = "over"
            if not (sounds or heard):
                return [sound.WON if self.is_won else sound.LOST]
        return heard

    def _inputs(self, hands: Sequence[Input]) -> list[Input]:
        run, people = self.run, self.people
        if self._bots is None:
            self._bots = {
                seat: real_time_bot(run.game, BOT if kind == PERSON else kind, seat)
                for seat, kind in enumerate(self.seating.kinds)
                if seat not in people
            }
        given = dict(zip(people, hands, strict=False))
        given |= {seat: bot(run.view(seat), self._bot_rng) for seat, bot in self._bots.items()}
        return [given.get(seat) or Input() for seat in range(run.game.players)]


def _in_world(given: Input, seen: Scene | None) -> Input:
    if given.pointer is None or seen is None:
        return given
    x, y = to_world(seen, *given.pointer)
    return replace(given, world_pointer=(round(x), round(y)))
