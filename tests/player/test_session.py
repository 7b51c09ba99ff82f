"""The worker's side of the player, with no browser."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.player import parts
from gamekit.player.inside.playtesting import playtest
from gamekit.player.inside.saves import BrowserSaves
from gamekit.player.inside.session import Session
from gamekit.player.inside.sharing import Sharing
from gamekit.presenters.desk.saves import keep_in
from tests.support.presenting import SCREEN
from tests.support.published import PHYSICS

SAMPLE = Path(__file__).parents[1] / "samples" / "player-saves-1.json"


@pytest.fixture(autouse=True)
def back_to_the_database():
    yield
    keep_in(None)


class Visit:
    def __init__(self, game, stored=None, page=None):
        self.stored, self.values, self.sent = {} if stored is None else stored, {}, []
        keep_in(BrowserSaves(self.post, self.stored))
        self.session = Session(self.post, game)
        self.desk = self.session.presenter
        if page:
            Sharing(self.session, page)
        self.session.start()
        self.session.receive("picture", {"type": "screen", **SCREEN})

    def post(self, to, text, _buffers):
        self.sent.append((to, message := json.loads(text)))
        if to == "saves":
            self.stored.update([message])
        elif "share" in message:
            self.values[message["share"]] = message["value"]

    def act(self, name, value=None):
        assert f'"data-act": "{name}"' in json.dumps(self.values)
        self.session.receive("desk", {"type": "act", "name": name, "value": value})

    def shows(self, words):
        return words in json.dumps(self.values, ensure_ascii=False)


def test_a_changed_rule_shows_everywhere_and_outlives_a_reload():
    visit = Visit(gk.load("warm_up_dj"))
    visit.act("tab Change")
    visit.act("=hand_size", "99")
    assert visit.desk.game.hand_size == 5
    assert '"data-tone": "bad"' in json.dumps(visit.values["beside"])
    visit.act("=hand_size", "4")
    assert visit.shows("Was 5.")
    again = Visit(gk.load("warm_up_dj"), visit.stored)
    assert again.shows("Hand size 4 (was 5)")
    again.act("tab Change")
    again.act("Reset the rules")
    assert again.desk.game.hand_size == 5
    assert again.shows("Back to your rules (hand size 4)")


def test_a_playtests_findings_come_back_with_games_to_watch():
    game = gk.load("warm_up_dj", hand_size=1)
    visit = Visit(game)
    visit.act("tab Playtest")
    visit.act("Bots", "1")
    visit.act("Games", "1")
    visit.act("Playtest it")
    [order] = [
        m["message"]["order"]
        for to, m in visit.sent
        if to == "desk" and "order" in m.get("message", ())
    ]

    def pass_on(_to, news, _buffers):
        visit.session.receive("desk", {"type": "playtest", "news": news})

    playtest(pass_on, game, json.loads(order))
    assert visit.shows("100 games")
    assert not visit.shows("Stop")
    visit.act("game 0 0")
    assert visit.shows("Replay: move 0 of")


def test_saves_of_format_1_open_whole():
    stored = json.loads(SAMPLE.read_text("utf-8"))
    visit = Visit(gk.load("invaders"), stored)
    visit.act("tab Scores")
    assert visit.shows('"Sample"')
    assert visit.shows("Best: 120")


def test_the_best_scores_are_kept_whichever_way_is_best():
    saves = BrowserSaves(lambda *_: None, {})
    for number in range(50):
        saves.add_score("game", {}, f"run {number}", number * 7 % 25, None)
    every = [(number * 7 % 25, f"run {number}") for number in range(50)]
    for lowest in (True, False):
        best = sorted(every, key=lambda run: run[0] if lowest else -run[0])[:10]
        assert [(s.score, s.name) for s in saves.leaderboard("game", {}, lowest, 10)] == best


def test_all_that_a_game_needs_at_run_time_works_with_no_compiled_package(tmp_path):
    for name, data in parts.toolkit_files().items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    modules = [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in parts.toolkit_files()
        if name.endswith(".py") and name.startswith(("gamekit/pr", "gamekit/pl", "gamekit/co"))
    ]
    script = f"""
import sys
sys.path.append({str(tmp_path)!r})
import {", ".join(modules)}
import gamekit as gk
from gamekit.core.errors import near_miss
from gamekit.library.shelf import names
from gamekit.player.inside.trial import scenes_of
gk.Deck, gk.Board, gk.Sprites, gk.Sound, gk.reskin, near_miss("tael", ["teal"])
for name in set(names()) - set({PHYSICS}):
    next(scenes_of(gk.load(name))).svg()
gk.Match("dinner_party").read("I am an archtiect")
from gamekit.parts.files import decode
assert decode("café".encode("windows-1252")) == "café"
from gamekit.player.inside.playtesting import playtest
said = []
order = dict(rules=dict(hand_size=2), bot="random", games=20)
playtest(lambda to, text, _: said.append(text), gk.load("warm_up_dj", hand_size=1), order)
assert '"error"' not in said[-1] and "Games won" in said[-1], said[-1]
"""
    run = subprocess.run([sys.executable, "-I", "-S", "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
