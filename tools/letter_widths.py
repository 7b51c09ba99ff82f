"""Measures the typeface's letters, so that a look needs no font library. Run it if they change."""

import json

from PIL import ImageFont

from gamekit.scene.lettering import FONT_FILES, LACKING_WIDTH, WIDTHS_FILE


def letters_by_width(file):
    font = ImageFont.truetype(file, 100, layout_engine=ImageFont.Layout.BASIC)
    found = {}
    for letter in map(chr, (*range(0x2E80), *range(0xFB00, 0xFB50))):
        if (width := round(font.getlength(letter))) != LACKING_WIDTH:
            found[width] = found.get(width, "") + letter
    return dict(sorted(found.items()))


if __name__ == "__main__":
    tables = {file.name: letters_by_width(file) for file in FONT_FILES.values()}
    WIDTHS_FILE.write_text(json.dumps(tables) + "\n", "utf-8")
