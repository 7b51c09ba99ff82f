"""A friend's feedback as an entry. Their words stay text, and their replay is played again."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from gamekit.classroom import checks, markup
from gamekit.classroom.journal import writing
from gamekit.classroom.journal.entries import Entry, Version
from gamekit.classroom.journal.pins import Pin, pin_of
from gamekit.core import Game, GameError, Replay
from gamekit.core.arcade import score_words
from gamekit.core.errors import FAILURES, brief, explain
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.core.tape import Tape
from gamekit.library import shelf
from gamekit.library.feedback import MAX_NAME, Feedback, standing_of
from gamekit.library.replays import Match
from gamekit.library.runs import Run
from gamekit.parts.looking import verdict
from gamekit.parts.words import count
from gamekit.store.tables import digest

MAX_MINUTES, MAX_MOVES = 20, 5000
_LIST_OR_RULE = re.compile(r"^(\d*)([-+=.)])")


class Received(NamedTuple):
    id: str
    """The same for the same feedback, as a file or as a link."""
    version: Version
    pictures: dict[str, bytes]
    trouble: str
    """Why its replay was left out, if it was."""

    def placed(self, entries: list[Entry]) -> list[Entry]:
        """Taken in again, it gains its replay if it had none, and never undoes an edit."""
        if not (old := next((entry for entry in entries if entry.id == self.id), None)):
            return [Entry(self.id, (self.version,))]
        gains = self.version.pins and not any(version.pins for version in old.versions)
        if gains and len(old.versions) > 1:
            later = replace(old.latest, pins=self.version.pins, written=self.version.written)
            return [replace(old, versions=(*old.versions, later), removed=False)]
        return [replace(old, versions=(self.version,) if gains else old.versions, removed=False)]


def received(text: str, game: Game | None) -> Received:
    """`text` is a file's, or a link. `game` is the one at hand, which may be another."""
    sent = Feedback.from_text(text)
    name = checks.line(sent.name, "a name", MAX_NAME)
    if game is None or game.name != sent.game:
        game = shelf.load(sent.game) if sent.game in shelf.names() else None
    pins, trouble = [], ""
    if sent.replay:
        try:
            played = _played(sent, sent.replay, game)
            pins, game = [_pin(played, sent, sent.replay, name or "The player")], played.game
        except FAILURES as error:
            trouble = f"Their replay was left out. {explain(error)[:500]}"
    lines = [_LIST_OR_RULE.sub(r"\1\\\2", markup.literal(s)) for s in sent.comment.splitlines()]
    quoted = "\n".join(f"> {line}".rstrip() for line in lines)
    words = f"{quoted}\n\n{markup.literal(trouble)}"
    version = writing.version_of(f"Feedback from {name or 'a player'}", words, "playtest", game)
    version, pictures = writing.with_attachments(version, pins, (), {})
    writing.check_limits(version)
    return Received(digest(sent.to_data()), version, pictures, trouble)


def _played(sent: Feedback, replay: Replay, game: Game | None) -> Any:
    if game is None:
        raise GameError(
            f"It is of {brief(sent.game)}, which is not open here. "
            "Add it again in the Journal tab beside that game, or give add_feedback the game."
        )
    played: Match | Run
    if is_real_time(game):
        ticks = len(Tape.of(replay.moves, replay.fit(game).players))
        if ticks > MAX_MINUTES * 60 * TICKS_PER_SECOND:
            raise GameError(f"It is longer than {MAX_MINUTES} minutes, which is the limit.")
        played = Run.from_replay(replay, game)
    elif len(replay.moves) > MAX_MOVES:
        raise GameError(f"It is longer than {MAX_MOVES:,} moves, which is the limit.")
    else:
        played = Match.from_replay(replay, game)
    if standing_of(played) != sent.standing:
        raise GameError("It ends another way here, so the game may have changed since they played.")
    return played


def _pin(played: Any, sent: Feedback, replay: Replay, name: str) -> Pin:
    """All that its caption says comes from playing it, and none from the file."""
    game = played.game
    people = [seat for seat in range(game.players) if seat in sent.seats]
    names = [name if [at] == people else f"Player {at + 1}" for at in range(game.players)]
    seat = people[0] if people else 0
    if isinstance(played, Run):
        facts = [f"After {count(round(played.seconds), 'second')}."]
        if score := hook(game, "score"):
            facts.append(f"Score: {score_words(game, score(played.state, seat))}.")
    else:
        facts = [f"After {count(played.made, 'move')}."]
    facts.append(verdict(played.outcome, names) if played.outcome else "They stopped there.")
    pin = pin_of(played, " ".join(facts), seat=seat)
    return replace(pin, data=replay.to_data(), text=markup.literal(played.changed_files))
