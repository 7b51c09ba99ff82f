"""Draws games' pictures for the gallery: python tools/covers.py [NAME ...]"""

import sys

from gamekit.library import shelf
from gamekit.library.covers import draw_cover

for name in sys.argv[1:] or shelf.names():
    shelf.cover_file(name).write_bytes(draw_cover(shelf.load(name)))
    print(shelf.cover_file(name))
