"""Sends a widget's ES module together with all that it imports, so that nothing is built.

A notebook's page has no address for our files. So each module's text travels with the widget, and
loader.js gives it one. A module runs once in a page, however many widgets import it.
"""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

_IMPORT = re.compile(r'^((?:import|export|\}) [^"\n]*from |import )"(\.[^"]*)";$', re.MULTILINE)
_LOADER = Path(__file__).with_name("loader.js")


@cache
def module(beside: str, name: str) -> str:
    """A widget's `_esm`: the script of that name beside a Python file, which gives `__file__`."""
    texts = dict(_with_imports(Path(beside).with_name(name).resolve()))
    return f"{_LOADER.read_text('utf-8')}export default whenLoaded({json.dumps(texts)});\n"


@cache
def _with_imports(file: Path) -> tuple[tuple[str, str], ...]:
    """Each module's key and text, after those that it imports. Imports name keys, not files."""
    needed: list[tuple[str, str]] = []

    def keyed(found: re.Match[str]) -> str:
        needed.extend(_with_imports((file.parent / found[2]).resolve()))
        return f'{found[1]}"gamekit:{needed[-1][0]}";'

    text = _IMPORT.sub(keyed, file.read_text("utf-8")) + f"//# sourceURL=gamekit/{file.name}\n"
    return (*needed, (sha256(text.encode()).hexdigest()[:16], text))
