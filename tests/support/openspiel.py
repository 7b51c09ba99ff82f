"""OpenSpiel is tested wherever pyproject.toml installs it, which is wherever it has a wheel."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
_TOOLS = map(Requirement, _PROJECT["project"]["optional-dependencies"]["dev"])
HAS_OPENSPIEL = next(tool for tool in _TOOLS if tool.name == "open_spiel").marker.evaluate()

needs_openspiel = pytest.mark.skipif(not HAS_OPENSPIEL, reason="OpenSpiel has no wheel here")
