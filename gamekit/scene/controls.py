"""Buttons and banners in the theme's style, for looks to share."""

from gamekit.core.moves import Move
from gamekit.scene.things import Group, Rect, Text


def button(
    x: float,
    y: float,
    text: str,
    move: Move | None,
    *,
    width: float = 150,
    height: float = 46,
    fill: str = "accent",
    ink: str = "on_accent",
) -> Group:
    """A button centred on (x, y). With no move it is greyed out."""
    face = Rect(-width / 2, -height / 2, width, height, radius=min(14, height / 2), fill=fill)
    words = Text(0, 0, text, size=min(18, height * 0.42), fill=ink, bold=True, fit=width - 16)
    return Group([face, words], x, y, move=move, label=text, opacity=0.4 if move is None else 1)


def banner(x: float, y: float, title: str, detail: str = "", *, width: float = 360) -> Group:
    """A card centred on (x, y) that announces something, such as the end of the game."""
    height = 124 if detail else 72
    return Group(
        [
            Rect(-width / 2, 5 - height / 2, width, height, radius=20, fill="#00000038"),
            Rect(-width / 2, -height / 2, width, height, radius=20, fill="paper", stroke="gold"),
            Text(0, -26 if detail else 0, title, size=28, bold=True, fit=width - 36),
            detail and Text(0, 22, detail, size=16, fill="muted", wrap=width - 36),
        ],
        x,
        y,
        id="banner",
    )
