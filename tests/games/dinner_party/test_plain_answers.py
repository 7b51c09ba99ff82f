"""The listener on plain answers to the plot's own questions."""

from pathlib import Path

import pytest

from gamekit.games.dinner_party import GAME
from gamekit.games.dinner_party.rules import Evening

PARTY = GAME()
SCENES = {
    f"{PARTY.story().cast[who]}: {line}": name
    for name, beat in PARTY.story().beats.items()
    for who, line in beat.speeches
}


def heard(scene, answer):
    return PARTY.parse(Evening(scene, 4), answer)


@pytest.mark.parametrize(
    ("scene", "answer", "act"),
    [
        ("painting", "No, it's beautiful", "praise Nora"),
        ("row", "It's your fault", "criticise Nora"),
        ("painting", "No, it isn't", "agree"),
        ("painting", "Yes it is", "disagree"),
        ("harbour", "Yes there is", "agree"),
        ("kitchen", "Of course not", "agree"),
        ("door", "Of course not", "disagree"),
        ("offer", "Take it", "agree"),
        ("debt", "It was brave of you to tell her", "praise Felix"),
        ("row", "Felix, you are cruel", "criticise Felix"),
        ("frost", "I was rude", "apologise"),
        ("frost", "no no", "disagree"),
        ("kitchen", "Who was on the phone?", "ask job"),
        ("row", "Do you love him?", "mumble"),
    ],
)
def test_an_answer_is_heard_against_the_question(scene, answer, act):
    assert heard(scene, answer) == act


@pytest.mark.parametrize(("file", "least"), [("hundred", 95), ("fifty", 44), ("unseen", 38)])
def test_most_plain_answers_are_heard_rightly(file, least):
    lines = Path(__file__).with_name(f"{file}_answers.tsv").read_text("utf-8").splitlines()
    right = 0
    for question, answer, fair in (line.split("\t") for line in lines if line[0] != "#"):
        act = heard(SCENES[question], answer)
        right += ("ask" if act.startswith("ask ") else act) in fair.split(", ")
    assert right >= least
