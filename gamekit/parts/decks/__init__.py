"""A designer's own cards, from a spreadsheet to the screen and to paper."""
