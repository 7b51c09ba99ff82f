"""The gallery: a picture, a title and a line for each game."""

from base64 import b64encode
from urllib.parse import quote

from markupsafe import Markup

from gamekit.core.errors import explain
from gamekit.library import shelf
from gamekit.library.covers import cover_picture
from gamekit.parts.html import render
from gamekit.widgets.kit import prose
from gamekit.widgets.shown import Shown, under_voila

_STILL_WIDTH = 160


class Gallery(Shown):
    def __init__(self, names: list[str]) -> None:
        self._names = names
        super().__init__([prose(self._html(still=False))], css=["gallery"])

    def still(self) -> str:
        return self._html(still=True)

    def _html(self, still: bool) -> Markup:
        cards = [_card(name, _STILL_WIDTH if still else None) for name in self._names]
        return render(__file__, "gallery.html.j2", cards=cards, still=still, served=under_voila())


def _card(name: str, width: int | None) -> dict[str, str]:
    try:
        listing, picture = shelf.listing(name), b64encode(cover_picture(name, width)).decode()
    except Exception as error:  # One broken package must not take the gallery with it.
        return {"title": name, "pitch": explain(error), "picture": ""}
    page = quote(f"{name}.ipynb")
    return {"title": listing.title, "pitch": listing.pitch, "picture": picture, "page": page}
