import subprocess
import sys

from tests.support import public_names


def test_no_public_name_has_gone_or_changed_and_none_is_unlisted():
    listed = set(public_names.LIST.read_text("utf-8").splitlines()[1:])
    present = set(public_names.lines())
    assert sorted(listed - present) == [], "Programs rely on these."
    assert sorted(present - listed) == [], "List these: python -m tests.support.public_names"


def test_importing_gamekit_loads_no_heavy_library():
    code = "import sys, gamekit; gamekit.load('warm_up_dj'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"numpy", "ipywidgets", "sqlalchemy", "pandas", "optuna", "joblib", "pymunk", "PIL"}
    assert not heavy & set(loaded.stdout.split())
