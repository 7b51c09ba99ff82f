"""A turn-based game at one screen."""
