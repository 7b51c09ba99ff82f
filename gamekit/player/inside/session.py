"""One game in a worker: its presenter, and the desk around it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from gamekit.core import Game, GameError, Replay
from gamekit.core.errors import FAILURES, explain
from gamekit.core.game import is_real_time
from gamekit.core.hooks import hook
from gamekit.library.replays import MAX_BYTES
from gamekit.link.link import Link, Request, uploaded
from gamekit.link.transfers import Outgoing
from gamekit.parts.files import decode
from gamekit.parts.levels import has_levels
from gamekit.player.inside import tabs
from gamekit.player.inside.nodes import Actions, Node, column, labelled, node, note, row
from gamekit.player.inside.wires import Post, WorkerCanvas, WorkerPort, as_json
from gamekit.presenters.board.set_up import has_set_up
from gamekit.presenters.desk.way_back import way_back_words
from gamekit.presenters.painting.surface import Surface

_NOT_KEPT = "This browser is not keeping saves, so the game will not survive a reload."


class Session:
    """The page has two links to it: "picture" is the surface's, and "desk" has all the rest.

    It is also the port of the presenter's own link, whose news it turns into the desk's nodes.
    `tabs`, `files` (by a button's `data_save`) and `on_arrival` may be added to before `start`.
    """

    def __init__(
        self,
        post: Post,
        game: Game,
        rules_page: Node | None = None,
        seats: Sequence[str] | None = None,
    ) -> None:
        self._seats = seats
        self._post, self._page = post, WorkerPort(post, "desk")
        self.links = {"desk": Link(self._page), "picture": Link(WorkerPort(post, "picture"))}
        self.links["desk"].hear, self.links["desk"].answer = self._heard, self._answer
        self._values: dict[str, Any] = {"position": (0, 0)}
        self._actions, self._acts, self._changed = Actions(), 0, True
        self._note = self._tab_note = self._trouble = ("", "")
        self._unfolded = False
        self.surface = Surface(self.links["picture"], WorkerCanvas(post))
        self.presenter = desk = self._new_presenter(game)
        desk.on_end.append(self._ended)
        self.tabs: dict[str, tabs.Tab] = {"Rules": tabs.RulesTab(desk, rules_page)}
        if game.declared:
            self.tabs["Change"] = tabs.ChangeTab(desk)
        self.tabs["Playtest"] = lambda actions: self._playtest(actions)
        if is_real_time(game) and hook(game, "score"):
            self.tabs["Scores"] = partial(tabs.scores_tab, desk)
        elif not is_real_time(game) and has_set_up(game):
            self.tabs["Set-up"] = partial(tabs.set_up_tab, desk)
        self.tabs["Replay"] = partial(tabs.replay_tab, desk, lambda: self._values["position"])
        self._tab = "Rules"
        self.files: dict[str, Callable[[], Outgoing]] = {}
        self.on_arrival: list[Callable[[], object]] = []

    def start(self) -> None:
        self.links["picture"].share(aspect=1.4, controls={})
        self.presenter.start()
        self._show()
        self._page.send({"type": "open", "stage": is_real_time(self.presenter.game)})

    def receive(self, to: str, message: Request, buffers: Sequence[bytes] = ()) -> None:
        self._changed |= to == "desk"
        self.links[to].receive(message, buffers)
        while self.on_arrival and self.presenter.keeper.arrived:
            self.on_arrival.pop()()
        self._show()

    def share(self, name: str, value: Any) -> None:
        self._values[name], self._changed = value, True

    def send(self, content: Request, buffers: Sequence[bytes] | None = None) -> None:
        self._changed = True
        match content:
            case {"type": "note", "text": text, "tone": tone}:
                self._note = (text, tone)
            case {"type": "tab", "title": title} if title in self.tabs:
                self._tab = title
            case {"type": "scroll"}:
                self._page.send(content)

    def _new_presenter(self, game: Game) -> Any:
        return _presenter(Link(self), self.surface, game, self._seats)

    @cached_property
    def _playtest(self) -> Any:
        from gamekit.player.inside.playtest_tab import PlaytestTab

        return PlaytestTab(self.presenter, self._page)

    def _heard(self, event: Request) -> None:
        if event["type"] == "playtest":
            self._playtest.heard(event["news"])
        elif event["type"] == "kept":
            self._trouble = ("" if event["is_kept"] else _NOT_KEPT, "")
        elif action := self._actions.get(event["name"]):
            self._acts, self._tab_note = self._acts + 1, ("", "")
            try:
                action(event.get("value"))
            except FAILURES as error:
                self._tab_note = (explain(error), "bad")

    def _answer(self, request: Request) -> Outgoing | None:
        desk = self.presenter
        if request["ask"] in self.files:
            return self.files[request["ask"]]()
        if request["ask"] == "replay":
            replay = desk.match.replay() if is_real_time(desk.game) else desk.replay_to_save()
            return Outgoing(f"{replay.game}-{replay.seed}.json", replay.to_json())
        if request["ask"] != "open_replay":
            raise GameError("This page asked for something that is not here. Reload it.")
        desk.open_replay(Replay.from_json(decode(uploaded(request, MAX_BYTES)[0])))
        return None

    def _ended(self, match: Any) -> None:
        """Whoever takes a result must play its replay again: the game's code could forge it."""
        director = getattr(self.presenter, "director", None)
        result = {
            "replay": as_json(match.replay().to_data()),
            "help": director.help if director else "",
        }
        self._post("result", as_json(result), [])

    def _show(self) -> None:
        if not self._changed:
            return
        actions, share = Actions(), self._page.share
        share("above", note(self._values.get("warning", ""), "bad"))
        share("below", self._below(actions))
        share("beside", self._beside(actions))
        self._actions, self._changed = actions, False

    def _below(self, actions: Actions) -> Node:
        hear, keeper = self.presenter.link.receive, self.presenter.keeper
        kinds = {name: tool.kind for name, tool in self.presenter.tools().items()}
        tools = [
            actions.button(
                tool["text"],
                partial(hear, {"type": "tool", "name": name}),
                kinds.get(name, ""),
                f"tool {name}",
                disabled=not tool["enabled"],
                hidden=not tool["shown"],
            )
            for name, tool in self._values.get("tools", {}).items()
        ]
        seed = self._values.get("seed", {"shown": False})
        box = seed["shown"] and actions.control(
            "input",
            "seed",
            lambda text: hear({"type": "seed", "text": text}),
            type="text",
            value=seed["text"],
            placeholder="" if seed["text"] else "secret",
        )
        trouble = (keeper.trouble, "bad") if keeper.trouble else self._trouble
        return column(
            row(*tools, box and node("div", "seed", labelled("Seed", box))),
            note(*self._note),
            self._ways_back(actions),
            note(*trouble),
        )

    def _ways_back(self, actions: Actions) -> Node:
        keeper = self.presenter.keeper
        ways = keeper.ways_back
        self._unfolded &= len(ways) > 1

        def go_back(kept: Any) -> None:
            self._unfolded = False
            self.presenter.attempt(partial(keeper.go_back, kept))

        rows = [
            row(
                actions.button(
                    way_back_words(kept, keeper.opening), partial(go_back, kept), name=f"way {at}"
                ),
                kept is not keeper.own
                and actions.button("Forget it", partial(keeper.let_go, kept), "quiet", f"no {at}"),
            )
            for at, kept in enumerate(ways if self._unfolded else ways[:1])
        ]
        if len(ways) > len(rows):
            unfold = partial(setattr, self, "_unfolded", True)
            rows[0].append(actions.button(f"{len(ways) - 1} older", unfold, "quiet"))
        return column(*rows, kind="way-back")

    def _beside(self, actions: Actions) -> Node:
        bar = [
            actions.button(
                title,
                partial(setattr, self, "_tab", title),
                "tab" + " current" * (title == self._tab),
                f"tab {title}",
                role="tab",
                aria_selected=str(title == self._tab).lower(),
            )
            for title in self.tabs
        ]
        try:
            body = self.tabs[self._tab](actions)
        except FAILURES as error:
            body = note(explain(error), "bad")
        return node(
            "div",
            "column tabs",
            node("div", "row tab-bar", *bar, role="tablist"),
            note(*self._tab_note),
            node("div", "tab-body", body, role="tabpanel", aria_label=self._tab, tabindex=0),
            # A refused value leaves all else as it was, and its control must still go back.
            data_acts=self._acts,
        )


def _presenter(link: Link, surface: Surface, game: Game, seats: Sequence[str] | None) -> Any:
    """Each is imported only if it is needed: the browser compiles every module at each start."""
    if is_real_time(game):
        from gamekit.presenters.stage.stage import StagePresenter

        return StagePresenter(link, surface, game, seats=seats)
    from gamekit.presenters.board.board import BoardPresenter
    from gamekit.presenters.board.play import PlayPresenter

    if has_levels(game):
        from gamekit.presenters.board.levels import LevelPresenter

        return LevelPresenter(link, BoardPresenter(surface), game, seats=seats)
    return PlayPresenter(link, BoardPresenter(surface), game, seats=seats)
