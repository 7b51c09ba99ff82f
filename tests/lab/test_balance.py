"""gk.balance on games whose cards have a known effect. benchmarks/balance.py has the long runs."""

import json
import pickle
from functools import cache

import pytest

import gamekit as gk
from gamekit.classroom.journal.pins import pin_of
from gamekit.lab.balancing.experiment import run
from gamekit.lab.balancing.verdicts import Verdicts
from gamekit.lab.estimates import Estimate
from gamekit.lab.plan import Fault
from gamekit.lab.running.packing import pack
from gamekit.lab.running.watching import Watch, watched_by
from tests.support.planted import Crown, Draft, Wager, true_effects, wager
from tests.support.starters import starter

WORTHS = [10, -12, 0, 0, 1, -1, 0, 0, 0]
SURE = {"workers": 1, "seconds": 3600}


@cache
def planted():
    return gk.balance(wager(WORTHS, dice=1, costs=[2, 3, 1, 1, 2, 2, 3, 3, 4]), seed=5, **SURE)


def replayed(game, finding):
    return gk.Match.from_replay(finding.replay, game)


def test_a_card_worth_ten_points_is_named_and_so_is_one_that_costs_twelve():
    report = planted()
    assert (report.too_strong, report.too_weak, report.pairs) == (["c0"], ["c1"], [])
    for card, truth in true_effects(WORTHS).items():
        assert report.effects[card].low <= truth <= report.effects[card].high
        assert report.offered[card] == pytest.approx(1)
        assert report.taken[card].value == pytest.approx(1 / 3, abs=0.06)


def test_each_named_card_has_a_replay_in_which_it_is_taken_and_decides_the_game():
    report = planted()
    strong, weak = (f for f in report.findings if f.tone == "warning")
    for finding, card, end in ((strong, "c0", "win"), (weak, "c1", "loss")):
        match = replayed(report.game, finding)
        assert f"at move {match.history.index(card) + 1} and" in finding.text
        assert match.outcome.kind == end


def test_a_costly_card_that_only_the_leader_can_afford_adds_nothing():
    report = gk.balance(Crown, games=250)
    assert not report.too_strong and report.effects["c0"].low < 0 < report.effects["c0"].high < 0.05


def test_the_intervals_hold_the_truth_though_a_games_turns_share_its_luck():
    truth, inside = true_effects(WORTHS), 0
    for seed in range(12):
        effects = gk.balance(wager(WORTHS), games=30, seed=seed).effects
        inside += sum(effects[c].low <= truth[c] <= effects[c].high for c in truth)
    assert inside >= 0.93 * 12 * len(truth)


def test_a_pair_that_is_strong_only_together_is_found():
    report = gk.balance(wager([0] * 9, dice=1, combo=45), games=500)
    assert [set(pair) for pair in report.pairs] == [{"c0", "c1"}]
    (finding,) = (f for f in report.findings if f.kind == "pair")
    assert {"c0", "c1"} <= set(replayed(report.game, finding).history)


def test_results_are_the_same_however_the_games_are_shared_out():
    plan = planted().plan
    sent = pickle.loads(pack(plan))
    assert run(plan, range(9)) == run(sent, range(4)) + run(sent, range(4, 9))


def test_picks_at_once_are_weighed():
    report = gk.balance(Draft, games=24)
    assert report.too_strong == ["c0"]
    assert replayed(Draft(), report.findings[1]).outcome.winners


def verdicts(values, costs=(), within=None):
    effects = {
        n: Estimate(v / 100, v / 100 - 0.005, v / 100 + 0.005, 999) for n, v in enumerate(values)
    }
    found = Verdicts(effects, dict(enumerate(costs)), within=within)
    return found.too_strong, found.too_weak


def test_fair_allows_for_cost_and_for_a_deck_that_is_varied_all_through():
    ladder = [-20, -20, -10, -10, 0, 0, 10, 10, 20, 20]
    costs = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert verdicts(ladder) == ([], [])
    assert verdicts([*ladder, 60]) == ([10], [])
    assert verdicts(ladder, within=0.15) == ([8, 9], [0, 1])
    assert verdicts(ladder, costs, within=0.04) == ([], [])
    assert verdicts([*ladder, 15, -15], [*costs, 1, 5]) == ([10], [11])
    assert verdicts([0, 0, 0, 0, 10], [1, 1, 1, 1, 9]) == ([4], [])


class Steps(gk.Game):
    """One move. The largest wins 9 times in 10, and the others in proportion."""

    most = gk.rule(3)

    def start(self, rng):
        return ()

    def moves(self, state):
        return range(1, self.most + 1)

    def apply(self, state, move, rng):
        return gk.win() if rng.random() < 0.9 * move / self.most else gk.loss()

    def outcome(self, state):
        return state or None


