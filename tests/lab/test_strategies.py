import json
from collections import Counter

import pytest

import gamekit as gk
from gamekit.cli import main
from gamekit.core import Rng
from gamekit.lab.bots import make_bot
from gamekit.lab.strategies.making import strategies_for, usual_strategies
from gamekit.lab.sure import sure_mean
from tests.support.course_games import Climber, Hands, Market, Savers

SIGNS = {sign: gk.prefers(sign) for sign in ("rock", "paper", "scissors")}


def test_three_signs_form_a_circle():
    found = gk.tournament(Hands(), SIGNS)
    assert (found.dominant, found.circle) == (None, ["rock", "scissors", "paper"])
    assert (found.table["paper"]["rock"].value, found.table["rock"]["paper"].value) == (1, 0)
    assert "None is best. They form a circle" in repr(found)
    assert "<td>paper against rock</td>" in found._repr_html_()
    assert found.games < 3 * 200, "it stops once it is sure"


def test_a_sign_that_beats_them_all_dominates_and_has_a_replay():
    found = gk.tournament(Hands(well=True), SIGNS | {"well": gk.prefers("well")})
    assert found.dominant == "well"
    match = gk.Match.from_replay(found.findings[0].replay, Hands())
    assert match.history[match.outcome.winners[0]] == "well"


class FirstWins(Savers):
    def outcome(self, state):
        return gk.win(0) if state.turn else None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_seat_that_always_wins_favours_no_strategy(players):
    game = type("Seated", (FirstWins,), {"players": players})()
    found = gk.tournament(game, {"low": gk.prefers(1), "high": gk.prefers(3)}, games=40)
    assert found.dominant is None
    assert found.table["low"]["high"].value == found.table["high"]["low"].value == 0.5
    assert found.table["low"]["high"].games == 40


def test_nothing_is_claimed_from_too_few_games():
    found = gk.tournament(Hands(), SIGNS, games=6)
    assert (found.dominant, found.circle) == (None, [])
    assert "too close to call" in repr(found)


def test_later_batches_play_new_deals():
    deals = set()

    class Dealt(FirstWins):
        def start(self, rng):
            deals.add(rng.seed)
            return super().start(rng)

    gk.tournament(Dealt(), ["random", "greedy"], games=80, workers=1)
    assert deals >= set(range(40))


def test_alone_the_better_result_on_a_deal_wins():
    bots = {name: gk.prefers(name) for name in ("Apple", "Pie", "Lamp")}
    found = gk.tournament(Market(), bots)
    assert found.beats == {"Apple": [], "Pie": ["Apple"], "Lamp": ["Apple", "Pie"]}


def test_real_time_bots_can_meet():
    idle = {name: lambda view, rng: gk.Input() for name in "ab"}
    assert gk.tournament(Climber(), idle, games=4).table["a"]["b"].value == 0


@pytest.mark.parametrize(
    ("strategy", "cards"),
    [
        (gk.prefers("buy"), {"Apple", "Pie", "Lamp"}),
        (gk.prefers("Cake", "Pie", "Apple"), {"Pie"}),
        (gk.prefers(type="Food"), {"Apple", "Pie"}),
        (gk.prefers(type="Food", most="points"), {"Pie"}),
        (gk.prefers(least="cost"), {"Apple"}),
        (gk.prefers(cost=[1, 2]), {"Apple", "Lamp"}),
        (gk.prefers(type="Food", otherwise="greedy"), {"Pie"}),
        (gk.prefers(lambda move: "Lamp" in move), {"Lamp"}),
        (gk.prefers(lambda view, move: view.points == 0 and "Pie" in move), {"Pie"}),
    ],
)
def test_a_strategy_takes_what_it_prefers(strategy, cards):
    match, bot, rng = gk.Match(Market()), make_bot(Market(), strategy), Rng(1)
    assert {bot(match.view(0), match.moves(), rng)[1] for _ in range(30)} == cards


def test_a_game_may_list_a_strategy_among_its_own_bots():
    class Shop(Market):
        def bots(self, seat):
            return {"wise": gk.prefers("Lamp")}

    assert gk.playtest(Shop(), "best", 5).win_rates == (1,)


@pytest.mark.parametrize(
    ("game", "bot", "message"),
    [
        (Market, gk.prefers(most="point"), 'Did you mean "points"'),
        (Market, gk.prefers(type="Fod"), 'Did you mean "Food"'),
        (Market, gk.prefers(most="type"), "column of numbers"),
        (Market, gk.prefers(lambda move: None), "gave None.*test_strategies.py, line"),
        (Savers, gk.prefers(most="points"), "has none"),
        (Climber, gk.prefers("up"), "real-time"),
    ],
)
def test_a_strategy_that_cannot_work_says_why(game, bot, message):
    with pytest.raises(gk.GameError, match=message):
        gk.tournament(game, {"mine": bot, "other": "random"}, games=2)


def test_a_misspelt_wish_is_pointed_out():
    found = gk.tournament(Hands(), {"mine": gk.prefers("rocks"), "other": "random"}, games=2)
    assert 'never came up in a few trial games. Did you mean "rock"?' in repr(found)


@pytest.mark.parametrize("bots", ["random", ["random"], ["random", "random"]])
def test_a_tournament_needs_two_names(bots):
    with pytest.raises(gk.GameError, match="name"):
        gk.tournament(Hands(), bots)


def test_strategies_are_made_from_columns_and_kinds_of_move():
    made = {"Food cards", "Tool cards", "Most points", "Lowest cost", "Always buy", "Random"}
    assert made <= set(strategies_for(Market()))
    assert next(iter(usual_strategies(Market()))) == "Most points"
    assert {"Always rock", "Always paper", "Always scissors"} <= set(usual_strategies(Hands()))
    assert "Highest number" in usual_strategies(Savers())


def test_a_column_or_a_type_given_as_a_word_is_shown_how_to_be_written():
    said = repr(
        gk.tournament(Market(), {"a": gk.prefers("food"), "b": gk.prefers("points")}, games=2)
    )
    assert '="Food").' in said and 'gk.prefers(most="points")' in said


def test_the_command_takes_strategies_as_words(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(
        "from tests.support.course_games import Market\nclass Mine(Market): pass\n"
    )
    words = ["--prefers", "most=points", "--prefers", "buy, cost=1", "--bots", "random", "--json"]
    assert main(["tournament", str(file), *words]) == 0
    assert json.loads(capsys.readouterr().out)["dominant"] == "most=points"


def test_an_interval_that_is_looked_at_again_and_again_is_seldom_ever_wrong():
    rng, ever_wrong = Rng(0), 0
    for _ in range(60):
        seen, looks = Counter(), []
        for _ in range(12):
            seen.update(float(rng.random() < 0.3) for _ in range(25))
            looks.append(sure_mean(seen))
        ever_wrong += any(not look.low <= 0.3 <= look.high for look in looks)
    assert ever_wrong <= 3
    assert looks[-1].high - looks[-1].low < 0.18
