from gamekit.server.hosted import configure

configure(get_config(), "notebooks")  # noqa: F821
