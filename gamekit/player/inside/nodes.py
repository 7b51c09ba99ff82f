"""What stands around the picture, as data: `[tag, attributes, *children]`, with text as strings.

The page never takes HTML from a worker. page/nodes.js builds only the tags that it knows.
"""

from collections.abc import Callable, Iterable
from typing import Any

Node = list[Any]
_EMPTY = {"br", "hr", "img", "input"}


def node(tag: str, kind: str = "", /, *children: Any, **attributes: Any) -> Node:
    """`kind` is its classes without "gk-". A child that is None or False is left out."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    if kind:
        named["class"] = " ".join(f"gk-{word}" for word in kind.split())
    return [tag, named, *(child for child in children if child)]


def row(*children: Any) -> Node:
    return node("div", "row", *children)


def column(*children: Any, kind: str = "") -> Node:
    return node("div", f"column {kind}", *children)


def muted(*children: Any) -> Node:
    return node("p", "muted", *children)


def note(text: str, tone: str = "") -> Node:
    """It is there even when empty, so that a screen reader hears it being filled."""
    return node("div", "note", text and node("p", "", text, data_tone=tone), role="status")


def from_html(html: str) -> list[Any]:
    if "<" not in html and "&" not in html:
        return [str(html)]
    from html.parser import HTMLParser

    open_nodes: list[Node] = [node("div")]

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            open_nodes[-1].append(made := [tag, dict(attrs)])
            if tag not in _EMPTY:
                open_nodes.append(made)

        def handle_endtag(self, tag: str) -> None:
            if len(open_nodes) > 1 and open_nodes[-1][0] == tag:
                open_nodes.pop()

        def handle_data(self, data: str) -> None:
            open_nodes[-1].append(data)

    reader = Reader()
    reader.feed(str(html))
    reader.close()
    return open_nodes[0][2:]


class Actions(dict[str, Callable[[Any], object]]):
    """Makes controls, and knows by name what each one does with its value."""

    def control(
        self, tag: str, name: str, action: Callable[[Any], object], *children: Any, **more: Any
    ) -> Node:
        self[name] = action
        return node(tag, more.pop("kind", ""), *children, data_act=name, **more)

    def button(
        self, text: str, action: Callable[[], object], kind: str = "", name: str = "", **more: Any
    ) -> Node:
        more["kind"] = f"button {kind}"
        return self.control("button", name or text, lambda _: action(), text, **more)

    def choice(
        self,
        title: str,
        options: Iterable[tuple[str, Any]],
        value: Any,
        action: Callable[[Any], object],
        name: str = "",
    ) -> Node:
        pairs = list(options)
        listed = [node("option", "", words, value=at) for at, (words, _) in enumerate(pairs)]
        chosen = next((at for at, pair in enumerate(pairs) if pair[1] == value), 0)
        box = self.control(
            "select", name or title, lambda at: action(pairs[int(at)][1]), *listed, value=chosen
        )
        return labelled(title, box)


def labelled(title: str, *controls: Node) -> Node:
    return node("label", "field", node("span", "", title), *controls)
