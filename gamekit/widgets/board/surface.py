"""A surface as widgets: two canvases, and a bridge that carries its link."""

from typing import Any

import ipywidgets as widgets
import traitlets

from gamekit.presenters.painting.surface import Surface
from gamekit.upstream.canvas import WidgetCanvas
from gamekit.widgets.host import Linked
from gamekit.widgets.kit import plain


class Hosting:
    """A widget that stands for its presenter: whatever it lacks is looked for there."""

    presenter: Any = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in dir(self.presenter):
            return object.__getattribute__(self, name)
        return getattr(self.presenter, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(n for n in dir(self.presenter) if not n.startswith("_"))]


class Bridge(Linked):
    """What ipycanvas lacks: size, keys, sound, timers, and word that a frame was painted."""

    _esm = traitlets.Unicode().tag(sync=True)
    layers = traitlets.Dict().tag(sync=True)
    aspect = traitlets.Float(1.4).tag(sync=True)
    music = traitlets.Any(None).tag(sync=True)
    controls = traitlets.Dict().tag(sync=True)


class SurfaceBox(Hosting, widgets.Box):
    presenter: Surface

    def __init__(self, esm: str) -> None:
        self.canvas = canvas = WidgetCanvas(**plain())
        layers = {"manager": canvas.manager.model_id, "front": canvas.layers[1].model_id}
        self.bridge = Bridge(_esm=esm, layers=layers, **plain())
        super().__init__([*canvas.layers, self.bridge], _dom_classes=("gk-surface",), **plain())
        self.presenter = Surface(self.bridge.link, canvas)

    def close(self) -> None:
        if self.presenter:
            self.canvas.close()
            self.bridge.close()
        super().close()
