"""Adds gamekit to a Jupyter server that someone else starts, as on Binder or JupyterHub."""

import sys
from pathlib import Path

from traitlets.config import Config

from gamekit.server.assets import STATIC
from gamekit.server.lab import SETTINGS, trust_shipped_notebooks, use_our_defaults


def configure(config: Config, pages: str | None = None) -> None:
    """Call this from jupyter_server_config.py. It needs jupyter-server-proxy.

    The app is then at gamekit/ on that server, behind its login. `pages` is what `gamekit serve`
    is given: a notebook or a folder, or None for the gallery.
    """
    for setting, value in SETTINGS.items():
        section, name = setting.split(".")
        config[section][name] = value
    use_our_defaults()
    trust_shipped_notebooks()
    # The proxy fills in what is in braces.
    site = [str(Path(pages).absolute()).replace("{", "{{").replace("}", "}}")] if pages else []
    serve = [sys.executable, "-m", "gamekit.cli", "serve", *site]
    app = {
        "command": [*serve, "--socket={unix_socket}", "--base-url={base_url}gamekit/"],
        "unix_socket": True,  # Unlike a port, it is closed to the machine's other users.
        "absolute_url": True,
        "timeout": 120,
        "launcher_entry": {"title": "gamekit", "icon_path": str(STATIC / "die.svg")},
    }
    others = config.ServerProxy.get("servers")
    config.ServerProxy.servers = (others if isinstance(others, dict) else {}) | {"gamekit": app}
