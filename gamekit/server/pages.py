"""Answers a request for a page: a running notebook, or a notice that says why not."""

from types import CodeType
from typing import Any, ClassVar
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, Template
from jupyter_server.services.contents.largefilemanager import LargeFileManager
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, authenticated
from voila.handler import BaseVoilaHandler, VoilaHandler

from gamekit.core.errors import GameError, brief, near_miss
from gamekit.server.site import Site


class CompiledOnce(FileSystemLoader):
    """Voila makes a new Jinja environment for each visit, which would compile the page again."""

    _compiled: ClassVar[dict[str, CodeType]] = {}

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        if name not in self._compiled:
            source, file, _ = self.get_source(environment, name)
            self._compiled[name] = environment.compile(source, name, file)
        return environment.template_class.from_code(environment, self._compiled[name], globals)


class Pages(LargeFileManager):
    """Gives Voila a site's notebooks, and the pictures that their Markdown names."""

    site: Site

    def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        if path not in self.site.pages():
            return super().get(path, *args, **kwargs)
        return {"path": path, "type": "notebook", "content": self.site.page(path)}


class NoticeHandler(BaseVoilaHandler):
    """Any HTTPError is shown as a page in the theme. Unless it is overridden, `get` is a 404."""

    def get(self, path: str = "") -> Any:
        raise HTTPError(404, "%s", "There is no page at this address.")

    def frame(self) -> dict[str, Any]:
        """What the templates need for the frame around this visitor's page."""
        return dict(self.settings["page_frame"])

    def page_url(self, name: str) -> str:
        return f"{self.base_url}voila/render/{quote(name)}"

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        message = "Reload the page. If that fails too, look at the server's terminal."
        if isinstance(error, HTTPError) and error.log_message:
            message = error.log_message % error.args if error.args else error.log_message
        title = "Nothing here" if status_code == 404 else "This page can't be shown"
        page = self.get_template("notice.html.j2")
        words = {"title": getattr(error, "title", title), "message": message}
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(page.render(**words, may_pass=status_code in (429, 503), frame=self.frame()))

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):
            super().log_exception(kind, error, traceback)


class PageHandler(VoilaHandler, NoticeHandler):
    @authenticated
    async def get(self, path: str = "") -> None:
        await self.render_page(path)

    async def render_page(self, path: str) -> None:
        pages = self.settings["site"].pages()
        if path not in pages:
            meant = near_miss(path.removesuffix(".ipynb"), [page[:-6] for page in pages])
            hint = f' Did you mean "{meant}.ipynb"?' if meant else ""
            raise HTTPError(404, "%s", f"There is no page called {brief(path)}.{hint}")
        self.xsrf_token  # noqa: B018  Reading it sets the cookie that lets a tab end its kernel.
        self.page_config_hook = lambda config, **_: config | {"frame": self.frame()}
        try:
            async for html in self.get_generator(path):
                self.write(html)
                await self.flush()
        except GameError as error:
            raise HTTPError(422, "%s", str(error)) from None
        except StreamClosedError:
            pass  # The visitor left early. The kernel is ended as an abandoned one.
