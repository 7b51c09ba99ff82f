"""Assignments, marks, the gradebook and portfolios."""
