"""A stretch of a real-time run as an animated GIF."""

from io import BytesIO

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.run import Playback, Run
from gamekit.parts.staging import scene_of_run

MAX_SECONDS = 30
_LONGEST_SIDE = 480
_TICKS_A_FRAME = 6  # A GIF counts time in hundredths, and this is ten of them.
_LAST_FRAME_HELD = 1200  # ms


def gif_of(run: Run, seconds: float = 10) -> bytes:
    """The last `seconds` of a run, up to where it stands."""
    from PIL import Image

    if not isinstance(seconds, (int, float)) or not 0 < seconds <= MAX_SECONDS:
        raise GameError(f"A GIF lasts up to {MAX_SECONDS} seconds, not {brief(seconds)}.")
    playback = Playback(run.replay(), run.game)
    first = max(0, run.tick - round(seconds * TICKS_PER_SECOND))
    frames: list[Image.Image] = []
    for tick in (*range(first, run.tick, _TICKS_A_FRAME), run.tick):
        playback.seek(tick)
        scene = scene_of_run(playback.run)
        width = max(1, round(_LONGEST_SIDE * min(1, scene.width / scene.height)))
        frame = Image.open(BytesIO(scene.png(width))).convert("RGB")
        if frames and frame.size != frames[0].size:
            frame = frame.resize(frames[0].size)
        frames.append(frame.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    durations = [1000 * _TICKS_A_FRAME // TICKS_PER_SECOND] * (len(frames) - 1) + [_LAST_FRAME_HELD]
    film = BytesIO()
    frames[0].save(film, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return film.getvalue()
