"""Each page's examples run in order, beside the sample files and those that a reader would have."""

import re
import runpy
import shlex
import shutil
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest
import trustme
from traitlets.config import Config

import gamekit as gk
from gamekit.classroom import classes, forms
from gamekit.cli import main
from gamekit.server import lab, ports
from gamekit.server.app import GameServer
from tests.support import sounds, tiled_maps
from tests.support.classes import OWN_GAME, SampleClass
from tests.support.manual import DOCS, FENCED, PAGES, ROOT, blocks
from tests.support.openspiel import needs_openspiel
from tests.support.servers import write_notebook

RUN = ("python", "ipython", "sh")
# The first is what a program prints. The others are tried below, and in tests/wide/.
NOT_RUN = ("text", "json", "nginx")


def write_certificate(name):
    trustme.CA().issue_cert("games.example.edu").private_key_and_cert_chain_pem.write_to_path(name)
    shutil.copy(name, "privkey.pem")


def write_homework(name):
    with zipfile.ZipFile(name, "w") as homework:
        homework.writestr("Sample Ada - stones.py", OWN_GAME)


def write_tiled_map(name):
    tiled_maps.write_tileset(Path())
    rows = [[1] * 8] * 6
    tiled_maps.write_map(Path(name), *(tiled_maps.layer(n, rows) for n in ("ground", "ledges")))


def with_a_classmate(title):
    sample = SampleClass("Sample Ada", "Sample Ben")
    sample.variant(1, title, hand_size=6)
    return sample.student(0)


# What a reader is taken to have, by the words that an example uses for it.
THEIR_OWN = {
    "my_game.ipynb": lambda name: write_notebook(name, blocks(ROOT / "README.md", "python")),
    "cards.csv": lambda name: Path(name).write_text("name,count\nAnt,3\n"),
    "coin.wav": lambda name: Path(name).write_bytes(sounds.beep()),
    "theme.wav": lambda name: Path(name).write_bytes(sounds.beep()),
    "game.json": lambda name: gk.Match("warm_up_dj").save(name),
    "level1.tmx": write_tiled_map,
    "fullchain.pem": write_certificate,
    "homework.zip": write_homework,
    "Games 1": classes.create,
    "week-3.zip": lambda _: gk.Journal().add("Something to back up"),
}


def command(line):
    """One that would serve for ever is stopped at its start. tests/server/ goes on from there."""
    words = shlex.split(line, comments=True)
    if words[:2] == ["python", "run.py"]:
        words[:2] = ["gamekit"] if words[2:] else ["gamekit", "serve"]
    assert words[0] == "gamekit", line
    if words[1] != "test":  # That is this very run.
        is_fine = (0, 1) if words[1] == "doctor" else (0,)  # A busy machine may lack the memory.
        assert main(words[1:]) in is_fine, line


def prints(expected, *values):
    assert " ".join(map(str, values)) == expected


def as_python(language, block):
    if language == "python":
        return re.sub(r"(?m)^print\((.*)\)  # (.*)$", lambda m: f"prints({m[2]!r}, {m[1]})", block)
    if block.startswith("%%journal"):
        title, _, text = block.removeprefix("%%journal ").partition("\n")
        return f"__import__('gamekit')._journal_cell({title!r}, {text!r})"
    return "\n".join(f"command({line.removeprefix('!')!r})" for line in block.splitlines())


def script_of(page):
    found = FENCED.findall(page.read_text("utf-8"))
    return "\n".join(as_python(language, block) for language, block in found if language in RUN)


def case(page):
    marks = [needs_openspiel] if "openspiel" in script_of(page) else []
    return pytest.param(page, id=page.relative_to(ROOT).as_posix(), marks=marks)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    shutil.copytree(DOCS / "samples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setattr(ports, "EVERYWHERE", ports.LOOPBACK)
    monkeypatch.setattr(GameServer, "run", lambda *_, **__: None)
    monkeypatch.setattr(lab, "run", lambda *_, **__: None)
    yield tmp_path
    for module in (DOCS / "samples").glob("*.py"):
        sys.modules.pop(module.stem, None)


@pytest.mark.parametrize("page", [case(page) for page in PAGES if script_of(page)])
def test_a_pages_examples_run_and_print_what_they_say(page, readers_folder):
    script = script_of(page)
    for name, make in THEIR_OWN.items():
        if name in script:
            make(name)
    (file := readers_folder / "examples.py").write_text(script, "utf-8")
    given = {"command": command, "prints": prints, "get_config": Config}
    with with_a_classmate("Big hand") if "Big hand" in script else nullcontext():
        runpy.run_path(str(file), given, run_name="__main__")


def test_an_example_that_prints_something_else_fails():
    with pytest.raises(AssertionError):
        exec(as_python("python", "print(1 + 1, 'a')  # 3 a"))


def test_no_example_hides_in_a_block_that_is_not_run():
    for page in PAGES:
        for language, block in FENCED.findall(page.read_text("utf-8")):
            assert language in RUN + NOT_RUN, (page.name, block)
            assert language != "text" or not re.search(r"gk\.\w+\(|\w = |^\$ ", block), page.name


def test_the_json_examples_are_files_that_open(tmp_path):
    found = {page.name: blocks(page, "json") for page in PAGES if blocks(page, "json")}
    [[form], [replay]] = found.pop("class.md"), found.pop("formats.md")
    assert found == {}
    assert len(forms.read(form.encode(), "pace.json").prompts) == 2
    exec(blocks(DOCS / "making/making-games.md", "python")[0], names := {})
    (tmp_path / "nim.json").write_text(replay)
    assert gk.Match.open(tmp_path / "nim.json", names["Nim"]).outcome.winners == (0,)
