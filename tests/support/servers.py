"""Starts, stops and restarts `gamekit serve` and `gamekit lab` on free loopback ports."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import nbformat
import psutil

from gamekit.server.site import KERNEL, shipped_notebooks

PATIENCE = int(os.environ.get("GK_WAIT", 120))
"""Seconds. Set GK_WAIT lower while mending a test that fails."""
GAMEKIT = (sys.executable, "-m", "gamekit.cli")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def with_files(limit):
    """The gamekit command, under a shell's `ulimit`."""
    return ("sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *GAMEKIT)


def wait_until(is_so, what="the condition", seconds=PATIENCE, pause=time.sleep):
    """The first true value of `is_so()`."""
    deadline = time.monotonic() + seconds
    while not (value := is_so()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}."
        pause(0.05)
    return value


def notebook_of(cells):
    """A notebook of code cells. A cell that starts with "md:" is Markdown."""
    made = [
        nbformat.v4.new_markdown_cell(cell[3:].lstrip())
        if cell.startswith("md:")
        else nbformat.v4.new_code_cell(cell)
        for cell in cells
    ]
    return nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": KERNEL})


def write_notebook(path, cells):
    nbformat.write(notebook_of(cells), path)
    return path


class Process:
    """A server on loopback. `with` starts it and stops it."""

    def __init__(self, command, port, *, env=None, cwd=None):
        self.command, self.port, self.cwd = [str(word) for word in command], port, cwd
        self.scratch = Path(tempfile.mkdtemp(prefix="gk-test-"))
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        self.env = {"GAMEKIT_HOME": str(self.scratch / "home"), **os.environ}
        self.env |= {name: str(self.scratch / name.lower()) for name in private} | (env or {})
        self.address = f"http://127.0.0.1:{port}"
        self.process = None

    @property
    def log(self):
        return (self.scratch / "log").read_text()

    def start(self):
        with (self.scratch / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.cwd or self.scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers, "the server to start")
        except BaseException:
            self.stop()
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.log}"
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1) as line:
            line.sendall(b"GET /api HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
            return bool(line.recv(1))
        return False

    def kernels(self):
        """The server's kernel processes, a warm spare included."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                found += [child] if "ipykernel_launcher" in child.cmdline() else []
        return found

    def stop(self):
        if self.process and self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.process.terminate()
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()
            for child in children:
                with suppress(psutil.Error):
                    child.kill()

    def restart(self):
        """The same port, notebooks and stored data, in a new process."""
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.scratch, ignore_errors=True)


class Serve(Process):
    """`gamekit serve`, with these further arguments."""

    def __init__(self, *arguments, gamekit=GAMEKIT, **options):
        port = free_port()
        command = [*gamekit, "serve", *arguments, "--no-browser", "--port", port]
        super().__init__(command, port, **options)

    def url(self, name="index"):
        return f"{self.address}/voila/render/{quote(name)}.ipynb"


class Voila(Serve):
    """`gamekit serve` on a copy of the shipped notebooks, to which more can be added."""

    def __init__(self, **options):
        super().__init__("pages", **options)
        self.folder = Path(shutil.copytree(shipped_notebooks(), self.scratch / "pages"))
        write_notebook(self.folder / "blank.ipynb", [])

    def page(self, notebook):
        """The address of a shipped notebook, by name, or of a new one, from a list of cells.

        It stores under the caller's GAMEKIT_HOME, so tests that share the server share no data.
        """
        if isinstance(notebook, str):
            name, content = notebook, nbformat.read(shipped_notebooks() / f"{notebook}.ipynb", 4)
        else:
            name, content = f"cells_{secrets.token_hex(4)}", notebook_of(notebook)
        content.cells.insert(0, nbformat.v4.new_code_cell(_storage_code()))
        nbformat.write(content, self.folder / f"{name}.ipynb")
        return self.url(name)


class Shared(Serve):
    """`gamekit serve --share` on loopback alone, with storage and notebooks of its own.

    with Shared() as server:
        ada = server.join(visit(), "Ada")             # on the class page
        ben = server.join(visit(), "Ben", "rooms")    # straight to another page
        teacher = server.teach(visit(), ["import gamekit as gk", "gk.rooms()"])
    """

    def __init__(self, *arguments, spares=1, env=None, **options):
        sharing = ("--share", "--address", "127.0.0.1", "--spares", spares)
        super().__init__("pages", *sharing, *arguments, **options)
        self.folder = Path(shutil.copytree(shipped_notebooks(), self.scratch / "pages"))
        self.env |= {"GAMEKIT_HOME": str(self.scratch / "home"), "GAMEKIT_DATABASE_URL": ""}
        self.env |= env or {}

    @property
    def code(self):
        return re.findall(r"Class code: +(\S+)", self.log)[-1]

    @property
    def key(self):
        return re.findall(r"Teacher's key: +(\S+)", self.log)[-1]

    def page(self, notebook):
        """The address of a notebook, by name, or of a new one, from a list of cells."""
        if isinstance(notebook, str):
            return self.url(notebook)
        name = f"cells_{secrets.token_hex(4)}"
        write_notebook(self.folder / f"{name}.ipynb", notebook)
        return self.url(name)

    def join(self, tab, name, notebook=None):
        """Fill in the join page in a Tab, and wait for the class page or for that notebook."""
        return self._enter(tab, "join", {"Your name": name, "Class code": self.code}, notebook)

    def teach(self, tab, notebook=None):
        """Sign a Tab in as the teacher, and wait for the dashboard or for that notebook."""
        return self._enter(tab, "teacher", {"Teacher's key": self.key}, notebook)

    def _enter(self, tab, way, fields, notebook):
        wanted = "" if notebook is None else self.page(notebook).removeprefix(self.address)
        tab.goto(f"{self.address}/{way}?next={quote(wanted)}")
        for label, text in fields.items():
            tab.page.get_by_label(label).fill(text)
        with tab.page.expect_navigation():
            tab.page.get_by_role("button").click()
        return tab.ready()


class Lab(Process):
    """`gamekit lab` on a folder of its own, `.folder`."""

    def __init__(self, **options):
        port = free_port()
        super().__init__([*GAMEKIT, "lab", "work", "--no-browser", "--port", port], port, **options)
        self.folder, self.token = self.scratch / "work", secrets.token_hex(8)
        self.env |= {"JUPYTER_TOKEN": self.token, "PYTHONSTARTUP": str(self.scratch / "start.py")}
        (self.scratch / "start.py").touch()

    def url(self, name="index"):
        """Each address has a new workspace, so that no earlier tab is opened again."""
        place = f"lab/workspaces/w{secrets.token_hex(4)}/tree/{quote(name)}.ipynb"
        return f"{self.address}/{place}?token={self.token}"

    def page(self, notebook, name=None):
        """As `Voila.page`. The file is `.folder / f"{name}.ipynb"`."""
        (self.scratch / "start.py").write_text(_storage_code())
        if isinstance(notebook, str):
            return self.url(notebook)
        name = name or f"cells_{secrets.token_hex(4)}"
        write_notebook(self.folder / f"{name}.ipynb", notebook)
        return self.url(name)

    def end_kernels(self):
        import requests

        with requests.Session() as web:
            web.trust_env, web.params = False, {"token": self.token}
            for session in web.get(f"{self.address}/api/sessions").json():
                web.delete(f"{self.address}/api/sessions/{session['id']}")


def _storage_code():
    names = ("GAMEKIT_HOME", "GAMEKIT_DATABASE_URL")
    values = {name: os.environ[name] for name in names if name in os.environ}
    return f"__import__('os').environ.update({values!r})"
