"""Sparks, words, shakes, flashes and sounds that rules ask for, and the pointer in the world."""

import json
import time
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import gamekit as gk
from gamekit.classroom.rooms.choices import Choice
from gamekit.classroom.rooms.room import Room
from gamekit.core import Replay
from gamekit.scene import Camera, Circle, Group, Rect, Scene, Text, button
from gamekit.scene.effects import Burst, Flash
from gamekit.scene.sparks import MOST_AT_ONCE, Sparks
from gamekit.widgets.rooms.view import RoomView
from tests.support.duel import DASH, Duel
from tests.support.presenting import SCREEN, Page, StagePage

DASHES = "space +space"
SAMPLES = Path(__file__).parents[1] / "samples"


class Plain(Duel):
    def celebrate(self, x, y):
        pass


class Scrolling(Duel):
    """Twice life size, with the first player in the middle."""

    def step(self, state, inputs, rng):
        super().step(state, inputs, rng)
        state.aim = inputs[0].world_pointer

    def look(self, view):
        return Scene(400, 300, [Camera([], follow=tuple(view.places[0]), zoom=2)])


def within(things):
    for thing in things:
        yield thing
        yield from within(thing.things if isinstance(thing, Group) else ())


def effects_in(things):
    """The sparks, whether there are words, and whether there is a flash."""
    things = list(within(things))
    sparks = sum(type(thing) is Circle and thing.fill == "gold" for thing in things)
    words = any(type(thing) is Text and thing.text == "+10" for thing in things)
    return sparks, words, any(type(thing) is Rect and thing.fill == "white" for thing in things)


def dashed(game=None, **options):
    page = StagePage(game or Duel(), seed=1, seats=["person", "idle"], **options)
    page.heard = []
    page.canvas.send = lambda commands, tags, whole: page.heard.extend(tags.get("sounds", ()))
    page.ask("play"), page.beat("", 3), page.beat(DASHES), page.beat("")
    return page


def on_show(page):
    return effects_in(page.presenter.surface.scene.things)


def test_effects_come_and_go_and_leave_the_state_and_its_chance_alone():
    page, plain = dashed(), dashed(Plain())
    assert (on_show(page), len(page.heard)) == ((16, True, True), 1)
    assert page.presenter.match.state == plain.presenter.match.state
    page.beat("", 60), plain.beat("", 60)
    assert page.presenter.surface.scene == plain.presenter.surface.scene


def test_reduced_motion_leaves_only_the_words_and_the_sound():
    page = dashed(calm=True)
    assert (on_show(page), len(page.heard)) == ((0, True, False), 1)
    assert type(page.presenter.surface.scene.things[0]) is Circle  # It is not shaken.


def test_a_pause_is_not_washed_out():
    page = dashed()
    page.ask("pause")
    assert on_show(page) == (16, True, False)


def test_a_rewind_or_a_seek_does_not_repeat_them_but_a_replay_does():
    page = dashed()
    live = page.presenter.surface.scene
    page.beat("", 60), page.beat("", 60), page.ask("rewind")
    assert (page.presenter.match.tick, on_show(page)) == (5, (0, False, False))
    page.presenter.scrub(0), page.presenter.scrub(4)
    assert (on_show(page), len(page.heard)) == ((0, False, False), 1)
    page.ask("play"), page.beat(""), page.ask("play"), page.beat("")
    page.ask("watch"), page.beat("", 5)
    assert (page.presenter.surface.scene, len(page.heard)) == (live, 2)


def test_a_bot_that_looks_ahead_makes_none():
    class Thinking(Duel):
        def bots(self, seat):
            def bot(view, rng):
                gk.Run(self).step(gk.Input(pressed=["space"]))
                return gk.Input()

            return {"thinker": bot}

    page = StagePage(Thinking())
    page.ask("play"), page.beat("", 2)
    assert on_show(page) == (0, False, False)


def painted_until_rest(page, monkeypatch):
    """What is on each frame that the page pulls, at twenty frames a second."""
    surface, frames = getattr(page.presenter, "board", page.presenter).surface, []
    now = time.monotonic()
    monkeypatch.setattr("time.monotonic", lambda: now + len(frames) / 20)
    surface.painter.paint = lambda scene, things, **tags: frames.append(effects_in(things))
    for _ in range(40):
        page.picture.tell("painted", frame=10**6)
    return frames


def test_what_ends_the_game_plays_out_and_then_the_stage_rests(monkeypatch):
    page = dashed(Duel(wall=30))
    frames = painted_until_rest(page, monkeypatch)
    assert (page.controls["phase"], frames[1][:2]) == ("over", (16, True))
    assert len(frames) < 25 and frames[-1] == (0, False, False)


class Tapper(gk.Game):
    def start(self, rng):
        return 0

    def moves(self, taps):
        return ["tap", "rest"]

    def apply(self, taps, move, rng):
        if move == "tap":
            Duel().celebrate(50, 50)
        return taps + 1

    def outcome(self, taps):
        return gk.win() if taps == 5 else None

    def look(self, taps):
        return Scene(300, 200, [button(150, 100, "Tap", "tap")])


