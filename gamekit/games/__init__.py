"""The shipped games, a folder each. A folder's `GAME` joins its rules, look, bots and solver."""
