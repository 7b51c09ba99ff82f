"""What the board shows, and what it must not."""

import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.games.gridiron import figures, moments
from gamekit.games.gridiron.football import COMPUTER, YOU, Play
from gamekit.scene import Group, Screen, Text
from gamekit.scene.geometry import clickables

GAME = gk.load("gridiron")
LIVE, STUCK = ("2H", "3S", "9C", "9S", "KC", "KS"), ("2H", "5S", "9C", "9S", "KC", "KS")


def down(side=COMPUTER, call="run", matches=0, table=LIVE, most=30, spot=30, **more):
    play = Play(call, "pass", 6, table, ("4H", "4D"), most, matched=("7H", "8S") * matches, **more)
    match = GAME.first_and_long(GAME.start(Rng(1)), side, spot)
    return match._replace(phase="cards", play=play)


def scene(match, game=GAME, **screen):
    return game.look(game.view(match, 0), Screen(moves=game.moves(match), **screen))


def everything(things):
    for thing in things:
        yield thing
        if isinstance(thing, Group):
            yield from everything(thing.things)


def find(match, name):
    return next((thing for thing in everything(scene(match).things) if thing.id == name), None)


def words(picture):
    return [thing.text for thing in everything(picture.things) if isinstance(thing, Text)]


def test_the_canvas_labels_the_least_middle_and_greatest_gain():
    marks = [find(down(), ("mark", gain)) for gain in (0, 15, 30)]
    assert [words(mark) for mark in marks] == [["0"], ["15"], ["30"]]
    assert marks[1].x == (marks[0].x + marks[2].x) / 2


@pytest.mark.parametrize("spot", [30, 97])
def test_the_runner_starts_at_the_greatest_gain_and_moves_back_with_each_match(spot):
    places = [find(down(matches=n, spot=spot), (COMPUTER, "runner")).x for n in range(16)]
    assert places == sorted(set(places))
    assert [places[0], places[-1]] == [find(down(spot=spot), ("mark", n)).x for n in (30, 0)]


def test_standing_and_carrying_poses_differ_for_a_run_and_a_pass():
    plays = [down(call=call, matches=n) for call in ("run", "pass") for n in (0, 1)]
    assert len({find(play, (COMPUTER, "runner")).things for play in plays}) == 4


def test_a_tackler_closes_on_the_runner():
    plays = [down(matches=n) for n in range(16)]
    gaps = [find(p, (COMPUTER, "runner")).x - find(p, (YOU, "tackler")).x for p in plays]
    assert gaps == sorted(set(gaps), reverse=True)


def test_at_zero_the_cannon_sounds_and_he_is_tackled():
    tackled = figures.player(COMPUTER, "tackled", 0, 0).things
    for matches, expected in ((14, False), (15, True)):
        match = down(matches=matches, latest="match")
        assert (moments.CANNON in scene(match).sounds) == expected
        assert bool(find(match, "boom")) == expected
        assert (find(match, (COMPUTER, "runner")).things == tackled) == expected


@pytest.mark.parametrize(
    ("before", "match", "title", "art"),
    [
        (down(), down(most=50, big_gain=True), "BIG GAIN!", ("burst", COMPUTER)),
        (down(YOU, "pass", 1), down(YOU, "pass", 2), "COMPLETE!", ("catch", YOU)),
    ],
)
def test_a_big_gain_and_a_completed_pass_are_announced_with_a_picture(before, match, title, art):
    assert title in words(scene(match))
    assert title not in words(scene(before))
    assert find(match, "screen").things[0].things == moments.picture(*art).things


def test_the_computers_call_is_shown_after_the_players():
    assert "It's a pass" in scene(down(call="pass")).text


@pytest.mark.parametrize("side", [YOU, COMPUTER])
def test_nothing_but_the_cards_tells_whether_a_pair_is_left(side):
    def but_that_card(table):
        picture = scene(down(side, table=table))
        others = [thing for thing in picture.things if thing.pick != table[1]]
        said = picture.text.replace(f"{table[1][0]} of spades", "")
        hint = GAME.hint(down(side, table=table))
        return others, said, picture.status, picture.keys, picture.sounds, hint

    assert but_that_card(LIVE) == but_that_card(STUCK)
    assert not scene(down(side)).lists_moves
    assert {thing.pick for thing, _ in clickables(scene(down(side)).things)} >= set(LIVE)


def test_an_option_tells_the_player_that_no_pair_is_left():
    game = GAME.with_rules(no_pair_hint=True)
    assert scene(down(table=STUCK), game).status == "No pair is left."
    assert scene(down(table=LIVE), game).status != "No pair is left."


def test_two_deals_that_differ_only_in_the_deck_give_the_same_view():
    match = GAME.apply(GAME.with_rules(first_ball="you").start(Rng(1)), "run", Rng(2))
    other = GAME.guess(GAME.view(match, 0), 0, Rng(3))
    assert other.play.deck != match.play.deck
    assert sorted(other.play.deck) == sorted(match.play.deck)
    assert GAME.view(other, 0) == GAME.view(match, 0)


@pytest.mark.parametrize("narrow", [False, True])
def test_every_position_of_a_match_offers_its_moves_within_the_picture(narrow):
    match, rng = gk.Match(GAME.with_rules(period_seconds=90), seed=4), Rng(1)
    bot = GAME.bots(0)["card_counter"]
    while not match.outcome:
        picture = scene(match.state, match.game, narrow=narrow)
        found = list(clickables(picture.things))
        assert {t.move for t, _ in found} >= {m for m in match.moves() if isinstance(m, str)}
        assert all(box.right <= picture.width and box.bottom <= picture.height for _, box in found)
        match.play(bot(match.view(0), match.moves(), rng))
    final = words(scene(match.state, match.game, narrow=narrow, picked=("stats",)))
    assert {"FINAL", "BOX SCORE", "Back to the game"} <= set(final)
