"""A widget that leaves a still copy of itself in the notebook, for readers with no kernel."""

import os
from collections.abc import Iterable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display
from markupsafe import Markup

from gamekit.core.errors import FAILURES, explain
from gamekit.widgets.kit import Frame


def under_voila() -> bool:
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def _under_vs_code() -> bool:
    """It keeps each output apart, so a still copy could not be hidden beside its live one."""
    return "__vsc_ipynb_file__" in getattr(get_ipython(), "user_ns", ())


class Shown(Frame):
    """Give `still`, and call `refresh_still` after a change. The copy is hidden while live."""

    def __init__(self, children: Iterable[Any] = (), css: Iterable[str] = ()) -> None:
        super().__init__(children, css)
        self.add_class("gk-live")
        self._stills: list[DisplayHandle] = []

    def still(self) -> str:
        """The widget as plain HTML."""
        raise NotImplementedError

    def refresh_still(self) -> None:
        if self._stills:
            bundle = self._still_bundle()
            for handle in self._stills:
                handle.update(bundle, raw=True)

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)
        if not (under_voila() or _under_vs_code()):
            self._stills.append(display(self._still_bundle(), raw=True, display_id=True))

    def _still_bundle(self) -> dict[str, str]:
        try:
            html = self.still()
        except FAILURES as error:
            html = Markup("<p>{}</p>").format(explain(error))
        page = Markup('<div class="gk-still">{}</div>').format(Markup(html))
        return {"text/html": str(page), "text/plain": repr(self)}
