"""Tile maps, from Tiled or from rows of text."""
