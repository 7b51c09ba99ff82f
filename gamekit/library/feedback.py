"""What a friend sends back from a published game: a comment, and the game that they played."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self

from gamekit.core import GameError, Replay
from gamekit.core.formats import Format
from gamekit.core.hooks import hook
from gamekit.core.run import Run
from gamekit.library import links

FORMAT = Format("feedback", 1)
MAX_BYTES = links.MAX_BYTES
MAX_NAME, MAX_COMMENT = 60, 5000
_KIND = "gamekit feedback"
_NOT_FEEDBACK = "This is not feedback. Use the file or link from a published game's Feedback tab."


@dataclass(frozen=True)
class Feedback:
    game: str
    name: str = ""
    comment: str = ""
    replay: Replay | None = None
    seats: tuple[int, ...] = ()
    """Those in which people played."""
    standing: str = ""
    """How the replay ended on the friend's page, from `standing_of`."""

    def to_data(self) -> dict[str, Any]:
        replay = self.replay and self.replay.to_data()
        return {"kind": _KIND, "format": FORMAT.number, **vars(self), "replay": replay}

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A file's text, or a link."""
        if not text.lstrip().startswith("{"):
            return cls.from_data(links.read(text)[1])
        try:
            return cls.from_data(json.loads(text))
        except (ValueError, RecursionError):
            raise GameError("This feedback is cut off or damaged. Ask for it again.") from None

    @classmethod
    def from_data(cls, data: Any) -> Self:
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise GameError(_NOT_FEEDBACK)

        def field(name: str, kind: type, most: int = 0) -> Any:
            if type(value := data.get(name)) is not kind or (most and len(value) > most):  # type: ignore[arg-type]
                raise GameError(
                    f'This feedback is damaged: its "{name}" is unreadable or too long. '
                    "Ask for it again."
                )
            return value

        FORMAT.check(field("format", int))
        words = field("game", str, 120), field("name", str, MAX_NAME)
        seats = tuple(seat for seat in field("seats", list, 100) if type(seat) is int)
        replay = None if data.get("replay") is None else strangers_replay(data["replay"])
        comment, standing = field("comment", str, MAX_COMMENT), field("standing", str, 200)
        return cls(*words, comment, replay, seats, standing)


def strangers_replay(data: Any) -> Replay:
    """It may name the game's files, and brings none of its own."""
    return replace(Replay.from_data(data), contents={})


def standing_of(played: Any) -> str:
    """Of a Match or a Run. It shows whether a replay still comes to what it came to."""
    outcome, score = played.outcome, isinstance(played, Run) and hook(played.game, "score")
    result = [outcome.kind, *map(str, outcome.winners)] if outcome else ["unfinished"]
    return " ".join(result) + (f", {float(score(played.state, 0)):.6g}" if score else "")
