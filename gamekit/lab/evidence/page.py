"""Evidence as HTML, in pieces that a widget can put buttons between."""

import re
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path

from gamekit.lab.evidence.base import BRACKETS, CHART_PIXELS, NOT_FUN, Evidence, Finding
from gamekit.scene.scene import Scene
from gamekit.scene.theme import DARK, LIGHT, css_variables

_INTERVAL = re.compile(r"\([-+\d][\d.,%e+-]* to [-+\d][\d.,%e+-]*\)")
_BY_COLOUR = {colour: name for name, colour in reversed(LIGHT.items())}
_PAINT = re.compile(r'\b(fill|stroke)="(#[0-9a-f]{6})"')
_LARGEST_LINK = 20_000


@cache
def style() -> str:
    sheet = Path(__file__).with_name("page.css").read_text("utf-8")
    dark = f'[data-jp-theme-light="false"] .gk-evidence{{{css_variables(DARK)}}}'
    return f"<style>.gk-evidence{{{css_variables(LIGHT)}}}{dark}{sheet}</style>"


def heading(evidence: Evidence) -> str:
    return f'<h3>{escape(evidence.title)}</h3><p class="gk-small">{escape(evidence.basis)}</p>'


def point(finding: Finding, link: str = "") -> str:
    text = _INTERVAL.sub(r'<span class="gk-span">\g<0></span>', escape(finding.text))
    lead = "<b>Warning:</b> " * (finding.tone == "warning")
    return f'<p class="gk-finding gk-is-{finding.tone}">{lead}{text}{link}</p>'


def back(evidence: Evidence, live: bool) -> str:
    """The charts, the table and the caveat."""
    charts = (_drawing(scene) if live else _pictures(scene) for scene in evidence.scenes())
    rows = "".join(
        f"<tr><td>{escape(name)}</td><td><b>{f.say(f.value)}</b></td><td>{f.span}</td></tr>"
        for name, f in evidence.figures().items()
        if f.games
    )
    return (
        f'<div class="gk-charts">{"".join(f"<div>{chart}</div>" for chart in charts)}</div>'
        "<details><summary>All the figures</summary><table><tr><th>Figure</th><th>Value</th>"
        f"<th>95% interval</th></tr>{rows}</table></details>"
        f'<p class="gk-small">{BRACKETS} {NOT_FUN}</p>'
    )


def whole(evidence: Evidence) -> str:
    points = "".join(point(finding, _link(finding)) for finding in evidence.findings)
    inside = f"<div>{heading(evidence)}</div>{points}<div>{back(evidence, live=False)}</div>"
    return f'{style()}<div class="gk-evidence gk-card">{inside}</div>'


def document(evidence: Evidence) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(evidence.title)}</title><body><main>{whole(evidence)}</main></html>\n"
    )


def _link(finding: Finding) -> str:
    if finding.replay is None or len(text := finding.replay.to_json()) > _LARGEST_LINK:
        return ""
    name = escape(f"{finding.replay.game}-{finding.kind}.json")
    data = b64encode(text.encode()).decode()
    return f' <a download="{name}" href="data:application/json;base64,{data}">Replay</a>'


def _drawing(scene: Scene) -> str:
    """SVG whose colours follow the page from light to dark."""

    def themed(paint: re.Match[str]) -> str:
        name = _BY_COLOUR.get(paint[2])
        return f'{paint[1]}="var(--gk-{name})"' if name else paint[0]

    return _PAINT.sub(themed, scene.svg())


def _pictures(scene: Scene) -> str:
    """PNG, because a notebook that is not yet trusted shows no SVG."""
    light, dark = (b64encode(scene.png(CHART_PIXELS, dark)).decode() for dark in (False, True))
    start = f'<img alt="{escape(scene.text)}" width="{scene.width:g}" src="data:image/png;base64,'
    return f'{start}{light}" class="gk-light">{start}{dark}" class="gk-dark" style="display:none">'


def so_far(evidence: Evidence) -> str:
    """The answer and its first chart, while the games are still being played."""
    answers = "".join(point(f) for f in evidence.findings if f.tone == "answer")
    chart = "".join(f"<div>{_drawing(scene)}</div>" for scene in evidence.scenes()[:1])
    return (
        f'<div class="gk-evidence gk-card"><p class="gk-small">So far</p>{answers}'
        f'<div class="gk-charts">{chart}</div></div>'
    )
