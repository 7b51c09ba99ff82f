"""A real-time game at one screen.

The browser keeps the clock. It notes the keys at every tick and sends them in a "beat"; the kernel
plays those ticks and answers with one frame. So there is no loop in the kernel, and a stage that
is paused, hidden or closed costs nothing.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gamekit.core import Game, GameError, Replay
from gamekit.core.arcade import controls_of, needs_restart, next_level, starts_differently
from gamekit.core.errors import FAILURES, explain
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.library.films import gif_of
from gamekit.library.runs import Run
from gamekit.library.seeds import fresh_seed
from gamekit.link.link import Link
from gamekit.parts.levels import has_levels, is_editable
from gamekit.parts.revised import latest
from gamekit.parts.staging import scene_of_run
from gamekit.presenters.desk.bookmark import Kept
from gamekit.presenters.desk.desk import DeskPresenter
from gamekit.presenters.desk.keeper import shared_seed
from gamekit.presenters.painting.surface import Surface
from gamekit.presenters.stage import stage_words
from gamekit.presenters.stage.director import Director
from gamekit.presenters.stage.keeping import Autosave, director_of, snapshot_of
from gamekit.presenters.stage.projector import Projector, audience
from gamekit.presenters.stage.ranking import Ranking
from gamekit.presenters.stage.seating import Seating
from gamekit.scene import Scene, Sound
from gamekit.scene.scene import picture_html

if TYPE_CHECKING:
    from gamekit.classroom.journal.pins import Pin

_REWIND = 2 * TICKS_PER_SECOND
_MOST_TICKS_A_BEAT = 60
_PINNED_SECONDS, SAVED_SECONDS = 4, 10
_WORDS_EVERY = 0.25  # seconds


class StagePresenter(DeskPresenter):
    """`match` is the run on the stage."""

    def __init__(
        self,
        link: Link,
        surface: Surface,
        game: Game,
        seed: int | None = None,
        on_page: bool = True,
        seats: Sequence[str] | None = None,
    ) -> None:
        super().__init__(link, game, seed, on_page)
        controls_of(game)
        self.director = Director(game, fresh_seed() if seed is None else seed)
        self.director.seat(seats or ())
        self._takes_up_seats = on_page or seats is None
        self.surface, surface.on_error = surface, self.complain
        self.surface.painter.stamping = True
        self.surface.handlers.update(screen=self._resized, beat=self._beat, action=self._asked)
        self.status = ""
        self._keeps_seed = seed is not None
        self._remark = ("", "")
        self._ranking = Ranking()
        self._autosave = Autosave(lambda: self.keeper.keep(played=True))
        self._turn = 0
        self._projector = Projector(surface)
        self._words, self._words_at = ("", ""), 0.0

    @property
    def match(self) -> Run:
        return self.director.run

    @property
    def people(self) -> Sequence[int]:
        return self.director.people

    def begin(self, game: Game, seed: int | None = None, *, by_bot: bool = False) -> None:
        """A new run, waiting at its title."""
        if seed is None:
            seed = self.match.seed if self._keeps_seed else fresh_seed()
        with self.replacing("watching" if by_bot else "changed"):
            self._take(Director(latest(game), seed, by_bot=by_bot))

    def _snapshot(self) -> Kept:
        return replace(snapshot_of(self.director), seats=self.director.seating.given)

    def _restore(self, kept: Kept) -> None:
        self._take(director_of(kept, self.opening), kept.seats)

    def deal(self, game: Game, seed: int | None) -> None:
        self.begin(game, seed)

    def change_rules(self, game: Game) -> None:
        director = self.director
        under_way = director.phase in ("playing", "paused") and not director.playback
        new_walls = game.rules.get("layout") != self.game.rules.get("layout")
        if self.editing or (new_walls and (is_editable(game) or has_levels(game))):
            self.begin(game, self.match.seed)  # New walls may stand where the player does.
        elif not under_way or needs_restart(self.match.game, game):
            own_run = self.snapshot().is_under_way and not self.keeper.own
            self.begin(game, self.match.seed)
            if own_run:
                self._say("That starts the game again. The way back to your run is below.")
        else:
            hint = starts_differently(self.match.game, game, self.match.seed)
            self._note("That changes how the game starts. Press Restart to see it." * hint)
            director.change_rules(game)
            self._rules_changed(game)
            self.refresh()
            self.keeper.keep(played=True)

    def reseat(self, seats: Sequence[str]) -> None:
        """A run under way goes on, so a friend can drop in. One that is over keeps its names."""
        if self.match.outcome or self.director.playback or self.director.by_bot:
            self.begin(self.game)
        director = self.director
        director.seat(seats)
        director.pause()
        if self.match.tick:
            director.help = director.help or "the seats changed on the way"
        self.refresh()
        self.keeper.keep()

    def _watch(self, replay: Replay) -> None:
        director = Director.of_replay(replay, self.game)
        director.play()
        self._take(director)

    def make_pin(self) -> "Pin":
        from gamekit.classroom.journal.pins import PICTURE_WIDTH, Pin

        self.pause()
        run = self.director.shown
        if not run.tick:
            picture = scene_of_run(run, **audience(self.director)).png(PICTURE_WIDTH)
            return Pin("position", "The start", run.game, run.game.rules, (picture,))  # type: ignore[arg-type]
        caption = stage_words.sentences(
            f"After {run.seconds:.1f} seconds.", stage_words.score_line(self.director)
        )
        film = gif_of(run, _PINNED_SECONDS, **audience(self.director))
        replay = self.match.replay().to_data()
        return Pin("replay", caption, run.game, run.game.rules, (film,), data=replay)  # type: ignore[arg-type]

    def still(self) -> str:
        return picture_html(self._projector.scene(self.director, narrow=False))

    def refresh(self) -> None:
        """Show the run as it stands."""
        try:
            self._projector.show(self.director)
        except FAILURES as error:
            self.complain(error)
        else:
            self._publish()

    def complain(self, error: BaseException) -> None:
        """Pause, and say what went wrong."""
        self.director.pause()
        self._say(explain(error), "bad")
        self.keeper.keep()

    def pause(self) -> None:
        self.director.pause()
        self.refresh()

    def chosen_seats(self) -> Sequence[str] | None:
        now, usual = self.director.seating, Seating(self.game)
        return now.kinds if now.people and now.kinds != usual.kinds else None

    def choose_seed(self, seed: int) -> None:
        self._keeps_seed = True
        self.begin(self.game, seed)

    def scrub(self, tick: int) -> None:
        self.director.seek(tick)
        self.refresh()

    def film(self) -> tuple[str, bytes]:
        run = self.director.shown
        return f"{run.game.name}-{run.seed}.gif", gif_of(
            run, SAVED_SECONDS, **audience(self.director)
        )

    def rank_nothing(self, why: str) -> None:
        self._ranking.barred = why

    def claim_score(self) -> bool:
        """Says, once for each run, whether a score has just been set on this stage."""
        fresh, self._ranking.is_fresh = self._ranking.is_fresh, False
        return fresh

    def _say(self, words: str, tone: str = "") -> None:
        self._remark = (words, tone)
        self._publish()

    def _take(self, director: Director, seats: Sequence[str] | None = None) -> None:
        director.seat(self.director.seating.given if seats is None else seats)
        controls_of(director.run.game)
        scene_of_run(director.shown)  # If the look fails under new rules, the old run stays.
        self.director, self._remark, self._ranking.result = director, ("", ""), ""
        self._note()
        self._rules_changed(director.run.game)
        self.refresh()

    def _resized(self, _message: dict[str, Any]) -> None:
        query = self.surface.query
        self._keeps_seed |= shared_seed(query) is not None
        is_new = not self.keeper.arrived
        if words := self.keeper.arrive(query):
            self._remark = (words, "")
        # The seats outlast a finished game, and a cell that is run again.
        left = self.keeper.left
        if is_new and left and left.seats and self._takes_up_seats and not self.match.tick:
            with suppress(GameError):  # The game may no longer have a bot of that name.
                self.director.seat(left.seats)
                self.keeper.keep()
        self.surface.fetch_sounds(self.game)
        self.refresh()

    def _beat(self, message: dict[str, Any]) -> None:
        director, answered = self.director, False
        try:
            if director.phase != "playing":
                return
            live = not director.playback
            if message.get("slow") and live:
                director.help = director.help or "it was in slow motion"
            inputs = message["inputs"][:_MOST_TICKS_A_BEAT]
            heard = director.advance(inputs, self._projector.seen)
            before, scene = (
                self.surface.scene,
                self._projector.scene(self.director, self.surface.narrow),
            )
            if not before or tuple(scene.sounds) != tuple(before.sounds):
                heard += scene.sounds
            self._answer(scene, heard)
            answered = True
            if live and self.match.outcome:
                self._ended()
            elif live and not director.by_bot:
                self._ranking.is_fresh = False
                self._autosave.played(len(inputs))
            resized = not before or (before.width, before.height) != (scene.width, scene.height)
            if director.phase != "playing" or resized:
                self.refresh()
        finally:
            if not answered:
                self.surface.link.tell("beat")

    def _answer(self, scene: Scene, heard: Sequence[Sound]) -> None:
        tags: dict[str, Any] = {"tick": self.director.shown.tick}
        words = (stage_words.status(self.director, scene, self._ranking.result), scene.text)
        now = time.monotonic()
        if words != self._words and now - self._words_at > _WORDS_EVERY:
            tags["words"] = self._words = words
            self._words_at = now
        self._projector.answer(self.director, scene, heard, **tags)

    def _asked(self, message: dict[str, Any]) -> None:
        action, director = message["action"], self.director
        if action != "pause":
            self._remark = ("", "")
        if action in ("restart", "next", "bot"):
            game = (action == "next" and next_level(self.game)) or self.game
            with self.replacing("watching" if action == "bot" else "given up"):
                self.begin(game, by_bot=action == "bot")
        elif action == "watch":
            director.seek(0)
        elif action == "step":
            was_live = not (director.playback or self.match.outcome)
            self.surface.play(director.step())
            if was_live and self.match.outcome:
                self._ended()
        elif action == "rewind":
            director.rewind(_REWIND)
        elif action == "take":
            self.take_over()
        elif action == "seat":
            self.reseat(director.seating.with_seat(message["seat"], message["person"]))
        elif action == "pause":
            director.pause()
        if action in ("play", "restart", "next", "bot", "watch"):
            self.director.play()
            self._autosave.soon()
        self.refresh()
        if action in ("pause", "step", "rewind"):
            self.keeper.keep()

    def take_over(self) -> None:
        with self.replacing():
            self.director.take_over()
        self._rules_changed(self.match.game)
        self.refresh()

    def _ended(self) -> None:
        self._ranking.result = ""
        self.keeper.keep(played=not self.director.by_bot)
        self._announce_end(self.match, self._record)

    def _record(self, _run: Run) -> None:
        if self._ranking.record(self.director):
            self.link.tell("scores")

    def _is_seen(self) -> bool:
        return self.surface.ready

    def _best_line(self) -> str:
        # Not before the stage is seen: a preheated kernel does not yet know who is visiting.
        game = self.match.game
        if not (self._is_seen() and hook(game, "score")) or self.director.seating.why_unranked:
            return ""
        try:
            return self._ranking.best_line(game)
        except Exception as error:  # The game plays on without its store.
            self._note(explain(error), "bad")
            return ""

    def _publish(self) -> None:
        director, run, scene = self.director, self.director.shown, self.surface.scene
        remark, tone = self._remark
        self.status = remark or stage_words.status(director, scene, self._ranking.result)
        self._turn += 1
        self._words = (self.status, scene.text if scene else "")
        best = self._best_line()
        controls = {
            "turn": self._turn,
            "phase": director.phase,
            "tick": run.tick,
            "title": run.game.title,
            "size": [scene.width, scene.height] if scene else [1, 1],
            "controls": [list(control) for control in controls_of(run.game)],
            "seats": director.seating.as_data(),
            "card": stage_words.card(director, best, self._ranking.result),
            "sparkling": bool(self.surface.sparks),
            "watching": director.is_watched,
            "next": bool(director.is_won and next_level(run.game)),
            "words": self._words,
            "tone": tone,
            "best": best,
        }
        self.surface.link.share(controls=controls)
        seed = {"text": str(run.seed), "shown": True}
        self.link.share(seed=seed, position=(run.tick, self.match.tick))
        # After a fault the look is not asked again: it may be an endless loop.
        if director.phase != "playing" and not (director.playback or tone):
            self.link.tell("still")
