"""Evidence as HTML, in pieces that a widget can put buttons between."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gamekit.lab.evidence.content import BRACKETS, CHART_PIXELS, NOT_FUN, Finding
from gamekit.parts.html import macros
from gamekit.scene.scene import Scene
from gamekit.scene.theme import DARK, LIGHT, css_variables

_INTERVAL = re.compile(r"(\([-+\d][\d.,%e+-]* to [-+\d][\d.,%e+-]*\))")
_BY_COLOUR = {colour: name for name, colour in reversed(LIGHT.items())}
_PAINT = re.compile(r'\b(fill|stroke)="(#[0-9a-f]{6})"')
_LARGEST_LINK = 20_000


@cache
def pieces() -> Any:
    """The macros of page.html.j2, such as `pieces().whole(evidence)`."""
    return macros(
        __file__,
        "page.html.j2",
        around_intervals=_INTERVAL.split,
        caveat=f"{BRACKETS} {NOT_FUN}",
        drawing=drawing,
        png_data=lambda scene, dark: b64encode(scene.png(CHART_PIXELS, dark)).decode(),
        replay_data=_replay_data,
        style=style,
    )


@cache
def style() -> Markup:
    sheet = Path(__file__).with_name("page.css").read_text("utf-8")
    dark = f'[data-jp-theme-light="false"] .gk-evidence{{{css_variables(DARK)}}}'
    return Markup(f"<style>.gk-evidence{{{css_variables(LIGHT)}}}{dark}{sheet}</style>")


def _replay_data(finding: Finding) -> str:
    if finding.replay is None or len(text := finding.replay.to_json()) > _LARGEST_LINK:
        return ""
    return b64encode(text.encode()).decode()


def drawing(scene: Scene) -> Markup:
    """SVG whose colours follow the page from light to dark."""

    def themed(paint: re.Match[str]) -> str:
        name = _BY_COLOUR.get(paint[2])
        return f'{paint[1]}="var(--gk-{name})"' if name else paint[0]

    return Markup(_PAINT.sub(themed, scene.svg()))
