"""Bots that play any real-time game, and maps of where its players went."""
