"""What a stage says about its run, under the board and on the card over it."""

from typing import Any

from gamekit.core.arcade import record_of, score_words
from gamekit.parts.looking import verdict
from gamekit.presenters.stage.director import Director
from gamekit.scene import Scene


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def score_line(director: Director) -> str:
    """Someone alone among bots is told their own score. Otherwise each seat's is given."""
    run, names = director.shown, director.names
    labels = {director.viewer: "Score"} if "You" in names else dict(enumerate(names))
    scores = {label: record_of(run, seat) for seat, label in labels.items()}
    return " ".join(
        f"{label}: {score_words(run.game, score)}."
        for label, score in scores.items()
        if score is not None
    )


def place_line(place: int | None) -> str:
    if place == 1:
        return "A new best!"
    return f"Number {place} on the leaderboard." if place else ""


def status(director: Director, scene: Scene | None, result: str) -> str:
    who = "Replay." if director.playback else "A bot is playing." if not director.people else ""
    said = scene.status if scene else ""
    if director.phase == "paused":
        return sentences(who, f"Paused at {director.shown.seconds:.2f} seconds.")
    if director.phase == "playing":
        return sentences(who, said)
    if director.has_own_screen:
        return sentences(said, score_line(director), result)
    return said


def card(director: Director, best: str, result: str) -> dict[str, Any] | None:
    """The plain title or ending, for a game that draws none of its own."""
    run = director.shown
    if director.has_own_screen or director.phase in ("playing", "paused"):
        return None
    if not run.outcome:
        return {"title": run.game.title, "lines": [best]}
    names = ("The bot",) if run.game.players == 1 and not director.people else director.names
    title = "Game over" if run.outcome.kind == "loss" else verdict(run.outcome, names)
    return {"title": title, "lines": [score_line(director), result]}
