"""The few themed pieces that every page is put together from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from ipywidgets.widgets.widget_string import HTMLStyle
from markupsafe import Markup

from gamekit.core.errors import FAILURES, explain
from gamekit.presenters.sheets import theme_css
from gamekit.widgets.modules import module

page_has_typeface = False
"""Set by gamekit's own server, whose pages load the typeface as a file."""


_PACKAGE = Path(__file__).parents[1]


@cache
def static(name: str) -> str:
    """The text of the style sheet of that name, which lies beside the code that it dresses."""
    [file] = [f for top in ("widgets", "presenters") for f in (_PACKAGE / top).rglob(name)]
    return file.read_text("utf-8")


class _Sheet(anywidget.AnyWidget):
    """One style sheet, sent to the browser once however many frames use it."""

    _esm = module(__file__, "sheet.js")
    name = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)


_sheets: dict[str, _Sheet] = {}
_shared: dict[type, Any] = {}


def _sheet(name: str) -> _Sheet:
    if name not in _sheets or _sheets[name].comm is None:
        text = theme_css(not page_has_typeface) if name == "theme" else static(f"{name}.css")
        _sheets[name] = _Sheet(name=name, text=text, **plain())
    return _sheets[name]


def plain(style: type | None = None) -> dict[str, Any]:
    """Keywords for a widget whose looks come from style sheets alone.

    Left to itself, each widget makes a Layout and a Style for the browser to load. These are
    shared by all, so never change them.
    """
    kinds = {"layout": widgets.Layout} | ({"style": style} if style else {})
    for kind in kinds.values():
        if kind not in _shared or _shared[kind].comm is None:
            _shared[kind] = kind()
    return {keyword: _shared[kind] for keyword, kind in kinds.items()}


def styled(widget: Any, *classes: str) -> Any:
    for name in filter(None, classes):
        widget.add_class(name)
    return widget


def _classes(*names: str) -> tuple[str, ...]:
    return tuple(filter(None, names))


def set_class(widget: Any, name: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(name)


class Frame(widgets.VBox):
    """The themed root of a page or panel. Set `.content` to change what it holds."""

    def __init__(self, children: Iterable[Any] = (), css: Iterable[str] = ()) -> None:
        self._sheets = tuple(map(_sheet, ("theme", *css)))
        super().__init__((*self._sheets, *children), _dom_classes=("gk",))

    @property
    def content(self) -> tuple[Any, ...]:
        return tuple(child for child in self.children if child not in self._sheets)

    @content.setter
    def content(self, children: Iterable[Any]) -> None:
        self.children = (*self._sheets, *children)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def row(*children: Any, kind: str = "") -> widgets.HBox:
    return widgets.HBox(children, _dom_classes=_classes("gk-row", kind), **plain())


def column(*children: Any, kind: str = "") -> widgets.VBox:
    return widgets.VBox(children, _dom_classes=_classes("gk-column", kind), **plain())


class _Prose(widgets.HTML):
    @traitlets.validate("value")
    def _as_markup(self, proposal: Any) -> Markup:
        return Markup() + proposal["value"]  # type: ignore[no-any-return]


def prose(words: str = "", kind: str = "") -> widgets.HTML:
    """Running text. Whatever is not Markup stays text, here and in a later `.value`."""
    return _Prose(words, _dom_classes=_classes("gk-prose", kind), **plain(HTMLStyle))


def button(text: str, on_click: Callable[[], object], kind: str = "") -> widgets.Button:
    """`kind` is "", "primary" or "quiet"."""
    classes = _classes("gk-button", kind and f"gk-{kind}")
    made = widgets.Button(description=text, _dom_classes=classes, **plain(widgets.ButtonStyle))
    made.on_click(lambda _: on_click())
    return made


def reveal(widget: Any, shown: object) -> None:
    set_class(widget, "gk-hidden", not shown)


def bring_into_view(widget: Any, *, if_asked: bool = False) -> None:
    """Scroll to a widget once it is on the page, unless it is in sight already.

    With `if_asked`, only when the person has just pressed something other than a game's board.
    """
    widget.add_class(mark := f"gk-at-{widget.model_id}")
    _sheet("theme").send({"type": "show", "mark": mark, "if_asked": if_asked})


def is_revealed(widget: Any) -> bool:
    return "gk-hidden" not in widget._dom_classes


def discard(widget: Any) -> None:
    """Close a widget and all that it holds, but for the sheets and styles that pages share."""
    for child in getattr(widget, "content", getattr(widget, "children", ())):
        discard(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if isinstance(part, widgets.Widget) and part is not _shared.get(type(part)):
            part.close()


def refill(box: Any, *children: Any) -> None:
    """Put these in a box, and close what it held."""
    old, box.children = box.children, children
    for widget in old:
        discard(widget)


class Note(widgets.HTML):
    """A line that answers the user, and is read out by screen readers."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=("gk-note",), **plain(HTMLStyle))
        self.text = ""

    def say(self, text: str = "", tone: str = "") -> None:
        """`tone` is "", "good" or "bad"."""
        self.text = text
        self.value = text and Markup('<p data-tone="{}">{}</p>').format(tone, text)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show whatever goes wrong in the block here. A callback's traceback is seen by nobody."""
        self.say()
        try:
            yield
        except FAILURES as error:
            self.say(explain(error), "bad")
            if self.comm:  # The block may have closed the page that this is on.
                bring_into_view(self, if_asked=True)


class Tabs(widgets.VBox):
    """Pages by title, each built when it is first opened, so that a page loads quickly."""

    def __init__(self, pages: Mapping[str, Callable[[], Any]]) -> None:
        self.makers = dict(pages)
        self.built: dict[str, Any] = {}
        self.current = ""
        self._buttons = {title: self._tab(title) for title in pages}
        self._body = column(kind="gk-tab-body")
        self._note = Note()
        bar = row(*self._buttons.values(), kind="gk-tab-bar")
        super().__init__([bar, self._note, self._body], _dom_classes=("gk-tabs",), **plain())
        self.show(next(iter(pages)))

    def show(self, title: str) -> Any:
        """Show a page, and give its widget; None if it could not be built."""
        with self._note.catching():
            if title not in self.built:
                self.built[title] = self.makers[title]()
                self._body.children += (column(self.built[title]),)
        self.current = title
        for name, holder in zip(self.built, self._body.children, strict=True):
            reveal(holder, name == title)
        for name, tab in self._buttons.items():
            set_class(tab, "gk-current", name == title)
        return self.built.get(title)

    def add_unlisted(self, title: str, make: Callable[[], Any]) -> None:
        """A page with no tab in the bar, which a button elsewhere shows."""
        self.makers[title] = make

    def _tab(self, title: str) -> widgets.Button:
        return button(title, lambda: self.show(title), "tab")
