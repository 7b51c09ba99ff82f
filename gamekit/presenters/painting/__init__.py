"""Turns Scenes into frames for the page."""
