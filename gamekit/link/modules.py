"""An ES module's text with that of all that it imports, for a page that has no address for them.

loader.js gives each an address in the page, so nothing is built.
"""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

_IMPORT = re.compile(r'^((?:import|export|\}) [^"\n]*from |import )"(\.[^"]*)";$', re.MULTILINE)
_LOADER = Path(__file__).with_name("loader.js")


def with_loader(file: Path, call: str) -> str:
    """loader.js, and then `call`, in which {} stands for the modules' texts."""
    texts = json.dumps(dict(_with_imports(file.resolve())))
    return _LOADER.read_text("utf-8") + call.replace("{}", texts) + "\n"


@cache
def _with_imports(file: Path) -> tuple[tuple[str, str], ...]:
    """Each module's key and text, after those that it imports. Imports name keys, not files."""
    needed: list[tuple[str, str]] = []

    def keyed(found: re.Match[str]) -> str:
        needed.extend(_with_imports((file.parent / found[2]).resolve()))
        return f'{found[1]}"gamekit:{needed[-1][0]}";'

    text = _IMPORT.sub(keyed, file.read_text("utf-8")) + f"//# sourceURL=gamekit/{file.name}\n"
    return (*needed, (sha256(text.encode()).hexdigest()[:16], text))
