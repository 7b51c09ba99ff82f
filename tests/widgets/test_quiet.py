"""No echo of a control counts as a person's action."""

import itertools
import re
from pathlib import Path

import comm
import ipywidgets as widgets

import gamekit.widgets
from gamekit.widgets.quiet import on_person, put


def heard_from(control):
    heard = []
    on_person(control, heard.append)
    return heard


def test_the_page_is_never_sent_a_value_beyond_the_ends_that_it_has(monkeypatch):
    # Once a test has imported ipykernel, a comm with no kernel is sent nothing.
    monkeypatch.setattr(comm, "create_comm", comm.DummyComm)
    places = [(value, most) for most in range(4) for value in range(most + 1)]
    for (value, most), (new_value, new_most) in itertools.product(places, places):
        slider, sent = widgets.IntSlider(value, max=most), []
        heard, page = heard_from(slider), {"value": value, "max": most}
        slider._send = lambda message, buffers=None, sent=sent: sent.append(message["state"])
        put(slider, value=new_value, max=new_most)
        for state in sent:
            assert len(state) == 1
            page |= state
            assert page["value"] <= page["max"]
        assert (page, heard) == ({"value": new_value, "max": new_most}, [])


def test_new_options_are_not_a_choice_and_the_same_ones_leave_it_alone():
    box = widgets.Dropdown(options=["a", "b"])
    heard = heard_from(box)
    put(box, value="d", options=["c", "d"])
    put(box, options=["c", "d"])
    assert (box.value, heard) == ("d", [])
    box.set_state({"index": 0})
    assert heard == ["c"]


def test_a_readouts_rounded_figure_is_not_a_move_but_one_step_is():
    slider = widgets.FloatSlider(0.125, max=1, step=0.01)
    heard = heard_from(slider)
    slider.set_state({"value": 0.13})
    assert (slider.value, heard) == (0.125, [])
    slider.set_state({"value": 0.14})
    assert heard == [0.14]


def test_no_widget_listens_to_a_control_in_any_other_way():
    files = Path(gamekit.widgets.__file__).parent.rglob("*.py")
    listening = [file.name for file in files if re.search(r"\.observe\(", file.read_text("utf-8"))]
    assert listening == ["quiet.py"]
