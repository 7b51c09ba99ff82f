"""The course of a game: its numbers turn by turn, and the chance of winning through one match."""
