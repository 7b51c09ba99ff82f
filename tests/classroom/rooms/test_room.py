# ruff: noqa: F811
import subprocess
import sys
import time
from dataclasses import dataclass

import pytest

import gamekit as gk
from gamekit.classroom import access, hand_ins, observing, plays
from gamekit.classroom.rooms import counting
from gamekit.classroom.rooms import room as rooms
from gamekit.classroom.rooms.choices import Choice, choices
from gamekit.classroom.rooms.room import Room
from gamekit.core.game import is_real_time
from gamekit.library import shelf
from gamekit.store import erasing
from gamekit.store.visitor import Visitor, acting_as
from gamekit.widgets.rooms.view import RoomView
from tests.support.databases import database  # noqa: F401
from tests.support.rooms import sample_class

DUEL = Choice("Face Off", "face_off", {"players": 2, "tokens": 10, "max_hands": 1})


class Device:
    """One person's kernel: calls and reads go to their own copy of the room, as them."""

    def __init__(self, who, room_id):
        with acting_as(who):
            self.who, self.room = who, Room(room_id)

    def __call__(self, method, *given):
        with acting_as(self.who):
            self.room.refresh()
            if callable(method):
                return method(self.room, *given)
            found = getattr(self.room, method)
            return found(*given) if callable(found) else found


def seated(choice=DUEL, **options):
    teacher, *students = sample_class("Sample A", "Sample B", "Sample C")
    with acting_as(students[0]):
        room_id = Room.open(choice, **options).id
    first, second, watcher = (Device(who, room_id) for who in students)
    second("sit")
    first("start")
    return teacher, first, second, watcher


def to_move(*devices):
    return next(device for device in devices if device("seat") == device("match").mover)


def finish(*devices):
    while not devices[0]("match").outcome:
        mover = to_move(*devices)
        mover("play", mover("match").moves()[-1])


