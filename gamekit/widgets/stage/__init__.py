"""The stage in a notebook."""
