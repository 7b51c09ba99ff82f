"""The style sheet that dresses every host's page."""

from base64 import b64encode
from pathlib import Path

from gamekit.scene import theme
from gamekit.scene.lettering import FONT_FILES, WEIGHTS


def theme_css(with_typeface: bool = True) -> str:
    faces = "".join(
        f"@font-face{{font-family:Nunito;font-weight:{WEIGHTS[bold]};"
        f"src:url(data:font/ttf;base64,{b64encode(path.read_bytes()).decode()})}}"
        for bold, path in FONT_FILES.items()
        if with_typeface
    )
    return (
        f"{faces}.gk{{{theme.css_variables(theme.LIGHT)}color-scheme:light}}"
        f'[data-jp-theme-light="false"] .gk{{{theme.css_variables(theme.DARK)}color-scheme:dark}}'
        f"{Path(__file__).with_name('theme.css').read_text('utf-8')}"
    )
