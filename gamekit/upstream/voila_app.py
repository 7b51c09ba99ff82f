"""What Voila does in its own `start`, or keeps out of its settings."""

from typing import Any

from jinja2 import BaseLoader
from traitlets.config import Config
from voila.exporter import VoilaExporter


def choose_event_loop(app: Any) -> None:
    """On Windows, Tornado needs another event loop than Python's usual one."""
    if choose := getattr(app, "_init_asyncio_patch", None):
        choose()


def load_templates_with(loader: BaseLoader, config: Config) -> None:
    VoilaExporter.extra_loaders.tag(config=True)  # Or else the next line is ignored.
    config.VoilaExporter.extra_loaders = [loader]
