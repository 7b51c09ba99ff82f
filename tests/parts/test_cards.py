import pickle

import pytest

import gamekit as gk
from gamekit.parts.cards import DECK, Card, read_cards


def test_cards_are_read_as_people_write_them():
    assert read_cards("th, 7d  7♣\nq♠️;10S") == ("10H", "7D", "7C", "QS", "10S")


@pytest.mark.parametrize(("text", "words"), [("7D 7d", "7D is listed twice"), ("1H", "not a card")])
def test_a_bad_list_names_the_card(text, words):
    with pytest.raises(gk.GameError, match=words):
        read_cards(text)


def test_a_card_reaches_another_process_whole():
    assert len(set(DECK)) == 52
    assert pickle.loads(pickle.dumps(Card("AS"))).value == 14
