"""Sends a widget's ES module together with all that it imports, so that nothing is built.

A notebook's page has no address for our files. So each module's text travels with the widget, and
loader.js gives it one. A module runs once in a page, however many widgets import it.
"""

from functools import cache
from pathlib import Path

from gamekit.link.modules import with_loader


@cache
def module(beside: str, name: str) -> str:
    """A widget's `_esm`: the script of that name beside a Python file, which gives `__file__`."""
    return with_loader(Path(beside).with_name(name), "export default whenLoaded({});")
