import json
import pickle
import struct

import pytest

import gamekit as gk
from gamekit.scene import Scene, tune
from tests.support.duel import Duel
from tests.support.presenting import StagePage
from tests.support.sounds import CASES, beep

WAV, OGG, MP3 = beep(), *((CASES / f"beep.{kind}").read_bytes() for kind in ("ogg", "mp3"))


@pytest.fixture
def saved(tmp_path):
    def save(data, name="coin.wav"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "data",
    [WAV, OGG, MP3, b"ID3\3\0\0\0\0\0\4\0\0\0\0" + MP3, WAV[:40] + b"\xff" * 4 + WAV[44:]],
    ids=["wav", "ogg", "mp3", "tagged", "streamed"],
)
def test_a_file_is_known_by_its_content(saved, data):
    sound = gk.Sound(saved(data, "COIN.WAV"))
    assert sound.length == pytest.approx(0.5, abs=0.12)  # An MP3 is padded to whole frames.
    assert pickle.loads(pickle.dumps(sound)) == sound


def with_rate(data, rate):
    return data[:24] + struct.pack("<II", rate, 2 * rate) + data[32:]


FAULTS = {
    "is empty": b"",
    "is damaged, or is not a sound": b"<html>Not found</html>",
    "is MIDI": b"MThd" + bytes(40),
    "is M4A": b"\0\0\0 ftypM4A " + bytes(40),
    "its end is cut off": WAV[:3000],
    "compressed WAV": WAV[:20] + b"\x11\0" + WAV[22:],
    "has no sound in it": beep(0),
    '"coin.wav" is damaged, or has': OGG[:40],
    "is damaged, or has no": b"ID3" + bytes(300),
    "lasts 6.7 minutes, and the limit is 6": with_rate(WAV, 10),
    "the limit is 10 MB. Cut it shorter": WAV + bytes(10_000_000),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_bad_file_says_what_is_wrong(saved, words):
    with pytest.raises(gk.GameError, match=words):
        gk.Sound(saved(FAULTS[words]))


def test_a_changed_file_is_another_sound(saved):
    assert gk.Sound(saved(WAV)) != gk.Sound(saved(beep(pitch=880)))


def test_a_file_and_a_tune_play_together(saved):
    both = gk.Sound(saved(WAV), volume=0.5) + tune("A4:4", tempo=60)
    assert (both.length, len(both.tones), [clip.volume for clip in both.clips]) == (4, 1, [0.5])


def test_a_page_is_told_only_digests_and_asks_for_the_bytes(saved):
    class Noisy(Duel):
        coins = {"gold": gk.Sound(saved(WAV))}
        theme = gk.Sound(CASES / "beep.ogg")

        def look(self, view):
            return Scene(40, 30, music=self.theme)

    page = StagePage(Noisy())
    page.ask("play")
    *_, (theme, coin) = (e["keys"] for e in page.picture.events if e["type"] == "fetch sounds")
    assert page.picture.values["music"]["clips"] == [[theme, 0, 1]]
    assert len(json.dumps([page.picture.events, page.picture.values])) < len(OGG)
    assert page.picture.link.answer({"key": coin}).next_piece() == (WAV, True)
    with pytest.raises(gk.GameError, match="not here"):
        page.picture.link.answer({"key": "../secret"})
    page.picture.tell("unplayable", key=theme)
    assert 'can\'t play "beep.ogg"' in page.presenter.status
