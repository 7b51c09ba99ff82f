import json

import pytest

import gamekit as gk
from gamekit.classroom import plays, recorded
from gamekit.cli import main
from gamekit.lab.balancing.people import balance_of_plays
from gamekit.lab.beside_bots import people_beside_bots
from gamekit.lab.course.people import Play, read_plays
from gamekit.lab.evidence.people import People
from gamekit.lab.evidence.people_cards import PeoplesCards
from tests.support.classes import SampleClass
from tests.support.course_games import Savers


def replay(moves, seed=0):
    match = gk.Match(Savers(), seed)
    for move in moves:
        match.play(move)
    return match.replay()


def beside_bots(found):
    bots = gk.playtest(Savers(), games=40, track="coins")
    return People(read_plays(Savers(), found, bots.plan.tracks), bots.plan, bots.tally, False)


def test_a_keen_student_counts_once():
    keen = [Play("keen", [0], replay([3, 1, 3, 1], seed)) for seed in range(30)]
    others = [Play(n, [0], replay([1, 3, 1, 3], n)) for n in range(3)]
    found = beside_bots(keen + others)
    people, _ = found.curves["coins"]
    assert (people[-1].value, people[-1].games) == ((6 + 2 + 2 + 2) / 4, 4)
    assert people[-1] == beside_bots(keen[:1] + others).curves["coins"][0][-1]
    assert found.pairs["Wins"][0].value == 1 / 4
    assert "33 finished games by 4 people" in found.basis


def test_one_person_alone_proves_nothing():
    found = beside_bots([Play(0, [0], replay([3, 1, 3, 1], seed)) for seed in range(40)])
    assert not found.curves["coins"][0][-1].has_interval
    assert "real difference" not in repr(found)
    assert "Only one person has played" in repr(found)


def test_people_who_played_each_other_are_one_group_and_their_match_is_read_once():
    tables = {(0, 1): replay([1] * 4), (2, 3): replay([3] * 4), (4, 5): replay([1, 3] * 2)}
    tables[1, 2] = replay([3, 1] * 2)
    found = beside_bots(
        [Play(who, [seat], game) for pair, game in tables.items() for seat, who in enumerate(pair)]
    )
    assert found.groups == 2
    assert "4 finished games by 6 people" in found.basis


def test_a_game_that_no_longer_fits_is_left_out_and_counted():
    unfit = gk.core.Replay("savers", {}, 0, (7,))
    found = beside_bots([Play(0, [0], replay([1] * 4)), Play(1, [0], unfit)])
    assert "leaves out 1 game" in repr(found)


def test_a_class_gives_only_its_finished_games_under_the_rules_asked_for(capsys):
    sample, game = SampleClass("Sample A", "Sample B"), gk.load("warm_up_dj", choose_hand=False)
    for number, rules in ((0, game), (0, game), (1, game), (1, game.with_rules(hand_size=3))):
        with sample.student(number):
            plays.record(gk.Match.from_replay(gk.playtest(rules, "random", 1).replay(), rules))
            plays.record(gk.Match(rules, 5))
    with sample.student(1):
        assert [play.person for play in recorded.plays_under(game)] == [0, 0, 1]
    assert main(["plays", "warm_up_dj", "--rule", "choose_hand=false", "--json"]) == 0
    said = capsys.readouterr().out
    assert (json.loads(said)["people"], "Sample A" in said) == (2, False)
    with SampleClass("Sample C", called="Other").student(0):
        assert recorded.plays_under(game) == []


def test_with_no_games_it_says_so():
    with pytest.raises(gk.GameError, match="Nobody has finished"):
        people_beside_bots(Savers(), [])


def test_the_table_of_moves_has_people_beside_bots_and_no_students_replay():
    found = [Play(who, [0], replay([3, 1, 3, 1], who)) for who in range(4)]
    people = balance_of_plays(Savers(), found)
    table = PeoplesCards(people, gk.balance(Savers(), games=40))
    heads, rows = table.shown_table()
    three = dict(zip(heads, next(row for row in rows if row[0] == "3"), strict=True))
    assert three["People take it"].startswith("100% (")
    assert 40 < float(three["Bots take it"].partition("%")[0]) < 60
    assert "data:application/json" not in table._repr_html_() + beside_bots(found)._repr_html_()
