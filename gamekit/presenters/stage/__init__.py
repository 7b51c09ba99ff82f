"""A real-time game at one screen."""
