"""Drives Chromium against gamekit's servers, in tests and in scripts.

In a test, with the fixtures of conftest.py:

    def test_...(visit, voila, lab):
        tab = visit(voila.page("warm_up_dj"), width=PHONE, dark=True)
        tab = visit(lab.page(["import gamekit as gk", "gk.play('warm_up_dj')"])).run_all()
        tab.at_rest().page.get_by_role("button", name="Undo").click()
        tab.assert_clean()

In a script, run from the repository's root with PYTHONPATH=. :

    with chromium() as browser, Voila() as voila:
        Tab(browser, voila.page(["1 + 1"])).page.screenshot(path="page.png")
"""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import PATIENCE, Lab, Serve, Shared, Voila, wait_until, write_notebook

__all__ = [
    "LAPTOP",
    "PHONE",
    "Lab",
    "Serve",
    "Shared",
    "Tab",
    "Voila",
    "chromium",
    "write_notebook",
]

LAPTOP, PHONE = 1280, 390
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")

expect.set_options(timeout=PATIENCE * 500)


@contextmanager
def chromium(*flags):
    """The Chromium on the PATH, or else the one that `playwright install` fetched."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A visitor with a browser profile of their own, and a record of what their page did.

    `errors` has console errors and uncaught exceptions; `outside`, requests to any other address;
    `received` and `sent`, websocket frames as bytes. Other options go to Playwright's context.
    """

    def __init__(self, browser, url=None, *, width=LAPTOP, dark=False, **options):
        self.context = browser.new_context(
            viewport={"width": width, "height": 844 if width < 600 else 800},
            color_scheme="dark" if dark else "light",
            **options,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors, self.outside, self.received, self.sent = [], [], [], []
        self.page = self.context.new_page()
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("request", lambda request: self._on_address(request.url))
        self.page.on("websocket", self._on_websocket)
        self._host = None
        if url:
            self.goto(url)

    def goto(self, url):
        """Open a page, and wait until Voila shows it or JupyterLab's kernel is ready."""
        self._host = urlsplit(url).netloc
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        if "/lab" in urlsplit(self.page.url).path.partition("/voila/")[0]:
            self.page.wait_for_selector(".jp-NotebookPanel:visible .jp-Cell")
            self.page.wait_for_selector("#jupyterlab-splash", state="detached")
            self.page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(state="attached")
        else:
            self.page.wait_for_selector(
                "body[data-ready], .gk-site-notice, .gk-door", state="attached"
            )
        return self

    def run_all(self):
        """In JupyterLab: run every cell from the menu, and wait for the last of them."""
        self.menu("Run", "Run All Cells")
        self.page.wait_for_function(
            """() => {
                const prompts = [...document.querySelectorAll(".jp-CodeCell .jp-InputPrompt")];
                return prompts.some(prompt => /\\d/.test(prompt.textContent))
                    && !prompts.some(prompt => prompt.textContent.includes("*"));
            }"""
        )
        # Running all ends at the foot of the notebook, and the game is at its head.
        self.page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer").evaluate(
            "panel => panel.scrollTo(0, 0)"
        )
        return self

    def save(self):
        """In JupyterLab: save the notebook, and wait until the server has it."""
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            self.menu("File", "Save Notebook")
        return self

    def menu(self, title, *items):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(title, exact=True).click()
        for item in items:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def frames(self, board=0):
        """How many frames a board has painted."""
        return int(self.page.locator(".gk-board").nth(board).get_attribute("data-frames") or 0)

    def at_rest(self, after=0, board=0):
        """Wait until a board has painted more than `after` frames and has stopped moving."""
        self.page.wait_for_function(
            """([after, index]) => {
                const data = document.querySelectorAll(".gk-board")[index]?.dataset;
                return data && Number(data.frames) > after && data.busy !== "true"
                    && data.acting !== "true";
            }""",
            arg=[after, board],
        )
        return self

    def press(self, name, board=0, exact=True):
        """Click the button of that name, and wait for the board to answer and come to rest."""
        before = self.frames(board)
        self.page.get_by_role("button", name=name, exact=exact).first.click()
        return self.at_rest(before, board)

    def until(self, is_so, what="the condition"):
        """Wait on a Python condition while the page's events keep arriving."""
        return wait_until(is_so, what, pause=lambda s: self.page.wait_for_timeout(s * 1000))

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def assert_clean(self):
        assert not self.errors, f"The console has errors: {self.errors}"
        assert not self.outside, f"Requests left the server: {self.outside}"

    def close(self):
        """Leave as a person does, so that the page can end its kernel."""
        if not self.page.is_closed() and "/voila/" in self.page.url:
            self.page.goto("about:blank")
        self.context.close()

    def _on_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location.get('url')})")

    def _on_address(self, url):
        address = urlsplit(url)
        if address.scheme not in ("data", "blob", "about") and address.netloc != self._host:
            self.outside.append(url)

    def _on_websocket(self, socket):
        def keep(frames):
            return lambda frame: frames.append(frame.encode() if isinstance(frame, str) else frame)

        self._on_address(socket.url)
        socket.on("framereceived", keep(self.received))
        socket.on("framesent", keep(self.sent))
