"""What a look and an error need is plain Python, and agrees with the compiled libraries."""

import io
import random
import re

import pytest
from PIL import Image, ImageColor, ImageFont
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from gamekit.core import GameError
from gamekit.core.likeness import likeness, part_likeness, slips
from gamekit.scene.flat_png import flat_png
from gamekit.scene.lettering import FONT_FILES, text_width
from gamekit.scene.theme import LIGHT, rgba


def test_words_are_as_alike_as_rapidfuzz_finds_them():
    rng = random.Random(1)
    for _ in range(2000):
        one, other = ("".join(rng.choices("abcde", k=rng.randrange(10))) for _ in "ab")
        assert slips(one, other) == OSA.distance(one, other)
        assert likeness(one, other) == pytest.approx(fuzz.ratio(one, other))
        assert part_likeness(one, other) == pytest.approx(fuzz.partial_ratio(one, other))


def test_colours_are_read_as_pillow_reads_them():
    written = [
        "#abc",
        "#ABCD",
        "#a1b2c3",
        "#a1b2c3d4",
        "Teal",
        "rgb(1,2,3)",
        "rgb(10%,50%,100%)",
        "rgba(1,2,3,4)",
    ]
    written += ["hsl(200, 50.5%, 40%)", "hsv( 20 ,30%, 90% )", "hsb(400,100%,100%)"]
    for colour in (*written, *(name for name in ImageColor.colormap if name not in LIGHT)):
        assert rgba(colour) == ImageColor.getcolor(colour, "RGBA")


@pytest.mark.parametrize("colour", ["", "#12", "#12345", "rgb(1,2)", "rgb(300,0,0)", "tael", 3])
def test_what_is_no_colour_is_named(colour):
    with pytest.raises(GameError, match=f'{re.escape(str(colour))}"? is not a colour'):
        rgba(colour)


@pytest.mark.parametrize("bold", [False, True])
def test_text_is_as_wide_as_pillow_measures_it(bold):
    font = ImageFont.truetype(FONT_FILES[bold], 100, layout_engine=ImageFont.Layout.BASIC)
    letters = "".join(map(chr, (*range(0x500), *range(0x2000, 0x2300))))
    for text in ("AVATAR: To office, 1.5", *re.findall("(?s).{1,7}", letters)):
        assert text_width(text, 100, bold) == pytest.approx(font.getlength(text))


def test_a_flat_picture_opens_with_its_colours():
    picture = Image.open(io.BytesIO(flat_png(3, bytes([0, 1, 0, 1, 1, 0]), ["red", "#0000ff"])))
    red, blue = b"\xff\0\0", b"\0\0\xff"
    assert picture.size == (3, 2)
    assert picture.convert("RGB").tobytes() == red + blue + red + blue + blue + red
