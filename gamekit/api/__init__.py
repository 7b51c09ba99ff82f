"""The public functions that take a game's name or a file."""
