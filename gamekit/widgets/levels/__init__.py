"""A game's list of levels, and the level editor."""
