"""From finding to fix: a card's numbers in compare, sweep and tune."""

import json
from types import SimpleNamespace

import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.lab.balancing.levelled import Levelling
from gamekit.lab.balancing.levelling import _Tries
from tests.support.planted import Crown, Wager, wager

SHEET = "My cards\nCard;Worth;Ink;Text;Qty\nOgre;40;1,5;=40 more;1\n" + "".join(
    f"Imp {n};{n % 2};-2;+ plain;\n" for n in range(8)
)
CODE = """import gamekit as gk
from tests.support.planted import Wager

class Own(Wager):
    cards = gk.Deck("own.csv")
    dice = 1
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.csv").write_text(SHEET)
    (tmp_path / "own.py").write_text(CODE)
    exec(CODE, names := {})
    return names["Own"]()


def test_a_comparison_leads_with_what_the_changed_card_now_adds():
    found = gk.compare(wager([30] + [0] * 8, dice=1), {"c0.worth": 0}, games=150)
    assert found.title.endswith("c0's worth from 30 to 0")
    assert found.findings[0].text.startswith("What taking c0 adds")
    assert found.differences["c0"].low < -0.3 < found.differences["c0"].high < 0
    assert found.difference == found.differences["win_rate"]


def test_a_comparison_of_many_changes_weighs_the_biggest():
    changes = {f"c{n}.worth": 1 for n in range(4)} | {"c4.worth": 0}
    found = gk.compare(wager([0, 0, 0, 0, 30, 0, 0, 0, 0], dice=1), changes, games=10)
    assert ": c4's worth from 30 to 0" in found.title
    assert found.findings[0].text.startswith("What taking c4 adds")


def test_a_spreadsheet_in_place_of_a_game_is_shown_where_it_goes(game):
    with pytest.raises(gk.GameError, match=r'add cards="own\.csv"'):
        gk.compare(game, "own.csv")


def test_levelling_says_which_cards_it_found_only_later(game):
    fix = gk.tune(game.with_rules(cards={"Imp 0": {"worth": -25}}), "cards.worth", games=100)
    assert [change.card for change in fix.changes] == ["Ogre", "Imp 0"]
    assert "Ogre was too strong. " in repr(fix)
    assert "Imp 0 was too weak once other cards had changed" in repr(fix)


def test_levelling_owns_up_to_cards_that_looked_fair_and_to_a_wider_band(game):
    new = game.with_rules(cards={"Ogre": {"worth": 0}, "Imp 0": {"worth": 1}})
    before, after = gk.balance(game, games=60, within=0.04), gk.balance(new, games=20, within=0.09)
    said = repr(Levelling("cards", new, before, after, (), False, {"Ogre": before, "Imp 0": after}))
    assert "Imp 0 looked fair at first" in said and 'gk.tune(game, "Ogre.worth")' in said
    assert "widened from 4 points to 9" in said and "target=0.04" in said


def test_a_card_that_was_weakened_past_fair_is_not_given_more_of_another_number():
    game = wager([30, 0, 0], dice=1, costs=[2, 1, 3])

    class Coarse(_Tries):
        def __init__(self):
            self._card, self._crew = "c0", SimpleNamespace(stopped=False)
            self._verdicts = SimpleNamespace(margin=0.04)

        def _miss(self, game, rule, how):
            card = game.cards["c0"]
            return (0.4 if card.worth == 30 else -0.08) + 0.08 * (2 - card.cost)

    card = Coarse().best(game, "cards", ["worth", "cost"]).cards["c0"]
    assert card.worth < 30 and card.cost == 2


def test_a_sweep_takes_a_cards_number_or_whole_spreadsheets(game, tmp_path):
    swept = gk.sweep(game, "Ogre.worth", [0, 20, 40], games=100)
    assert all(e.low < worth / 100 - 0.005 < e.high for worth, e in swept.results.items())
    assert swept.rows()[0]["Ogre.worth"] == 0 and swept.charts()
    (tmp_path / "more.csv").write_text(SHEET + "Elf;5;0;;1\n")
    both = gk.sweep(game, cards=["own.csv", "more.csv"], games=10)
    assert {name.partition(", ")[2] for name in both.figures()} == {
        "the original cards",
        "the cards of more.csv",
    }


def test_a_cards_number_can_be_tuned_to_a_win_rate(game):
    # A third of the games take the Ogre, and the luck and the Imps give 41%.
    tuned = gk.tune(game, {"Ogre.worth": [-30, 0, 45]}, target=0.56, games=150)
    assert tuned.rules == {"Ogre.worth": 45} and tuned.game.cards["Ogre"].worth == 45


def test_levelling_writes_a_new_spreadsheet_that_plays_as_the_levelled_game(game, tmp_path):
    (tmp_path / "own-levelled.csv").write_text("mine")
    fix = gk.tune(game, "cards", games=150)
    ((card, column, before, after),) = fix.changes
    assert (card, column, before) == ("Ogre", "worth", 40) and abs(after) <= 4 and fix.met
    assert (tmp_path / "own.csv").read_text() == SHEET
    assert (tmp_path / "own-levelled.csv").read_text() == "mine"
    assert fix.path.name == "own-levelled-2.csv" and fix.path.name in repr(fix)
    assert fix.path.read_text("utf-8-sig").splitlines()[:3] == [
        "Card,Worth,Ink,Text,Qty,what changed",
        f"""Ogre,{after},"1,5",'={after} more,1,worth was 40""",
        "Imp 0,0,-2,'+ plain,,",
    ]
    assert [gk.Deck(fix.path)[name] for name in fix.deck] == [fix.deck[name] for name in fix.deck]
    assert game.with_rules(cards=fix.path) == fix.game
    fix.write()
    assert len(list(tmp_path.glob("own*.csv"))) == 3 and len(fix.charts()) == 2
    with pytest.raises(gk.GameError, match="holds your cards"):
        fix.save("own.csv")


def test_a_number_that_the_game_never_reads_is_left_alone(game, tmp_path):
    fix = gk.tune(game, "cards.ink", games=60)
    assert not (fix.changes or fix.met or fix.path) and "made Ogre fair" in repr(fix)


def test_the_command_finds_the_card_and_levels_it(game, tmp_path, capsys):
    assert main(["balance", "own.py", "--games", "60", "--json", "--rule", "Ogre.worth=50"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["too_strong"], said["rules"]["cards"]) == (["Ogre"], "Ogre.worth = 50")
    assert main(["balance", "own.py", "--games", "60", "--level", "--out", "fix.md"]) == 0
    assert "own-levelled.csv" in capsys.readouterr().out and (tmp_path / "fix.md").exists()


@pytest.mark.parametrize(
    ("game", "names", "options", "said"),
    [
        ("warm_up_dj", "cards", {}, "no deck to level"),
        (Wager, "cards.wroth", {}, 'Did you mean "worth"'),
        (Wager, "cards", {"target": 5}, "write 5 points as 0.05"),
        (Crown, "c9.cost", {}, 'no rule "c9.cost"'),
    ],
)
def test_bad_input_is_named(game, names, options, said):
    with pytest.raises(gk.GameError, match=said):
        gk.tune(game, names, **options)
