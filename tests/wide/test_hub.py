"""JupyterHub, set up as the manual says, with its real proxy."""

import getpass
import random
import sys
from io import BytesIO

import pytest
from PIL import Image

import gamekit as gk
from tests.support.installs import fresh_clone, open_a_game_from_the_gallery, uv
from tests.support.manual import DOCS, blocks
from tests.support.servers import Process, free_port

HUB = """
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}"
c.Spawner.args = ["--allow-root"]
c.Spawner.env_keep = ["PATH", "GAMEKIT_HOME"]
c.Spawner.http_timeout = c.Spawner.start_timeout = 120
"""


@pytest.fixture
def hub(from_conda, tmp_path):
    programs, home = tmp_path / "env/bin", tmp_path / "student"
    uv("venv", "--python", sys.executable, programs.parent)
    wanted = (fresh_clone(tmp_path / "clone"), "jupyterhub", "jupyter-server-proxy")
    uv("pip", "install", "--python", programs / "python", *wanted)
    [settings] = blocks(DOCS / "teachers/jupyterhub.md", "python")
    (home / ".jupyter").mkdir(parents=True)
    (home / ".jupyter/jupyter_server_config.py").write_text(settings)
    ports = {name: free_port() for name in ("port", "hub_port", "proxy_port")}
    (tmp_path / "jupyterhub_config.py").write_text(HUB.format(home=home, **ports))
    path = f"{programs}:{from_conda('configurable-http-proxy')}:/usr/bin:/bin"
    with Process([programs / "jupyterhub"], ports["port"], env={"PATH": path}, cwd=tmp_path) as hub:
        yield hub


def noise(seed):
    """A picture that nothing can pack small."""
    picture = Image.frombytes("RGB", (1150, 1150), random.Random(seed).randbytes(3 * 1150**2))
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_a_student_signs_in_plays_and_downloads_a_journal_of_50_mb(hub, visit):
    for number in range(23):
        gk.Journal().add(f"Sketch {number}", title="Sample", images=[noise(number)])
    tab, name = visit(), getpass.getuser()
    tab.until(lambda: "JupyterHub is now running" in hub.log, "the hub")
    tab.page.goto(f"{hub.address}/user/{name}/gamekit/")
    tab.page.get_by_label("Username").fill(name)
    tab.page.get_by_label("Password").fill("sample")
    tab.page.get_by_label("Password").press("Enter")
    tab.page.wait_for_url("**/hub/**")
    tab.page.goto(f"{hub.address}/hub/spawn?next=/user/{name}/gamekit/")
    tab.page.wait_for_url("**/gamekit/voila/render/index.ipynb*")
    gallery = tab.page.url
    for kept in (tab.errors, tab.outside):
        kept.clear()  # They are of the hub's own pages.
    open_a_game_from_the_gallery(tab.goto(gallery))

    tab.goto(f"{hub.address}/user/{name}/gamekit/voila/render/warm_up_dj.ipynb").at_rest()
    tab.page.get_by_role("button", name="Journal", exact=True).click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download the journal").first.click()
    download.value.save_as(file := hub.scratch / "journal.html")
    assert file.stat().st_size > 50_000_000
    assert gk.Journal("A copy").restore(file) == len(gk.Journal().entries) >= 23

    tab.page.goto(f"{hub.address}/user/{name}/gamekit/manual/")
    assert "gamekit manual" in tab.page.title()
