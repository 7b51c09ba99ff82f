"""Each of these fails when ipycanvas moves something that upstream/static/canvas.js leans on."""

import re

import pytest

from tests.upstream.test_private_parts import installed

LEANED_ON = {
    "frames queue on currentProcessing": r"this\.currentProcessing=this\.currentProcessing\.then\(",
    "the queue calls onCommand": r"await this\.onCommand\(\w+,\w+\)",
    "onCommand gives a promise": r"async onCommand\(",
    "each command goes to processCommand": r"await this\.processCommand\(\w+,\w+\)\}return",
    "the manager knows its canvas": r"this\.currentCanvas=await",
    "a model draws on its own ctx": r'this\.canvas=document\.createElement\("canvas"\),this\.ctx=',
    "a view has a ctx": r"render\(\)\{this\.ctx=\w+\(this\.el\)",
    "a view copies in updateCanvas": r"updateCanvas\(\)\{[^}]*drawImage\(this\.model\.canvas",
}


def scripts_of(*extension):
    files = installed("labextensions", *extension, "static").glob("*.js")
    return "".join(file.read_text("utf-8") for file in files)


@pytest.mark.parametrize("fact", LEANED_ON)
def test_in_ipycanvas(fact):
    assert bool(re.search(LEANED_ON[fact], scripts_of("ipycanvas")))


def test_a_widgets_comm_still_wraps_a_js_services_comm():
    assert scripts_of("@jupyter-widgets", "jupyterlab-manager").count("this.jsServicesComm=")
