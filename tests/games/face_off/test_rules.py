import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.face_off import story
from gamekit.games.face_off.rules import Table
from gamekit.lab.bots import make_bot
from gamekit.parts.cards import read_cards
from gamekit.parts.looking import default_names, scene_of
from gamekit.scene import Screen
from gamekit.scene.geometry import clickables


def table_of(*hands, pot=0, **rules):
    """A game, and a table where each player has a token for each of these cards."""
    game, held = gk.load("face_off", players=len(hands), **rules), tuple(map(read_cards, hands))
    return game, Table("bet", 1, len(hands) - 1, 0, tuple(map(len, held)), held, pot)


def everyone_keeps(game, table, bet):
    while table.phase == "bet":
        table = game.apply(table, bet, Rng())
    return table


def next_hand(game, table):
    while table.phase == "showdown":
        table = game.apply(table, "ready", Rng())
    return table


def after(*moves, **rules):
    match = gk.Match(gk.load("face_off", **rules), seed=1)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize(("players", "each"), [(2, 25), (4, 12), (5, 10), (26, 1), (50, 1)])
def test_fifty_tokens_are_split_evenly_and_the_rest_stay_out(players, each):
    assert after(players=players).state.tokens == (each,) * players


def test_what_is_left_over_may_go_to_a_weaker_player():
    assert after(leftover_to=3).state.tokens == (12, 12, 14, 12)


@pytest.mark.parametrize(
    "rules", [{"players": 1}, {"players": 51}, {"tokens": 3}, {"leftover_to": 5}]
)
def test_a_table_that_cannot_be_set_is_refused(rules):
    with pytest.raises(gk.GameError, match=next(iter(rules))):
        gk.load("face_off", **rules)


def test_the_player_at_the_dealers_right_may_cut():
    waiting, cut, uncut = (after(*move, offer_cut=True) for move in ([], ["cut"], ["no cut"]))
    assert (waiting.state.dealer, waiting.mover) == (3, 2)
    assert not any(waiting.state.hands)
    assert uncut.state.hands == after().state.hands != cut.state.hands


@pytest.mark.parametrize(
    ("tokens", "dealer", "namer"),
    [((9, 3, 5, 9), 2, 1), ((3, 9, 3, 3), 0, 2), ((3, 9, 3, 3), 3, 0), ((0, 4, 9, 4), 1, 3)],
)
def test_the_poorest_player_nearest_the_dealers_left_names_the_bet(tokens, dealer, namer):
    game = gk.load("face_off")
    table = game.deal(Table("cut", 1, dealer, 0, tokens, ()), Rng(), cut=False)
    assert game.mover(table) == namer
    assert list(game.moves(table)) == list(range(1, tokens[namer] + 1))


def test_the_bet_goes_left_until_a_whole_circle_passes_with_no_change():
    match, movers = after(), []
    for bet in (9, 9, 6, 6, 5, 5, 5, 5):
        assert match.state.phase == "bet"
        movers.append(match.mover)
        match.play(bet)
    assert movers == [0, 1, 2, 3, 0, 1, 2, 3]
    assert match.state.phase == "showdown"
    assert match.state.showdown.bet == 5


@pytest.mark.parametrize(
    ("moves", "bet", "reason"),
    [
        ([5], 7, "You can't bet 7: the bet is 5, and it can only go down."),
        ([], 13, "you have only 12"),
        ([], 0, "the lowest bet is 1"),
        ([], "lots", "not a bet"),
        ([1], 1, "The betting is over"),
    ],
)
def test_a_bet_out_of_bounds_is_refused_and_changes_nothing(moves, bet, reason):
    match = after(*moves)
    with pytest.raises(gk.GameError, match=reason):
        match.play(bet)
    assert match.state == after(*moves).state


def test_a_higher_lowest_bet_never_asks_for_more_than_the_poorest_has():
    game, table = table_of("2C 3C", "4C 5C 6C 7C", lowest_bet=3)
    assert list(game.moves(table)) == [2]
    assert after(lowest_bet=3).moves() == range(3, 13)


def test_everyone_pays_and_most_points_takes_the_pot():
    table = everyone_keeps(*table_of("2C 2D 5H", "AC KD 9H", "7C 7D 7H"), 3)
    assert table.tokens == (0, 0, 9)
    assert "4 against 2" in story.why_it_won(table, default_names(3))


def test_only_as_many_cards_as_the_bet_are_shown():
    table = everyone_keeps(*table_of("KC KD 5H", "7C 7D 7H"), 2)
    assert table.tokens == (5, 1)


def test_a_tie_goes_to_the_higher_top_card_of_the_combination_and_not_of_the_hand():
    table = everyone_keeps(*table_of("8C 8D AH", "9C 9D 2H"), 3)
    assert table.tokens == (0, 6)
    assert "top card decides: 9 beats 8" in story.why_it_won(table, default_names(2))


def test_a_full_tie_splits_the_pot_and_the_odd_token_stays_for_the_next_hand():
    game, table = table_of("AC 2D", "AD 3D", "KC 4D")
    split = everyone_keeps(game, table, 1)
    assert (split.tokens, split.pot) == ((2, 2, 1), 1)
    hands = tuple(map(read_cards, ("2C 3C", "4C 5C", "AS")))
    won = everyone_keeps(game, next_hand(game, split)._replace(hands=hands), 1)
    assert (won.tokens, won.pot) == ((1, 1, 4), 0)


