"""A turn-based board: draws a look, and turns clicks, keys and typing into moves."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from gamekit.core import IllegalMove, Match, Move
from gamekit.core.errors import FAILURES, explain
from gamekit.core.moves import allows
from gamekit.presenters.board.doubles import Doubles, Press
from gamekit.presenters.painting.surface import Surface
from gamekit.scene import Scene, Sound, Tone, picking, sound
from gamekit.scene.checking import check_drawable
from gamekit.scene.geometry import clickables

_MOST_LISTED = 60
_LONGEST_TYPED = 300
_BOT_PAUSE = 0.45  # seconds after the last glide, so that a person can follow
_QUICK = 0.12  # seconds, for a glide into a preview
_NUDGE = Sound((Tone(660, 0.03, wave="sine", volume=0.06),))


@dataclass(frozen=True)
class Showing:
    """What a board shows. All of it reaches the browser, so it holds one seat's view alone."""

    draw: Callable[..., Scene]
    """Takes `narrow`, `touch`, `picked` and `focus` by keyword, and `aim` once its scene asks."""
    on_move: Callable[[Move], object]
    on_text: Callable[[str], object] | None = None
    moves: Sequence[Move] = ()
    label: Callable[[Any], str] = str
    status: str = ""
    said: str = ""
    """The move that led here, which screen readers hear with its sounds."""
    lamp: dict[str, str] | None = None
    sounds: Sequence[Sound] = ()
    """Played on arrival, if the scene has none of its own."""
    effects: Sequence[object] = ()
    """What `apply` asked for on the way here, which is shown and heard on arrival."""
    keys: dict[str, Callable[[], object]] = field(default_factory=dict)
    """The toolkit's own shortcuts. Those that are letters rest while the board asks for text."""
    viewer: int | None = 0
    """Whose view this is. When it changes, the page forgets what it told the last viewer."""


def last_move_line(
    match: Match, names: Sequence[str], viewer: int | None, secret: bool, number: int = -1
) -> str:
    """Where cards are hidden, so may a rival's move be: the look says what is known of it."""
    if not match.made:
        return ""
    mover = match.positions[number % match.made].mover or 0
    if number % match.made >= match.made - len(match.picks):
        return f"{names[mover]} picked."
    if secret and mover != viewer:
        return f"{names[mover]} moved."
    return f"{names[mover]}: {match.game.label(match.history[number]).rstrip('.')}."


