"""The one way that a page and Python talk, whatever carries the messages."""
