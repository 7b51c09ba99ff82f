"""A maze as a PDF."""

from gamekit.parts.levels import Cell
from gamekit.parts.maze import drawing

_BOX = (15, 15, 180, 249)
"""Millimetres that fit on both A4 and Letter paper."""


def to_pdf(maze: drawing.Plan, way: list[Cell]) -> bytes:
    from fpdf import FPDF

    place = drawing.fit(maze, *_BOX)
    pdf = FPDF(format="a4")
    pdf.add_page()
    with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
        pdf.set_line_width(min(1.2, place.unit * 0.14))
        pdf.set_fill_color(40)
        for x, y, width, height in maze.wall_blocks():
            pdf.rect(*place.of((x, y)), width * place.unit, height * place.unit, "F")
        for line in maze.wall_lines():
            pdf.polyline([place.of(point) for point in line])
        if len(way) > 1:
            pdf.set_draw_color(194, 47, 69)
            pdf.polyline([place.of(point) for point in maze.route(way)])
    size = min(12, max(2, place.unit * 0.7))
    pdf.set_font("helvetica", "B", size * 72 / 25.4)
    for cell, letter in [(maze.start, "S"), *((goal, "G") for goal in maze.goals)]:
        if cell:
            across, down = place.of(maze.centre(cell))
            pdf.text(across - pdf.get_string_width(letter) / 2, down + size * 0.36, letter)
    return bytes(pdf.output())
