"""Keeps other web pages away from the server, and the server's pages away from the web."""

from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler

LOCAL_NAMES = frozenset({"127.0.0.1", "localhost", "[::1]"})

# anywidget loads its modules from blob: addresses, and JupyterLab's code compiles JSON schemas.
# A game's frame takes on this policy beside its own, and its worker has a data: address.
POLICY = "; ".join(
    [
        "default-src 'self' data: blob:",
        "script-src 'self' blob: 'unsafe-inline' 'unsafe-eval'",
        "worker-src 'self' blob: data:",
        "style-src 'self' data: blob: 'unsafe-inline'",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
        "frame-ancestors 'self'",
    ]
)
HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "same-origin"}


class Stranger(Matcher):
    """Matches a request that another site caused. Following a link from one is allowed."""

    def __init__(self, names: frozenset[str] | None) -> None:
        """`names` are those that the server goes by; None leaves that check to a proxy."""
        self.names = names

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if self._is_strange(request) else None

    def _is_strange(self, request: HTTPServerRequest) -> bool:
        # A site can point its own name at 127.0.0.1, and its pages would then be "same origin".
        if self.names is not None and request.host_name not in self.names:
            return True
        headers = request.headers
        if "Origin" in headers and headers["Origin"].partition("://")[2] != request.host:
            return True
        from_elsewhere = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_a_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
        return from_elsewhere and not is_a_link


class Refusal(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("gamekit answers only its own pages. Open the address that it printed.\n")
