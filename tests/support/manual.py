"""The manual's pages, and the examples on them."""

import re

from tests.support.installs import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, language, before=None):
    """A page's examples in one language. With `before`, only those above those words."""
    text = page.read_text("utf-8")
    text = text[: text.index(before)] if before else text
    return [block for kind, block in FENCED.findall(text) if kind == language]


def examples_above(picture):
    """The Python of the first page that shows a picture, down to that picture."""
    link = f"pictures/{picture})"
    page = next(page for page in PAGES[1:] if link in page.read_text("utf-8"))
    return blocks(page, "python", before=link)
