"""A gk.State with no look is laid out as a table that can be played, and gives nothing away."""

from copy import deepcopy

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.parts.looking import scene_of
from gamekit.parts.tabletop.story import story_of
from gamekit.parts.tabletop.telling import entries
from gamekit.scene import Group, Text
from gamekit.scene.checking import check_drawable
from gamekit.scene.geometry import clickables
from gamekit.scene.picking import arrow_keys, being_read, chosen
from tests.support.starters import starter

STARTERS = ("drafting", "bluffing", "deck_builder", "skirmish")


def at_random(game, seed=1):
    match, rng = gk.Match(game, seed), Rng(seed)
    while not match.outcome:
        yield match
        match.play(rng.choice(match.moves()))
    yield match


def reachable(match, picked=(), **details):
    """Every move that clicks can make from here."""
    scene = scene_of(match, match.mover, picked=picked, **details)
    moves = set()
    for thing in {t.pick or t.move: t for t, _ in clickables(scene.things)}.values():
        parts = chosen(thing.pick)
        if parts is None:
            moves.add(thing.move)
        elif len(parts) > len(picked) and being_read(parts) is None:
            moves |= reachable(match, parts, **details)
    return moves


def words(things):
    for thing in things:
        if isinstance(thing, Group):
            yield from words(thing.things)
        elif isinstance(thing, Text):
            yield thing.text


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("model", STARTERS)
def test_clicks_make_every_legal_move_and_no_other_and_the_table_keeps_its_size(model, narrow):
    sizes = set()
    for match in at_random(starter(model)):
        if match.made % 3 == 0 and not match.outcome:
            assert reachable(match, narrow=narrow) == set(match.moves())
        scene = scene_of(match, 0, narrow=narrow)
        sizes.add((scene.width, scene.height))
        ids = [thing.id for thing in scene.things if thing.id is not None]
        assert len(ids) == len(set(ids))
        assert not set("([{") & set(scene.text + "".join(words(scene.things)))
    assert len(sizes) == 1


class Wager(gk.Game):
    """Player 1 lays one of two hidden cards face down, with a hidden bid."""

    players = 2
    swapped = gk.rule(False)

    def start(self, rng):
        cards = ["Wolf", "Lamb", "Crow"][:: -1 if self.swapped else 1]
        hands = [gk.Pile(["Toad"], seen_by=0), gk.Pile(cards[:2], seen_by=1)]
        deck, laid = gk.Pile(cards[2:], seen_by=[]), gk.Pile(seen_by=1)
        return gk.State(deck=deck, hands=hands, laid=laid, bid=gk.Secret(1, seen_by=1), turn=1)

    def mover(self, state):
        return state.turn

    def moves(self, state):
        return [(card, bid) for card in state.hands[state.turn] for bid in (1, 2)]

    def apply(self, state, move, rng):
        card, state.bid.value = move
        state.hands[state.turn].remove(card)
        state.laid.add(card)
        state.turn = 1 - state.turn

    def outcome(self, state):
        return None if state.hands[0] else gk.draw()


@pytest.mark.parametrize("seat", [0, None])
def test_the_whole_scene_is_the_same_whatever_was_hidden(seat):
    scenes = []
    for swapped in (False, True):
        for move in gk.Match(Wager(swapped=swapped)).moves():
            match = gk.Match(Wager(swapped=swapped))
            match.play(move)
            scenes.append(scene_of(match, seat))
    assert len(scenes) == 8 and all(scene == scenes[0] for scene in scenes)
    assert "Player 2 put a card in the laid" in scenes[0].text


def test_the_log_keeps_quiet_about_what_a_games_own_view_hides():
    class Masked(Wager):
        def start(self, rng):
            hands = [gk.Pile(["Toad"]), gk.Pile(["Wolf"])]
            return gk.State(hands=hands, laid=gk.Pile(), bid=gk.Secret(1, None), turn=1)

        def view(self, state, player):
            view = deepcopy(state)
            view.hands[1], view.laid = len(state.hands[1]), len(state.laid)
            return view

    match = gk.Match(Masked())
    match.play(("Wolf", 1))
    assert "Wolf" not in scene_of(match, 0).svg()


