"""The player's page: one file, with its styles and scripts inside it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from gamekit.link.modules import with_loader
from gamekit.parts.html import render
from gamekit.parts.words import count
from gamekit.presenters.sheets import theme_css
from gamekit.scene import theme

LICENCES, JOURNAL, OFFLINE = "licences.txt", "journal.html", "offline.js"
MARK = '<meta name="generator" content="gamekit">'
"""It is in every page that publishing again may replace."""
NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; "
    "worker-src data: blob:; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "form-action 'none'; base-uri 'none'"
)
"""A worker whose address is its own text takes on its page's policy."""

_PACKAGE = Path(__file__).parents[1]
_HERE = Path(__file__).parent / "page"
_SHEETS = (
    "presenters/board/board.css",
    "presenters/stage/stage.css",
    "lab/evidence/page.css",
    "player/page/desk.css",
)
_PAGE_COLOURS = {"light": "#fbfaf7", "dark": "#14121f"}


class About(NamedTuple):
    """What is on show while a game loads."""

    title: str
    pitch: str = ""
    cover: bytes = b""
    """WebP."""


def published_page(about: About, site: Mapping[str, Any]) -> str:
    """`site` is for page/published.js: its "parts" has the addresses of each part's pieces."""
    return _page(about, "published.js", site=site, policy="")


def gallery_page(title: str, cards: Sequence[Mapping[str, Any]], site: Mapping[str, Any]) -> str:
    """Each card has a game's "about", its "byline" and the "place" of its folder."""
    about = About(title, f"An arcade of {count(len(cards), 'game')}, to play in your browser.")
    more = {"cards": cards, "site": site, "policy": ""}
    return _page(about, "gallery.js", "gallery.html.j2", ("widgets/gallery.css",), **more)


def offline_worker() -> dict[str, bytes]:
    return {OFFLINE: (_HERE / OFFLINE).read_bytes()}


def framed_page(about: About) -> str:
    """For `playerInFrame` in page/frame.js. It can reach nothing but its parent."""
    return _page(about, "framed.js", site=None, policy=NO_NETWORK)


def _page(
    about: About,
    script: str,
    template: str = "page.html.j2",
    sheet_names: Sequence[str] = _SHEETS,
    **more: Any,
) -> str:
    light, dark = (
        f"{theme.css_variables(hues)}--gk-page:{page}"
        for hues, page in zip((theme.LIGHT, theme.DARK), _PAGE_COLOURS.values(), strict=True)
    )
    colours = f'body{{{light}}}body[data-jp-theme-light="false"]{{{dark}}}'
    sheets = "".join((_PACKAGE / name).read_text("utf-8") for name in sheet_names)
    cover = about.cover and f"data:image/webp;base64,{b64encode(about.cover).decode()}"
    die = b64encode((_PACKAGE / "server/static/die.svg").read_bytes()).decode()
    # Inside a script, only these two can end it or change how it is read.
    text = with_loader(_HERE / script, "load({});").replace("</", "<\\/").replace("<!--", "<\\!--")
    page = render(
        str(_HERE / script),
        template,
        about=about,
        cover=cover,
        icon=f"data:image/svg+xml;base64,{die}",
        licences=LICENCES,
        page_css=Markup(colours + (_HERE / "page.css").read_text("utf-8")),
        desk_css=Markup(theme_css() + sheets),
        worker=Markup((_HERE / "worker.js").read_text("utf-8")),
        script=Markup(text),
        **more,
    )
    return str(page)
