"""A picture as data, with what can be clicked. The same Scene is drawn on a canvas, as SVG and PNG.

Things are drawn in order, later ones on top. x runs right and y runs down. A colour is a CSS
colour, or a theme name that follows light and dark (see `theme.LIGHT`).
"""

from gamekit.scene.camera import Camera, Parallax
from gamekit.scene.controls import banner, button
from gamekit.scene.scene import Aiming, Film, Scene, Screen
from gamekit.scene.sound import Sound, Tone, tune
from gamekit.scene.theme import player_colour
from gamekit.scene.things import (
    Circle,
    Gradient,
    Group,
    Image,
    Line,
    Path,
    Polygon,
    Rect,
    Text,
    Thing,
)

__all__ = [
    "Aiming",
    "Camera",
    "Circle",
    "Film",
    "Gradient",
    "Group",
    "Image",
    "Line",
    "Parallax",
    "Path",
    "Polygon",
    "Rect",
    "Scene",
    "Screen",
    "Sound",
    "Text",
    "Thing",
    "Tone",
    "banner",
    "button",
    "player_colour",
    "tune",
]
