import subprocess
import sys

import pytest

import gamekit as gk
from gamekit.lab.evidence.report import Report
from gamekit.parts.maze import landmarks
from tests.support import public_names
from tests.support.openspiel import HAS_OPENSPIEL
from tests.support.taught_names import names_in, taught

HOW = "python -m tests.support.public_names"


def test_no_public_name_has_gone_or_changed():
    lines = [line for line in public_names.listed() if HAS_OPENSPIEL or "spiel" not in line.lower()]
    assert "gamekit.draw()" in lines
    assert [line for line in lines if not public_names.holds(line)] == [], "Programs rely on these."


def test_every_export_command_game_rule_and_page_is_listed():
    assert public_names.unlisted(public_names.listed()) == [], f"List these: {HOW}"


def test_the_manual_the_notebooks_and_the_starters_teach_only_listed_names():
    declared = public_names.names_of(public_names.listed())
    declared |= {f"gamekit.{name}" for name in declared}  # Match.open is also gk.Match.open.
    strays = {name: place for name, place in taught().items() if name not in declared}
    assert strays == {}, f"Stop teaching these, or promise them for ever: {HOW} NAME"


def test_a_name_is_taught_however_it_is_reached():
    code = (
        "import gamekit as gk, math\n"
        "from gamekit.parts import maze as m\n"
        "from gamekit.games.warm_up_dj import WarmUpDJ\n"
        "m.landmarks.cretan_labyrinth(math.pi)\n"
        "class Mine(WarmUpDJ):\n"
        "    def attracts(self, dancer, record): gk.gone\n"
    )
    assert names_in(code, "Call `gamekit.core.tape.encode`.") == {
        "gamekit.core.tape.encode",
        "gamekit.games.warm_up_dj.WarmUpDJ",
        "gamekit.games.warm_up_dj.WarmUpDJ.attracts",
        "gamekit.gone",
        "gamekit.parts.maze.landmarks.cretan_labyrinth",
    }


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("(name, /, seed=0, *, seats=None, **rules)", True),
        ("(game, /, seed=0, more=1, *, seats=None, other=2, **rules)", True),
        ("(name, seed=0, seats=None, **rules)", True),
        ("(name, /, deal=0, *, seats=None, **rules)", False),
        ("(name, /, seed=1, *, seats=None, **rules)", False),
        ("(name, /, seed, *, seats=None, **rules)", False),
        ("(name, /, more=1, seed=0, *, seats=None, **rules)", False),
        ("(name, /, *, seed=0, seats=None, **rules)", False),
        ("(name, seed=0, /, *, seats=None, **rules)", False),
        ("(name, /, seed=0, **rules)", False),
        ("(name, /, seed=0, *, seats=None)", False),
        ("(name, /, seed=0, *, seats=None, needed, **rules)", False),
        ("", False),
    ],
)
def test_arguments_may_only_grow_in_ways_that_keep_old_calls_working(now, kept):
    assert public_names.accepts(now, "(name, /, seed=0, *, seats=None, **rules)") == kept


@pytest.mark.parametrize(
    ("line", "owner", "change"),
    [
        ("gamekit.parts.maze.landmarks.cretan_labyrinth()", landmarks, None),
        ("gamekit.draw()", gk, lambda player: None),
        ("gamekit.Game.label(move)", gk.Game, lambda self, move, state=None: ""),
        ("Report.warnings", Report, None),
        ("Report.warnings", Report, lambda self: ()),
    ],
)
def test_a_name_that_goes_or_changes_breaks_its_line(line, owner, change, monkeypatch):
    name = line.partition("(")[0].rpartition(".")[2]
    assert public_names.holds(line)
    if change:
        monkeypatch.setattr(owner, name, change)
    else:
        monkeypatch.delattr(owner, name)
    assert not public_names.holds(line)


def test_importing_gamekit_loads_no_heavy_library():
    code = "import sys, gamekit; gamekit.load('warm_up_dj'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"numpy", "ipywidgets", "sqlalchemy", "pandas", "optuna", "joblib", "pymunk", "PIL"}
    assert not heavy & set(loaded.stdout.split())
