"""HTML in which whatever a user wrote stays text.

A page or a piece of several lines is a template beside its module. For one line, write
`Markup("<p>{}</p>").format(words)`. Both escape every value that is not Markup already.
"""

from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup


def render(beside: str, name: str, /, **values: Any) -> Markup:
    """Fill in the template of that name beside a Python file, which gives its `__file__`."""
    return Markup(_templates(Path(beside).parent).get_template(name).render(values))


def macros(beside: str, name: str, /, **values: Any) -> Any:
    """A template's macros, as functions that give Markup."""
    return _templates(Path(beside).parent).get_template(name).make_module(values)


def prepare(beside: str, name: str, /) -> None:
    """Compile a template now, so that no page waits for that."""
    _templates(Path(beside).parent).get_template(name)


@cache
def _templates(folder: Path) -> Any:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
