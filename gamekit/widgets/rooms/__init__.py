"""Play across devices."""