def test_a_game_with_no_deck_has_a_row_for_each_move_or_kind_or_piece():
    report = gk.balance(Steps, games=200)
    assert (report.too_strong, report.too_weak) == ([3], [1])
    assert report.effects[3].low < 0.9 - (0.3 + 0.6) / 2 < report.effects[3].high
    assert gk.balance(Steps(most=999), games=100).too_strong == ["a high number"]
    odd = gk.balance(Steps(most=2), games=100, by=lambda state, move: f"rest {move % 2}")
    assert odd.too_weak == ["rest 1"]
    rows = gk.balance(starter("skirmish").with_rules(rounds=1), games=1).effects
    assert {"Fox: run", "Bear: run", "wait"} <= set(rows)


def test_where_cards_are_bought_and_played_it_is_buying_that_is_weighed():
    report = gk.balance(starter("deck_builder").with_rules(rounds=2), games=2)
    assert {"Drum", "play a card", "end turn"} <= set(
        report.effects
    ) and "Hat" not in report.effects
    assert "too few games" in report.findings[0].text


def test_bots_get_only_their_views_and_the_report_names_them():
    def peeker(view, moves, rng):
        hidden.append(set(view.deck) == {None} and sum(None in hand for hand in view.hands) == 2)
        return max(moves)

    hidden = []
    report = gk.balance(Draft, games=2, bots=peeker, workers=1)
    assert len(hidden) > 60 and all(hidden) and '"peeker" bots' in report.basis


def played(game, seed, choose):
    match = gk.Match(game, seed)
    while not match.outcome:
        match.play(choose(match.moves()))
    return match.replay()


def test_peoples_games_give_the_same_table_and_each_person_counts_once():
    game = wager([40] + [0] * 8, dice=1)
    plays = [(seed % 2, [0], played(game, seed, (min, max)[seed % 2])) for seed in range(30)]
    stray = played(Wager(), 1, min)
    report = gk.balance(game, plays=[*plays, plays[0], stray])
    assert report.games == 30 and "leaves out 1 game" in report.basis
    assert (
        report.too_strong == ["c0"] and report.effects["c0"].low < 0.4 < report.effects["c0"].high
    )
    taken = report.taken["c0"]  # One always takes it, and the other never does.
    assert (taken.value, taken.low, taken.high) == (0.5, 0, 1)


def test_picks_that_people_made_out_of_order_are_one_turn():
    match = gk.Match(Draft(), 1)
    while not match.outcome:
        match.play(match.moves(match.movers[-1])[0], player=match.movers[-1])
    report = gk.balance(Draft, plays=[("someone", [2], match)])
    assert sum(report.offered.values()) == 5 + 4 + 3 + 2


def test_it_is_shown_pinned_and_exported_with_names_kept_as_text():
    report = planted()
    pin = pin_of(report)
    assert len(pin.pictures) == 2 and json.loads(json.dumps(pin.data))["too_strong"] == ["c0"]
    assert report.to_csv().splitlines()[1].startswith("c0,2,1.0,")
    names = "\n".join(f"=<b>{n},0" for n in range(9))
    odd = gk.balance(Wager(cards=f"name,worth\n{names}"), games=2)
    assert "=<b>" not in odd._repr_html_() and "\n=" not in odd.to_csv()


def test_stopping_keeps_what_was_found():
    class Stopper(Watch):
        def progress(self, share, text, so_far=None):
            assert so_far().findings
            self.stop.set()

    with watched_by(Stopper()):
        report = gk.balance(Wager)
    assert report.stopped and report.games == 1 and "stopped early" in report.basis


def test_a_fault_in_a_rare_position_comes_with_a_replay():
    class Brittle(Wager):
        def outcome(self, state):
            return 1 / 0 if state[1][:2] == ("c3", "c4") else super().outcome(state)

    with pytest.raises(Fault, match="by zero") as caught:
        gk.balance(Brittle, games=300)
    assert caught.value.replay.moves == ("c3",)


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        ("invaders", {}, "real-time"),
        (Steps(most=1), {}, "nothing to weigh"),
        (Wager, {"games": 0}, "games must be"),
        (Wager, {"within": 5}, "write 5 points as 0.05"),
        (Wager, {"by": "cost"}, "by is a function"),
        (Wager, {"by": lambda state, move: None}, "return a name"),
        (Wager, {"plays": []}, "needs recorded games"),
        (Wager, {"plays": ["game.json"]}, "gk.Match.open"),
        (Wager, {"bot": "greedy"}, 'Did you mean "bots"'),
    ],
)
def test_bad_input_is_named(game, options, said):
    with pytest.raises(gk.GameError, match=said):
        gk.balance(game, **options)
