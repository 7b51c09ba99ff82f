"""gk.State, piles and secrets: what changes, who sees it, and what a guess may know."""

import pickle
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass

import pytest

from gamekit.core import Game, GameError, Input, Match, Pile, Rng, Secret, State, win
from gamekit.core.game import hides_things
from gamekit.core.run import Run
from gamekit.core.states.memory import Moved, moved
from tests.support.table_games import Draft, Kuhn, Spies, Stones


def scripted(start, *deeds, seats=2):
    """A match after each deed has been done to its state, as one move."""

    class Script(Game):
        players = seats

        def start(self, rng):
            return start(rng)

        def mover(self, state):
            return 0

        def moves(self, state):
            return range(len(deeds) or 1)

        def apply(self, state, move, rng):
            deeds[move](state, rng)

        def outcome(self, state):
            return None

    match = Match(Script())
    for move in range(len(deeds)):
        match.play(move)
    return match


def guesses(match, seat, times=40):
    return [match.game.guess(match.view(seat), seat, Rng(seed)) for seed in range(times)]


def generated(seed, names=str):
    """Random piles, and random deeds done to them by place. `names` names each card."""
    rng = Rng(seed)
    audiences = [rng.choice([None, [], 0, 1, 2, [0, 2], [1, 2]]) for _ in range(rng.randint(3, 6))]
    sizes = [rng.randint(0, 5) for _ in audiences]

    def start(rng):
        cards = iter(rng.sample(range(sum(sizes)), sum(sizes)))
        piles = [
            Pile([names(next(cards)) for _ in range(size)], seen_by)
            for size, seen_by in zip(sizes, audiences, strict=True)
        ]
        return State(piles=piles[1:], box={"lid": piles[0]}, log=[])

    def deed(state, rng):
        source, target = (rng.choice(piles_of(state)) for _ in range(2))
        kind, n = rng.randint(0, 7), rng.randint(0, len(source))
        state.log.append(kind)
        if kind == 0:
            target.add(*source.draw(n), on_top=n % 2 == 0)
        elif kind == 1 and source:
            source.remove(card := source[n - 1])
            target.add(card)
        elif kind == 2:
            source.shuffle(rng)
        elif kind == 3:
            source.show(rng.randint(0, 2), n)
        elif kind == 4:
            cards = source.draw(len(source)) + target.draw(len(target))
            rng.shuffle(cards)
            source.extend(cards[:n])
            target.extend(cards[n:])
        elif kind == 5 and source:
            target.insert(0, source.pop(n - 1))
        elif kind == 6:
            source.reverse()
        elif kind == 7:
            state.box["lid"] = Pile(state.box["lid"], state.box["lid"].seen_by)

    return scripted(start, *[deed] * 12, seats=3)


def piles_of(state):
    return [state.box["lid"], *state.piles]


def sees(pile, seat):
    audience = [pile.seen_by] if isinstance(pile.seen_by, int) else pile.seen_by
    return audience is None or seat in audience


def cards_of(state):
    return Counter(card for pile in piles_of(state) for card in pile)


@pytest.mark.parametrize("seed", range(60))
def test_a_view_holds_no_trace_of_a_card_that_its_player_has_never_seen(seed):
    match = generated(seed, "card{:02}".format)
    for seat in (0, 1, 2, None):
        met = set()
        for position in match.positions:
            view = match.game.view(position.state, seat)
            met |= {trip.card for trip in moved(view) if trip.card} if position.state.log else set()
            for real, seen in zip(piles_of(position.state), piles_of(view), strict=True):
                assert len(seen) == len(real)
                assert all(card in (None, true) for card, true in zip(seen, real, strict=True))
                if sees(real, seat):
                    assert seen == real
                elif seat is None or 3 not in position.state.log:
                    assert set(seen) <= {None}
                met |= set(seen)
            sent = pickle.dumps(view)
            visible = {
                c for p in match.positions for q in piles_of(p.state) if sees(q, seat) for c in q
            }
            assert {card for card in cards_of(position.state) if card.encode() in sent} <= met
            assert 3 in position.state.log or met - {None} <= visible


@pytest.mark.parametrize("seed", range(60))
def test_a_guess_fits_its_view_and_keeps_every_card(seed):
    match = generated(seed, lambda number: f"card{number % 7}")
    for position in match.positions[::3]:
        for seat in range(3):
            view = match.game.view(position.state, seat)
            guess = match.game.guess(view, seat, Rng(seed))
            assert match.game.view(guess, seat) == view
            assert cards_of(guess) == cards_of(position.state)


