"""Bots, solvers, playtests, the check and the adapters, on games with gk.State."""

from collections import Counter

import pytest

import gamekit as gk
from gamekit.core import Match, Pile, Rng, State, most_points
from gamekit.core.states import contents
from gamekit.lab.bots import make_bot
from gamekit.lab.bots.search import Search
from gamekit.lab.checking import check
from gamekit.lab.measures import built_in
from gamekit.lab.plan import make_plan
from gamekit.lab.tally import play_games
from tests.support.openspiel import needs_openspiel
from tests.support.table_games import Draft, Hands, Kuhn, Spies, Stones


class Partners(Stones):
    players = 4
    teams = ((0, 2), (1, 3))

    def apply(self, state, take, rng):
        state.left -= take
        state.turn = (state.turn + 1) % 4

    def outcome(self, state):
        return None if state.left else gk.win((state.turn - 1) % 4)


class Harvest(gk.Game):
    """Too long for a search to see the end, so only the shared score shows the way."""

    players = 2

    def start(self, rng):
        return State(crop=0, turn=0)

    def mover(self, state):
        return state.turn % 2

    def moves(self, state):
        return ["idle", "reap", "burn"]

    def apply(self, state, move, rng):
        state.crop += 5 * (move == "reap" and state.turn == 0)
        state.turn += 1

    def score(self, state, player):
        return state.crop

    def outcome(self, state):
        return gk.loss() if state.turn == 500 else None


def mine(base, **changes):
    return type(base)("Mine", (base,), {"__module__": __name__, **changes})()


def choice(bot, match, seed, seat=None):
    seat = match.mover if seat is None else seat
    bot = Search(match.game, seat, 60) if bot == "search" else make_bot(match.game, bot, seat)
    return bot(match.view(seat), match.moves(seat), Rng(seed))


@pytest.mark.parametrize("keep_third", [True, False])
@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_in_kuhn_poker_a_bots_choices_do_not_depend_on_the_card_it_cannot_see(bot, keep_third):
    deals = {}
    for seed in range(40):
        match = Match(Kuhn(keep_third=keep_third), seed)
        match.play("bet")
        deals[match.state.hands[1][0], match.state.hands[0][0]] = match
    calls = {deal: [choice(bot, match, n) for n in range(12)] for deal, match in deals.items()}
    assert calls["Q", "J"] == calls["Q", "K"]
    assert calls["J", "Q"] == calls["J", "K"]
    assert calls["K", "J"] == calls["K", "Q"] == ["bet"] * 12


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_bot_does_not_answer_a_pick_that_is_already_in(bot):
    answers = []
    for first in range(3):
        match = Match(Hands())
        match.play(first)
        answers.append([choice(bot, match, seed) for seed in range(30)])
    assert answers[0] == answers[1] == answers[2]
    assert set(answers[0]) == {0, 1, 2}


def test_search_does_not_expect_a_rival_to_answer_its_own_pick():
    def outcome(self, shown):
        """Daring wins three times in four. A rival who saw it coming would always beat it."""
        if shown:
            return gk.draw() if shown[0] == 4 else gk.win(int(shown[0] == shown[1]))
        return None

    game = mine(Hands, outcome=outcome, moves=lambda self, shown, player: range(5 - player))
    picks = [Search(game, 0)((), range(5), Rng(seed)) for seed in range(5)]
    assert 4 not in picks


def test_search_beats_random_in_a_draft():
    game = Draft(players=2)
    plan = make_plan(game, [lambda *seen: Search(game, 0, 40)(*seen), "random"], 0)
    ends = Counter(played.end for played in plan.play(range(20)))
    assert ends[0,] >= 15


def test_the_solver_and_search_play_a_state_that_changes_in_place_perfectly():
    assert [bool(gk.solve(Stones(stones=n))) for n in range(1, 9)] == [True, True, True, False] * 2
    match = Match(Stones(stones=7))
    assert Search(match.game, 0)(match.state, match.moves(), Rng(0)) == 3
    assert match.state == State(left=7, turn=0)


def test_the_solver_refuses_picks_at_once():
    with pytest.raises(gk.GameError, match="pick at once"):
        gk.solve(Hands())


@pytest.fixture
def copies(monkeypatch):
    """Counts whole copies of a state: each one asks for its memory once."""
    made = []

    def counting(value, name, *default):
        made.extend([name] * (name == "_memory"))
        return getattr(value, name, *default)

    monkeypatch.setattr(contents, "getattr", counting, raising=False)
    return made


@pytest.mark.parametrize("game", [Stones(stones=30), Kuhn(), Draft()], ids=lambda game: game.name)
def test_playouts_copy_nothing_and_search_copies_once_a_simulation(game, copies):
    plan, match, search = make_plan(game, "random", 0), Match(game), Search(game, 0, 50)
    view = match.view(0)
    game.guess(view, 0, Rng(0))
    copies.clear()
    play_games(plan, range(32, 232))
    assert len(copies) <= 2  # To see whether two games would share a list.
    copies.clear()
    search(view, match.moves(), Rng(0))
    assert search.simulated <= len(copies) <= search.simulated + len(match.moves())


ROW = [0, 0]


