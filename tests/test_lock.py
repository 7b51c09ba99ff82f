"""requirements.lock keeps up with pyproject.toml. If it does not, run python tools/lock.py."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def test_every_dependency_is_locked_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    locked = {project["name"]: [project["version"]]}
    for line in (ROOT / "requirements.lock").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, _, version = line.split()[0].partition("==")
            locked.setdefault(name, []).append(version)
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for needed in map(Requirement, group):
            versions = locked[canonicalize_name(needed.name)]
            assert list(needed.specifier.filter(versions)) == versions, needed
