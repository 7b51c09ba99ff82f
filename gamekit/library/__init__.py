"""Finds games by name, and saves and opens replays."""