@pytest.mark.parametrize(
    "game",
    [
        Kuhn(),
        Draft(),
        Hands(),
        Partners(),
        mine(
            Stones,
            start=lambda self, rng: State(row=ROW, turn=0),
            moves=lambda self, state: [0, 1],
            apply=lambda self, state, move, rng: state.row.extend([1] * move),
            outcome=lambda self, state: gk.win() if len(state.row) > 4 else None,
        ),
    ],
    ids=lambda game: game.name,
)
@pytest.mark.parametrize("most", [4, 100])
def test_quick_playouts_are_the_very_games_that_a_match_gives(game, most):
    plan = make_plan(game, "random", 0, max_moves=most)
    tally = play_games(plan, range(32, 64))
    assert not tally.replays
    assert tally.rows == [(played.end, played.length) for played in plan.play(range(32, 64))]


def test_a_win_is_shared_with_the_team_and_a_report_speaks_of_teams():
    report = gk.playtest(Partners(), games=50, workers=1)
    assert set(report.tally.ends()) == {(0, 2), (1, 3)}
    assert "team of players 1 and 3" in report.label_of(built_in(report.game)["win_rate"]).lower()
    drawn = mine(Partners, outcome=lambda self, state: None if state.left else gk.draw())
    assert gk.playtest(drawn, games=5, workers=1).sides == ((0, 2), (1, 3))


@pytest.mark.parametrize("teams", [None, [(0, 1)]])
def test_search_works_for_a_shared_score(teams):
    game = mine(Harvest, teams=teams)
    picks = [
        Search(game, 0, steps=200)(game.start(None), game.moves(None), Rng(n)) for n in range(20)
    ]
    assert picks == ["reap"] * 20


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_bot_gives_points_to_its_partner(bot):
    game = mine(
        Partners,
        start=lambda self, rng: State(points=[0] * 4, turn=0),
        moves=lambda self, state: [1, 2, 3],
        apply=lambda self, state, to, rng: state.points.__setitem__(to, 1),
        score=lambda self, state, player: state.points[player],
        outcome=lambda self, state: most_points(self, state) if any(state.points) else None,
    )
    assert {choice(bot, Match(game), seed) for seed in range(8)} == {2}


@pytest.mark.parametrize("game", [Kuhn, Draft, Hands, Spies, Stones, Partners])
def test_the_check_passes_a_table_game_without_a_note(game):
    assert check(game(), 0.05).notes == []


def turn_hands(self, state, picks, rng):
    state.hands = state.hands[1:] + state.hands[:1]


FAULTS = {
    r"write def moves\(self, state, player\)": (Hands, {"moves": lambda self, state: [1]}),
    r"write def moves\(self, state\)": (Stones, {"moves": lambda self, state, player: [1]}),
    "player 1, who has no moves": (Hands, {"moves": lambda self, state, seat: [1] * (1 - seat)}),
    "only inside a gk.State": (Hands, {"start": lambda s, rng: (0, 0, Pile("AB", seen_by=0))}),
    "seen by player 2": (Stones, {"start": lambda s, r: State(left=1, turn=0, a=Pile("A", 2))}),
    "one pile several": (Stones, {"start": lambda s, r: State(left=1, turn=0, a=[Pile()] * 2)}),
    "a pile that they can't see": (Draft, {"apply": turn_hands}),
    "apply gave 3.*return nothing": (Stones, {"apply": lambda self, state, move, rng: 3}),
    "moves changed the state": (Kuhn, {"moves": lambda self, state: state.said.append(1) or [1]}),
    "teams has player 4": (Partners, {"teams": [(1, 3), (2, 4)]}),
    "player 0 twice": (Partners, {"teams": [(0, 1), (0, 2)]}),
    "a list of seats for each team": (Partners, {"teams": [0, 1]}),
}


@pytest.mark.parametrize("words", FAULTS)
def test_the_check_names_a_slip_in_a_table_game(words):
    base, changes = FAULTS[words]
    with pytest.raises(gk.GameError, match=words):
        check(mine(base, **changes), 0.05)


@needs_openspiel
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("game", [Kuhn(), Hands(), Partners()], ids=lambda game: game.name)
def test_a_table_game_passes_the_other_toolkits_own_tests(game):
    import pyspiel
    from pettingzoo.test import api_test

    from gamekit.lab.adapters.openspiel import to_openspiel
    from gamekit.lab.adapters.pettingzoo import to_pettingzoo

    pyspiel.random_sim_test(to_openspiel(game), num_sims=3, serialize=True, verbose=False)
    api_test(to_pettingzoo(game), num_cycles=10)


@needs_openspiel
def test_neither_adapter_tells_a_player_the_pick_that_is_in():
    from gamekit.lab.adapters.openspiel import to_openspiel
    from gamekit.lab.adapters.pettingzoo import to_pettingzoo

    start, env, seen = to_openspiel(Hands()).new_initial_state(), to_pettingzoo(Hands()), set()
    assert len({start.child(pick).information_state_string(1) for pick in range(3)}) == 1
    assert start.child(0).child(1).returns() == [-1, 1]
    for pick in range(3):
        env.reset()
        env.step(pick)
        seen.add(env.observe("player_1")["observation"].tobytes())
    assert len(seen) == 1