@pytest.mark.parametrize("seed", range(30))
def test_undo_restores_exactly_and_the_same_moves_give_the_same_game(seed):
    played = generated(seed)
    match, kept = Match(played.game), []
    for move in played.history:
        kept.append((deepcopy(match.state), [repr(match.view(seat)) for seat in range(3)]))
        match.play(move)
    for state, views in reversed(kept):
        match.undo()
        assert (match.state, [repr(match.view(seat)) for seat in range(3)]) == (state, views)
    for move in played.history:
        match.play(move)
    assert match.state == played.state


def table(rng):
    deck = Pile(rng.sample(["ant", "bee", "cat", "dog", "elk", "fox", "gnu", "hen"], 8), [])
    hands = [Pile(deck.draw(2), seat) for seat in range(2)]
    return State(deck=deck, hands=hands, discard=Pile(), down=Pile([], []))


def peek(state, rng):
    state.deck.show(0, 1)


def test_a_player_keeps_knowing_a_card_that_they_were_shown_until_a_shuffle():
    match = scripted(table, peek, lambda state, rng: state.hands[1].add(*state.deck.draw(1)))
    card = match.state.hands[1][2]
    assert match.view(0).hands[1] == [None, None, card]
    assert match.view(None).hands[1] == [None] * 3
    assert {guess.hands[1][2] for guess in guesses(match, 0)} == {card}
    shuffled = scripted(table, peek, lambda state, rng: rng.shuffle(state.deck))
    assert shuffled.view(0).deck == [None] * 4


@pytest.mark.parametrize("by_place", [False, True])
def test_having_seen_a_hand_does_not_tell_which_card_was_then_played_face_down(by_place):
    def views_after(at):
        def play(state, rng):
            card = state.hands[1][at]
            state.hands[1].pop(at) if by_place else state.hands[1].remove(card)
            state.down.add(card)

        match = scripted(table, lambda state, rng: state.hands[1].show(0), play)
        return repr(match.view(0)), moved(match.view(0)), guesses(match, 0)

    assert views_after(0) == views_after(1)


def test_a_shown_hand_stays_known_when_a_card_is_played_from_it_face_up():
    def play(state, rng):
        state.discard.add(state.hands[1].pop(0))

    match = scripted(table, lambda state, rng: state.hands[1].show(0), play)
    assert match.view(0).hands[1] == match.state.hands[1]
    assert moved(match.view(0)) == (Moved(match.state.discard[0], ("hands", 1), ("discard",)),)


def test_a_guess_remembers_a_hand_that_was_passed_on():
    match = Match(Draft(), 3)
    for _ in range(6):
        match.play(match.moves()[0])
    assert match.view(0).hands[1] == match.view(0).hands[2] == [None] * 3
    for guess in guesses(match, 0):
        assert list(map(sorted, guess.hands)) == list(map(sorted, match.state.hands))


def test_a_reshuffled_discard_pile_is_known_but_its_order_is_not():
    def reshuffle(state, rng):
        state.deck.add(*state.discard.draw(4))
        state.deck.shuffle(rng)

    match = scripted(table, lambda state, rng: state.discard.add(*state.deck.draw(4)), reshuffle)
    decks = {tuple(guess.deck) for guess in guesses(match, 0)}
    assert {frozenset(deck) for deck in decks} == {frozenset(match.state.deck)}
    assert len(decks) > 10


def test_a_guess_counts_cards_that_were_seen_to_join_or_leave_the_piles():
    def trade(state, rng):
        state.discard.add("gold")
        state.top = state.deck.draw(1)[0]

    def hide(state, rng):
        state.deck.add(*state.discard.draw(1))
        state.deck.shuffle(rng)

    match = scripted(table, trade, hide)
    real = sorted(match.state.deck + match.state.hands[1])
    assert all(sorted(guess.deck + guess.hands[1]) == real for guess in guesses(match, 0))


def test_a_guess_does_not_know_a_card_that_was_made_or_burnt_in_secret():
    def after(deed):
        return guesses(scripted(table, deed), 0)

    assert after(lambda s, rng: s.hands[1].add("ant")) == after(lambda s, rng: s.hands[1].add("x"))
    assert after(lambda s, rng: s.deck.pop(0)) == after(lambda s, rng: s.deck.pop(2))


