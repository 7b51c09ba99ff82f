"""A game's picture for the gallery."""

from io import BytesIO

from gamekit.core import Game, Match, Rng
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.library import shelf
from gamekit.parts.looking import scene_for, scene_of
from gamekit.scene import Group, Scene, Screen

WIDTH, HEIGHT = 600, 400


def cover_picture(name: str, width: int | None = None) -> bytes:
    """WebP. A shipped game's is drawn ahead of time, so that the gallery imports no games."""
    file = shelf.cover_file(name)
    picture = file.read_bytes() if file.is_file() else draw_cover(shelf.load(name))
    return _as_webp(picture, width) if width else picture


def draw_cover(game: Game) -> bytes:
    """The game's own `cover()`, or else its opening position."""
    if cover := hook(game, "cover"):
        scene = cover()
    elif is_real_time(game):
        scene = scene_for(game, game.view(game.start(Rng(1)), 0), Screen())
    else:
        scene = scene_of(Match(game, seed=1), 0)
    scale = min(WIDTH / scene.width, HEIGHT / scene.height)
    corner = (WIDTH - scene.width * scale) / 2, (HEIGHT - scene.height * scale) / 2
    fitted = Group(scene.things, *corner, scale=scale, clip=(0, 0, scene.width, scene.height))
    return _as_webp(Scene(WIDTH, HEIGHT, [fitted], background=scene.background).png(), WIDTH)


def _as_webp(picture: bytes, width: int) -> bytes:
    from PIL import Image

    out = BytesIO()
    with Image.open(BytesIO(picture)) as image:
        image.thumbnail((width, width))
        image.save(out, "webp", quality=82)
    return out.getvalue()