@pytest.fixture
def later(monkeypatch):
    def wind(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return wind


def test_only_the_player_whose_turn_it_is_can_move(database):
    _, first, second, watcher = seated()
    mover = to_move(first, second)
    other = second if mover is first else first
    for device, move, why in (
        (other, 2, "Not yet"),
        (watcher, 2, "watching"),
        (mover, 9, "only 5"),
    ):
        with pytest.raises(gk.GameError, match=why):
            device("play", move)
    mover("play", 3)
    assert [device("match").history for device in (first, second, watcher)] == [(3,)] * 3


RACE = """
import multiprocessing, os, sys
from gamekit.classroom import joining
from gamekit.classroom.rooms.room import Room
from gamekit.core import IllegalMove
from gamekit.store import visitor
visitor.become(joining.visitor_called(sys.argv[2]))
room = Room(sys.argv[1])

def send(bet):
    room.refresh()
    start.wait()
    try:
        room.play(bet)
        said = "taken"
    except IllegalMove as error:
        said = error
    room.refresh()
    os.write(1, f"{bet}|{said}|{room.match.history}\\n".encode())

fork = multiprocessing.get_context("fork")
start = fork.Barrier(4)
senders = [fork.Process(target=send, args=(bet,)) for bet in (2, 3, 4, 5)]
for sender in senders: sender.start()
for sender in senders: sender.join()
"""


def test_of_moves_sent_at_once_one_is_taken_and_the_others_are_told_why_not(database):
    _, first, second, _ = seated()
    command = [sys.executable, "-c", RACE, first.room.id, to_move(first, second).who.id]
    ran = subprocess.run(command, capture_output=True, text=True)
    answers = [line.split("|") for line in ran.stdout.splitlines()]
    refusal = "That move was not taken: another move for this turn got there first."
    assert sorted(said for _, said, _ in answers) == [refusal] * 3 + ["taken"], ran.stderr
    taken = next(int(bet) for bet, said, _ in answers if said == "taken")
    assert {history for *_, history in answers} == {str((taken,))}
    assert first("match").history == (taken,)


def test_a_bot_moves_for_whoever_runs_out_of_time_and_their_late_move_is_refused(later):
    _, first, second, watcher = seated(timer=10)
    slow = to_move(first, second)
    later(9)
    assert not first("tend")
    later(2)
    assert not watcher("tend")
    later(6)
    assert watcher("tend")
    with acting_as(slow.who), pytest.raises(gk.GameError, match="your time had run out"):
        slow.room.play(5)
    assert len(slow("match").history) == 1


def test_with_no_timer_a_person_is_waited_for(later):
    _, first, *_ = seated()
    later(10**6)
    assert not first("tend")


def test_a_seat_left_to_a_bot_can_be_taken_back_only_by_its_player():
    _, first, second, watcher = seated()
    second("stand")
    assert first("names") == ("You", "Computer")
    with pytest.raises(gk.GameError, match="only watch"):
        watcher("sit", 1)
    second("sit", 0)
    assert Device(second.who, first.room.id)("seat") == 1


@pytest.mark.parametrize("name", [n for n in shelf.names() if not is_real_time(gk.load(n))])
def test_every_turn_based_game_is_the_same_on_two_devices(name):
    _, host, guest = sample_class("Sample A", "Sample B")
    with acting_as(host):
        room = Room.open(Choice(name, name), bot="random")
        room.start()
        room.stand()
        for _ in range(6):
            room.tend()
    assert room.match.history
    assert Device(guest, room.id)("match").replay() == room.match.replay()


def test_a_result_that_differs_by_machine_is_worked_out_once_and_kept(monkeypatch):
    applied = []

    @dataclass(frozen=True)
    class Wobbly(gk.Game):
        players = 2

        def start(self, rng):
            return ()

        def mover(self, state):
            return len(state) % 2

        def moves(self, state):
            return [("drop", 1)]

        def apply(self, state, move, rng):
            applied.append("physics")
            return (*state, (len(applied), 0))

        def result(self, state):
            return state[-1]

        def apply_result(self, state, move, result):
            applied.append("kept")
            return (*state, result)

        def outcome(self, state):
            return gk.draw() if len(state) == 4 else None

    monkeypatch.setattr(Choice, "load", lambda _: Wobbly())
    _, first, second, watcher = seated(bot="random")
    finish(first, second)
    assert first("match").state == second("match").state == watcher("match").state
    assert watcher("match").replay().results == first("match").state
    assert (applied.count("physics"), applied.count("kept")) == (4, 3 * 4)


def test_a_finished_room_counts_as_one_game_with_each_players_rating_and_the_notes():
    teacher, first, second, watcher = seated()
    to_move(first, second)("play", 4)
    watcher(counting.note, 1, "Looked for the rules")
    with pytest.raises(gk.GameError, match="those who watch"):
        first(counting.note, 1, "A player's note")
    finish(first, second)
    assert watcher(counting.count) is None
    for device, fun in ((first, 5), (second, 2), (first, 5)):
        device(lambda room, fun=fun: plays.rate(counting.count(room), fun=fun))
    with acting_as(teacher), access.reading() as me:
        results = plays.Played(me).under("face_off", first.room.game.rules)
        notes = [(note.player, note.move, note.text) for note in observing.notes(me)]
    assert (results.games, results.ratings, results.fun) == (1, 2, 3.5)
    assert notes == [("Sample B", 1, "Looked for the rules")]


def test_a_rematch_has_a_new_deal_and_other_seats_and_starts_when_all_have_asked():
    _, first, second, _ = seated()
    finish(first, second)
    assert first("rematch").record.stage == "waiting"
    again = second("rematch")
    assert again.record.stage == "playing"
    assert [again.record.sitters[seat].id for seat in (0, 1)] == [second.who.id, first.who.id]
    assert again.match.seed != first.room.match.seed


def test_the_replay_is_kept_on_the_server_until_the_end():
    _, first, second, watcher = seated()

    def save(room):
        return RoomView(room, print)._replay_file()[1]

    with pytest.raises(gk.GameError, match="when the game is over"):
        watcher(save)
    finish(first, second)
    assert str(first.room.match.seed) in watcher(save)


def test_a_room_is_closed_to_other_classes_and_to_strangers(database):
    teacher, first, second, _ = seated()
    for stranger in (sample_class("Sample D")[1], Visitor("nobody", role="nobody")):
        with pytest.raises(gk.GameError, match=r"another class|Join the class"):
            Device(stranger, first.room.id)
    for player in (first, second):
        with pytest.raises(access.NotAllowed):
            player("close")
    erasing.erase(second.who.id)
    assert first("names") == ("You", "Computer")
    Device(teacher, first.room.id)("close")
    with acting_as(first.who):
        assert rooms.listed() == []


OWN = """
import gamekit as gk
class Race(gk.Game):
    players = 2
    def start(self, rng): return 0
    def mover(self, state): return state % 2
    def moves(self, state): return ["run"]
    def apply(self, state, move, rng): return state + 1
    def outcome(self, state): return gk.draw() if state == 9 else None
GAME = Race
"""


def test_a_variant_is_played_as_handed_in_and_code_only_while_it_is_approved():
    teacher, author, other = sample_class("Sample A", "Sample B")
    with acting_as(author):
        hand_ins.hand_in(hand_ins.work_of(gk.load("face_off", pair=9)), "Pairs")
        code = hand_ins.hand_in(hand_ins.Work("code", "race", content={"code": OWN}), "Race")
    race = Choice("Race (version 1)", hand_in=(code.id, 1))
    with acting_as(other):
        assert Room.open(choices()[-1]).game.pair == 9
        with pytest.raises(gk.GameError, match="approved"):
            Room.open(race)
    with acting_as(teacher):
        hand_ins.approve(code.id, 1, code.latest.digest)
    with acting_as(other):
        assert choices()[-1] == race
        room = Room.open(race, bot="random")
        room.start()
        room.play("run")
    with acting_as(teacher):
        hand_ins.approve(code.id, 1, None)
    with acting_as(other), pytest.raises(gk.GameError, match="taken back"):
        room.tend()


def test_a_student_has_five_open_rooms_at_most():
    with acting_as(sample_class("Sample A")[1]):
        for _ in range(5):
            Room.open(DUEL)
        with pytest.raises(gk.GameError, match="5 rooms open"):
            Room.open(DUEL)
