"""The gallery: a picture, a title and a line for each game."""

from base64 import b64encode
from html import escape
from urllib.parse import quote

from gamekit.core.errors import explain
from gamekit.library import shelf
from gamekit.library.covers import cover_picture
from gamekit.widgets.kit import prose
from gamekit.widgets.shown import Shown, under_voila


class Gallery(Shown):
    def __init__(self, names: list[str]) -> None:
        self._names = names
        cards = "".join(map(_card, names))
        super().__init__([prose(f'<ul class="gk-gallery">{cards}</ul>')], css=["gallery"])

    def still(self) -> str:
        return f"<ul>{''.join(_card(name, 120) for name in self._names)}</ul>"


def _card(name: str, width: int | None = None) -> str:
    try:
        listing, picture = shelf.listing(name), cover_picture(name, width)
    except Exception as error:  # One broken package must not take the gallery with it.
        return f"<li><b>{escape(name)}</b><span>{escape(explain(error))}</span></li>"
    page = quote(f"{name}.ipynb")
    link = f'href="{page}"'
    if not under_voila():
        # JupyterLab opens a link that names a command in its own window, and not a new page.
        arguments = escape(f'{{"path": "{page}"}}')
        link += (
            f' data-commandlinker-command="docmanager:open" data-commandlinker-args="{arguments}"'
        )
    return (
        f'<li><a {link}><img alt="" src="data:image/webp;base64,{b64encode(picture).decode()}">'
        f"<b>{escape(listing.title)}</b> <span>{escape(listing.pitch)}</span></a></li>"
    )
