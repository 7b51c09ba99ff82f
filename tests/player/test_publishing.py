"""What `publish` writes, and what it refuses before a friend can meet it."""

import gzip
import re
import zipfile
from base64 import b64decode

import pytest
from PIL import Image

import gamekit as gk
from gamekit.cli import main
from gamekit.library.bundles import GameBundle
from gamekit.player import lacks, parts, runtime
from tests.support.published import static_host

GAME = '''import gamekit as gk
from gamekit.parts.pictures import draw_picture
from gamekit.scene import Scene
{top}

class Hop(gk.Game):
    """Hop to <b>three</b> & win."""

    title = "Hop </title><script>"
    far = gk.rule(3, 1, 9)

    def start(self, rng):
        return 0

    def moves(self, state):
        return [1]

    def apply(self, state, move, rng):
        {line}
        return state + 1

    def outcome(self, state):
        return gk.win(0) if state == self.far else None

    def look(self, view):
        return Scene(99, 99, [draw_picture("frog.png", 50, 50)])
'''


def hop(folder, top="", line="pass"):
    Image.new("RGB", (8, 4), "green").save(folder / "frog.png")
    (folder / "hop.py").write_text(GAME.format(top=top, line=line), "utf-8")
    return folder / "hop.py"


def test_a_zip_holds_the_whole_site_in_under_eight_megabytes(tmp_path):
    with zipfile.ZipFile(gk.publish("invaders", tmp_path / "game.ZIP")) as archive:
        page = archive.read("index.html").decode()
        pieces = re.findall(r'"(parts/runtime[^"]+)"', page)
        assert (
            b"".join(b64decode(archive.read(p).split(b'"')[1]) for p in pieces) == runtime.runtime()
        )
        assert {"cover.webp", "licences.txt"} < set(archive.namelist())
        licences = archive.read("licences.txt").decode()
    assert all(f"== {name} " in licences for name in ("Pyodide", *parts.LIBRARIES.values()))
    assert (tmp_path / "game.ZIP").stat().st_size <= 8_000_000


def test_publishing_again_replaces_the_game_and_leaves_all_else(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work").mkdir()
    assert main(["publish", str(hop(tmp_path / "work")), "out"]) == 0
    assert "Open its index.html" in capsys.readouterr().out
    (tmp_path / "out/parts/mine.js").write_text("")
    [first] = (tmp_path / "out/parts").glob("game-*")
    gk.publish(tmp_path / "work/hop.py", "out", far=5)
    [second] = (tmp_path / "out/parts").glob("game-*")
    assert first != second
    assert (tmp_path / "out/parts/mine.js").exists()
    page = (tmp_path / "out/index.html").read_text("utf-8")
    assert "<h1>Hop &lt;/title&gt;&lt;script&gt;</h1>" in page
    assert "Hop to &lt;b&gt;three&lt;/b&gt; &amp; win.</p>" in page


def test_somebodys_own_page_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(gk.GameError, match=r"its own index\.html"):
        gk.publish("invaders", tmp_path)
    with pytest.raises(gk.GameError, match=r"a folder or a \.zip"):
        gk.publish("invaders", tmp_path / "index.html")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("if state > 99: import numpy", "numpy"),
        ("__import__('PIL')", "Pillow"),
        ("import threading; threading.Thread().start()", "threads"),
    ],
)
def test_what_the_browser_lacks_is_refused_by_name(tmp_path, line, named):
    with pytest.raises(gk.GameError, match=f"can't run in a browser: it needs {named},"):
        gk.publish(hop(tmp_path, line=line), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_game_with_physics_is_refused_by_name(tmp_path):
    with pytest.raises(gk.GameError, match="Pile Up can't run in a browser: it needs pymunk"):
        gk.publish("pile_up", tmp_path / "out")


def test_imports_are_found_without_running_anything():
    source = (
        "import math, helper, tkinter\nfrom gamekit.parts.physics import new_world\n"
        "try:\n    import numba\nexcept ImportError:\n    pass\nraise SystemExit"
    )
    helper = b"import pandas\nif __name__ == '__main__':\n    import matplotlib"
    bundle = GameBundle("", source, files={"helper.py": helper})
    assert lacks.missing_imports(bundle) == ["pandas", "pymunk", "tkinter"]


def test_a_class_server_s_kernel_keeps_the_runtime_that_it_fetched(tmp_path, monkeypatch):
    real = runtime.runtime()
    (tmp_path / runtime.FILE_NAME).write_bytes(real)
    monkeypatch.setenv("GAMEKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GAMEKIT_READABLE", str(tmp_path))
    monkeypatch.setenv(runtime.SETTING, str(tmp_path / runtime.FILE_NAME))
    assert runtime.runtime() == runtime.cached() == real


def test_the_runtime_is_fetched_from_npms_registry_once_and_checked(tmp_path, monkeypatch):
    real, tarball = runtime.runtime(), tmp_path / "npm/pyodide/-" / runtime.FILE_NAME
    tarball.parent.mkdir(parents=True)
    monkeypatch.setenv("GAMEKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in (runtime.SETTING, "npm_config_registry", "NPM_CONFIG_REGISTRY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("npm_config_userconfig", raising=False)
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
    with static_host(tmp_path) as address:
        with_login = address.replace("//", "//me:sample@")
        (tmp_path / "npmrc").write_text(
            f"\ufeff; a note\r\nregistry = {with_login}/npm/\r\n", "utf-8"
        )
        with pytest.raises(gk.GameError, match="set GAMEKIT_PYODIDE to its path") as absent:
            runtime.runtime()
        assert "\n" not in str(absent.value)
        assert "sample" not in str(absent.value)
        tarball.write_bytes(gzip.compress(b"something else"))
        with pytest.raises(gk.GameError, match="not the file that was expected"):
            runtime.runtime()
        assert runtime.cached() is None
        tarball.write_bytes(real)
        assert runtime.runtime() == real
    assert runtime.runtime() == real
    runtime.cache_file().write_bytes(real[:-1])
    monkeypatch.setenv(runtime.SETTING, str(tarball))
    assert runtime.runtime() == real == runtime.cached()
