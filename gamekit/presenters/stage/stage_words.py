"""What a stage says about its run, under the board and on the card over it."""

from typing import Any

from gamekit.core.arcade import record_of, score_words
from gamekit.core.run import Run
from gamekit.parts.looking import verdict
from gamekit.parts.staging import names_at
from gamekit.presenters.stage.director import Director
from gamekit.scene import Scene


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def score_line(run: Run) -> str:
    score = record_of(run)
    return "" if score is None else f"Score: {score_words(run.game, score)}."


def place_line(place: int | None) -> str:
    if place == 1:
        return "A new best!"
    return f"Number {place} on the leaderboard." if place else ""


def status(director: Director, scene: Scene | None, result: str) -> str:
    who = "Replay." if director.playback else "A bot is playing." if director.by_bot else ""
    said = scene.status if scene else ""
    if director.phase == "paused":
        return sentences(who, f"Paused at {director.shown.seconds:.2f} seconds.")
    if director.phase == "playing":
        return sentences(who, said)
    if director.has_own_screen:
        return sentences(said, score_line(director.shown), result)
    return said


def card(director: Director, best: str, result: str) -> dict[str, Any] | None:
    """The plain title or ending, for a game that draws none of its own."""
    run = director.shown
    if director.has_own_screen or director.phase in ("playing", "paused"):
        return None
    if not run.outcome:
        return {"title": run.game.title, "lines": [best]}
    names = ("The bot", *names_at(run)[1:]) if director.by_bot else names_at(run)
    title = "Game over" if run.outcome.kind == "loss" else verdict(run.outcome, names)
    return {"title": title, "lines": [score_line(run), result]}