def test_the_deal_moves_left_past_a_player_who_is_out():
    game, table = table_of("2C", "AC 3D", "KC 4D")
    table = next_hand(game, everyone_keeps(game, table, 1))
    assert (table.tokens, table.dealer, table.hands[0]) == ((0, 4, 1), 1, ())


def test_the_last_player_wins():
    game, table = table_of("2C", "AC 3D")
    assert game.outcome(everyone_keeps(game, table, 1)) == gk.win(1)


def test_a_cap_on_hands_ends_the_game_for_the_richest():
    hands = ("AC 2C", "KC 3D 4D 5D 6D")
    game, table = table_of(*hands, max_hands=1)
    assert game.outcome(everyone_keeps(game, table, 1)) == gk.win(1)
    game, table = table_of(*hands, max_hands=2)
    assert game.outcome(everyone_keeps(game, table, 1)) is None


def test_a_showdown_waits_for_five_players_at_most_and_the_first_seat_goes_on():
    match, lookers = after(1, players=20), []
    while match.state.phase == "showdown":
        lookers.append(match.mover)
        match.play("ready")
    assert lookers == [4, 3, 2, 1, 0]


@pytest.mark.parametrize("players", range(2, 51))
def test_at_every_table_tokens_add_up_each_buys_a_card_and_the_game_ends(players):
    game, rng = gk.load("face_off", players=players), Rng(players)
    table = game.start(rng)
    for _ in range(3_000):
        assert sum(table.tokens) + table.pot == 50 // players * players
        assert min(table.tokens) >= 0
        if table.phase == "bet":
            assert tuple(map(len, table.hands)) == table.tokens
            assert len({card for hand in table.hands for card in hand}) == sum(table.tokens)
        if game.outcome(table):
            return
        table = game.apply(table, rng.choice(game.moves(table)), rng)
    pytest.fail("The game did not end.")


@pytest.mark.parametrize("players", [2, 50])
def test_the_lab_plays_the_smallest_table_and_the_largest(players):
    report = gk.playtest(gk.load("face_off", players=players), games=20, workers=1)
    assert len(report.win_rates) == players
    assert sum(report.win_rates) == pytest.approx(1)


def test_a_player_sees_only_their_own_cards_until_the_showdown():
    match = after()
    assert match.view(1).hands == ((), match.state.hands[1], (), ())
    assert not any(match.view(None).hands)
    match.play(1)
    assert match.view(None) == match.view(1) == match.state


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("best", "random"), ("shark", "steady"), ("steady", "beginner")]
)
def test_each_bot_beats_the_one_below_by_more_than_chance(stronger, weaker):
    game, games, wins = gk.load("face_off", players=2), 80, 0
    for seed in range(games):
        rng, seat = Rng(seed), seed % 2
        bots = {seat: make_bot(game, stronger), 1 - seat: make_bot(game, weaker)}
        table = game.start(rng)
        while not game.outcome(table):
            move = bots[table.turn](game.view(table, table.turn), game.moves(table), rng)
            table = game.apply(table, move, rng)
        wins += game.outcome(table) == gk.win(seat)
    assert wins / games > 0.5 + 1.96 * 0.5 / games**0.5


@pytest.mark.parametrize("narrow", [False, True])
def test_seats_and_cards_never_overlap_or_leave_the_table(narrow):
    from gamekit.games.face_off.layout import Room

    def apart(boxes, width, height):
        for index, (x, y, across, down) in enumerate(boxes):
            assert across / 2 <= x <= width - across / 2
            assert down / 2 <= y <= height - down / 2
            assert all(abs(x - u) >= across or abs(y - v) >= down for u, v, *_ in boxes[:index])

    for count in range(2, 51):
        room = Room(narrow, tuple(range(count)))
        apart([(*room.place(seat), *room.plate) for seat in room.seats], room.width, room.felt + 4)
        cards = [(x, y, width, width * 1.4) for x, y, width in room.spread(count)]
        apart(cards, room.width, room.rail)
        assert cards[0][2] >= 24


def test_every_bet_of_a_first_hand_can_be_clicked():
    assert [thing.move for thing, _ in clickables(scene_of(after(), 0).things)] == [*range(1, 13)]


def test_a_screen_reader_hears_each_combination_and_why_one_won():
    table = everyone_keeps(*table_of("2C 2D", "AC KD"), 2)
    words = story.in_words(table, Screen(names=("You", "Computer")))
    assert "You take 4 with a pair of 2s. Most points: 2 against 1 for ace high." in words
    assert "Computer: 0 tokens, showing ace high for 1 point" in words


def test_a_showdown_offers_next_hand_only_when_it_works_and_says_who_is_looking():
    match, names = gk.Match("face_off", 1), ("You", "Bot 2", "Bot 3", "Bot 4")
    match.play(1)
    waiting = scene_of(match, 0, names=names)
    assert waiting.status == "Bot 4 is looking at the cards."
    assert "Next hand" not in waiting.svg()
    while match.mover:
        match.play("ready")
    assert "Next hand" in scene_of(match, 0, names=names).svg()
