"""Draws docs/balance.png from the first examples of docs/balance.md."""

import re
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.browser import chromium  # noqa: E402

if __name__ == "__main__":
    examples = re.findall(
        r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/balance.md").read_text("utf-8")
    )
    names: dict[str, Any] = {}
    with TemporaryDirectory() as folder, chdir(folder), chromium() as browser:
        exec("\n".join(examples[:2]), names)
        page = browser.new_page(viewport={"width": 820, "height": 600})
        page.set_content(names["report"]._repr_html_())
        page.locator(".gk-card").screenshot(path=ROOT / "docs/balance.png")
