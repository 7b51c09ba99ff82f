"""Things that games are made of: cards, dice, grids, mazes, and their ready-made looks."""
