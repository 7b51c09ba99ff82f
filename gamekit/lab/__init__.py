"""Bots, solvers, checks and playtests, for any game."""