def test_a_pick_shows_to_nobody_else_until_the_last_is_in():
    game, scenes = starter("drafting"), []
    for card in gk.Match(game, 1).moves(1):
        match = gk.Match(game, 1)
        match.play(card, player=1)
        scenes.append(scene_of(match, 0))
    assert all(scene == scenes[0] for scene in scenes)
    match.play(match.moves(0)[0], player=0)
    match.play(match.moves(2)[0], player=2)
    assert f"Player 2 kept {card}." in scene_of(match, 0).text


def test_a_card_that_changes_piles_glides_from_the_one_that_it_left():
    match = gk.Match(Wager())
    hand = next(t for t in scene_of(match, 1).things if t.id == ("card", "'Wolf'"))
    backs = {thing.id for thing in scene_of(match, 0).things}
    match.play(("Wolf", 1))
    laid = next(t for t in scene_of(match, 1).things if t.id == hand.id)
    assert laid.y < hand.y
    [back] = [t for t in scene_of(match, 0).things if t.id not in backs]
    assert back.came_from and back.came_from[1] < back.y


def test_any_card_that_shows_can_be_opened_and_closed():
    match = gk.Match(starter("deck_builder"), 1)
    card = match.state.market[0]
    spots = {thing.label: thing for thing, _ in clickables(scene_of(match, 1).things)}
    opened = scene_of(match, 1, picked=chosen(spots[f"Read {card}"].pick))
    assert match.game.cards[card].text in opened.text
    assert [chosen(thing.pick) for thing, _ in clickables(opened.things)] == [()]


class Anything(gk.Game):
    players = gk.rule(2, 1, 8)
    held, offered = {}, ["go"]

    def start(self, rng):
        return gk.State(**self.held)

    def mover(self, state):
        return 0

    def moves(self, state):
        return self.offered

    def apply(self, state, move, rng):
        state.last = move

    def outcome(self, state):
        return None


def game_of(offered=("go",), players=2, board=None, **held):
    body = {"held": held, "offered": offered, "board": board}
    return type("Sample", (Anything,), body)(players=players)


def test_a_card_is_picked_and_then_its_target_on_the_board_or_in_a_rivals_pile():
    game = game_of(
        [("Bolt", "B2"), ("Bolt", "Imp"), "Imp"],
        board=gk.Board.squares(3),
        hands=[gk.Pile(["Bolt", "Imp"], seen_by=0), gk.Pile(seen_by=1)],
        field=[gk.Pile(), gk.Pile(["Imp"])],
    )
    scene = scene_of(gk.Match(game), 0, picked=("Bolt",))
    targets = {thing.move: box for thing, box in clickables(scene.things) if thing.move}
    assert set(targets) == {("Bolt", "B2"), ("Bolt", "Imp")}
    assert targets["Bolt", "Imp"].bottom < targets["Bolt", "B2"].top  # The rival sits across.


@pytest.mark.parametrize("pieces", [{"A1": "Imp", "Z9": "Elf"}, {"Imp": "A1", "Elf": "Z9"}])
def test_a_piece_on_an_unknown_place_is_not_dropped_in_silence(pieces):
    text = scene_of(gk.Match(game_of(board=gk.Board.squares(2), pieces=pieces)), 0).text
    assert "A1: Imp." in text and "Not on the board: Z9." in text


def test_a_list_that_grows_to_the_number_of_players_is_not_dealt_out_among_them():
    class Calls(Anything):
        held = {"calls": [], "coins": [3, 4]}

        def apply(self, state, move, rng):
            state.calls.append(move)

    match = gk.Match(Calls())
    match.play("go")
    match.play("go")
    text = scene_of(match, 0).text
    assert "Calls: go, go." in text and "Player 2: coins 4." in text


def test_a_plain_grid_takes_clicks_on_its_cells():
    match = gk.Match(game_of([0, 4], grid=["", "X", "O", "O", "", "X", "X", "O", "X"]))
    labels = {t.move: t.label for t, _ in clickables(scene_of(match, 0).things)}
    assert labels == {0: "Row 1, column 1: empty", 4: "Row 2, column 2: empty"}


