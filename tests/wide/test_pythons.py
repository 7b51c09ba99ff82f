"""The README's two commands on the oldest and newest Python, and the lowest declared releases."""

import os
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.installs import ROOT, fresh_clone, open_a_game_from_the_gallery, run, uv
from tests.support.servers import Process, free_port
from tools.lock import LOCK, PYTHONS

# One of each kind of thing that a library is used for, since the whole suite takes much longer.
ON_LOWEST = [
    "tests/games/warm_up_dj/test_in_browser.py",
    "tests/widgets/classes/test_class_in_browser.py",
    "tests/manual/test_site.py",
]


def show(output):
    """For `pytest -s`, and for the report of a failure."""
    print(output[-6000:])


@pytest.mark.parametrize("version", [PYTHONS[0], PYTHONS[-1]], ids=["oldest", "newest"])
def test_the_readme_s_two_commands_work_in_a_fresh_clone(version, from_conda, tmp_path, visit):
    python, clone = from_conda(f"python={version}") / "python", fresh_clone(tmp_path / "clone")
    port = free_port()
    with Process([python, "run.py", "--no-browser", "--port", port], port, cwd=clone) as server:
        open_a_game_from_the_gallery(visit(server.address))
    assert run(clone / ".venv/bin/python", "-V").startswith(f"Python {version}.")
    show(run(python, "run.py", "test", cwd=clone))


def test_gamekit_works_on_the_lowest_releases_that_it_declares(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    clone, python = fresh_clone(tmp_path / "clone"), tmp_path / "env/bin/python"
    uv("venv", "--python", sys.executable, tmp_path / "env")
    install = ("pip", "install", "--python", python)
    uv(*install, "--resolution", "lowest-direct", "--editable", ".[postgres]", cwd=clone)
    # The tests' own tools come on top, and may raise none of those.
    ours = {Requirement(line).name.replace(".", "-") for line in project["dependencies"]}
    lines = uv("pip", "freeze", "--python", python).splitlines()
    lowest = [line for line in lines if line.partition("==")[0] in ours]
    assert set(lowest) - {line.split()[0] for line in Path(ROOT, LOCK).read_text().splitlines()}
    (tmp_path / "lowest.txt").write_text("\n".join(lowest))
    uv(*install, "--constraint", tmp_path / "lowest.txt", "--editable", ".[dev]", cwd=clone)
    show("\n".join(lowest))

    pytest_there = (python, "-m", "pytest", "-q", "-n", "2", "--dist=worksteal", "-Wignore")
    env = os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
    # Another release of Voila only starts its pages more slowly.
    fitting = ("-m", "not browser", "-k", "not whose_scripts_are_numbered")
    show(run(*pytest_there, *fitting, cwd=clone, env=env))
    show(run(*pytest_there, "-m", "browser", *ON_LOWEST, cwd=clone, env=env))
