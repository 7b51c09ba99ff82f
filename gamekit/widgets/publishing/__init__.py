"""Publishing from a page: one game from its board, and the arcade of a class."""
