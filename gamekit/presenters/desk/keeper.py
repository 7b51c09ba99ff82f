"""A match in progress and changed rules outlive a reload, and what replaces them can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, Protocol
from urllib.parse import parse_qs

from gamekit.core import Game, GameError
from gamekit.core.errors import explain
from gamekit.presenters.desk.bookmark import Bookmark, Kept

Reason = Literal["changed", "given up", "watching"]
"""Why a match is replaced. "given up" is New game or Retry; "watching" is someone else's match."""

MOST_ASIDE = 12
_LONGEST_SHARED_SEED = 18  # digits


class Keepable(Protocol):
    """A board or a stage, as its keeper sees it."""

    def snapshot(self) -> Kept: ...

    def restore(self, kept: Kept) -> None: ...

    def deal(self, game: Game, seed: int | None) -> None: ...

    def keeping_changed(self) -> None: ...


def shared_seed(query: str) -> int | None:
    """The seed in an address that ends like `?seed=42`."""
    text = parse_qs(query.lstrip("?")).get("seed", [""])[0]
    return int(text) if text.isdecimal() and len(text) <= _LONGEST_SHARED_SEED else None


class Keeper:
    """`opening` is the game that the board was made with. Nothing is stored before `arrive`."""

    def __init__(self, board: Keepable, opening: Game, bookmark: Bookmark, resumes: bool) -> None:
        self.board, self.opening, self.bookmark = board, opening, bookmark
        self.resumes = resumes
        """Whether the match that was left goes back on the board. If not, it is only offered."""
        self.follows_links = True
        self.aside: list[Kept] = []
        """What was replaced, the latest first."""
        self.own: Kept | None = None
        """The person's own match, while they are watching another."""
        self.left: Kept | None = None
        """What was on the board when the person last had it open."""
        self.trouble = ""
        """Why the last thing could not be stored, if it could not."""
        self.arrived = self._busy = self._own_was_seen = False
        self._link: int | None = None
        self._stored: Kept | None = None
        self._stored_aside: list[Kept] = []

    def arrive(self, query: str) -> str:
        """Take up a link's seed, or what was left. Gives what to tell the person.

        Call it once the board is on a screen: a preheated kernel has run its cells before it
        knows who is visiting.
        """
        if self.arrived:
            return ""
        self.arrived, words = True, ""
        self._link = shared_seed(query) if self.follows_links else None
        with self._storing():
            self.left = self._stored = self.bookmark.read()
            self._merge_aside()
        now, trouble = self.board.snapshot(), self.trouble
        if not (self.own or self._is_work(now)):
            with self._alone():
                words = self._take_up()
        elif self.left and not self.left.leads_to(self.own or now):
            self._offer_left()
        if self.left or self.aside or self._is_work(now):
            self.keep()
        self.trouble = self.trouble or trouble
        self.board.keeping_changed()
        return words

    def keep(self, *, played: bool = False) -> None:
        """Store the board as it stands. A watched match becomes the person's once they `played`."""
        if self._busy:
            return
        if played and self.own:
            own, self.own = self.own, None
            self._set_aside_if_lost(own, self.board.snapshot(), one_control=False)
        if self.arrived:
            with self._storing():
                self._store(replace(self.own or self.board.snapshot(), link=self._link))
        self.board.keeping_changed()

    @contextmanager
    def replacing(self, reason: Reason = "changed") -> Iterator[None]:
        """Goes round whatever puts another match on the board. The outermost reason counts."""
        if self._busy:
            yield
            return
        before = self.own or self.board.snapshot()
        with self._alone():
            yield
        if reason != "watching":
            one_control, self.own = self.own is None, None
            before = replace(before, given_up=reason == "given up" and one_control)
            self._set_aside_if_lost(before, self.board.snapshot(), one_control)
        else:
            self._own_was_seen |= self.arrived and self.own is None
            self.own = before
        self.keep()

    @property
    def ways_back(self) -> list[Kept]:
        """A board that was made only to show a replay has no match of its own to go back to."""
        if self.own and (self._own_was_seen or self._is_work(self.own)):
            return [self.own, *self.aside]
        return self.aside

    def go_back(self, kept: Kept) -> None:
        """Put one of `ways_back` on the board. What it replaces is set aside in its turn."""
        with self.replacing():
            self.board.restore(kept)
            self.aside = [other for other in self.aside if other != kept]

    def let_go(self, kept: Kept) -> None:
        self.aside = [other for other in self.aside if other != kept]
        self.keep()

    def _take_up(self) -> str:
        left, link = self.left, self._link
        if left and self.resumes and (link in (None, left.link) or self._is_links_deal(left)):
            try:
                return self._resume(left)
            except Exception as error:
                self._set_aside(left)
                return f"The game that you left can't be opened. {explain(error)}"
        if link is not None:
            self.board.deal(self.opening, link)
        self._offer_left()
        return ""

    def _resume(self, left: Kept) -> str:
        link, changed = self._link, left.rules != self.opening.rules
        other_deal = link not in (None, left.replay.seed)
        if left.over or (other_deal and not left.progress):
            self.board.deal(self.opening.with_rules(**left.rules), link)
        else:
            self.board.restore(left)
        if left.is_under_way:
            way = f" For this link's deal, type {link} in the Seed box." * other_deal
            return f"Welcome back: this is the game that you left.{way}"
        return "Welcome back: the rules are as you left them." * changed

    def _offer_left(self) -> None:
        # Each run of a cell makes a board, and those would soon crowd out all else.
        if self.left and self._is_work(self.left):
            self._set_aside(replace(self.left, given_up=not self.resumes))

    def _is_links_deal(self, kept: Kept) -> bool:
        return (kept.replay.seed, kept.rules) == (self._link, self.opening.rules)

    def _is_work(self, kept: Kept) -> bool:
        return kept.is_under_way or kept.rules != self.opening.rules

    def _set_aside_if_lost(self, before: Kept, after: Kept, one_control: bool) -> None:
        """A person who moves a rule's control to a new value has lost nothing but the match."""
        usual = self.opening.rules
        moved = [name for name, value in before.rules.items() if value != after.rules.get(name)]
        lost = [n for n in moved if n != "level" and before.rules[n] != usual.get(n)]
        tuned = one_control and len(moved) == 1 and after.rules.get(moved[0]) != usual.get(moved[0])
        deals = [(kept.replay.seed, kept.replay.moves, kept.seats) for kept in (before, after)]
        carried_on = deals[0] == deals[1] or before.leads_to(after)
        if (before.is_under_way and not carried_on) or (lost and not tuned):
            self._set_aside(before)

    def _set_aside(self, kept: Kept) -> None:
        others = [
            other
            for other in self.aside
            if not (other.given_up and kept.given_up)
            and not (other.leads_to(kept) and not kept.given_up)
        ]
        self.aside = [kept, *(other for other in others if other != kept)]
        while len(self.aside) > MOST_ASIDE:
            self.aside.remove(min(self.aside[:0:-1], key=_worth))

    def _store(self, now: Kept) -> None:
        found = self.bookmark.read()
        if found and found != self._stored and self._is_work(found) and not found.leads_to(now):
            self._set_aside(found)  # The same game is open in another tab.
        if self.aside != self._stored_aside:
            self._merge_aside()
            self.bookmark.write_aside(self.aside)
            self._stored_aside = list(self.aside)
        if found != now or (found and found.link != now.link):
            self.bookmark.write(now)
        self._stored = now

    def _merge_aside(self) -> None:
        stored = self.bookmark.read_aside()
        self.aside += [k for k in stored if k not in self._stored_aside and k not in self.aside]
        self._stored_aside = stored

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    @contextmanager
    def _storing(self) -> Iterator[None]:
        """The game plays on without its store, and the ways back last as long as the page."""
        self.trouble = ""
        try:
            yield
        except GameError as error:
            self.trouble = f"This game will not survive a reload. {error}"


def _worth(kept: Kept) -> tuple[bool, bool]:
    return not kept.given_up, kept.is_under_way or bool(kept.rules.get("layout"))
