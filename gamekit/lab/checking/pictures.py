"""Every state draws: wide and narrow, for each seat and for a spectator."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from gamekit.core import GameError
from gamekit.core.errors import brief
from gamekit.core.moves import is_move
from gamekit.scene.checking import check_drawable
from gamekit.scene.geometry import clickables
from gamekit.scene.scene import Scene

T = TypeVar("T")


def audiences(players: int, thorough: bool) -> list[tuple[int | None, bool]]:
    """Each seat to draw for, and whether its screen is narrow."""
    if not thorough:
        return [(0, False)]
    return [(seat, narrow) for seat in (*range(players), None) for narrow in (False, True)]


def check_picture(method: str, scene: object) -> None:
    if not isinstance(scene, Scene):
        raise GameError(f"{method} gave {brief(scene)}: end it by returning a Scene.")
    check_scene(scene)


def check_motion(scene: Scene) -> None:
    """Call the functions that a scene holds, as the board does while it plays or aims."""
    if film := scene.film:
        for share in (0, 0.5, 1):
            things = film.at(film.seconds * share)
            check_drawable(Scene(scene.width, scene.height, things, sounds=film.sounds))
    if aiming := scene.aiming:
        x, y, width, height = aiming.area
        aim = aiming.toward(x + width / 2, y + height / 2)
        if aim is not None and not is_move(aim):
            raise GameError(f"An Aiming's toward gave {brief(aim)}: return a move, or None.")


def check_scene(scene: Scene) -> None:
    check_drawable(scene)
    offered = [t.pick if t.move is None else t.move for t, _ in clickables(scene.things)]
    for move in (*offered, *scene.keys.values()):
        if not is_move(move):
            raise GameError(
                f"look offers {brief(move)} as a move: use text, a whole number or a tuple of them."
            )


def ends_first(things: Sequence[T]) -> Iterator[T]:
    """The first, the last, then ever finer steps between, so that any start is a fair sample."""
    order = [0, len(things) - 1]
    for power in reversed(range(len(things).bit_length())):
        order += range(0, len(things), 2**power)
    return (things[index] for index in dict.fromkeys(order))