def test_a_role_card_is_never_guessed_to_be_in_a_hand():
    def start(rng):
        state = table(rng)
        state.roles = [Pile([role], seat) for seat, role in enumerate(rng.sample("WV", 2))]
        return state

    match = scripted(start)
    assert all(guess.roles == match.state.roles for guess in guesses(match, 0))


def test_hidden_roles_are_guessed_in_their_true_numbers_and_a_view_names_no_spy():
    match = Match(Spies(), 1)
    loyal = next(seat for seat, role in enumerate(match.state.roles) if role.value == "loyal")
    assert b"spy" not in pickle.dumps(match.view(loyal))
    assert {r.seen_by for r in match.view(None).roles} == {()}
    spies = {
        tuple(seat for seat, role in enumerate(guess.roles) if role.value == "spy")
        for guess in guesses(match, loyal, 100)
    }
    assert len(spies) == 6
    assert all(len(pair) == 2 and loyal not in pair for pair in spies)


def test_a_secret_is_guessed_among_what_it_could_be_and_can_be_shown():
    def start(rng):
        return State(code=Secret(2, seen_by=1, among=[2, 3, 1]))

    match = scripted(start)
    assert match.view(0).code.value is None
    assert {guess.code.value for guess in guesses(match, 0)} == {1, 2, 3}
    shown = scripted(start, lambda state, rng: state.code.show(0))
    assert [shown.view(seat).code.value for seat in (0, 1, None)] == [2, 2, None]


@dataclass
class Player:
    hand: Pile
    coins: int = 0


def test_a_students_own_objects_are_copied_and_hidden_and_two_names_stay_one_thing():
    def start(rng):
        players = [Player(Pile([{"cost": rng.randint(1, 9)}], seat)) for seat in range(2)]
        return State(players=players, first=players[0])

    def earn(state, rng):
        state.first.coins += 1

    match = scripted(start, earn)
    assert [at.state.players[0].coins for at in match.positions] == [0, 1]
    assert match.view(1).first.hand == [None]
    assert guesses(match, 1, 1)[0].first.hand[0]["cost"] in range(1, 10)


def test_only_a_game_with_something_hidden_counts_as_hiding_things():
    assert [hides_things(game()) for game in (Stones, Kuhn, Spies)] == [False, True, True]


def test_a_move_that_fails_halfway_changes_nothing():
    def half(state, rng):
        state.discard.add(*state.deck.draw(4))
        state.deck.draw(1)

    match = scripted(table, peek)
    match = Match(type("Half", (type(match.game),), {"apply": lambda _, s, m, r: half(s, r)})())
    with pytest.raises(GameError, match=r"empty pile.*len\(pile\).*in half: state.deck.draw\(1\)"):
        match.play(0)
    assert (len(match.state.deck), match.made) == (4, 0)


SLIPS = {
    r'remove "yak".*if card in pile.*line \d+': lambda state, rng: state.deck.remove("yak"),
    r"add\(\*cards\).*line \d+": lambda state, rng: state.discard.add(state.deck.draw(1)),
    r"draw 9 cards from a pile of 4.*line \d+": lambda state, rng: state.deck.draw(9),
    r"who sees it.*line \d+": lambda state, rng: state.deck.show("me"),
    r"compare secret.value.*line \d+": lambda state, rng: Secret("spy", 0) == "spy",
    r'plain list.*"hands"': lambda state, rng: state.hands.__setitem__(0, state.deck.draw(2)),
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_with_a_pile_names_the_fix(words):
    with pytest.raises(GameError, match=words):
        scripted(table, SLIPS[words])


TRAIL = []


class Walk(Game):
    def start(self, rng):
        return State(trail=TRAIL)

    def step(self, state, inputs, rng):
        state.trail.append(rng.randint(1, 6))

    def outcome(self, state):
        return win() if len(state.trail) > 500 else None


def test_a_step_may_change_the_state_in_place_and_still_be_rewound():
    run = Run(Walk())
    for _ in range(200):
        run.step(Input())
    trail, before = list(run.state.trail), run.view(0)
    for _ in range(2):
        run.rewind(70)
        assert run.state.trail == trail[:130]
        for _ in range(70):
            run.step()
    run.step()
    assert (before.trail, TRAIL) == (trail, [])
