"""Pages of a PDF: the papers, a Scene across several of them, and a page of rules."""

import io
import math
from itertools import pairwise
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.scene import Group, Scene
from gamekit.scene.lettering import FONT_FILES

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Millimetres, as all lengths here are."""
MOST_PAGES = 40
_MARGIN, _OVERLAP = 12, 10
_PIXELS = 200 / 25.4


def blank_pdf(paper: str) -> Any:
    from fpdf import FPDF

    if (size := PAPERS.get(str(paper).lower())) is None:
        raise GameError(f"There is no paper called {brief(paper)}. {suggest(str(paper), PAPERS)}")
    pdf = FPDF(format=size)
    pdf.set_draw_color(0)
    pdf.set_line_width(0.15)
    pdf.set_image_filter("DCTDecode")
    return pdf


def jpeg_of(picture: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def pixels_of(scene: Scene, width: int) -> Any:
    """The scene as a Pillow image."""
    from PIL import Image

    return Image.open(io.BytesIO(scene.png(width))).convert("RGB")


def across_pages(scene: Scene, width: float | None, paper: str) -> bytes:
    """A scene that is `width` across, or else fills a page. Each page overlaps the next."""
    pdf = blank_pdf(paper)
    rooms = [(pdf.w - 2 * _MARGIN, pdf.h - 2 * _MARGIN), (pdf.h - 2 * _MARGIN, pdf.w - 2 * _MARGIN)]
    if width is None:
        width = max(min(across, down * scene.width / scene.height) for across, down in rooms)
    scale = width / scene.width
    whole = width, scene.height * scale
    room = min(rooms, key=lambda room: math.prod(map(_pages, whole, room)))
    columns, rows = map(_pages, whole, room)
    if columns * rows > MOST_PAGES:
        raise GameError(
            f"At {width / 10:g} cm across this takes {columns * rows:,} pages, and the limit is "
            f"{MOST_PAGES}. The width is in centimetres: choose a smaller one."
        )
    pdf.set_auto_page_break(False)
    pdf.set_font("helvetica", size=8)
    ground = "white" if scene.background == "table" else scene.background
    for row in range(rows):
        for column in range(columns):
            x, y = column * (room[0] - _OVERLAP), row * (room[1] - _OVERLAP)
            size = min(room[0], whole[0] - x), min(room[1], whole[1] - y)
            part = Scene(*size, [Group(scene.things, -x, -y, scale=scale)], background=ground)
            pdf.add_page(orientation="portrait" if room == rooms[0] else "landscape")
            picture = jpeg_of(pixels_of(part, math.ceil(size[0] * _PIXELS)))
            pdf.image(io.BytesIO(picture), _MARGIN, _MARGIN, *size, alt_text=scene.text or None)
            if columns * rows > 1:
                pdf.text(
                    _MARGIN + 3,
                    _MARGIN - 4,
                    f"Row {row + 1} of {rows}, column {column + 1} of {columns}. Cut off the top "
                    "and left margins, and lay each edge on the marks of the page before.",
                )
                _joining_marks(pdf, size, column + 1 < columns, row + 1 < rows)
    return bytes(pdf.output())


def _pages(length: float, room: float) -> int:
    return max(1, math.ceil((length - _OVERLAP) / (room - _OVERLAP) - 1e-9))


def _joining_marks(pdf: Any, size: tuple[float, float], to_right: bool, below: bool) -> None:
    right, bottom = _MARGIN + size[0], _MARGIN + size[1]
    for edge, way in ((_MARGIN, -2), (bottom, 2)) if to_right else ():
        pdf.line(right - _OVERLAP, edge, right - _OVERLAP, edge + way)
    for edge, way in ((_MARGIN, -2), (right, 2)) if below else ():
        pdf.line(edge, bottom - _OVERLAP, edge + way, bottom - _OVERLAP)


def text_pages(title: str, markdown: str, paper: str) -> tuple[bytes, list[str]]:
    """Markdown under a heading, and the letters that the typeface lacks, which leave gaps."""
    from fpdf import TextStyle
    from markdown_it import MarkdownIt

    pdf = blank_pdf(paper)
    for style in ("", "B", "I", "BI"):
        pdf.add_font("nunito", style, FONT_FILES["B" in style])
    pdf.set_margins(20, 20)
    pdf.set_font("nunito", size=11)
    text = markdown if markdown.startswith("# ") else f"# {title}\n\n{markdown}"
    known = pdf.current_font.cmap
    lacking = [c for c in dict.fromkeys(text) if ord(c) not in known and not c.isspace()]
    reader = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    # The PDF's tables can hold only plain words.
    for kind in ("code_inline", "code_block", "fence"):
        reader.add_render_rule(kind, lambda me, *given: me.text(*given))
    tokens = reader.parse(text.translate(dict.fromkeys(map(ord, lacking), " ")))
    for before, token in pairwise(tokens):
        if before.type in ("td_open", "th_open"):
            token.children = [part for part in token.children or () if not part.nesting]
    styles = {
        f"h{level}": TextStyle(font_style="B", font_size_pt=size, color=0, t_margin=5, b_margin=0.4)
        for level, size in enumerate((24, 16, 13, 11, 11, 11), 1)
    }
    pdf.add_page()
    html = reader.renderer.render(tokens, reader.options, {})
    pdf.write_html(html, tag_styles=styles, li_prefix_color=0, table_line_separators=True)
    return bytes(pdf.output()), lacking
