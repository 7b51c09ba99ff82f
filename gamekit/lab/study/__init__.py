"""A closer look at a sample of games: their flow, their moves, and the part skill plays."""
