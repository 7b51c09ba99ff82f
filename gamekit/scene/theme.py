"""The one theme: its colours by name, in light and dark."""

from collections.abc import Mapping
from functools import lru_cache

from gamekit.core.errors import GameError, brief, near_miss

LIGHT = {
    "ink": "#221f33",
    "muted": "#625e78",
    "paper": "#ffffff",
    "table": "#f4f1ea",
    "panel": "#e8e3d8",
    "line": "#d3cdc0",
    "accent": "#5b3fd9",
    "on_accent": "#ffffff",
    "good": "#13784c",
    "bad": "#c22f45",
    "warn": "#935c00",
    "gold": "#f5b82e",
}
DARK = {
    "ink": "#f1eefb",
    "muted": "#aba6c4",
    "paper": "#2b2840",
    "table": "#1c1a2b",
    "panel": "#37334f",
    "line": "#4b4668",
    "accent": "#a996ff",
    "on_accent": "#1a1433",
    "good": "#5fd9a0",
    "bad": "#ff8696",
    "warn": "#f5c264",
    "gold": "#f5b82e",
}
# Each differs from its neighbours in lightness too, and carries white text.
PLAYERS = ("#2f6fe0", "#d2491f", "#0f8560", "#a03fc4", "#8a6a00", "#c72f78", "#0c7d96", "#5d6475")


def css_variables(palette: Mapping[str, str]) -> str:
    """A palette as declarations for a style sheet, such as "--gk-ink:#221f33;"."""
    return "".join(f"--gk-{name}:{colour};" for name, colour in palette.items())


def player_colour(player: int) -> str:
    return PLAYERS[player % len(PLAYERS)]


@lru_cache(maxsize=4096)
def rgba(colour: str, dark: bool = False) -> tuple[int, int, int, int]:
    from PIL import ImageColor

    try:
        found = ImageColor.getcolor((DARK if dark else LIGHT).get(colour, colour), "RGBA")
    except (ValueError, AttributeError, TypeError):
        meant = near_miss(str(colour), [*LIGHT, *ImageColor.colormap])
        fix = f'Did you mean "{meant}"?' if meant else 'Use a name like "teal", or "#ff8800".'
        raise GameError(f"{brief(colour)} is not a colour. {fix}") from None
    return found  # type: ignore[return-value]


@lru_cache(maxsize=4096)
def css(colour: str, dark: bool = False) -> str:
    """Any colour as hex, which is safe to write into a page."""
    channels = rgba(colour, dark)
    return "#" + bytes(channels[:3] if channels[3] == 255 else channels).hex()


def mix(start: str, end: str, share: float, dark: bool = False) -> str:
    """The colour `share` of the way from `start` to `end`."""
    pairs = zip(rgba(start, dark), rgba(end, dark), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
