"""One stage in two places: played in a browser, and played again on the class server."""
