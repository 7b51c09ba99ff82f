"""Past Selves, a study of the mechanic of Molleindustria's The Best Amendment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gamekit.core import Input, Rng
from gamekit.games.past_selves import art, bots, look, reveal, sounds
from gamekit.games.past_selves.rules import HEIGHT, WIDTH, Rules, Town
from gamekit.scene import Group, Scene, Screen, Sound


@dataclass(frozen=True)
class PastSelves(Rules):
    scenarios = {"Three levels": {"levels": 3}}

    def look(self, town: Town, screen: Screen) -> Scene:
        return look.look(self, town, screen.calm)

    def title_screen(self, town: Town, screen: Screen | None = None) -> Scene:
        return look.title_screen(bool(screen and screen.touch))

    def ending(self, town: Town, screen: Screen | None = None) -> Scene:
        return reveal.ending(self, town, bool(screen and screen.touch))

    def sounds(self, before: Town, after: Town) -> list[Sound]:
        return sounds.sounds(self, before, after)

    def bots(self, seat: int) -> dict[str, Callable[[Town, Rng], Input]]:
        players = (bots.gunslinger, bots.nervous, bots.pacifist)
        return {bot.__name__: partial(bot, self) for bot in players}

    def cover(self) -> Scene:
        places = ((110, 410), (290, 420), (470, 400), (620, 425))
        stars = [Group([art.STAR], x, y, scale=1.8) for x, y in places]
        return Scene(WIDTH, HEIGHT, [look.poster(), stars], background=art.SAND)


GAME = PastSelves
