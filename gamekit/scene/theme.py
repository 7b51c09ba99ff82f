"""The one theme: its colours by name, in light and dark."""

import re
from collections.abc import Mapping
from colorsys import hls_to_rgb, hsv_to_rgb
from functools import cache, lru_cache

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

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$")
_WHOLE, _PERCENT, _NUMBER = r"\s*\d{1,9}\s*", r"\s*\d{1,9}%\s*", r"\s*\d{1,9}\.?\d*"
_FUNCTION = re.compile(
    rf"(rgb\({_WHOLE}(,{_WHOLE}){{2}}|rgba\({_WHOLE}(,{_WHOLE}){{3}}"
    rf"|rgb\({_PERCENT}(,{_PERCENT}){{2}}|hs[lbv]\({_NUMBER}\s*(,{_NUMBER}%\s*){{2}})\)$"
)


def css_variables(palette: Mapping[str, str]) -> str:
    """A palette as declarations for a style sheet, such as "--gk-ink:#221f33;"."""
    return "".join(f"--gk-{name}:{colour};" for name, colour in palette.items())


def player_colour(player: int) -> str:
    """The colour that the toolkit gives to that player's pieces."""
    return PLAYERS[player % len(PLAYERS)]


@lru_cache(maxsize=4096)
def rgba(colour: str, dark: bool = False) -> tuple[int, int, int, int]:
    written = (DARK if dark else LIGHT).get(colour, colour)
    if isinstance(written, str) and (channels := _channels(written.lower())):
        red, green, blue, alpha = (*channels, 255)[:4]
        return red, green, blue, alpha
    meant = near_miss(str(colour), [*LIGHT, *_named()])
    fix = f'Did you mean "{meant}"?' if meant else 'Use a name like "teal", or "#ff8800".'
    raise GameError(f"{brief(colour)} is not a colour. {fix}")


@cache
def _named() -> dict[str, str]:
    import webcolors

    # Older releases lack the one name that came after CSS 3.
    found = {name: webcolors.name_to_hex(name) for name in webcolors.names()}
    return dict(sorted({**found, "rebeccapurple": "#663399"}.items()))


def _channels(colour: str) -> list[int] | None:
    """Three or four, from a name, hex, rgb(), rgba(), hsl() or hsv()."""
    if colour.isalpha():
        colour = _named().get(colour, "")
    if _HEX.match(colour):
        digits = colour[1:].strip()
        return list(bytes.fromhex(digits if len(digits) > 4 else "".join(d * 2 for d in digits)))
    if not _FUNCTION.match(colour):
        return None
    numbers = [float(number) for number in re.findall(r"[\d.]+", colour)]
    if colour.startswith("hs"):
        hue, strength, light = numbers[0] / 360, numbers[1] / 100, numbers[2] / 100
        is_hsl = colour.startswith("hsl")
        shares = hls_to_rgb(hue, light, strength) if is_hsl else hsv_to_rgb(hue, strength, light)
        numbers = [share * 255 + 0.5 for share in shares]
    elif "%" in colour:
        numbers = [number * 255 / 100 + 0.5 for number in numbers]
    return [int(n) for n in numbers] if all(0 <= n < 256 for n in numbers) else None


@lru_cache(maxsize=4096)
def css(colour: str, dark: bool = False) -> str:
    """Any colour as hex, which is safe to write into a page."""
    channels = rgba(colour, dark)
    return "#" + bytes(channels[:3] if channels[3] == 255 else channels).hex()


def mix(start: str, end: str, share: float, dark: bool = False) -> str:
    """The colour `share` of the way from `start` to `end`."""
    pairs = zip(rgba(start, dark), rgba(end, dark), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
