"""Links and feedback: out of a published page, and into the author's journal."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

import gamekit as gk
from gamekit.classroom.journal import journal_html
from gamekit.library import links
from gamekit.presenters.desk.saves import keep_in
from tests.player.test_session import Visit
from tests.support.course_games import Savers

SAMPLES = Path(__file__).parents[1] / "samples"
FEEDBACK = SAMPLES / "feedback-1.json"
HERE = "https://example.org/game/"
DJ = "warm_up_dj"


@pytest.fixture(autouse=True)
def back_to_the_database():
    yield
    keep_in(None)


def opened(game, link="", stored=None, edition="first"):
    page = {"address": HERE, "remark": "", "edition": edition, "link": link}
    return Visit(gk.load(game), stored, page)


def link_from(visit, tab, button):
    visit.act(f"tab {tab}")
    visit.act(button)
    return HERE + json.dumps(visit.values).split(HERE)[1].partition('"')[0]


def move(visit):
    visit.desk.match.play(visit.desk.match.moves()[0])


def changed(tmp_path, **fields):
    (file := tmp_path / "changed.json").write_text(
        json.dumps(json.loads(FEEDBACK.read_bytes()) | fields)
    )
    return file


def test_a_link_carries_rules_and_sets_the_friends_own_game_aside():
    move(friend := opened(DJ))
    author = opened(DJ)
    author.act("tab Change")
    author.act("=hand_size", 7)
    friend = opened(DJ, link_from(author, "Change", "Make a link to these rules"), friend.stored)
    assert friend.desk.game == gk.load(DJ, hand_size=7)
    assert friend.shows("This link sets Hand size 7.")
    assert [kept.progress for kept in friend.desk.keeper.ways_back] == ["move 1"]
    author.act("=hand_size", 6)
    assert not author.shows(HERE)


def test_a_link_carries_a_level_or_a_replay_and_says_if_the_game_has_changed():
    rules, replay = (SAMPLES / "game-links-1.txt").read_text().split()
    assert opened("cycle_maze", rules).desk.game.rules["level"] == 3
    assert len(opened(DJ, replay).desk.match.history) == 1
    move(author := opened(DJ))
    link = link_from(author, "Replay", "Make a link to this replay")
    assert (friend := opened(DJ, link)).desk.match.replay() == author.desk.match.replay()
    assert not friend.shows("has changed")
    assert opened(DJ, link, edition="second").shows("The game has changed since")


def test_someone_alone_with_a_game_for_two_is_told_how_to_get_a_bot():
    page = {"address": HERE, "remark": "", "edition": "", "link": ""}
    visit = Visit(Savers(), page=page)
    assert visit.shows("seat a bot under Set-up")
    visit.act("tab Set-up")
    assert not opened(DJ).shows("seat a bot")


BOMB = "#play=" + urlsafe_b64encode(zlib.compress(b" " * 3_000_000 + b"1")).decode()
WRONG_MOVE = {"format": 1, "game": DJ, "version": 2, "seed": 1, "moves": ["no"]}


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (links.ending("play", {"format": 1, "game": DJ, "rules": {}})[:-7], "cut off"),
        (BOMB, "cut off"),
        ([1], "damaged"),
        ({"format": 2}, "newer gamekit"),
        ({"format": 1, "game": "nim", "rules": {}}, "another game"),
        ({"format": 1, "game": DJ, "rules": {"gone": 1}}, "no rule"),
        ({"format": 1, "replay": WRONG_MOVE}, "does not fit"),
    ],
    ids=range(7),
)
def test_a_bad_link_says_so_and_the_game_still_plays(sent, said):
    friend = opened(DJ, sent if isinstance(sent, str) else links.ending("play", sent))
    assert friend.shows("you can still play")
    assert friend.shows(said)
    move(friend)
    assert friend.desk.match.made == 1


def test_feedback_is_one_entry_whether_it_comes_as_a_link_or_a_file(tmp_path):
    friend = opened(DJ)
    move(friend)
    friend.act("tab Feedback")
    comment = "<b>x</b> ![a](frog.png) [a](http://x.org)\n---\n1. # *no*"
    friend.act("comment", comment)
    friend.act("name", "Sample")
    link = link_from(friend, "Feedback", "Make a link")
    (tmp_path / "sent.json").write_bytes(friend.session.files["feedback"]().next_piece()[0])
    assert opened(DJ, link).desk.match.history == friend.desk.match.history
    keep_in(None)
    journal = gk.Journal()
    journal.add_feedback(f" {link[:70]}\r\n{link[70:]}. ")
    entry = journal.add_feedback(tmp_path / "sent.json")
    assert journal.entries == [entry]
    assert entry.title == "Feedback from Sample"
    assert journal.replay_in(entry.pins[0]) == friend.desk.match.replay()
    shown = journal_html.prose(entry.text)
    assert shown.striptags() == " ".join(comment.split())
    assert not any(f"<{tag}" in shown for tag in ("b>", "a ", "hr", "ol", "em", "h3", "h4", "span"))


def test_the_frozen_feedback_opens_and_a_claim_that_does_not_play_out_is_left_out(tmp_path):
    journal = gk.Journal()
    [pin] = journal.add_feedback(FEEDBACK).pins
    assert pin.caption.startswith("After 2 seconds. Score: ")
    forged = journal.add_feedback(changed(tmp_path, standing="win 0, 9999"))
    assert not forged.pins
    assert "ends another way" in forged.text
    long = json.loads(FEEDBACK.read_bytes())["replay"] | {"moves": [[100_000, ""]]}
    assert "longer than 20 minutes" in journal.add_feedback(changed(tmp_path, replay=long)).text


def test_a_replay_is_added_once_its_game_is_at_hand(tmp_path):
    (match := gk.Match(Savers())).play(1)
    sent = {"game": "savers", "replay": match.replay().to_data(), "standing": "unfinished"}
    journal, file = gk.Journal(), changed(tmp_path, **sent)
    assert "not open here" in journal.add_feedback(file).text
    journal.add_feedback(file, Savers())
    journal.add_feedback(file)
    [entry] = journal.entries
    assert entry.pins
    assert "not open here" not in entry.text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"kind": "replay"}, "not feedback"),
        ({"format": 2}, "newer gamekit"),
        ({"comment": "x" * 5001}, "too long"),
        ({"name": ["x"]}, "unreadable"),
        ({"more": "x" * 2_100_000}, "too big"),
    ],
)
def test_bad_feedback_is_refused(tmp_path, fields, said):
    with pytest.raises(gk.GameError, match=said):
        gk.Journal().add_feedback(changed(tmp_path, **fields))
    assert gk.Journal().entries == []
