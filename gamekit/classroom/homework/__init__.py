"""Work that comes to a class as files."""
