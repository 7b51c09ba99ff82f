"""A host for the presenters that has no widgets: all that they send is kept, as JSON."""

import json
from itertools import count

from gamekit.link.link import Link
from gamekit.presenters.board.board import BoardPresenter
from gamekit.presenters.board.play import PlayPresenter
from gamekit.presenters.painting.surface import Surface
from gamekit.presenters.stage.stage import StagePresenter

SCREEN = {"width": 780, "height": 600, "ratio": 1, "dark": False, "calm": True, "query": ""}


class End:
    """The page's end of a link."""

    def __init__(self):
        self.link, self.events, self.values = Link(self), [], {}

    def send(self, content, buffers=None):
        self.events.append(json.loads(json.dumps(content)))

    def share(self, name, value):
        self.values[name] = json.loads(json.dumps(value))

    def tell(self, kind, **details):
        self.link.receive({"type": kind, **details})


class WordCanvas:
    """A canvas whose commands are words. `frames` has each one's commands."""

    SAVE, RESTORE, BEGIN, ROUND = "save", "restore", "begin", "round"
    back, front = "back", "front"

    def __init__(self):
        self.wire, self.frames, self._names = self, [], map(str, count())

    def command(self, name, *arguments, digits=2):
        return f"{name}{arguments}"

    setting = batch = command

    def layer(self, *_):
        return next(self._names)

    picture = gradient = layer

    def resize(self, *_):
        pass

    free = resize

    def send(self, commands, tags, whole):
        self.frames.append(commands)


class Page:
    """A page that has just been opened. Make another for a reload."""

    def __init__(self, game, kind=PlayPresenter, **options):
        self.desk, self.picture, self.canvas = End(), End(), WordCanvas()
        surface = Surface(self.picture.link, self.canvas)
        shown_on = surface if kind is StagePresenter else BoardPresenter(surface)
        self.presenter = kind(self.desk.link, shown_on, game, **options)
        self.presenter.start()
        self.picture.tell("screen", **SCREEN)

    @property
    def controls(self):
        return self.picture.values["controls"]

    def act(self, kind, **details):
        self.picture.tell(kind, turn=self.controls["turn"], **details)
        self.picture.tell("painted", frame=len(self.canvas.frames))

    def click(self, label=""):
        """The first thing whose label starts so."""
        key = next(b["key"] for b in self.controls["buttons"] if b["label"].startswith(label))
        self.act("click", key=key)

    def use(self, tool):
        assert self.desk.values["tools"][tool]["enabled"]
        self.desk.tell("tool", name=tool)

    def wait(self):
        """Let the last timer run out."""
        *_, timer = (event for event in self.picture.events if event["type"] == "timer")
        self.act("timer", id=timer["id"])


class StagePage(Page):
    """A page with a real-time game on it."""

    def __init__(self, game, calm=False, **options):
        super().__init__(game, StagePresenter, **options)
        self.picture.tell("screen", **SCREEN | {"calm": calm})

    def ask(self, action, **details):
        self.picture.tell("action", action=action, **details)

    def beat(self, code, ticks=1):
        self.picture.tell("beat", inputs=[code] * ticks)
