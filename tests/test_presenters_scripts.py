"""The presenters' scripts must run with any host."""

import re
from pathlib import Path

import gamekit

PACKAGE = Path(gamekit.__file__).parent.resolve()


def test_a_presenters_script_imports_only_presenters_and_the_link():
    reached = {
        (script.parent / name).resolve().relative_to(PACKAGE).parts[0]
        for script in (PACKAGE / "presenters").rglob("*.js")
        for name in re.findall(r'(?:from |import ?\(?)"([^"]+\.js)"', script.read_text("utf-8"))
    }
    assert reached == {"presenters", "link"}
