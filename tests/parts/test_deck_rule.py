"""A deck in a game's class is a rule, which goes wherever rules go."""

import json
import pickle

import pytest

import gamekit as gk
from gamekit.classroom import hand_ins
from gamekit.classroom.journal.pins import pin_of
from gamekit.core import Replay
from gamekit.parts.decks.faces import card_words
from gamekit.parts.tabletop.sorting import Table
from gamekit.widgets.desk.rule_panel import RulePanel

ROWS = """Name,Copies,Points,Cost,Text
Mr. Fox,2,4,1,+4 at the end
Owl,3,1,1,Gain 1
"a = b",1,2,3,
"""


class Pick(gk.Game):
    cards = gk.Deck.from_text(ROWS)

    def start(self, rng):
        return gk.State(hand=gk.Pile(self.cards.shuffled(rng)), points=0)

    def moves(self, state):
        return state.hand

    def apply(self, state, move, rng):
        state.hand.remove(move)
        state.points += self.cards[move].points

    def outcome(self, state):
        return None if state.hand else gk.win()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(game):
    match = gk.Match(game, 3)
    while not match.outcome:
        match.play(match.moves()[0])
    return match


def sheet(tmp_path, text):
    (tmp_path / "other.csv").write_text(text)
    return tmp_path / "other.csv"


def test_the_class_and_the_game_still_hold_the_deck_itself():
    assert Pick.cards is Pick().cards and Pick.cards["Owl"].points == 1
    assert Pick().rules == {"cards": "original"}


def test_every_way_to_change_a_number_gives_the_same_game(tmp_path):
    other = ROWS.replace("2,4,1,+4", "2,7,1,+7")
    ways = [
        {"Mr. Fox.points": 7},
        {"mr. fox.Points": "7"},
        {"cards": "Mr. Fox.points=7\r\n"},
        {"cards": {"Mr. Fox": {"points": 7}}},
        {"cards": gk.Deck.from_text(other)},
        {"cards": other},
        {"cards": str(sheet(tmp_path, other).name)},
    ]
    games = [Pick().with_rules(**way) for way in ways]
    assert {game.rules["cards"] for game in games} == {"Mr. Fox.points = 7"}
    assert len(set(games)) == 1 and games[0] != Pick()
    assert played(games[0]).state.points == 2 * 7 + 3 * 1 + 2
    assert Pick.cards["Mr. Fox"].points == 4


def test_changes_add_up_and_can_be_taken_back():
    game = Pick().with_rules(**{"Owl.count": 1}).with_rules(cards={"a = b": {"text": "x\ny"}})
    assert (len(game.cards), game.cards["a = b"].text) == (4, "x\ny")
    assert Pick(**game.rules) == game
    assert game.with_rules(**{"Owl.count": 3, "a = b.text": ""}) == Pick()
    assert game.with_rules(cards="") == Pick()


def test_a_cards_text_follows_a_number_only_where_it_can_mean_no_other():
    game = Pick(**{"Mr. Fox.points": 2, "Owl.points": 5})
    assert game.cards["Mr. Fox"].text == "+2 at the end"
    assert game.cards["Owl"].text == "Gain 1"  # Its cost is 1 too.
    table = Table.of(game, gk.Match(game).view(0))
    assert "points 5" in card_words("Owl", table.deck_of("Owl"))


@pytest.mark.parametrize(
    "other",
    [
        ROWS.replace("Owl,3,1", "Owl,3,6"),
        ROWS.replace("Owl,3,1,1,Gain 1\n", ""),
        ROWS + 'Owl,1,0.5,,"=1,""2"""\nBat,2,-9,0,\n',
        "name,points\nBee,3\nAnt,1",
    ],
)
def test_another_spreadsheet_lives_on_in_a_replay_without_its_file(other, tmp_path):
    game = Pick(cards=(file := sheet(tmp_path, other)))
    file.unlink()
    meant = gk.Deck.from_text(other)
    assert [game.cards[name] for name in game.cards] == [meant[name] for name in meant]
    match = played(game)
    again = gk.Match.from_replay(Replay.from_json(match.replay().to_json()), Pick())
    assert again.game == game == pickle.loads(pickle.dumps(game))
    assert again.state.points == match.state.points == sum(meant[name].points for name in meant)


def test_a_replay_from_before_decks_were_rules_plays_the_original():
    data = played(Pick()).replay().to_data() | {"rules": {}}
    assert gk.Match.from_replay(Replay.from_data(data), Pick(cards="Owl.points=9")).game == Pick()


def test_a_pin_and_a_hand_in_keep_the_change():
    game = Pick(cards="Owl.points = 9")
    for kept in (pin_of(played(game)), hand_ins.work_of(game)):
        assert json.loads(json.dumps([kept.rules, kept.usual])) == [
            {"cards": "Owl.points = 9"},
            {"cards": "original"},
        ]


def test_the_rule_panel_takes_a_change_and_says_what_it_was():
    panel = RulePanel(Pick(), lambda game: None)
    assert panel.controls["cards"].value == ""
    panel.controls["cards"].value = "owl.points=3"
    assert panel.game.cards["Owl"].points == 3
    assert "points from 1 to 3" in panel._rows["cards"].children[1].value


def test_a_subclass_or_an_assignment_may_replace_the_deck():
    class Listed(Pick):
        cards = ("Owl",)

    class Other(Pick):
        cards = gk.Deck.from_text("name\nBee")

    assert (Listed().cards, Listed().rules) == (("Owl",), {})
    assert list(Other().cards) == ["Bee"]
    Other.cards = Pick(cards="Owl.points = 9").cards
    assert (Other().cards["Owl"].points, Other().rules) == (9, {"cards": "original"})


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"Owll.points": 1}, 'Did you mean "Owl.points"'),
        ({"Owl.point": 1}, 'Did you mean "points"'),
        ({"Owl.points": "lots"}, 'Owl.points must be a number, not "lots"'),
        ({"Owl.points": float("nan")}, "must be a number"),
        ({"Owl.count": -1}, "whole number from 0"),
        ({"Owl.count": 2000}, "past its limit"),
        ({"cards": "Owl.points = 1\nOwl 3"}, "Line 2"),
        ({"cards": "Cow.points = 1"}, 'no card called "Cow"'),
        ({"cards": "gone.csv"}, 'no file "gone.csv"'),
        ({"cards": 3}, "cards is a deck"),
    ],
)
def test_a_bad_change_is_named(rules, said):
    with pytest.raises(gk.GameError, match=said):
        Pick(**rules)
