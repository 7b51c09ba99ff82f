"""A stretch of a real-time run as an animated GIF."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from gamekit.core import GameError
from gamekit.core.effects import listening
from gamekit.core.errors import brief
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.run import Playback, Run
from gamekit.parts.staging import scene_of_run
from gamekit.scene import Scene
from gamekit.scene.effects import LONGEST
from gamekit.scene.sparks import Sparks

MAX_SECONDS = 30
_LONGEST_SIDE = 480
_TICKS_A_FRAME = 6  # A GIF counts time in hundredths, and this is ten of them.
_LAST_FRAME_HELD = 1200  # ms


def gif_of(run: Run, seconds: float = 10, **details: Any) -> bytes:
    """The last `seconds` of a run, up to where it stands. `details` are fields of the Screen."""
    from PIL import Image

    if not isinstance(seconds, (int, float)) or not 0 < seconds <= MAX_SECONDS:
        raise GameError(f"A GIF lasts up to {MAX_SECONDS} seconds, not {brief(seconds)}.")
    first = max(0, run.tick - round(seconds * TICKS_PER_SECOND))
    frames: list[Image.Image] = []
    for scene in _scenes(run, first, details):
        width = max(1, round(_LONGEST_SIDE * min(1, scene.width / scene.height)))
        frame = Image.open(BytesIO(scene.png(width))).convert("RGB")
        if frames and frame.size != frames[0].size:
            frame = frame.resize(frames[0].size)
        frames.append(frame.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    durations = [1000 * _TICKS_A_FRAME // TICKS_PER_SECOND] * (len(frames) - 1) + [_LAST_FRAME_HELD]
    film = BytesIO()
    frames[0].save(film, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return film.getvalue()


def _scenes(run: Run, first: int, details: dict[str, Any]) -> Iterator[Scene]:
    playback, sparks = Playback.of(run), Sparks()
    lead_in = max(0, first - LONGEST * TICKS_PER_SECOND)  # Earlier sparks may still be flying.
    playback.seek(lead_in)
    for tick in range(lead_in, run.tick + 1):
        with listening() as made:
            playback.seek(tick)
        now = tick / TICKS_PER_SECOND
        sparks.add(made, now)
        if first <= tick < run.tick and not (tick - first) % _TICKS_A_FRAME:
            yield sparks.over(scene_of_run(playback.run, **details), now)
    last = scene_of_run(playback.run, **details)
    if run.outcome:  # What ended the game plays out before the last picture is held.
        sparks = sparks.shifted(0, placed=not hook(run.game, "ending"))
        while sparks:
            yield sparks.over(last, now)
            now += _TICKS_A_FRAME / TICKS_PER_SECOND
            sparks.age(now)
    yield sparks.over(last, now, still=True)
