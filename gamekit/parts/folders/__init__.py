"""A game is a folder: finds and reads the files beside its code, wherever the game has gone.

sheet = read_file("art/hero.json", limit=MB)
picture = sheet.beside("hero.png", limit=20 * MB)
"""

from gamekit.parts.folders.reading import GameFile, find_file, read_file

__all__ = ["GameFile", "find_file", "read_file"]
