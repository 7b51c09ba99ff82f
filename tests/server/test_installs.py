"""Each way of installing gamekit, done for real in a fresh environment."""

import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from gamekit.cli import main
from tests.support.clients import Client
from tests.support.installs import fresh_clone, open_a_game_from_the_gallery, run, uv
from tests.support.servers import Process, Serve, free_port, write_notebook

pytestmark = pytest.mark.browser


@pytest.fixture
def repository(tmp_path):
    return fresh_clone(tmp_path / "repository")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The bin folder of an empty environment, which is where uv installs."""
    monkeypatch.setenv("UV_SYSTEM_CERTS", "true")
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    uv("venv", "--python", sys.executable, tmp_path / "env")
    yield tmp_path / "env/bin"
    shutil.rmtree(tmp_path / "env")


@pytest.mark.wide  # Binder's steps build and install a wheel too.
def test_a_wheel_and_a_git_url_each_serve_from_an_empty_folder(
    repository, programs, tmp_path, visit
):
    uv("build", "--wheel", "--out-dir", tmp_path / "dist", repository)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    (empty := tmp_path / "empty").mkdir()
    for source in (wheel, f"git+{repository.as_uri()}"):
        uv("pip", "install", "--python", programs / "python", source)
        with Serve(gamekit=[programs / "gamekit"], cwd=empty) as server:
            open_a_game_from_the_gallery(visit(server.address))
            assert Client(server).ask("/manual/pictures/gallery.png").status == 200
        assert not any(empty.iterdir())
        uv("pip", "uninstall", "--python", programs / "python", "jupyter-gamekit")


def as_binder_does(folder, programs):
    """Binder's install steps, and then its server: the folder is the home, behind a prefix."""
    env = {"HOME": str(folder), "JUPYTER_CONFIG_DIR": str(folder / ".jupyter")}
    uv(
        "pip",
        "install",
        "--python",
        programs / "python",
        "-r",
        "binder/requirements.txt",
        cwd=folder,
    )
    run("binder/postBuild", cwd=folder, env=os.environ | env)
    port = free_port()
    start = [programs / "jupyter-lab", "--no-browser", "--allow-root", f"--port={port}"]
    start += ["--ServerApp.base_url=/user/someone/", "--IdentityProvider.token=word"]
    return Process(start, port, env=env, cwd=folder)


def test_binder_opens_the_gallery_and_jupyterlab_and_a_students_own_game(
    repository, programs, tmp_path, visit
):
    with as_binder_does(repository, programs) as server:
        base, tab = f"{server.address}/user/someone", visit()
        tab.page.goto(f"{base}/gamekit/")
        assert "/login" in tab.page.url
        open_a_game_from_the_gallery(visit(f"{base}/gamekit/?token=word"))
        tab = visit(f"{base}/lab/tree/notebooks/index.ipynb?token=word").run_all()
        expect(tab.page.locator("a[href*='warm_up_dj.ipynb']").first).to_be_visible()
        tab.assert_clean()

    uv("pip", "uninstall", "--python", programs / "python", "jupyter-gamekit")
    mine = write_notebook(tmp_path / "mine.ipynb", ["import gamekit\ngamekit.play('warm_up_dj')"])
    assert main(["binder", str(mine), str(tmp_path / "mine")]) == 0
    with as_binder_does(tmp_path / "mine", programs) as server:
        visit(f"{server.address}/user/someone/gamekit/?token=word").at_rest().assert_clean()
