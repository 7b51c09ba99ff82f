"""The journal's form and entries."""
