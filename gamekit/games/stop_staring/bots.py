"""Bots for the bus ride. Each taps at its own pace, and looks up when the petal has landed."""

from gamekit.core import Input, Rng
from gamekit.games.stop_staring import phone as apps
from gamekit.games.stop_staring.phone import Button, Phone
from gamekit.games.stop_staring.rules import Ride


def idler(ride: Ride, rng: Rng) -> Input:
    """Pokes at anything, once a second."""
    if ride.petal_landed:
        return Input(("up",))
    return Input() if ride.tick % 60 else tap(rng.choice(apps.buttons(ride.phone)))


def keeper_up(ticks_a_tap: int, ride: Ride, rng: Rng) -> Input:
    """Opens whatever is unread, and stops to answer nothing."""
    if ride.petal_landed:
        return Input(("up",))
    if ride.tick % ticks_a_tap or not ride.phone.unread():
        return Input()
    return tap(max(apps.buttons(ride.phone), key=lambda button: urgency(ride.phone, button)))


def urgency(phone: Phone, button: Button) -> float:
    match button.does:
        case "open":
            return 1000 * phone.notes[button.what].unread
        case "next":
            return 900 * bool(phone.unread(phone.app))
        case "launch":
            return phone.unread(apps.APPS[button.what])
        case "turn":
            return 2 * (button.what > 0 and phone.unread(phone.app) > 0)
    return button.does in ("home", "back")


def tap(button: Button) -> Input:
    x, y = button.middle
    return Input(("pointer",), ("pointer",), (round(x), round(y)))