def test_a_move_shows_and_plays_its_effects_and_one_that_replaces_it_does_not(monkeypatch):
    page = Page(Tapper())
    page.picture.tell("screen", **SCREEN | {"calm": False})
    page.click("Tap")
    *_, played = (event["sounds"] for event in page.picture.events if event["type"] == "sounds")
    assert [sound["length"] for sound in played] == [DASH.length]
    frames = painted_until_rest(page, monkeypatch)
    assert (frames[0][:2], frames[-1]) == ((16, True), (0, False, False))
    page.use("undo"), page.click("rest")
    assert not page.presenter.board.surface.sparks


def test_a_room_shows_them_to_someone_who_did_not_make_the_move(monkeypatch):
    monkeypatch.setattr(Choice, "load", lambda _: Tapper())
    room = Room.open(Choice("Tapper", "tapper"))
    room.start()
    room.play("tap")
    assert DASH in RoomView(Room(room.id), print).showing().effects


def test_a_gif_has_them(tmp_path):
    def gold_by_frame(game):
        run = gk.Run(game)
        for tick in range(18):
            run.step(gk.Input(pressed=["space"] * (tick == 0)))
        run.save_gif(tmp_path / "run.gif", seconds=0.1)  # The burst began before the film does.
        film = Image.open(BytesIO((tmp_path / "run.gif").read_bytes()))
        colours = [frame.convert("RGB").getcolors() for frame in ImageSequence.Iterator(film)]
        return [any(r > 235 and 170 < g < 195 and b < 70 for _, (r, g, b) in c) for c in colours]

    assert (gold_by_frame(Duel())[0], any(gold_by_frame(Plain()))) == (True, False)


def test_an_effect_at_every_tick_neither_strobes_nor_piles_up():
    sparks, scene, flashes = Sparks(), Scene(100, 100), []
    for tick in range(60):
        sparks.add([Flash("white", 1 / 120), Burst(5, 5, "gold", 200, None, 5)], tick / 60)
        count, _, flashing = effects_in(sparks.over(scene, tick / 60).things)
        flashes.append(flashing)
        assert 0 < count <= MOST_AT_ONCE
    assert sum(flashes) == 3


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: gk.burst((1, 2), "gold"), "gk.burst needs a number for x"),
        (lambda: gk.burst(1, 2, "golld"), 'Did you mean "gold"'),
        (lambda: gk.burst(1, 2, 30), "needs a colour in quotes"),
        (lambda: gk.burst(1, 2, sparks=9999), "up to 200 sparks"),
        (lambda: gk.float_text(1, 2, "+1"), "needs a number for y"),
        (lambda: gk.shake(float("nan")), "needs a number for size"),
        (lambda: gk.flash(seconds=30), "up to 5 seconds"),
    ],
)
def test_a_slip_is_named_before_play(slip, words):
    class Slipping(Duel):
        def step(self, state, inputs, rng):
            slip()

    with pytest.raises(gk.GameError, match=words):
        gk.play(Slipping())


def test_an_effect_that_would_never_be_seen_is_named():
    class Early(Duel):
        def start(self, rng):
            DASH.play()
            return super().start(rng)

    class Late(Tapper):
        def look(self, taps):
            gk.shake()
            return super().look(taps)

    with pytest.raises(gk.GameError, match=r"not heard if start plays it.*music=THEME"):
        gk.play(Early())
    with pytest.raises(gk.GameError, match="not shown if look asks"):
        gk.play(Late())


def test_sparks_are_in_the_cameras_world():
    [shot, _flash] = dashed(Scrolling()).presenter.surface.scene.things
    assert all(abs(c.x - 30) + abs(c.y - 60) < 5 for c in shot.things if type(c) is Circle)
    assert effects_in(shot.things)[0] == 16


def test_the_pointer_in_the_world_is_not_shaken_and_a_replay_needs_no_look_to_find_it():
    page = dashed(Scrolling())
    page.beat("@300,100")
    run = page.presenter.match
    assert run.state.aim == (30 + (300 - 200) / 2, 60 + (100 - 150) / 2)
    saved = json.loads(run.replay().to_json())
    assert saved["format"] == 2
    assert gk.Run.from_replay(Replay.from_data(saved), Scrolling()).state == run.state


def test_with_no_camera_the_pointer_is_in_the_world_already_and_a_replay_is_format_1():
    page = dashed()
    page.beat("@300,100")
    assert page.presenter.match.replay().to_data()["format"] == 1
    assert gk.Input(pointer=(3, 4)).world_pointer == (3, 4)


def test_a_stored_replay_of_format_2_opens():
    assert gk.Run.open(SAMPLES / "run_format_2.json", Scrolling).state.aim == (80, 35)
