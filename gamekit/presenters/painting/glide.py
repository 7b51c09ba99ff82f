"""Where things are on their way into a scene: first its film, if it has one, and then a glide."""

from dataclasses import dataclass

from gamekit.scene import Scene, Thing
from gamekit.scene.camera import aimed
from gamekit.scene.scene import Film
from gamekit.scene.things import flatten
from gamekit.scene.tween import between, ease


@dataclass(frozen=True)
class Glide:
    """From `start`, for `lasts` seconds after the time `begins`. A film ends at that time."""

    start: tuple[Thing, ...] = ()
    begins: float = 0
    lasts: float = 0
    film: Film | None = None

    @classmethod
    def after_film(cls, film: Film, scene: Scene, now: float) -> "Glide":
        return cls(_filmed(film, film.seconds, scene), now + film.seconds, scene.pace, film)

    def film_left(self, now: float) -> float:
        return max(0, self.begins - now) if self.film else 0

    def is_over(self, now: float) -> bool:
        return now >= self.begins + self.lasts

    def things_at(self, now: float, scene: Scene, dark: bool) -> tuple[Thing, ...]:
        if self.film and (left := self.film_left(now)):
            return _filmed(self.film, max(0, self.film.seconds - left), scene)
        share = 1 if self.is_over(now) else (now - self.begins) / self.lasts
        return between(self.start, scene.things, ease(share), dark)


def _filmed(film: Film, seconds: float, scene: Scene) -> tuple[Thing, ...]:
    return aimed(flatten(film.at(seconds)), scene.width, scene.height)
