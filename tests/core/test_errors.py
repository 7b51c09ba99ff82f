import pytest

import gamekit as gk
from gamekit.core.errors import explain


class Shop:
    cards = gk.Deck.from_text("name,cost\nAnt,1")


@pytest.mark.parametrize(
    ("slip", "fix"),
    [
        ("state.coin", 'Did you mean "coins"?'),
        ("self.cards.shuffle", 'Did you mean "shuffled"?'),
        ("cards", 'Did you mean "self.cards"?'),
        ("'Ant'.cost", "look the card up: self.cards[name].cost."),
        ("self.cards['Ant'].cots", 'no column "cots". Did you mean "cost"?'),
        ("state.weather", "no attribute 'weather'."),
        ("weather", "is not defined."),
    ],
)
def test_a_name_that_python_cannot_find_gets_its_likely_fix(slip, fix):
    with pytest.raises((AttributeError, NameError)) as caught:
        eval(slip, {}, {"self": Shop(), "state": gk.State(coins=0)})
    assert f"{fix} See " in explain(caught.value)