@pytest.mark.parametrize("moves", [range(10**9), list(range(40)), [f"word {n}" for n in range(30)]])
@pytest.mark.parametrize("narrow", [False, True])
def test_moves_that_do_not_fit_the_table_are_left_to_the_board(moves, narrow):
    match = gk.Match(game_of(moves, coins=3))
    scene = scene_of(match, 0, narrow=narrow)
    assert scene.lists_moves or reachable(match, narrow=narrow) == set(moves)


def test_any_state_draws_inside_the_picture():
    rng = Rng(5)

    def value(depth=0):
        plain = [0, 2.5, "", "A1", "x" * 300, None, True, {1, 2}, (), {}, gk.Secret(3, seen_by=0)]
        cards = rng.choice([["7D", "QS"], [1, 2, 3] * 30, [("a", 1)], [{"name": "Imp"}], []])
        if depth > 1 or rng.random() < 0.4:
            return rng.choice([rng.choice(plain), gk.Pile(cards, rng.choice([None, 0, []]))])
        parts = [value(depth + 1) for _ in range(rng.choice([1, 2, 2, 3]))]
        named = dict(zip(("hand", "place", "name"), parts, strict=False))
        return rng.choice([parts, tuple(parts), named, gk.State(**named), dict(enumerate(parts))])

    for _ in range(50):
        names = rng.sample(["hands", "deck", "dice", "grid", "pieces", "turn", "row", "score"], 4)
        board = rng.choice([None, gk.Board.hexes(3)])
        game = game_of(["go", 1], rng.choice([1, 2, 2, 3, 8]), board, **{n: value() for n in names})
        match = gk.Match(game)
        match.play("go")
        scene = scene_of(match, rng.choice([0, None]), narrow=rng.random() < 0.5)
        check_drawable(scene)
        for _, box in clickables(scene.things):
            assert -8 < box.left <= box.right < scene.width + 8
            assert -8 < box.top <= box.bottom < scene.height + 8


def test_one_move_that_is_a_direction_brings_all_four_arrow_keys():
    assert arrow_keys(["Up", "wait"]) == {
        "up": "Up",
        "down": "down",
        "left": "left",
        "right": "right",
    }
    assert arrow_keys(["wait", 3]) == arrow_keys(range(10**9)) == {}


ANIMALS = gk.Deck.from_text("name,count,speed\nFox,4,17")


class Picnic(gk.Game):
    players = 4

    def start(self, rng):
        hands = [gk.Pile(ANIMALS.cards[:1], seen_by=seat) for seat in range(4)]
        return gk.State(hands=hands, snacks=[0] * 4, ants=[0] * 4)

    def movers(self, state):
        return range(4)

    def moves(self, state, player):
        return state.hands[player]

    def apply(self, state, picks, rng):
        state.snacks = state.ants = [1] * 4

    def outcome(self, state):
        return gk.draw() if state.snacks[0] else None


def test_cards_come_from_a_deck_that_is_kept_outside_the_class():
    assert ">17</text>" in scene_of(gk.Match(Picnic()), 0).svg()


def test_a_log_that_has_no_room_for_every_change_says_so():
    *_, match = at_random(Picnic())
    assert "And 3 more changes." in scene_of(match, 0).text


@pytest.mark.parametrize(("hides", "told"), [(False, [1, 1, 1, 0]), (True, [1, 1, 0, 0])])
def test_the_log_tells_a_roll_that_fell_the_same_again_unless_that_is_a_secret(hides, told):
    class Loaded(gk.Game):
        def start(self, rng):
            return gk.State(dice=[], deck=gk.Pile([1, 2], seen_by=[] if hides else None))

        def moves(self, state):
            return ["roll", "walk", "stroll"]

        def apply(self, state, move, rng):
            if move != "stroll":
                state.dice = [rng.choice([6, 6])]

        def outcome(self, state):
            return None

    match = gk.Match(Loaded())
    for move in ("roll", "roll", "walk", "stroll"):
        match.play(move)
    log = entries(match.game, story_of(match, 0, -1), ["You"])
    assert [entry.words.count("Dice:\N{NO-BREAK SPACE}6") for entry in log] == told
    assert "The dice show 6." in scene_of(match, 0).text
