"""The slow checks of `python run.py test-wide`. Pythons and programs come from conda-forge."""

import shutil
from functools import cache

import pytest

from tests.support.installs import run


@pytest.fixture(scope="session")
def from_conda(tmp_path_factory):
    """Gives the bin folder of a new environment that has those packages."""
    folder = tmp_path_factory.mktemp("conda")

    @cache
    def install(*packages):
        place = folder / "-".join(packages).replace("=", "")
        channel = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "--quiet", "--yes", "--prefix", place, *channel, *packages)
        return place / "bin"

    yield install
    shutil.rmtree(folder)
