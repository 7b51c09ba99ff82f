import pytest

from gamekit import GameError
from gamekit.parts import palette

COLOURS = ("#1a1c2c", "#ff8800", "#000000")
FILES = {
    "gimp": "GIMP Palette\nName: Dusk\nColumns: 3\n#Colors: 3\n 26  28  44\tNight sky\n"
    "255 136   0\tff8800\n  0   0   0\n",
    "aseprite": "GIMP Palette\nChannels: RGBA\n#\n26 28 44 255 a\n255 136 0 255 b\n0 0 0 255 c\n",
    "hex": "1a1c2c\nff8800\n000000\n",
    "web": "My palette\n# from a poster\n#1A1C2C, #f80; #000000ff\n",
    "jasc": "JASC-PAL\n0100\n3\n26 28 44\n255 136 0\n0 0 0\n",
    "paint.net": ";paint.net Palette File\n;Colors: 3\nFF1a1c2c\nFFFF8800 ; orange\nFF000000\n",
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n\r\n").upper().encode("utf-8-sig"),
        lambda text: text.lower().rstrip().encode("utf-16"),
    ],
)
def test_each_format_reads_alike_however_it_was_saved(tmp_path, text, saved):
    (tmp_path / "colours.txt").write_bytes(saved(text))
    assert palette.read(tmp_path / "colours.txt") == COLOURS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1a1c2c\n\nff88g0\n", 'line 3: "ff88g0" is not a colour'),
        ("1a1c2\nff8800\n", 'line 1: "1a1c2" is not a colour'),
        ("fffffg\nff8800\n", 'line 1: "fffffg" is not a colour'),
        ("GIMP Palette\n1 2 3\n1 2 256\n", 'line 3: "1 2 256" is not a colour'),
        ("GIMP Palette\n1 2\n", 'line 2: "1 2" is not a colour'),
        ("JASC-PAL\n0100\n2\n1 2 3\n", "line 3: it promises 2 colours, but has 1"),
        ("JASC-PAL\n0100\n", "line 3: a JASC palette gives its number"),
        ("", "has no colours"),
        ("RIFF\0\0PAL data", "not a text palette"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, words):
    (tmp_path / "mine.pal").write_text(text)
    with pytest.raises(GameError, match=f"mine.pal.* {words}"):
        palette.read(tmp_path / "mine.pal")


def test_the_first_colour_too_many_is_named():
    with pytest.raises(GameError, match=r"3 colours, and the limit is 2.*#000000, on line 6"):
        palette.parse(FILES["jasc"], most=2)


def test_a_repeated_colour_counts_once():
    assert palette.parse("ffffff\n#FFF\nFFFFFFFF", most=1) == ("#ffffff",)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "huge.hex").write_text("ffffff\n" * 200_000)
    with pytest.raises(GameError, match="limit is 1 MB"):
        palette.read(tmp_path / "huge.hex")


@pytest.mark.parametrize("heading", ["GIMP Palette", "JASC-PAL\n0100\n1"])
def test_a_title_may_stand_above_any_format(heading):
    assert palette.parse(f"Dusk\n{heading}\n255 136 0") == ("#ff8800",)
