"""Markdown as safe HTML. What people type as HTML stays text, and nothing is fetched."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.utils import OptionsDict
from markupsafe import Markup

_TAGS = {"a", "blockquote", "br", "code", "em", "hr", "img", "li", "ol", "p", "pre", "s", "span"}
_TAGS |= {"strong", "table", "tbody", "td", "th", "thead", "tr", "ul", "h3", "h4", "h5", "h6"}
_ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"data-picture", "alt"},
    "ol": {"start"},
    "span": {"class"},
    "td": {"style"},
    "th": {"style"},
}
_PUNCTUATION = re.compile(r"([\\`*_\[\]<>|#!&~])")
_TIMES = re.compile(r"(?<=[A-Za-z0-9)\]%])(?:\*(?=[A-Za-z0-9(\[])|\*\*(?=[0-9]))")
"""The stars in 5*2*3 and x**2, which Markdown would take for emphasis."""
_SPACED_IMAGE = re.compile(
    r'!\[([^\]\n]*)\]\( *([^<>"\n\[\]]{1,255}?\.\w{3,4})(?: +"[^"\n]*")? *\)'
)
"""Markdown allows no space in a file's name, and most screenshots' names have some."""


def to_html(text: str, pictures: Mapping[str, str] | None = None, *, breaks: bool = True) -> Markup:
    """`pictures` gives the digest of each image that the text names. Others are not shown.

    With `breaks` a line ends where its writer ended it; without, paragraphs flow to fit the page.
    """
    import nh3

    html = rendered(text, pictures, breaks=breaks)
    cleaned = nh3.clean(
        html,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return Markup(cleaned)


def rendered(text: str, pictures: Mapping[str, str] | None = None, *, breaks: bool = True) -> str:
    """As `to_html`, for the browser player, which has no nh3 and whose page does the cleaning."""
    tokens = _parser().parse(text)
    linked = {child.meta.get("label") for token in tokens for child in token.children or ()}
    for token in tokens:
        if token.type == "definition" and token.map and token.meta["id"] not in linked:
            token.content = "\n".join(text.split("\n")[slice(*token.map)])
        if token.type in ("heading_open", "heading_close"):  # They sit under the entry's title.
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    options = OptionsDict({**_parser().options, "breaks": breaks})  # type: ignore[typeddict-item]
    return str(_parser().renderer.render(tokens, options, {"pictures": pictures or {}}))


def images_named(text: str) -> list[str]:
    """The source of each `![...](source)`, once, in order."""
    inline = (child for token in _parser().parse(text) for child in token.children or ())
    return list(dict.fromkeys(unquote(str(t.attrs["src"])) for t in inline if t.type == "image"))


def is_remote(source: str) -> bool:
    return bool(re.match(r"[a-z][a-z0-9+.-]+:|[/\\]{2}", source, re.IGNORECASE))


def literal(text: object) -> str:
    """One line of text that Markdown will show as it is."""
    return _PUNCTUATION.sub(r"\\\1", " ".join(str(text).split()))


def portable(text: str) -> str:
    """Markdown for other readers, which would run its HTML and fetch its images."""
    lines = text.split("\n")
    code = [t for t in _parser().parse(text) if t.type in ("fence", "code_block") and t.map]
    in_code = {n for token in code if token.map for n in range(*token.map)}
    risky = re.compile(
        r"\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<(?!https?://[^\s<>]*>)|!(?=\[)|" + _TIMES.pattern
    )

    def tamed(found: re.Match[str]) -> str:
        safer = {"<": "&lt;", "!": "Picture: ", "*": r"\*", "**": r"\*\*"}
        return safer.get(found[0], found[0])

    safe = [line if n in in_code else risky.sub(tamed, line) for n, line in enumerate(lines)]
    if (last := _parser().parse(f"{text}\n\nend")[-1]).type == "fence":
        safe.append(last.markup)  # A fence left open would swallow the entries after it.
    return "\n".join(safe)


@cache
def _parser() -> MarkdownIt:
    options = {"html": False, "inline_definitions": True, "store_labels": True}
    parser = MarkdownIt("js-default", options)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.after("image", "spaced_image", _spaced_image)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("definition", _definition)
    return parser


def _times(state: StateInline, silent: bool) -> bool:
    if found := _TIMES.match(state.src, state.pos, state.posMax):
        if not silent:
            state.pending += found[0]
        state.pos = found.end()
    return bool(found)


def _spaced_image(state: StateInline, silent: bool) -> bool:
    if found := _SPACED_IMAGE.match(state.src, state.pos, state.posMax):
        if not silent:
            token = state.push("image", "img", 0)
            token.attrs, token.content = {"src": quote(unquote(found[2]))}, found[1]
        state.pos = found.end()
    return bool(found)


# These two give plain text: the parser adds it to its own HTML, which Markup would escape.
def _definition(_renderer: Any, tokens: Any, index: int, _options: Any, _env: Any) -> str:
    """A line like "[Idea]: shorter" defines a link, and would vanish though nothing uses it."""
    return str(tokens[index].content and Markup("<p>{}</p>").format(tokens[index].content))


def _image(_renderer: Any, tokens: Any, index: int, _options: Any, env: Any) -> str:
    source, alt = unquote(tokens[index].attrs["src"]), tokens[index].content
    if digest := env["pictures"].get(source):
        return str(Markup('<img data-picture="{}" alt="{}">').format(digest, alt or source))
    why = "is not a file on this computer" if is_remote(source) else "was not found"
    missing = Markup('<span class="gkj-missing">The picture {} {}.</span>')
    return str(missing.format(source[:80], why))
