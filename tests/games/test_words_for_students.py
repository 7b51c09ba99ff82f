"""What every game says to a player: plain words, the numbers in force, and no keys on a phone."""

import re
from functools import cache

import pytest

from gamekit.core import GameError, Match, Rng
from gamekit.core.game import is_real_time
from gamekit.core.run import Run
from gamekit.lab import advice
from gamekit.lab.checking.keys import mashing
from gamekit.lab.checking.turns import random_move
from gamekit.library import shelf
from gamekit.parts.looking import scene_of
from gamekit.parts.staging import scene_of_run
from gamekit.parts.words import spoken
from gamekit.scene import Group, Text

CODE = re.compile(r"[a-z]_[a-z]|\(\s*['\"]|\(-?\d+, -?\d+|\['|\b(None|True|False)\b|\w\(\w+=")
KEYS = re.compile(
    r"\b(Space|Enter|arrows?|WASD|[Kk]eys:|[Cc]lick|[Pp]ress (Up|N)|Point at)\b|[←→↑↓]"
)
every_game = pytest.mark.parametrize("name", shelf.names())


def words_in(things):
    for thing in things:
        yield thing.label or ""
        if isinstance(thing, Text):
            yield str(thing.text)
        elif isinstance(thing, Group):
            yield from words_in(thing.things)


def words_of(scene):
    return [scene.status, scene.text, scene.prompt, *words_in(scene.things)]


@cache
def said_on_a_phone(name):
    game, rng, said = shelf.load(name), Rng(1), []
    if is_real_time(game):
        run, hands = Run(game, 1), mashing(rng)
        said += words_of(scene_of_run(run, title=True, touch=True))
        said += words_of(scene_of_run(run, touch=True))
        while not run.outcome and run.tick < 600:
            run.step(next(hands))
        return said + words_of(scene_of_run(run, touch=True))
    match = Match(game, 1)
    said.append(advice.hint(match)[1])
    for _ in range(14):
        said += words_of(scene_of(match, match.mover or 0, touch=True))
        if match.outcome:
            break
        move = random_move(match.moves(), rng)
        said += map(game.label, [move, *match.moves()[:30]])
        match.play(move)
    return said


@every_game
def test_no_code_name_or_tuple_reaches_a_player(name):
    game = shelf.load(name)
    # Code that a page tells the student to type is set apart, and has a dot or a fence.
    page = re.sub(r"```.*?```|`[^`]*\.[^`]*`", "", game.rules_page(), flags=re.S)
    said = [*said_on_a_phone(name), *page.splitlines(), *game.scenarios, *game.modes, *game.roles]
    said += map(spoken, game.bots(0))
    for rule in game.declared.values():
        said += [rule.about, *map(str, rule.choices or ())]
    assert not {words for words in said if CODE.search(words)}


@every_game
def test_a_phone_is_told_of_no_key_or_mouse(name):
    assert not {words for words in said_on_a_phone(name) if KEYS.search(words)}


@every_game
def test_a_rules_page_has_no_blank_left_and_its_pitch_needs_none(name):
    assert "{" not in shelf.load(name).rules_page() + shelf.listing(name).pitch


QUOTED = {
    "block_game": "dig_cost patience",
    "cycle_maze": "tilts holes grip",
    "dinner_party": "patience",
    "face_off": """players tokens lowest_bet add_up high_card pair two_pair three_of_a_kind straight
        four_of_a_kind royal_flush further_card straight_length lookers""",
    "gridiron": """most_if_right most_if_wrong defence_slots defence_big_plays no_pair_hint scouting
        big_gain big_gain_faces tackle_yards slots_if_fooled slots_if_read run_yards pass_yards
        catch_matches downs first_down drive_start card_percent good_percent turnover_percent
        burst_yards periods period_seconds overtime run_seconds pass_seconds kick_seconds
        kneel_seconds touchdown_points field_goal_points sure_kick kick_fade longest_kick
        punt_yards punt_spread""",
    "invaders": "speeds_up most_shots shields lives rows columns waves rank_points saucer_points",
    "letter_boxes": "last_offer_round reveal tie_to_bidder",
    "minotaur": "lives minotaur wounds skeleton rat sword axe scent",
    "past_selves": """bounty dropped_stars seconds levels stars more_stars safe_seconds star_points
        second_points""",
    "pile_up": "last_placer_scores item_points judge_seconds",
    "race_maze": "seconds_a_cell spare_seconds footprints beacon",
    "rail_maze": "head_start coal",
    "steady_hand": "time_limit scare",
    "tilt_maze": "balls time_limit",
    "warm_up_dj": """hand_size choose_hand dancers_visible winnable_deal dancers tiredness
        rank_bonus suit_bonus parity_bonus parity_penalty repel_penalty opposite_throws
        crate_size""",
    "yin_yang": "slide",
}


@pytest.mark.parametrize("name", QUOTED)
def test_a_rules_page_gives_the_value_in_force(name):
    usual = shelf.load(name)
    for rule in QUOTED[name].split():
        declared = usual.declared[rule]
        value = not declared.default if declared.kind == "switch" else declared.least
        try:
            game = usual.with_rules(**{rule: declared.most if value == declared.default else value})
        except GameError:
            game = usual.with_rules(**{rule: declared.most})
        assert game.rules_page() != usual.rules_page(), rule
        assert declared.kind == "switch" or f"{game.rules[rule]:g}" in game.rules_page(), rule
