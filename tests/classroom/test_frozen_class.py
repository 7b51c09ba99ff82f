import shutil
from pathlib import Path

from gamekit.classroom import critiques, hand_ins, joining
from gamekit.classroom.rooms import room
from gamekit.store.visitor import acting_as

SAMPLE = Path(__file__).parents[1] / "samples" / "class-1.sqlite"
SAMPLE_COOKIE = "gWPT8z1s-Zi9La-7WH22AQPcmUloA1Y4CmMim2rWCbI"


def test_a_class_stored_by_the_first_release_still_opens_whole(home):
    shutil.copy(SAMPLE, home / "gamekit.db")
    student = joining.visitor_with(SAMPLE_COOKIE)
    assert student.name == "Sample A"
    with acting_as(student):
        [work], [critique], [table] = hand_ins.listed(), critiques.about(), room.listed()
        assert hand_ins.game(work.id).hand_size == 4
        assert (critique.author, critique.replies[0].text) == ("Sample B", "Thanks")
        assert "More cards" in repr(critique.answers)
        assert room.Room(table.id).match.history == ("A",)
