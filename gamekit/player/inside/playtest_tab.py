"""The Playtest tab. Its games are played in a second worker, so that the board stays free."""

import json
from functools import partial
from typing import Any

from gamekit.core import Game, Replay
from gamekit.lab.words import changes_in_words
from gamekit.player.inside.nodes import Actions, Node, column, from_html, muted, node, note, row
from gamekit.player.inside.wires import WorkerPort, as_json
from gamekit.presenters.desk.playtest_choices import AMOUNTS, bots_of, comparing


class PlaytestTab:
    """The page starts the other worker, and passes on what it says: see playtesting.py."""

    def __init__(self, desk: Any, page: WorkerPort) -> None:
        self._desk, self._page = desk, page
        self._chosen: dict[str, Any] = {"bot": "", "games": 0}
        self._asked_under: Game | None = None
        self._news: dict[str, Any] = {}

    def heard(self, text: str) -> None:
        if "share" in self._news:
            self._news = {"cards": self._news.get("cards", [])} | json.loads(text)

    def __call__(self, actions: Actions) -> Node:
        game, news, busy = self._desk.game, self._news, "share" in self._news
        changes = self._asked_under and changes_in_words(self._asked_under, game)
        stale = changes and (busy or news.get("cards"))
        plan = from_html(
            comparing(self._desk.opening, game)
            or "Bots play the game and report back. Change a rule first to see before and after."
        )
        progress = busy and node(
            "div",
            "progress",
            node("progress", value=news["share"], aria_label="Progress"),
            node("span", "", f"{news['text']}…"),
        )
        choose = self._chosen.__setitem__
        return column(
            muted(*plan),
            actions.choice("Bots", bots_of(game), self._chosen["bot"], partial(choose, "bot")),
            actions.choice(
                "Games", AMOUNTS.items(), self._chosen["games"], partial(choose, "games")
            ),
            row(
                actions.button("Playtest it", self._start, "primary" + " busy" * busy),
                busy and actions.button("Stop", self._stop),
            ),
            note(news.get("error") or news.get("words", ""), "bad" * ("error" in news)),
            note(f"Out of date: since this playtest you changed {changes}." if stale else ""),
            progress,
            *(self._card(actions, at, card) for at, card in enumerate(news.get("cards", ()))),
        )

    def _card(self, actions: Actions, at: int, card: dict[str, Any]) -> Node:
        def watch(replay: str) -> None:
            self._desk.open_replay(Replay.from_json(replay))

        points = [
            node(
                "div",
                "row point",
                *words,
                replay and actions.button("Watch", partial(watch, replay), name=f"game {at} {n}"),
            )
            for n, (words, replay) in enumerate(card["points"])
        ]
        ends = [node("div", "", *card[side]) for side in ("front", "back")]
        return node("div", "evidence card", ends[0], *points, ends[1])

    def _start(self) -> None:
        if "share" not in self._news:
            self._asked_under, self._news = self._desk.game, {"share": 0, "text": "Starting"}
            order = {"rules": self._desk.game.rules, **self._chosen}
            self._page.send({"type": "playtest", "order": as_json(order)})

    def _stop(self) -> None:
        self._page.send({"type": "playtest", "order": ""})
        cards = self._news.get("cards", [])
        words = "Stopped: this is what it had found." if cards else "Stopped."
        self._news = {"cards": cards, "words": words}
