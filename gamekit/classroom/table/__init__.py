"""A table of cards, dice, tokens and paper that needs no code, and the design test played on it."""
