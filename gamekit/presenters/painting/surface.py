"""Shows Scenes in the browser, and never sends faster than the browser paints.

The browser answers each frame once it is painted, and that answer pulls the next one. So there
is no loop in the kernel to stop: a hidden tab or a closed view just stops asking.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from gamekit.core import Game
from gamekit.core.errors import FAILURES
from gamekit.link.link import Link
from gamekit.presenters.painting.canvas import Canvas
from gamekit.presenters.painting.glide import Glide
from gamekit.presenters.painting.painter import Painter
from gamekit.presenters.painting.sound_library import SoundLibrary
from gamekit.scene import Scene, Sound, Thing
from gamekit.scene.sound import delayed
from gamekit.scene.sparks import Sparks

NARROW = 520  # CSS pixels
_MOST_PIXELS = 2400
_IN_FLIGHT = 2
_TIMER_RESENT = 0.3  # seconds, for a timer that a new or reconnected view has not heard of


class Surface:
    """The page's events go to `handlers[event["type"]]`, and whatever they raise to `on_error`.

    "screen" comes when the surface is first seen and whenever its size or theme changes.
    """

    on_error: Callable[[BaseException], object]

    def __init__(self, link: Link, canvas: Canvas) -> None:
        self.link, self.painter = link, Painter(canvas)
        self.sounds = SoundLibrary()
        link.hear, link.answer = self.receive, self.sounds.answer
        self.sparks = Sparks()
        """Effects over the scene, by the monotonic clock. Frames keep coming until they end."""
        self.handlers: dict[str, Callable[[dict[str, Any]], object]] = {}
        self.scene: Scene | None = None
        self.ready = self.narrow = self.dark = self.calm = self.touch = False
        self.query = ""
        self._room = {"width": 0.0, "height": 0.0, "ratio": 1.0}
        self._sent = self._painted = 0
        self._due = False
        self._glide = Glide()
        self._timer: tuple[int, Callable[[], object] | None] = (0, None)
        self._music: Sound | None = None

    def show(self, scene: Scene, pace: float = 0) -> None:
        """Show a scene, gliding into it over `pace` seconds."""
        old, now = self.scene, time.monotonic()
        if old is None or self.calm or (old.width, old.height) != (scene.width, scene.height):
            self._glide = Glide()
        elif pace and not self._glide.film_left(now):
            self._glide = Glide(self.things_at(now), now, pace)
        self._take(scene)
        self._due = True
        self._pump()

    def roll(self, scene: Scene) -> None:
        """Start the film of the scene that is about to be shown, if it has one."""
        if scene.film and self.ready and not self.calm:
            self.play(scene.film.sounds)
            self._glide = Glide.after_film(scene.film, scene, time.monotonic())

    def cut(self) -> None:
        """Skip what is left of a film."""
        if self._film_left():
            self._glide = Glide()

    def answer(self, scene: Scene, sounds: Iterable[Sound] = (), **tags: Any) -> None:
        """Paint at once, for a part that asks for each frame and so needs no "painted" message."""
        self._take(scene)
        if heard := [self.sounds.as_data(sound) for sound in sounds]:
            tags["sounds"] = heard
        self._glide, self._due = Glide(), False
        self._paint(scene, scene.things, **tags)  # type: ignore[arg-type]
        self._painted += 1

    def play(self, sounds: Iterable[Sound]) -> None:
        if self.ready and (data := [self.sounds.as_data(sound) for sound in sounds]):
            self.link.tell("sounds", sounds=data)

    def play_after_film(self, sounds: Iterable[Sound]) -> None:
        wait = self._film_left()
        self.play(delayed(sound, wait) if wait else sound for sound in sounds)

    def fetch_sounds(self, game: Game) -> None:
        """Have the page get a game's short sound files now, ahead of their first playing."""
        if keys := self.sounds.wanted_by(game):
            self.link.tell("fetch sounds", keys=keys)

    def spark(self, effects: Iterable[object]) -> None:
        """Start effects over the scene that is about to be shown, after any film."""
        if self.ready:
            self.sparks.add(effects, time.monotonic() + self._film_left())

    def after(self, seconds: float, callback: Callable[[], object] | None) -> None:
        """Call back this long after any film, in place of any earlier request."""
        waiting = self._timer[1]
        self._timer = (self._timer[0] + 1, callback)
        if self.ready and (callback or waiting):
            delay = callback and seconds + self._film_left()
            self.link.tell("timer", id=self._timer[0], seconds=delay)

    def things_at(self, now: float) -> tuple[Thing, ...]:
        """What is drawn at a time of the monotonic clock."""
        assert self.scene
        return self._glide.things_at(now, self.scene, self.dark)

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the browser."""
        try:
            self._handle(message["type"], message)
        except FAILURES as error:
            self.on_error(error)
        if "receipt" in message:
            self.link.tell("receipt", receipt=message["receipt"])

    def _film_left(self) -> float:
        return self._glide.film_left(time.monotonic())

    def _pump(self) -> None:
        scene = self.scene
        if not (scene and self.ready and self._due) or self._sent - self._painted >= _IN_FLIGHT:
            return
        now = time.monotonic()
        self._due = False
        things = self.things_at(now)
        gliding = not self._glide.is_over(now) and things != scene.things
        if self.sparks:
            self.sparks.age(now)
            scene = self.sparks.over(replace(scene, things=things), now, self.calm)
            things, gliding = tuple(scene.things), gliding or bool(self.sparks)
        filming = {"filming": True} if gliding and self._glide.film_left(now) else {}
        self._paint(scene, things, rest=not gliding, **filming)
        self._due = gliding

    def _take(self, scene: Scene) -> None:
        self.scene = scene
        self.link.share(aspect=scene.width / scene.height)
        if scene.music is not self._music and scene.music != self._music:
            self._music = scene.music
            self.link.share(music=scene.music and self.sounds.as_data(scene.music))

    def _paint(self, scene: Scene, things: Sequence[Thing], **tags: Any) -> None:
        room = self._room
        width = min(room["width"], room["height"] * scene.width / scene.height)
        self.painter.fit(scene, min(width * room["ratio"], _MOST_PIXELS), self.dark)
        self.painter.paint(scene, things, frame=self._sent + 1, **tags)
        self._sent += 1

    def _handle(self, kind: str, message: dict[str, Any]) -> None:
        if kind == "screen":
            self._room = {name: max(0.5, float(message[name])) for name in self._room}
            self.narrow = self._room["width"] < NARROW
            self.dark, self.calm = bool(message["dark"]), bool(message["calm"])
            self.touch, self.query = bool(message.get("touch")), str(message["query"])
            self.ready = True
            self.after(_TIMER_RESENT, self._timer[1])
        if kind in ("screen", "blank"):
            self._painted, self._due = self._sent, True
            self.painter.forget()
            if message.get("lost"):
                self.after(_TIMER_RESENT, self._timer[1])
        elif kind == "unplayable":
            self.sounds.refused(message)
        elif kind == "painted":
            self._painted = max(self._painted, min(self._sent, int(message["frame"])))
        elif kind == "timer" and message["id"] == self._timer[0] and self._timer[1]:
            callback, self._timer = self._timer[1], (self._timer[0], None)
            callback()
        if kind in self.handlers:
            self.handlers[kind](message)
        self._pump()
