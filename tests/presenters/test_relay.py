"""A stage that is played in a browser, and played again on the server."""

import json

import pytest

import gamekit as gk
from gamekit.core import Replay, Rng
from gamekit.library.runs import Run
from gamekit.player.inside.saves import BrowserSaves
from gamekit.presenters.desk import saves
from gamekit.presenters.painting.surface import Surface
from gamekit.presenters.relay import stages
from gamekit.presenters.relay.following import caught_up
from gamekit.presenters.relay.stages import BrowserEnd, ServerEnd
from gamekit.presenters.stage.leaderboard import board_of
from tests.support.presenting import SCREEN, End, WordCanvas


class Tally(gk.Game):
    """A point for each tick with space held."""

    ticks: int = gk.rule(400, 1, 1000)
    worth: int = gk.rule(1, 1, 9)

    def start(self, rng):
        return 0, 0

    def step(self, state, inputs, rng):
        return state[0] + 1, state[1] + self.worth * ("space" in inputs[0].held)

    def outcome(self, state):
        return gk.win() if state[0] >= self.ticks else None

    def score(self, state, player):
        return state[1]

    def look(self, state):
        return gk.scene.Scene(100, 100, [])


class Both:
    """Each end has its own place for saves, and hears the other only through JSON."""

    def __init__(self, game=None):
        game, self.picture, self.desk = game or Tally(), End(), End()
        self.up, self.down, self.saves = [], [], BrowserSaves(lambda *_: None, {})
        surface = Surface(self.picture.link, WordCanvas())
        self.browser = BrowserEnd(End().link, surface, game, self.posting(self.up))
        self.server = ServerEnd(self.desk.link, Surface(End().link, WordCanvas()), game)
        self.server.start()
        self.server.open(self.posting(self.down), "")
        self.settle()
        self.tell("screen", **SCREEN)

    @staticmethod
    def posting(box):
        return lambda message: box.append(json.loads(json.dumps(message)))

    def in_browser(self, action):
        saves.keep_in(self.saves)
        try:
            action()
        finally:
            saves.keep_in(None)

    def settle(self):
        while self.up or self.down:
            while self.down:
                self.in_browser(lambda: self.browser.hear(self.down.pop(0)))
            while self.up:
                self.server.hear(self.up.pop(0))

    def tell(self, kind, settle=True, **details):
        self.in_browser(lambda: self.picture.tell(kind, **details))
        if settle:
            self.settle()

    def do(self, action):
        self.tell("action", action=action)

    def play(self, ticks, keys="space", settle=True):
        for _ in range(ticks // 10):
            self.tell("beat", settle, inputs=[keys] * 10)

    @property
    def words(self):
        return json.dumps(self.picture.values["controls"])

    @property
    def notes(self):
        return " ".join(e["text"] for e in self.desk.events if e["type"] == "note")


def ranked(game=None):
    return [entry.score for entry in board_of(game or Tally())]


def test_the_servers_own_score_is_ranked_once_and_the_browser_is_told():
    both, ended = Both(), []
    both.server.on_end.append(ended.append)
    both.do("play")
    both.play(100)
    assert both.server.match.tick == 0, "Nothing is sent for each beat."
    both.play(300, "")
    both.do("watch")
    both.play(400)
    assert (ranked(), len(ended)) == ([100], 1)
    assert "Best: 100" in both.words


def test_a_reload_and_the_way_back_find_the_run(monkeypatch):
    monkeypatch.setattr(stages, "REPORTED_EVERY", 300)
    both = Both()
    both.do("play")
    both.play(320)
    assert Both().browser.match.state == (300, 300)
    both.do("restart")
    assert both.server.match.tick == 0
    both.server.keeper.go_back(both.server.keeper.ways_back[0])
    both.settle()
    assert both.browser.match.state == (320, 320)


def test_a_rule_changed_on_the_server_holds_in_the_browser_and_the_run_is_not_ranked():
    both = Both()
    both.do("play")
    both.play(100)
    both.do("pause")
    both.server.change_rules(Tally(worth=5))
    both.settle()
    both.do("play")
    both.play(300)
    assert both.browser.match.state == both.server.match.state == (400, 1600)
    assert ranked() == ranked(Tally(worth=5)) == []
    assert "the rules changed on the way" in both.words


def test_a_score_is_watched_in_the_browser_and_taken_over_unranked():
    both = Both()
    both.do("play")
    both.play(400)
    both.server.open_replay(Replay.from_data(board_of(Tally())[0].replay_data))
    both.settle()
    both.play(50, "")
    both.do("take")
    assert both.server.match.state == (50, 50)
    both.do("play")
    both.play(350, "")
    assert both.server.match.state == (400, 50)
    assert ranked() == [400]


@pytest.mark.parametrize(
    ("forged", "said"),
    [
        ({"moves": [[10, "space"]]}, "It goes another way"),
        ({"moves": [[500, "space"]]}, "It ends at tick 400"),
        ({"moves": [[10**9, "space"]]}, "too long"),
        ({"moves": [[400, "space|space"]]}, "2 seats"),
        ({"game": "invaders"}, "not of"),
        ({"rules": {"worth": 1000}}, "worth"),
        ({"changes": [[1, "worth", [[]]]]}, "could not check"),
        ({"seed": None}, "damaged"),
    ],
)
def test_a_forged_end_is_not_ranked(forged, said):
    both = Both()
    both.do("play")
    both.play(400, settle=False)
    *_, last = both.up
    both.server.hear(last | {"replay": last["replay"] | forged})
    assert said in both.notes
    assert ranked() == []


def test_help_that_the_server_can_see_counts_though_the_browser_hides_it():
    both = Both()
    both.do("play")
    both.play(300)
    both.do("pause")
    both.tell("action", False, action="rewind")
    both.tell("action", False, action="play")
    both.play(300, settle=False)
    both.up[:] = [moment | {"help": ""} for moment in both.up]
    both.settle()
    assert both.server.match.outcome
    assert ranked() == []


def test_a_check_has_a_limit(monkeypatch):
    monkeypatch.setattr(stages, "CHECK_SECONDS", -1)
    both = Both()
    both.do("play")
    both.play(400)
    assert "to play again" in both.notes
    assert ranked() == []


@pytest.mark.parametrize("seed", range(5))
def test_catching_up_gives_what_playing_from_the_start_gives(seed):
    rng, leader, follower = Rng(seed), Run(Tally(ticks=1000)), None
    for _ in range(40):
        for _ in range(rng.randint(0, 3)):
            deed = rng.choice(["play", "play", "rewind", "rule"])
            if deed == "rewind":
                leader.rewind(rng.randint(1, 12))
            elif deed == "rule":
                leader.change_rules(worth=rng.randint(1, 3))
            else:
                keys = gk.Input(held=rng.choice([[], ["space"]]))
                for _ in range(rng.randint(1, 8)):
                    leader.step(keys)
        follower = caught_up(follower, leader.replay(), Tally(), 9)
        assert (follower.state, follower.game) == (leader.state, leader.game)
        assert follower.replay() == leader.replay()
