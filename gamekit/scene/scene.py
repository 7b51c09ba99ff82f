"""A Scene is what a look gives; a Screen is what a look may know about who is looking."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from markupsafe import Markup

from gamekit.core.errors import GameError, brief
from gamekit.core.moves import Move
from gamekit.core.outcome import Outcome
from gamekit.scene.camera import Camera, aimed
from gamekit.scene.geometry import Box
from gamekit.scene.sound import Sound
from gamekit.scene.sprites import Sprite
from gamekit.scene.things import flatten
from gamekit.scene.viewing import in_words

MAX_SIDE = 20_000


@dataclass(frozen=True)
class Aiming:
    """Lets a player shape a move before making it. The look gets it back as `Screen.aim`."""

    aim: Move | None
    """The move as it stands, or None while there is nothing to let go of."""
    area: tuple[float, float, float, float]
    """Where a press or a drag aims: x, y, width, height."""
    toward: Callable[[float, float], Move | None] = field(compare=False)
    """The aim for a pointer at that place."""
    steps: Mapping[Move, Move] = field(default_factory=dict)
    """New aims by name. A thing or a key whose move is such a name only changes the aim."""
    release: Move = "let go"
    """A thing or a key with this move plays the aim."""


@dataclass(frozen=True)
class Film:
    """What happened on the way to a scene. `at(seconds)` gives all of the things to draw then."""

    seconds: float
    at: Callable[[float], Iterable[Any]] = field(compare=False)
    sounds: Sequence[Sound] = ()


@dataclass(frozen=True)
class Scene:
    """A picture `width` by `height`, which is scaled to fit the screen."""

    width: float
    height: float
    things: Iterable[Any] = ()
    _: KW_ONLY
    background: str = "table"
    text: str = ""
    """The position in words, for screen readers and for pictures' descriptions."""
    status: str = ""
    """One line under the board. Without it, the toolkit says whose turn it is or who won."""
    keys: Mapping[str, Move] = field(default_factory=dict)
    """Moves by key: a letter, or "up", "down", "left", "right", "space". Swipes are arrows."""
    prompt: str = ""
    """Asks for a typed move, with these words."""
    lists_moves: bool = True
    """Whether legal moves that nothing in the scene makes get buttons under the board."""
    sounds: Sequence[Sound] = ()
    """Played once, when a move arrives at this scene."""
    music: Sound | None = None
    """Loops for as long as scenes keep naming it."""
    pace: float = 0.3
    """Seconds that things take to glide into this scene."""
    aiming: Aiming | None = None
    film: Film | None = None
    """Shown once, when a move arrives at this scene, but not under reduced motion."""

    def __post_init__(self) -> None:
        for side in (self.width, self.height):
            if not isinstance(side, (int, float)) or not 0 < side <= MAX_SIDE:
                raise GameError(
                    f"A Scene starts with its width and height, up to {MAX_SIDE:,}, "
                    f"not {brief(side)}."
                )
        things = tuple(flatten(self.things))
        if not {Camera, Sprite}.isdisjoint(map(type, things)):
            things = aimed(things, self.width, self.height)
            if not self.text:
                object.__setattr__(
                    self, "text", in_words(things, Box(0, 0, self.width, self.height))
                )
        object.__setattr__(self, "things", things)

    def svg(self, dark: bool = False) -> str:
        """The picture as the text of an SVG file."""
        from gamekit.scene.svg import to_svg

        return to_svg(self, dark)

    def png(self, width: int | None = None, dark: bool = False) -> bytes:
        """The picture as the bytes of a PNG file, `width` pixels across."""
        from gamekit.scene.svg import to_png

        return to_png(self, width, dark)

    def _repr_png_(self) -> bytes:
        return self.png()

    def _repr_html_(self) -> str:
        """Notebooks prefer this to the bare PNG, which has no words for a screen reader."""
        return str(picture_html(self))

    def __repr__(self) -> str:
        return f"<Scene {self.width:g} by {self.height:g}>"


def picture_html(scene: Scene, width: int | None = None) -> Markup:
    """A PNG, because a notebook that is not yet trusted shows no SVG."""
    return png_html(scene.png(width), str(scene.text) or "The board")


def png_html(png: bytes, words: str) -> Markup:
    picture = Markup('<img alt="{}" style="max-width:100%" src="data:image/png;base64,{}">')
    return picture.format(words, b64encode(png).decode())


@dataclass(frozen=True, kw_only=True)
class Screen:
    """A look that takes a second argument is given this. Nothing in it is hidden from the seat."""

    narrow: bool = False
    """The board is on a phone: lay it out about 400 wide."""
    seat: int | None = 0
    """Whose view this is; None is a spectator."""
    mover: int | None = 0
    moves: Sequence[Move] = ()
    """The legal moves, if this seat may move now."""
    outcome: Outcome | None = None
    names: tuple[str, ...] = ("You",)
    picked: tuple[Move, ...] = ()
    """The parts of a tuple move that have been clicked so far."""
    focus: Move | None = None
    """The move or part under the pointer or the keyboard's focus, for previews."""
    aim: Move | None = None
    """The move that the player is shaping; see `Aiming`."""
    calm: bool = False
    """The player has asked for reduced motion: leave out sparks, shakes and other decoration."""
    touch: bool = False
    """The player has a finger, and no keys or mouse: a hint should say "tap" and name no key."""
