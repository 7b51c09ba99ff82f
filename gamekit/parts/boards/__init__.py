"""Boards of squares, of hexes, and of places joined by links."""
