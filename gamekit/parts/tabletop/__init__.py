"""The look that a gk.State gets for free: a table with seats, piles, a board and a log."""
