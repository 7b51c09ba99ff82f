"""A maze as a file to print."""

import os
from pathlib import Path

from gamekit.core import GameError
from gamekit.parts import files
from gamekit.parts.levels import Cell
from gamekit.parts.maze import drawing
from gamekit.parts.maze.grid import GridMaze
from gamekit.parts.maze.model import Maze

_BOX = (15, 15, 180, 249)
"""Millimetres that fit on both A4 and Letter paper."""


def save(maze: Maze, path: str | os.PathLike[str], solved: bool) -> Path:
    kind = files.as_path(path).suffix.lower()
    if kind not in (".pdf", ".svg", ".png", ".txt"):
        raise GameError(f'A maze is saved as .pdf, .svg, .png or .txt, so "{path}" won\'t do.')
    if kind == ".txt":
        return files.write_whole(path, maze.to_text() + "\n")
    way = (maze.shortest_path() if solved else None) or []
    if kind == ".pdf":
        return files.write_whole(path, to_pdf(maze, way))
    scene = maze.scene(way, 720)
    return files.write_whole(path, scene.svg() if kind == ".svg" else scene.png(2160))


def to_pdf(maze: Maze, way: list[Cell]) -> bytes:
    from fpdf import FPDF

    place = drawing.fit(maze, *_BOX)
    pdf = FPDF(format="a4")
    pdf.add_page()
    with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
        pdf.set_line_width(min(1.2, place.unit * 0.14))
        if isinstance(maze, GridMaze) and not maze.thin_walls:
            pdf.set_fill_color(40)
            for x, y, width, height in maze.blocks():
                pdf.rect(*place.of((x, y)), width * place.unit, height * place.unit, "F")
        else:
            for line in drawing.wall_lines(maze):
                pdf.polyline([place.of(point) for point in line])
        if len(way) > 1:
            pdf.set_draw_color(194, 47, 69)
            pdf.polyline([place.of(point) for point in drawing.route(maze, way)])
    size = min(12, max(2, place.unit * 0.7))
    pdf.set_font("helvetica", "B", size * 72 / 25.4)
    for cell, letter in [(maze.start, "S"), *((goal, "G") for goal in maze.goals)]:
        if cell:
            across, down = place.of(maze.centre(cell))
            pdf.text(across - pdf.get_string_width(letter) / 2, down + size * 0.36, letter)
    return bytes(pdf.output())
