"""Runs games in the player's own browser, and publishes them as static pages."""
