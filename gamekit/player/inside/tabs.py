"""The tabs beside a game. The one on show gives its nodes afresh whenever anything changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gamekit.core import Game
from gamekit.core.arcade import score_words
from gamekit.core.errors import FAILURES
from gamekit.core.replay import Replay
from gamekit.core.rules import Value
from gamekit.player.inside.nodes import (
    Actions,
    Node,
    column,
    from_html,
    labelled,
    muted,
    node,
    note,
    row,
)
from gamekit.presenters.board import set_up
from gamekit.presenters.desk import rule_controls
from gamekit.presenters.desk.rules_page import rules_html
from gamekit.presenters.desk.saves import saves

Tab = Callable[[Actions], Node]
_LONGEST_NAME = 40


def rules_nodes(game: Game, opening: Game) -> Node:
    from gamekit.classroom.markup import rendered

    return node("div", "prose", *from_html(rules_html(game, opening, rendered)))


class RulesTab:
    """`first` is the page for the opening rules, made ahead, since Markdown is slow to load."""

    def __init__(self, desk: Any, first: Node | None) -> None:
        self._desk, self._rules, self._page = desk, desk.opening.rules, first

    def __call__(self, _actions: Actions) -> Node:
        game = self._desk.game
        if self._page is None or game.rules != self._rules:
            self._rules, self._page = game.rules, rules_nodes(game, self._desk.opening)
        return self._page


class ChangeTab:
    def __init__(self, desk: Any) -> None:
        self._desk, self._shown = desk, rule_controls.shown_at_first(desk.game)
        self._refused: tuple[Game | None, str, Any, str] = (None, "", None, "")
        """The game at the time, the rule, the value and the reason."""

    def __call__(self, actions: Actions) -> Node:
        game, usual = self._desk.game, self._desk.opening
        names = list(game.declared)
        if not names:
            return muted("This game has no rules to change.")
        if self._refused[0] is not game:
            self._refused = (None, "", None, "")
        more = names[self._shown :]
        to_reset = rule_controls.to_reset(game, usual)
        return column(
            *(self._rule(actions, name) for name in names[: self._shown]),
            note(self._refused[3] * (not self._refused[1]), "bad"),
            row(
                more and actions.button(f"Show {len(more)} more", self._show_all),
                to_reset and actions.button("Reset the rules", partial(self._offer, to_reset)),
            ),
        )

    def _show_all(self) -> None:
        self._shown = len(self._desk.game.declared)

    def _rule(self, actions: Actions, name: str) -> Node:
        game, usual = self._desk.game, self._desk.opening
        control = rule_controls.control_of(game, name)
        kind, title, value, options, span, digits = control[:6]
        _, refused, typed, why = self._refused
        moved = partial(self._moved, name)
        box = partial(
            actions.control, "textarea" if kind == "lines" else "input", f"={name}", moved
        )
        if kind == "choice":
            field = actions.choice(title, options, value, moved, f"={name}")
        elif kind == "switch":
            field = node(
                "label", "field", box(type="checkbox", checked=value), node("b", "", title)
            )
        elif kind == "slider":
            step = 10 ** -(digits or 0)
            slider = box(type="range", min=span[0], max=span[1], step=step, value=value)
            field = labelled(title, slider, node("output", "", f"{value:.{digits or 0}f}"))
        elif kind == "number":
            field = labelled(title, box(type="number", step="any", value=str(value)))
        else:  # Refused text stays in its box, to be mended and not typed again.
            text = typed if refused == name else value
            field = labelled(title, box(type="text", value=text, placeholder=control.hint))
        changed = "changed" * (game.rules[name] != usual.rules[name])
        remark = muted(*from_html(rule_controls.remark_on(game, usual, name)))
        return column(field, remark, note(why * (refused == name), "bad"), kind=f"rule {changed}")

    def _moved(self, name: str, value: Value) -> None:
        self._offer(rule_controls.moved_to(self._desk.game, name, value), name)

    def _offer(self, rules: dict[str, Value], name: str = "") -> None:
        game, self._refused = self._desk.game, (None, "", None, "")
        try:
            self._desk.change_rules(game.with_rules(**rules))
        except FAILURES as error:
            self._refused = (game, name, rules.get(name), rule_controls.refusal_words(game, error))


def set_up_tab(play: Any, actions: Actions) -> Node:
    game, choices = play.game, set_up.seat_choices(play.game, play.seats.kinds)

    def start(name: str) -> None:
        play.restart(set_up.starting_from(game, name))

    def seat(number: int, kind: str) -> None:
        play.reseat([kind if at == number else old.kind for at, old in enumerate(choices)])

    starts = [
        actions.button(name, partial(start, name), "choice" + " current" * chosen, f"from {name}")
        for name, chosen in set_up.starts(game).items()
    ]
    seats = [
        actions.choice(title, options, kind, partial(seat, at), f"seat {at}")
        for at, (title, kind, options) in enumerate(choices)
    ]
    return column(starts and node("b", "", "Start from"), row(*starts), *seats)


def scores_tab(stage: Any, actions: Actions) -> Node:
    from gamekit.presenters.stage.leaderboard import NO_NAME, about, board_of, player_name

    def named(typed: str) -> None:
        saves().remember("stage", "name", " ".join(typed.split())[:_LONGEST_NAME])

    def watch(data: Any) -> None:
        stage.open_replay(Replay.from_data(data))

    entries, name = board_of(stage.game), player_name()
    lines = [
        node(
            "div",
            "row score",
            node("i", "", str(place)),
            node("span", "", entry.name),
            node("b", "", score_words(stage.game, entry.score)),
            entry.replay_data
            and actions.button("Watch", partial(watch, entry.replay_data), "quiet", f"run {place}"),
        )
        for place, entry in enumerate(entries, 1)
    ]
    typed = name * (name != NO_NAME)
    box = actions.control("input", "name", named, type="text", value=typed, placeholder=NO_NAME)
    return column(labelled("Your name", box), column(*lines, kind="scores"), muted(about(entries)))


def replay_tab(desk: Any, position: Callable[[], Any], actions: Actions) -> Node:
    at, length, *rolling = position()

    def go_to(place: Any) -> None:
        desk.scrub(max(0, min(int(place), length)))

    # A mutable world goes back by playing from the start, which is too slow for a drag.
    slider = actions.control(
        "input", "scrub", go_to, type="range", min=0, max=length, value=at, data_live=bool(rolling)
    )
    roll = "Stop" if any(rolling) else "Play it back"
    resume = desk.play_on if rolling else desk.take_over
    return column(
        labelled("Move" if rolling else "Tick", slider, node("output", "", str(at))),
        row(
            actions.button("Back", partial(go_to, at - 1), disabled=at == 0),
            actions.button("Forward", partial(go_to, at + 1), disabled=at == length),
            rolling and actions.button(roll, desk.toggle_rolling, name="roll", disabled=not length),
            actions.button("Play on from here", resume, "primary", disabled=at == length),
        ),
        row(
            node("button", "button", "Save this replay", data_save="replay"),
            node("button", "button", "Open a replay", data_open="open_replay"),
        ),
        muted(
            "A replay holds the rules, the seed and the moves. Anyone can open it and take over."
        ),
    )
