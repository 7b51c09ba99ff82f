"""Each of these fails when another project moves something that gamekit/upstream/ leans on."""

import ast
import inspect
import os
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from ipykernel.comm.comm import BaseComm
from ipykernel.ipkernel import IPythonKernel
from jupyter_core.paths import jupyter_path
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from voila.app import Voila
from voila.exporter import VoilaExporter
from voila.notebook_renderer import NotebookRenderer

import gamekit
from gamekit.upstream import STATIC, voila_scripts
from tests.support.browser import Serve

PACKAGE = Path(gamekit.__file__).parent


def installed(*parts):
    return next(path for path in map(Path, jupyter_path(*parts)) if path.exists())


def arguments(function):
    return list(inspect.signature(function).parameters)


def test_voila_is_the_release_whose_scripts_are_numbered():
    assert metadata.version("voila") == voila_scripts.KNOWN_RELEASE


def test_voila_has_every_numbered_script_and_every_module_that_is_stood_in_for():
    folder = installed("voila", "templates", "base", "static")
    usual, seldom = (
        [(folder / f"{number}.voila.js").read_text("utf-8") for number in numbers.split()]
        for numbers in (voila_scripts._USUAL, voila_scripts._SELDOM)
    )
    stand_ins = (STATIC / "seldom.js").read_text("utf-8")
    modules = re.findall(r"^ +(\d+): ", stand_ins, re.MULTILINE)
    assert modules and all(re.search(rf"\b{module}[:(]", "".join(seldom)) for module in modules)
    assert all(re.search(r'QUEUE = "(\w+)"', stand_ins)[1] in script for script in usual)


def test_voila_still_chooses_the_event_loop_in_init_asyncio_patch():
    assert arguments(Voila._init_asyncio_patch) == ["self"]


def test_voilas_exporter_still_has_extra_loaders():
    assert "extra_loaders" in VoilaExporter.class_trait_names()


def test_voila_still_gives_its_template_the_kernels_id_in_a_partial():
    source = inspect.getsource(NotebookRenderer.generate_content_generator)
    assert re.search(r"partial\(\s*self._jinja_kernel_start, kernel_id=", source)


def test_jupyter_server_still_watches_a_kernel_on_its_activity_stream():
    source = inspect.getsource(MappingKernelManager.start_watching_activity)
    assert "kernel._activity_stream.on_recv(" in source


def test_ipykernel_still_tells_its_status_through_publish_status():
    assert arguments(IPythonKernel._publish_status) == ["self", "status", "channel", "parent"]


def test_ipykernels_comms_still_speak_through_publish_msg():
    assert arguments(BaseComm.publish_msg)[:3] == ["self", "msg_type", "data"]


def test_anywidget_still_gives_a_script_two_seconds():
    scripts = installed("labextensions", "anywidget", "static").glob("[0-9]*.js")
    assert any(re.search(r"AbortSignal\.timeout\((2e3|2000)\)", s.read_text()) for s in scripts)


@pytest.mark.browser
def test_a_voila_that_is_not_known_costs_speed_and_not_the_page(visit, tmp_path):
    (other := tmp_path / "voila-0.5.99.dist-info").mkdir()
    (other / "METADATA").write_text("Metadata-Version: 2.1\nName: voila\nVersion: 0.5.99\n")
    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(PACKAGE.parent)])}
    with Serve(env=path) as server:
        tab, fetched = visit(), []
        tab.page.on("request", lambda request: fetched.append(request.url))
        tab.goto(server.url("yin_yang")).at_rest().assert_clean()
        assert len([url for url in fetched if url.endswith(".voila.js")]) > 40


def test_every_package_that_is_imported_is_declared_with_a_bound():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    del extras["dev"]
    lines = [*project["dependencies"], *(line for extra in extras.values() for line in extra)]
    declared = {plain(re.match(r"[\w-]+", line)[0]) for line in lines if "=" in line}
    nodes = [n for file in PACKAGE.rglob("*.py") for n in ast.walk(ast.parse(file.read_bytes()))]
    modules = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    others = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    makers = metadata.packages_distributions()
    assert not {m for m in others - {"gamekit"} if not declared & set(map(plain, makers[m]))}


def plain(name):
    return name.lower().replace("_", "-")
