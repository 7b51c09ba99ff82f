"""Playtests and their evidence."""
