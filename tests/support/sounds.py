"""Sound files for tests. The OGG and the MP3 in tests/cases/sounds are half a second of `beep`."""

import math
import wave
from array import array
from io import BytesIO
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases" / "sounds"


def beep(seconds=0.5, pitch=440, rate=8000):
    """A WAV file's bytes."""
    ticks = range(round(seconds * rate))
    samples = array("h", [round(9000 * math.sin(math.tau * pitch * n / rate)) for n in ticks])
    with wave.open(file := BytesIO(), "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()
