"""What a published page adds to a game: links to its rules and replays, and a Feedback tab."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from gamekit.core import GameError
from gamekit.core.errors import FAILURES, brief, explain
from gamekit.core.game import is_real_time
from gamekit.core.rules import Value, rule_title, value_words
from gamekit.library import feedback, links
from gamekit.library.feedback import Feedback
from gamekit.link.transfers import Outgoing
from gamekit.parts.levels import has_levels
from gamekit.parts.words import joined
from gamekit.player.inside.nodes import Actions, Node, column, labelled, muted, node, row
from gamekit.player.inside.session import Session
from gamekit.player.inside.tabs import Tab
from gamekit.presenters.desk.saves import saves

_LIMITS = {"name": feedback.MAX_NAME, "comment": feedback.MAX_COMMENT}
_MOST_NAMED = 6


class Sharing:
    """`page` has the "address" that links lead to, a "remark" on that address, the "edition" of
    the game, and the "link" that the page was opened with.
    """

    def __init__(self, session: Session, page: Mapping[str, str]) -> None:
        self._desk, self._page, tabs = session.presenter, page, session.tabs
        self._made: tuple[object, str] = (None, "")
        """The last link, and what it stood for then."""
        self._finished: Feedback | None = None
        self._typed = {name: str(saves().recall("feedback", name) or "") for name in _LIMITS}
        place = "this level" if has_levels(self._desk.game) else "these rules"
        if "Change" in tabs:
            tabs["Change"] = partial(self._with_link, tabs["Change"], place, self._variant)
        tabs["Replay"] = partial(self._with_link, tabs["Replay"], "this replay", self._replay)
        tabs["Feedback"] = self._feedback_tab
        session.files["feedback"] = self._feedback_file
        session.on_arrival.append(self._follow)
        self._desk.on_end.append(self._ended)

    def _follow(self) -> None:
        desk = self._desk
        has_no_bot = not is_real_time(desk.game) and len(desk.people) == desk.game.players > 1
        if has_no_bot and len(desk.game.modes) < 2 and not desk.keeper.left:
            self._say("You take turns at this screen. To play alone, seat a bot under Set-up.")
        try:
            kind, data = links.read(self._page.get("link", ""))
            if kind:
                self._say(self._open(data) if kind == "play" else self._show_feedback(data))
        except FAILURES as error:
            self._say(f"The link did not open, but you can still play. {explain(error)}", "bad")

    def _say(self, words: str, tone: str = "") -> None:
        self._desk.link.tell("note", text=words, tone=tone)

    def _open(self, data: Any) -> str:
        desk, game = self._desk, self._desk.opening
        if not isinstance(data, dict) or type(data.get("format")) is not int:
            raise GameError("It is damaged. Ask for it again.")
        links.FORMAT.check(data["format"])
        if "replay" in data:
            desk.open_replay(feedback.strangers_replay(data["replay"]))
            stale = " The game has changed since, so it may not go as it did."
            return "This link is a replay." + stale * (data.get("edition") != self._page["edition"])
        if data.get("game") != game.name or not isinstance(rules := data.get("rules"), dict):
            raise GameError(f"It is for another game, {brief(data.get('game'))}.")
        variant = game.with_rules(**rules)
        if variant.rules != desk.game.rules or desk.keeper.own:
            desk.deal(variant, None)
        named = rules_in_words({name: variant.rules[name] for name in rules})
        return named and f"This link sets {named}."

    def _show_feedback(self, data: Any) -> str:
        sent = Feedback.from_data(data)
        words = f"Feedback from {sent.name or 'a player'}" + f": “{sent.comment}”" * bool(
            sent.comment
        )
        try:
            if sent.replay:
                self._desk.open_replay(sent.replay)
        except FAILURES as error:
            words += f" (Their replay did not open. {explain(error)})"
        return f"{words} · To keep it, paste the link into your journal, under Add feedback."

    def _variant(self) -> Any:
        game, usual = self._desk.game, self._desk.opening.rules
        rules = {name: value for name, value in game.rules.items() if value != usual[name]}
        return {"format": links.FORMAT.number, "game": game.name, "rules": rules}

    def _replay(self) -> Any:
        replay = self._replay_to_send().to_data()
        return {"format": links.FORMAT.number, "edition": self._page["edition"], "replay": replay}

    def _replay_to_send(self) -> Any:
        desk = self._desk
        return desk.match.replay() if is_real_time(desk.game) else desk.replay_to_save()

    def _with_link(self, tab: Tab, what: str, data: Callable[[], Any], actions: Actions) -> Node:
        make = actions.button(f"Make a link to {what}", partial(self._make, what, "play", data))
        return column(tab(actions), row(make), self._link_box(what))

    def _make(self, what: str, kind: str, data: Callable[[], Any]) -> None:
        self._made = (self._as_it_stands(what), self._page["address"] + links.ending(kind, data()))

    def _as_it_stands(self, what: str) -> object:
        match = self._desk.match
        play = (match, _length(match)) if what in ("this replay", "feedback") else None
        return what, self._desk.game, play, dict(self._typed)

    def _link_box(self, what: str) -> Node | None:
        """page/published.js does the copying. A link that is out of date is not shown."""
        stood, link = self._made
        if stood != self._as_it_stands(what):
            return None
        box = node("input", "", type="text", value=link)
        copy = node("button", "button primary copy", "Copy")
        remark = what != "feedback" and self._page["remark"]
        return column(
            node("div", "row link", labelled("Link", box), copy), remark and muted(remark)
        )

    def _play(self) -> Feedback | None:
        """The person's own game on the board, or else the last that they finished."""
        desk = self._desk
        if not desk.keeper.own and _length(desk.match):
            with suppress(GameError):  # Cards are still hidden from someone at this screen.
                replay, standing = self._replay_to_send(), feedback.standing_of(desk.match)
                return Feedback(replay.game, "", "", replay, tuple(desk.people), standing)
        return self._finished

    def _ended(self, _match: Any) -> None:
        self._finished = self._play()

    def _feedback(self) -> Any:
        name, comment = (text.strip() for text in self._typed.values())
        if not ((play := self._play()) or comment):
            raise GameError("There is nothing to send yet. Play a little, or write a comment.")
        if too_long := next((n for n, text in self._typed.items() if len(text) > _LIMITS[n]), ""):
            raise GameError(f"Your {too_long} is over {_LIMITS[too_long]:,} letters. Shorten it.")
        return replace(play or Feedback(self._desk.game.name), name=name, comment=comment).to_data()

    def _feedback_file(self) -> Outgoing:
        data = self._feedback()
        if len(text := json.dumps(data)) > feedback.MAX_BYTES:
            raise GameError("This game is too long to send. Start a new one, and send that.")
        return Outgoing("-".join(["feedback", data["game"], *data["name"].split()]), text)

    def _type(self, name: str, text: Any) -> None:
        self._typed[name] = str(text)
        saves().remember("feedback", name, self._typed[name])

    def _feedback_tab(self, actions: Actions) -> Node:
        def box(tag: str, name: str, **more: Any) -> Node:
            more |= {"type": "text", "value": self._typed[name], "data_live": True}
            return actions.control(tag, name, partial(self._type, name), **more)

        prompt = "What was fun? Where were you lost?"
        return column(
            labelled(
                "Tell the designer what you think", box("textarea", "comment", placeholder=prompt)
            ),
            labelled("Your name", box("input", "name", placeholder="If you like")),
            row(
                node("button", "button primary", "Save as a file", data_save="feedback"),
                actions.button(
                    "Make a link", partial(self._make, "feedback", "feedback", self._feedback)
                ),
            ),
            self._link_box("feedback"),
            muted(
                "A replay of your game goes with it. " if self._has_play() else "",
                "This page sends nothing by itself: give the file or the link to the designer.",
            ),
        )

    def _has_play(self) -> bool:
        desk = self._desk
        is_secret = not is_real_time(desk.game) and desk.sitting.seed_is_secret
        return bool(self._finished or (_length(desk.match) and not (desk.keeper.own or is_secret)))


def rules_in_words(rules: Mapping[str, Value]) -> str:
    named = [f"{rule_title(name)} {value_words(value)}" for name, value in rules.items()]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = ["more"]
    return joined(named) if named else ""


def _length(match: Any) -> int:
    return int(match.tick if is_real_time(match.game) else match.made)
