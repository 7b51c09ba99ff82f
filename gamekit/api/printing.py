"""`gk.save_pdf`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.errors import brief
from gamekit.library import shelf
from gamekit.parts import looks
from gamekit.parts import paper as pages
from gamekit.parts.boards.board import Board
from gamekit.parts.decks.deck import Deck
from gamekit.parts.decks.proofs import letters_in, no_font, without_boxes
from gamekit.parts.files import named_with, say_notes, write_whole
from gamekit.scene import Scene, glyphs


def save_pdf(
    what: Any, path: str | os.PathLike[str], *, width: float | None = None, paper: str = "a4"
) -> Path:
    """Save a board or a Scene, `width` centimetres across, or a game's rules, to print."""
    named_with(path, ".pdf")
    if isinstance(what, Deck):
        raise GameError('A deck saves itself: write deck.save_pdf("cards.pdf").')
    if width is not None and not (isinstance(width, (int, float)) and 1 <= width <= 1000):
        raise GameError(f"width is from 1 to 1,000 centimetres, not {brief(width)}.")
    scene = looks.board(what) if isinstance(what, Board) else what
    if isinstance(scene, Scene):
        lacking = glyphs.missing(letters_in(scene.things))
        scene = replace(scene, things=map(without_boxes, scene.things))
        pdf, notes = pages.across_pages(scene, width and width * 10, paper), no_font(lacking)
    elif isinstance(what, (str, type, Game)):
        pdf, notes = _rules(shelf.find(what), paper)
    else:
        raise GameError(f"save_pdf takes a board, a Scene or a game, not {brief(what)}.")
    saved = write_whole(path, pdf)
    say_notes(note[0].upper() + note[1:] for note in notes)
    return saved


def _rules(game: Game, paper: str) -> tuple[bytes, list[str]]:
    if not (page := game.rules_page()):
        raise GameError(f"{game.title} has no rules to print. Write them in its class's docstring.")
    pdf, lacking = pages.text_pages(game.title, page, paper)
    gaps = (
        f"the rules' typeface has no {' '.join(lacking[:8])}, so there are gaps. Use words there."
    )
    return pdf, [gaps] * bool(lacking)
