"""Each of these fails when ipycanvas moves something that gamekit/upstream/canvas.py leans on."""

import json
import re
from array import array
from pathlib import Path

import ipycanvas
import numpy
import pytest
from ipycanvas.canvas import COMMANDS

from gamekit.presenters import painting
from gamekit.upstream.canvas import WidgetCanvas

wire = WidgetCanvas.wire


@pytest.fixture
def canvas():
    """Its manager's messages are kept in `sent`."""
    made = WidgetCanvas()
    made.sent = []
    made.manager.send = lambda content, buffers: made.sent.append((content, [*map(bytes, buffers)]))
    yield made
    made.close()


def own_way(canvas, draw):
    """What ipycanvas itself sends for a drawing on the front layer."""
    canvas.manager._caching = True
    draw(canvas.layers[1])
    canvas.manager.flush()
    return canvas.sent.pop()


def test_ipycanvas_knows_every_command_and_setting_that_the_painter_names():
    source = "".join(file.read_text() for file in Path(painting.__file__).parent.glob("*.py"))
    commands = set(re.findall(r'(?:command\(|return (?="fillStyled)|"[A-Z]": )"(\w+)"', source))
    assert {"switchCanvas", "fillStyledRects", "bezierCurveTo"} <= commands <= set(COMMANDS)
    assert {"font"} <= set(re.findall(r'setting\("(\w+)"', source)) <= set(ipycanvas.Canvas.ATTRS)


def test_ipycanvas_writes_a_frame_as_the_painter_does(canvas):
    def draw(layer):
        layer.fill_style = "red"
        layer.fill_rect(1, 2, 3, 4.5)

    tags, [payload] = own_way(canvas, draw)
    switch, red = wire.command("switchCanvas", canvas.front), wire.setting("fill_style", "red")
    canvas.send([switch, red, wire.command("fillRect", 1, 2, 3, 4.5)], {}, True)
    [(our_tags, [ours])] = canvas.sent
    assert our_tags.items() <= tags.items()
    assert json.loads(ours) == [command[:2] for command in json.loads(payload)]


def test_ipycanvas_sends_arrays_as_the_painter_does(canvas):
    arrays = [*(array("h", [n, 9]) for n in range(3)), array("B", range(6))]
    *places, colours = map(numpy.array, arrays)
    _, [payload, *buffers] = own_way(
        canvas, lambda layer: layer.fill_styled_circles(*places, colours.reshape(2, 3), 1)
    )
    canvas.send([wire.batch("fillStyledCircles", [*arrays, 1])], {}, True)
    [(_, [ours, *our_buffers])] = canvas.sent
    theirs = json.loads(payload)[-1]
    for argument in theirs[1][:4]:
        del argument["shape"]
    assert (json.loads(ours), our_buffers) == ([theirs], buffers)


def test_ipycanvas_takes_a_manager_and_a_quiet_canvas_by_their_private_names(canvas):
    state = canvas._models[canvas.layer(2, 2)].get_state()
    assert state["_canvas_manager"] == f"IPY_MODEL_{canvas.manager.model_id}"
    assert state["_send_client_ready_event"] is False


def test_the_script_of_ipycanvas_has_the_methods_that_the_bridge_wraps():
    from jupyter_core.paths import jupyter_path

    folders = map(Path, jupyter_path("labextensions", "ipycanvas", "static"))
    script = "".join(file.read_text("utf-8") for folder in folders for file in folder.glob("*.js"))
    assert [name for name in ("onCommand(", "currentProcessing") if name not in script] == []
