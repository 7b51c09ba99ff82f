"""The class as plain data, for the pages' scripts. It holds only what the visitor may see."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from gamekit.classroom import access, classes, critiques, hand_in_rows, observing, plays
from gamekit.classroom.access import Member
from gamekit.classroom.journal import journal_html
from gamekit.classroom.journal.pictures import to_uri
from gamekit.classroom.journal.timeline import changes
from gamekit.classroom.marking import assignments
from gamekit.classroom.marking.assignments import Assignment
from gamekit.classroom.works import HandIn
from gamekit.core import Game, Match, Rng
from gamekit.core.game import is_real_time, usual_rules
from gamekit.core.rules import rule_title
from gamekit.library import shelf
from gamekit.library.covers import cover_picture
from gamekit.parts.looking import scene_for, scene_of
from gamekit.scene import Screen

Data = dict[str, Any]


def overview(me: Member) -> Data:
    """What the student's page and the dashboard both show."""
    lesson, works, played = classes.lesson_of(me), hand_in_rows.visible(me), plays.Played(me)
    today: Data = {name: value for name, value in asdict(lesson).items() if name != "rules"}
    if lesson.game in shelf.names():
        game = lesson.load()
        today["title"] = game.title
        today["changes"] = changed(usual_rules(game), game.rules)
        today["people"] = asdict(played.under(game.name, game.rules))
    row, tasks = me.class_row(), assignments.by_id(me)
    return {
        "name": row.name if row else "",
        "lesson": today,
        "works": [_card(h, played, tasks if me.teaches or h.mine else {}) for h in works],
        "assignments": [asdict(task) for task in tasks.values() if task.id],
        "critiques": [
            vars(critique) | {"replies": [*map(vars, critique.replies)]}
            for critique in critiques.readable(me, works)
        ],
        "notes": [asdict(note) for note in observing.notes(me)],
    }


def changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[list[str]]:
    """Each rule's title, with its values before and after. A level's text is too long to show."""
    return [
        [rule_title(rule)]
        + ([] if "\n" in f"{old}{new}" else [_value_words(old), _value_words(new)])
        for rule, old, new in changes(before, after)
    ]


def games() -> list[Data]:
    return [{"name": name, "title": shelf.listing(name).title} for name in shelf.names()]


@cache
def cover(name: str) -> str:
    return to_uri(cover_picture(name, 300)) if name in shelf.names() else ""


@lru_cache(maxsize=16)
def opening(game: Game) -> str:
    """A picture of how a game starts."""
    if is_real_time(game):
        return to_uri(scene_for(game, game.view(game.start(Rng(1)), 0), Screen()).png(700))
    return to_uri(scene_of(Match(game, 1), 0).png(700))


def _value_words(value: Any) -> str:
    return journal_html.value_words(value).replace("_", " ")


def _card(found: HandIn, played: plays.Played, tasks: Mapping[str, Assignment]) -> Data:
    """`tasks` is empty for a reader who is not to know whether this was late."""
    facts = ("number", "note", "approved", "bots", "created", "assignment")
    return {name: getattr(found, name) for name in ("id", "kind", "title", "mine", "blind")} | {
        "hidden": found.hidden,
        "walled": found.kind == "code" and bool(access.player_address()),
        "author_ids": [*found.authors],
        "game": found.latest.game if found.kind != "code" else "",
        "game_title": journal_html.game_title(found.latest.game),
        "versions": [
            {name: getattr(v, name) for name in facts}
            | {
                "authors": [*v.authors.values()],
                "author_ids": [*v.authors],
                "late": bool(tasks) and tasks[v.assignment or ""].was_late(found),
                "changes": changed(v.given, v.rules),
                "start": changed(v.usual, v.start),
                "people": vars(played.of(found, v.number)),
            }
            for v in found.versions
        ],
    }
