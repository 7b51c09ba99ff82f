"""A visitor to a class server without a browser: plain HTTP, and the websocket of a page."""

import json
import re
import secrets
import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from queue import SimpleQueue
from urllib.parse import urlencode

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.support.servers import PATIENCE

PROTOCOL = "v1.kernel.websocket.jupyter.org"


class Client:
    """Keeps cookies as a browser does, and follows no redirect."""

    def __init__(self, server, **headers):
        self.server, self.cookies, self.headers = server, {}, headers

    @property
    def cookie_line(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def ask(self, path, method="GET", **form):
        headers = {"Cookie": self.cookie_line, "X-XSRFToken": self.cookies.get("_xsrf", "")}
        headers |= {"Content-Type": "application/x-www-form-urlencoded"} | self.headers
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        line.request(method, path.removeprefix(self.server.address), urlencode(form), headers)
        reply = line.getresponse()
        reply.text = reply.read().decode(errors="replace")
        line.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: kept.value for name, kept in SimpleCookie(cookie).items()}
        return reply

    def submit(self, path, **form):
        if "_xsrf" not in self.cookies:
            self.ask(path)
        return self.ask(path, "POST", **form)

    def join(self, name):
        reply = self.submit("/join", name=name, code=self.server.code)
        assert reply.status == 303, reply.text
        return self

    def teach(self):
        assert self.submit("/teacher", code=self.server.key).status == 303
        return self

    def open(self, url):
        reply = self.ask(url)
        assert reply.status == 200, reply.text
        return Page(self, reply.text)

    def connect(self, kernel, session=None):
        path = f"api/kernels/{kernel}/channels?session_id={session or secrets.token_hex(4)}"
        return websocket.create_connection(
            f"ws://127.0.0.1:{self.server.port}/{path}",
            cookie=self.cookie_line,
            subprotocols=[PROTOCOL],
            timeout=PATIENCE,
            skip_utf8_validation=True,
            http_no_proxy=["*"],
        )


def _listen(line, inbox):
    """Reading is also what answers the server's pings."""
    with suppress(websocket.WebSocketException, OSError):
        while frame := line.recv():
            inbox.put(frame)
    line.shutdown()


class Page:
    """`widgets` has each widget's state by its id. `on_custom` hears the widgets' own messages."""

    def __init__(self, client, html):
        self.client, self.html, self.widgets = client, html, {}
        self.kernel = re.search(r'"kernelId": "(.*?)"', html)[1]
        self.on_custom = lambda widget, content: None
        self.connect()

    def connect(self):
        self.line, control = self.client.connect(self.kernel, "page"), secrets.token_hex(8)
        self._inbox = SimpleQueue()
        threading.Thread(target=_listen, args=(self.line, self._inbox), daemon=True).start()
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, metadata={"version": "1.0.0"})
        self.wait(self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}}))

    def send(self, kind, content, channel="shell", metadata=None, buffers=()):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": "", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.line.send_binary(serialize_msg_to_ws_v1([*parts, *buffers], channel))
        return header["msg_id"]

    def tell(self, widget, **content):
        data = {"method": "custom", "content": content}
        return self.send("comm_msg", {"comm_id": widget, "data": data})

    def change(self, widget, **state):
        data = {"method": "update", "state": state}
        return self.send("comm_msg", {"comm_id": widget, "data": data})

    def press(self, text):
        return self.wait(self.tell(self.find(description=text), event="click"))

    def find(self, **wanted):
        """The id of the first widget that has these values."""
        return next(
            key
            for key, state in self.widgets.items()
            if all(state.get(name) == value for name, value in wanted.items())
        )

    def wait(self, sent):
        """Read until the kernel has dealt with that message. Gives the ids of all it took up."""
        seen = set()
        while True:
            parent, content = self.read()
            seen.add(parent)
            if parent == sent and content.get("execution_state") == "idle":
                return seen

    def read(self, seconds=PATIENCE):
        """Take in one message. It raises queue.Empty if none comes."""
        _, parts = deserialize_msg_from_ws_v1(self._inbox.get(timeout=seconds))
        header, parent, _, content = map(json.loads, parts[:4])
        data, widget = content.get("data", {}), content.get("comm_id")
        if data.get("method") == "update_states":
            self.widgets = {key: whole["state"] for key, whole in data["states"].items()}
        elif data.get("method") == "custom":
            self.on_custom(widget, data["content"])
        elif header["msg_type"].startswith("comm_") and "state" in data:
            self.widgets.setdefault(widget, {}).update(data["state"])
        return parent.get("msg_id"), content

    def process(self):
        [found] = [k for k in self.client.server.kernels() if self.kernel in " ".join(k.cmdline())]
        return found

    def hang_up(self):
        self.line.abort()

    def close(self):
        """What a tab does as it closes."""
        self.hang_up()
        return self.client.ask(f"/voila/api/shutdown/{self.kernel}", "POST")