class BoardPresenter:
    """Whatever a callback raises is shown under the board."""

    def __init__(self, surface: Surface) -> None:
        self.surface, surface.on_error = surface, self.complain
        self.on_screen: Callable[[], object] = lambda: None
        self.picked: tuple[Move, ...] = ()
        self.status = ""
        self._showing: Showing | None = None
        self._targets: dict[str, tuple[Move, bool]] = {}
        self._focus: Move | None = None
        self._marked: Move | None = None
        self._aim: Move | None = None
        self._remark = ("", "")
        self._said, self._keys = "", list[str]()
        self._doubles = Doubles()
        self.surface.handlers.update(
            screen=self._resized,
            look=self._looked,
            click=self._clicked,
            key=self._pressed,
            typed=self._typed,
            aim=self._pointed,
        )

    def show(self, showing: Showing, *, glide: bool = True, audible: bool = False) -> None:
        """Show a new position. If its look raises, the board is left as it was."""
        # A room shows the same position again when someone comes or goes.
        same = bool(self._showing and not (glide or audible))
        kept = same and self._aim is not None and allows(showing.moves, self._aim)
        aimed = {"aim": self._aim} if kept else {}
        scene = showing.draw(**self._device(), picked=(), focus=None, **aimed)
        check_drawable(scene)  # A bad colour or outline fails here, and not in mid-glide.
        self._showing = showing
        self._doubles.shown(showing.viewer)
        self.picked, self._focus, self._marked, self._remark = (), None, None, ("", "")
        self._aim, self._said = aimed.get("aim"), showing.said if audible else ""
        if not same:
            self.surface.cut()
        if audible:
            self.surface.roll(scene)
            self.surface.spark(showing.effects)
        self._present(scene, scene.pace if glide else 0)
        if audible:
            played = [effect for effect in showing.effects if isinstance(effect, Sound)]
            self.surface.play_after_film([*scene.sounds, *played] or showing.sounds)

    def say(self, text: str, tone: str = "", mark: Move | None = None) -> None:
        """Put a remark under the board until the next move, and mark a move on it."""
        self._remark, self._marked = (text, tone), mark
        if mark is not None and self.surface.scene and self.surface.scene.aiming:
            self._take_aim(mark)
        elif self.surface.scene and self._showing:
            self._present(self.surface.scene, 0)
        else:
            self.status = text
            self.surface.link.share(controls={"status": text, "tone": tone})

    def complain(self, error: BaseException) -> None:
        self.picked = ()
        self.surface.play([sound.REFUSED])
        self.say(explain(error), "bad")

    def bot_pause(self, players: int) -> float:
        """Seconds for a bot to wait before it moves. At a big table, each waits less."""
        scene = self.surface.scene
        return _BOT_PAUSE * min(1, 4 / players) + (scene.pace if scene else 0)

    @property
    def _turn(self) -> int:
        return self._doubles.turn

    def _device(self) -> dict[str, bool]:
        return {"narrow": self.surface.narrow, "touch": self.surface.touch}

    def _redraw(self, pace: float = _QUICK) -> None:
        if self._showing:
            details = {**self._device(), "picked": self.picked, "focus": self._focus}
            aimed = {} if self._aim is None else {"aim": self._aim}
            self._present(self._showing.draw(**details, **aimed), pace)

    def _take_aim(self, aim: Move | None, pace: float = _QUICK) -> None:
        self._aim = aim
        self.surface.cut()
        self._redraw(pace)

    def _aimed(self, move: Move) -> bool:
        """Change the aim or let it go, if that is what this move of the scene stands for."""
        aiming = self.surface.scene and self.surface.scene.aiming
        if not (aiming and self._showing):
            return False
        if move in aiming.steps:
            self._remark = ("", "")
            self.surface.play([_NUDGE])
            self._take_aim(aiming.steps[move])
        elif move == aiming.release:
            if aiming.aim is None:
                raise IllegalMove("There is nothing to let go of yet. Take something first.")
            self._showing.on_move(aiming.aim)
        return move in aiming.steps or move == aiming.release

    def _pointed(self, message: dict[str, Any]) -> None:
        try:
            scene = self.surface.scene
            if scene and scene.aiming and message["turn"] == self._turn:
                x, y = float(message["x"]) * scene.width, float(message["y"]) * scene.height
                if (aim := scene.aiming.toward(x, y)) is not None:
                    self._remark = ("", "")
                    self._take_aim(aim, 0)
        finally:
            self.surface.link.tell("aimed")

    def _present(self, scene: Scene, pace: float) -> None:
        showing = self._showing
        assert showing
        self._targets = {}
        buttons = list(self._drawn_buttons(scene, showing))
        prompt = scene.prompt if showing.on_text else ""
        if not prompt:
            missing = self._not_offered(scene, showing.moves)
            if len(missing) > _MOST_LISTED and showing.on_text:
                first, last = (showing.label(showing.moves[end]) for end in (0, -1))
                prompt = f"Type a move, from {first} to {last}"
            else:
                buttons += [self._button(m, False, showing.label(m), None) for m in missing]
        remark, tone = self._remark
        self.status = remark or scene.status or showing.status
        shortcuts = [key for key in showing.keys if len(key) > 1 or not prompt]
        self._keys = [key.lower() for key in (*_move_keys(scene, showing), *shortcuts)]
        controls = {
            "turn": self._turn,
            "viewer": showing.viewer,
            "buttons": buttons,
            "keys": self._keys,
            "prompt": prompt,
            "status": self.status,
            "tone": tone,
            "said": self._said,
            "text": scene.text,
            "lamp": showing.lamp,
            "previews": not scene.aiming,
            "aiming": _aiming_area(scene),
        }
        self.surface.link.share(controls=controls)
        self.surface.show(scene, pace if scene != self.surface.scene else 0)

    def _not_offered(self, scene: Scene, moves: Sequence[Move]) -> list[Move]:
        """Legal moves that the look gives no way to make, up to one more than can be listed."""
        offered = {move for move, is_pick in self._targets.values() if not is_pick}
        offered.update(scene.keys.values())
        by_picks = (self.picked and picking.being_read(self.picked) is None) or any(
            is_pick and picking.chosen(move) is None for move, is_pick in self._targets.values()
        )
        missing = (m for m in moves if m not in offered and not (by_picks and isinstance(m, tuple)))
        return list(islice(missing, _MOST_LISTED + 1)) if scene.lists_moves else []

    def _drawn_buttons(self, scene: Scene, showing: Showing) -> Iterator[dict[str, Any]]:
        for thing, box in clickables(scene.things):
            is_pick = thing.move is None
            move: Any = thing.pick if is_pick else thing.move
            shares = (
                box.left / scene.width,
                box.top / scene.height,
                (box.right - box.left) / scene.width,
                (box.bottom - box.top) / scene.height,
            )
            place = [round(100 * share, 2) for share in shares]
            yield self._button(move, is_pick, thing.label or showing.label(move), place)

    def _button(self, move: Move, is_pick: bool, label: str, box: Any) -> dict[str, Any]:
        key = repr(move)
        while key in self._targets:  # Several things may make one move.
            key += "+"
        self._targets[key] = (move, is_pick)
        marked = picking.leads_to(move, self._marked) if is_pick else move == self._marked
        picked = picking.is_held(move, self.picked) if is_pick else None
        return {"key": key, "label": label, "box": box, "marked": marked, "picked": picked}

    def _resized(self, _message: dict[str, Any]) -> None:
        self.on_screen()
        self._redraw(0)

    def _looked(self, message: dict[str, Any]) -> None:
        self._focus = self._targets.get(message["key"], (None,))[0]
        self._redraw()

    def _clicked(self, message: dict[str, Any]) -> None:
        showing, target = self._showing, self._targets.get(message["key"])
        if target and self._aimed(target[0]):
            return
        repeatable = bool(showing and target and allows(showing.moves, target[0]))
        self._once(message, partial(self._use, target), repeatable)

    def _once(
        self, message: dict[str, Any], act: Callable[[], object], repeatable: bool = True
    ) -> None:
        """Act on a click, a key or typed text, unless it is the second half of a double one."""
        kind, turn = message["type"], self._turn
        source = (kind, str(message.get("key", message.get("text"))))
        press = Press(source, message.get("turn", turn), bool(message.get("again")))
        if self._doubles.is_slip(press, repeatable):
            self.say(
                f"That was a double {'click' if kind == 'click' else 'press'}, so it counted once."
            )
        else:
            act()
            self._doubles.moved(press, turn)

    def _use(self, target: tuple[Move, bool] | None) -> None:
        showing = self._showing
        if not (target and showing):
            raise IllegalMove("The board had changed before that click. Have another look.")
        move, is_pick = target
        if (parts := picking.chosen(move)) is not None:
            self.picked, self._remark = parts, ("", "")
            self._redraw()
            return
        whole = self._pick(move, showing.moves) if is_pick else move
        if whole is None:
            self._remark = ("", "")
            self._redraw()
            return
        try:
            showing.on_move(whole)
        except FAILURES:
            self.picked = ()
            self._redraw()
            raise

    def _pick(self, part: Move, moves: Sequence[Move]) -> Move | None:
        """Add a part to those picked, or take it back. Gives the move once there are enough."""
        if part in self.picked and not allows(moves, (*self.picked, part)):
            self.picked = tuple(other for other in self.picked if other != part)
            return None
        self.picked += (part,)
        if allows(moves, self.picked):
            return self.picked
        wholes = [] if isinstance(moves, range) else [m for m in moves if isinstance(m, tuple)]
        # Picks in another order make the same move, unless the rules tell the two apart.
        for whole in wholes:
            if Counter(whole) == Counter(self.picked):
                return whole
        # One part alone is never refused, which would tell the player whether a move is left.
        return self.picked if len(self.picked) >= max(map(len, wholes), default=2) else None

    def _pressed(self, message: dict[str, Any]) -> None:
        self._once(message, partial(self._use_key, message["key"]))

    def _use_key(self, key: str) -> None:
        scene, showing = self.surface.scene, self._showing
        if scene and showing:
            keys = {name.lower(): move for name, move in _move_keys(scene, showing).items()}
            if key in keys:
                if not self._aimed(keys[key]):
                    showing.on_move(keys[key])
            elif key in showing.keys and key in self._keys:
                showing.keys[key]()
            else:
                self._redraw(0)

    def _typed(self, message: dict[str, Any]) -> None:
        showing, text = self._showing, str(message["text"])[:_LONGEST_TYPED]
        if showing and showing.on_text:
            try:
                self._once(message, partial(showing.on_text, text))
            except FAILURES:
                self.surface.link.tell("refused", text=text, viewer=showing.viewer)
                raise


def _move_keys(scene: Scene, showing: Showing) -> Mapping[str, Move]:
    return scene.keys or picking.arrow_keys(showing.moves)


def _aiming_area(scene: Scene) -> list[float] | None:
    """Left, top, right and bottom, as shares of the picture."""
    if not scene.aiming:
        return None
    x, y, wide, high = scene.aiming.area
    return [x / scene.width, y / scene.height, (x + wide) / scene.width, (y + high) / scene.height]
