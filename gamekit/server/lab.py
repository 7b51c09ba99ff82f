"""JupyterLab on a folder of notebooks, set up to fetch nothing from outside."""

import logging
import os
import secrets
import sysconfig
from pathlib import Path

import nbformat
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from gamekit.server import manual, ports
from gamekit.server.site import GALLERY, shipped_notebooks

SETTINGS: dict[str, object] = {
    "ServerApp.kernel_spec_manager_class": "gamekit.server.kernels.ThisPython",
    "ServerApp.kernel_websocket_connection_class": "gamekit.server.connection.PromptConnection",
    "ContentsManager.pre_save_hook": "gamekit.server.saving.drop_dead_widgets",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    "LabApp.news_url": None,
    "LanguageServerManager.autodetect": False,
}
"""What any Jupyter server needs for gamekit."""
EXTENSIONS = {"jupyterlab": True, "voila.server_extension": False, manual.__name__: True}


def use_our_defaults() -> None:
    """JupyterLab reads the defaults of its own settings from each folder on this path."""
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "jupyter")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))


def trust_shipped_notebooks() -> None:
    """Jupyter strips the styles and pictures from the outputs of a notebook it does not trust."""
    with NotebookNotary() as notary:
        for file in shipped_notebooks().glob("*.ipynb"):
            notary.sign(nbformat.read(file, 4))


def run(folder: Path, port: int, *, browse: bool) -> None:
    trust_shipped_notebooks()
    use_our_defaults()
    # So that `!gamekit new` works in a cell, though no environment was activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    token = os.environ.setdefault("JUPYTER_TOKEN", secrets.token_hex(24))
    settings = SETTINGS | {
        "LabApp.default_url": f"/lab/tree/{GALLERY}",
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": browse,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.ip": ports.LOOPBACK,
        "ServerApp.jpserver_extensions": EXTENSIONS,
        "ServerApp.log_level": "ERROR",
        "ServerApp.open_browser": browse,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": folder,
        # A browser that is installed as a snap may not open Jupyter's hidden redirect file.
        "ServerApp.use_redirect_file": False,
    }
    print(f"JupyterLab is at http://{ports.LOOPBACK}:{port}/lab/tree/{GALLERY}?token={token}")
    print(f"The manual is at http://{ports.LOOPBACK}:{port}{manual.front_page('/')}")
    print("Press Ctrl+C to stop.", flush=True)
    logging.captureWarnings(True)  # Jupyter's warnings about its own code look like errors.
    LabApp.launch_instance([f"--{name}={value}" for name, value in settings.items()])
