"""The gallery: a picture, a title and a line for each game."""

from base64 import b64encode
from html import escape
from urllib.parse import quote

from gamekit.core.errors import explain
from gamekit.library import shelf
from gamekit.library.covers import cover_picture
from gamekit.widgets.kit import prose
from gamekit.widgets.shown import Shown, under_voila

_STILL_WIDTH = 160
# A saved notebook has no style sheet of ours, so the still copy brings its own.
_STILL_STYLE = """<style>
.gk-still .gk-games { display: grid; gap: 14px; padding: 0; list-style: none;
  grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); }
.gk-still .gk-games a { display: flow-root; }
.gk-still .gk-games img { float: left; width: 132px; margin-right: 12px; border-radius: 10px; }
.gk-still .gk-games b { display: block; font-size: 16px; }
.gk-still .gk-games span { display: flow-root; font-size: 13px;
  color: var(--jp-content-font-color1); }
</style>"""


class Gallery(Shown):
    def __init__(self, names: list[str]) -> None:
        self._names = names
        cards = "".join(map(_card, names))
        super().__init__([prose(f'<ul class="gk-gallery">{cards}</ul>')], css=["gallery"])

    def still(self) -> str:
        cards = "".join(_card(name, _STILL_WIDTH) for name in self._names)
        return f'{_STILL_STYLE}<ul class="gk-games">{cards}</ul>'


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
