"""What is in the box, and how long the test lasts. The defaults are Tadhg Kelly's."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from gamekit.classroom.checks import shaped, whole
from gamekit.core import GameError
from gamekit.store import rooms, visitor


def _amount(default: int, most: int, label: str, least: int = 0) -> Any:
    return field(default=default, metadata={"least": least, "most": most, "label": label})


@dataclass(frozen=True)
class Kit:
    minutes: int = _amount(240, 10_080, "Minutes", 1)
    decks: int = _amount(1, 4, "Decks of cards")
    dice: int = _amount(4, 20, "Dice")
    sides: int = _amount(6, 100, "Sides on a die", 2)
    black: int = _amount(50, 200, "Black tokens")
    white: int = _amount(50, 200, "White tokens")
    index_cards: int = _amount(100, 200, "Index cards")
    pages: int = _amount(20, 50, "Pages in the pad")
    whiteboards: int = _amount(1, 2, "Whiteboards")
    bats: int = _amount(2, 4, "Bats")
    balls: int = _amount(1, 4, "Balls")

    def __post_init__(self) -> None:
        for part in fields(self):
            about = part.metadata
            whole(getattr(self, part.name), about["label"], about["least"], about["most"])

    @classmethod
    def from_data(cls, data: Any) -> "Kit":
        given = shaped(data, dict, "The kit")
        return cls(**{part.name: given[part.name] for part in fields(cls) if part.name in given})


def may_change_kit() -> bool:
    return visitor.current().role in ("local", "teacher")


def class_kit() -> Kit:
    with suppress(rooms.NoSuchRoom), rooms.looking(_place()) as (record, _):
        return Kit.from_data(record.details)
    return Kit()


def set_class_kit(kit: Kit) -> None:
    """Tests that have begun keep the kit and the time that they began with."""
    if not may_change_kit():
        raise GameError("Only the teacher can change the kit and the time.")
    with rooms.changing(_place(), "kit") as (record, _):
        record.details = asdict(kit)


def _place() -> str:
    return f"kit of {visitor.current().class_id or ''}"
