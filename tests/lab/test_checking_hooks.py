"""The check asks a game for everything that play will ask it for."""

import pytest

import gamekit as gk
from gamekit.lab.checking import check, quick_check
from gamekit.parts import maze
from gamekit.parts.levels import Level, level_of
from gamekit.scene import Film, Scene, Sound, tune
from tests.support.small_games import Nim
from tests.support.table_games import Hands


class Clock(gk.Game):
    def start(self, rng):
        return 0

    def step(self, tick, inputs, rng):
        return tick + 1

    def outcome(self, tick):
        return gk.win() if tick > 20 else None


def drops_it(self, state, inputs, rng):
    state, _ = gk.State(x=1), 0  # noqa: F841


class Skate(gk.Game):
    level = gk.rule(1, 1, 2)
    layout = gk.rule("")
    tiles = maze.TILES
    levels = (Level("Straight", "S..G", par=1), Level("Corner", "S..\n.#G", par=2))

    def rink(self):
        return maze.parse(level_of(self).layout, self.tiles)

    def check_rules(self):
        self.rink()

    def start(self, rng):
        return self.rink().start

    def moves(self, cell):
        return list(maze.STEPS)

    def apply(self, cell, way, rng):
        return self.rink().slide(cell, way)

    def outcome(self, cell):
        return gk.win() if cell in self.rink().goals else None


def mine(base, **changes):
    return type(base)("Mine", (base,), {"__module__": __name__, **changes})()


def full(game):
    return check(game, seconds=0.05)


def fault(game, checker=full):
    with pytest.raises(gk.GameError) as caught:
        checker(game)
    return str(caught.value)


def fails(self, *arguments):
    return 1 / 0


EITHER = "start outcome view look cover rules_page score bots"
LEVELS = "tile_look level_picture levels_look level_text judge_level make_level"
TURNS = (
    "mover moves apply title_screen label parse refusal hint candidates all_moves distance_to_win"
)
CALLED = [
    *((Nim, name) for name in f"{EITHER} {TURNS}".split()),
    *((Clock, name) for name in f"{EITHER} step sounds title_screen ending".split()),
    *((Skate, name) for name in LEVELS.split()),
    (Hands, "movers"),
]


@pytest.mark.parametrize(("base", "name"), CALLED)
def test_a_hook_that_fails_is_found_with_its_line(base, name):
    assert "in fails: return 1 / 0" in fault(mine(base, **{name: fails}))


def test_that_list_has_every_method_in_the_contract():
    from gamekit.core.hooks import HOOKS

    methods = {name for name, declared in HOOKS.items() if declared.arguments is not None}
    for_shipped_games = {"fast_solve", "playing_as_version", "proof_of_no_win"}
    tried_below = {"guess", "result", "apply_result", "check_rules"}
    assert methods - for_shipped_games - tried_below == {name for _, name in CALLED}


def test_the_hooks_that_work_in_pairs_are_called():
    for changes in (
        {"result": fails, "apply_result": lambda self, state, move, result: state},
        {"result": lambda self, state: 1, "apply_result": fails},
        {"view": lambda self, state, player: state, "guess": fails},
        {
            "check_rules": lambda self: self.stones == 2 and fails(self),
            "scenarios": {"Short": {"stones": 2}},
        },
    ):
        assert "in fails" in fault(mine(Nim, **changes))


def waits_for(test):
    return {"step": lambda self, tick, inputs, rng: tick + 1 + test(inputs)}


WRONG = {
    'sounds gave "jump.wav".*tune': (Clock, {"sounds": lambda s, before, after: ["jump.wav"]}),
    '"song.wav" is not a sound': (Clock, {"look": lambda s, v: Scene(9, 9, music="song.wav")}),
    '"wasd".*Write "arrows"': (Clock, {"controls": {"wasd": "Move"}}),
    '"SPACE".*write "space"': (Clock, waits_for(lambda given: "SPACE" in given[0].pressed)),
    '"ArrowUp".*write "up"': (
        Clock,
        waits_for(lambda given: any(key == "ArrowUp" for key in given[0].held)),
    ),
    '"shift", which never comes': (Clock, waits_for(lambda given: "shift" in given[0].held)),
    r"look in inputs\[0\].held": (Clock, waits_for(lambda given: "up" in given)),
    "NoneType": (Clock, waits_for(lambda given: given[0].pointer[0] * 0)),
    "ZeroDivisionError": (
        Clock,
        waits_for(lambda given: 0 // ("x" not in given[0].held)) | {"controls": {"x": "Fire"}},
    ),
    '"draw" is never called: rename it to look.*"on_key_down".*pressed': (
        Clock,
        {"draw": lambda self, view: Scene(9, 9), "on_key_down": lambda self, key: None},
    ),
    "step gave nothing back and changed nothing": (
        Clock,
        {"start": lambda self, rng: gk.State(x=0), "outcome": lambda *_: None, "step": drops_it},
    ),
    '"update" is never called: rename it to step': (
        gk.Game,
        {"start": Clock.start, "outcome": Clock.outcome, "update": Clock.step},
    ),
    'rename it to "sounds"': (Clock, {"sound": lambda self, before, after: []}),
    'rename it to "controls"': (Clock, {"control": {"up": "Jump"}}),
    '"controls" is a value': (Clock, {"controls": lambda self: {"up": "Jump"}}),
    'setup_rules names "lifes"': (Clock, {"lives": gk.rule(3), "setup_rules": ["lifes"]}),
    "score gave None": (Clock, {"score": lambda self, state, player: None}),
    "ending gave None": (Clock, {"ending": lambda self, view: None}),
    r"write def hint\(self, view\)": (Nim, {"hint": lambda self: "Think."}),
    '"hint" must be a method': (Nim, {"hint": "Think."}),
    "hint gave 2": (Nim, {"hint": lambda self, view: 2}),
    r"parse gave \[1\]": (Nim, {"parse": lambda self, view, text: [1]}),
    "all_moves leaves out 3": (Nim, {"all_moves": lambda self: [1, 2]}),
    'The bot "rash" chose 9': (Nim, {"bots": lambda s, seat: {"rash": lambda v, m, r: 9}}),
    'no bot called "serch"': (Nim, {"modes": {"Solo": ("person", "serch")}}),
    'The scenario "Short".*"stone"': (Nim, {"scenarios": {"Short": {"stone": 3}}}),
    "max_moves must be a whole number": (Nim, {"max_moves": "100"}),
    "in fails": (Nim, {"look": lambda s, v: Scene(9, 9, film=Film(1, lambda t: fails(t)))}),
    r'Level 2, "Corner", has par 3, but its shortest win takes 2 moves: write par=2': (
        Skate,
        {"levels": (Skate.levels[0], Skate.levels[1]._replace(par=3))},
    ),
    'Level 2, "Shut", has par 1, but it can\'t be won': (
        Skate,
        {"levels": (Skate.levels[0], Level("Shut", "S#G", 1))},
    ),
    'Level 2, "Torn": ': (Skate, {"levels": (Skate.levels[0], Level("Torn", "..G"))}),
    "make_level gave a level that the game refuses": (Skate, {"make_level": lambda *_: "..."}),
}


@pytest.mark.parametrize("sentence", WRONG)
def test_what_would_fail_in_play_is_named_with_its_fix(sentence):
    base, changes = WRONG[sentence]
    with pytest.raises(gk.GameError, match=sentence):
        check(mine(base, **changes), seconds=0.3)


RIGHT = {
    "levels with true pars": (Skate, {}),
    "a key asked for in both cases": (
        Clock,
        waits_for(lambda given: "SPACE" in given[0].held or "space" in given[0].held),
    ),
    "silence among sounds": (Clock, {"sounds": lambda s, old, new: [new == 3 and tune("C4")]}),
    "a draw of cards": (Nim, {"draw": lambda self, state: state}),
    "a draw that look calls": (
        Clock,
        {"draw": lambda self: Scene(9, 9), "look": lambda self, view: self.draw()},
    ),
    "a result of its own": (Nim, {"result": lambda self, first, second: first > second}),
}


@pytest.mark.parametrize("kind", RIGHT)
def test_a_sound_game_passes_with_no_note(kind):
    base, changes = RIGHT[kind]
    assert not check(mine(base, **changes), seconds=0.3).notes


def test_a_hook_of_the_other_kind_of_game_gets_a_note():
    assert "only for real-time games" in repr(full(mine(Nim, sounds=lambda self, a, b: [])))


def test_a_sound_file_is_refused_where_it_is_named():
    with pytest.raises(gk.GameError, match="For a file, write gk"):
        Sound("jump.wav")


@pytest.mark.parametrize("result", [gk.rule(3), lambda self, first, second: 0, lambda s, t: [t]])
def test_a_result_of_the_authors_own_leaves_replays_alone(result):
    match = gk.Match(mine(Nim, result=result))
    match.play(2)
    saved = type(match.replay()).from_json(match.replay().to_json())
    assert gk.Match.from_replay(saved, match.game).state == match.state


class Hand(gk.Game):
    def start(self, rng):
        return {"turn": 0, "hand": ["A", "B"]}

    def moves(self, state):
        return list(state["hand"])

    def apply(self, state, card, rng):
        state = state.copy()
        state["hand"].remove(card)
        return state

    def outcome(self, state):
        return None if state["hand"] else gk.win()


@pytest.mark.parametrize("checker", [full, quick_check])
def test_a_shallow_copy_is_told_what_it_shares(checker):
    said = fault(Hand(), checker)
    assert 'state["hand"]' in said
    assert "copy.deepcopy(state)" in said


def test_a_tuple_used_as_a_list_is_not_called_a_state():
    said = fault(mine(Hand, start=lambda self, rng: {"hand": [("A", "B").pop()]}))
    assert said.startswith("start treats a tuple as a list")
    assert "list(cards). See test_checking_hooks.py, line" in said


def test_a_faulty_guess_is_reported_with_its_field():
    game = mine(
        Hand,
        apply=lambda self, state, card, rng: {"turn": 1, "hand": []},
        view=lambda self, state, player: state,
        guess=lambda self, view, player, rng: view | {"turn": 7},
    )
    assert 'at view["turn"]' in fault(game)


@pytest.mark.parametrize("view", [{}, {"view": lambda s, t, p: t, "guess": lambda s, v, p, r: v}])
def test_a_stuck_game_under_search_gets_the_checks_message(view):
    def moves(self, state):
        return [take for take in (1, 2) if take <= state[0] and state[0] != 1]

    game = mine(Nim, moves=moves, **view)
    said = fault(game, lambda game: gk.playtest(game, bots="search", games=4))
    assert fault(game) in said
    assert "bot" not in said


def test_the_greedy_bot_plays_for_a_score_that_it_shares():
    game = mine(
        Nim,
        start=lambda self, rng: (0, 0),
        moves=lambda self, state: [1, 2, 3],
        apply=lambda self, state, move, rng: (state[0] + move, state[1] + 1),
        mover=lambda self, state: state[1] % 2,
        outcome=lambda s, t: None if t[1] < 6 else gk.win(0, 1) if t[0] == 18 else gk.loss(),
        score=lambda self, state, player: state[0],
    )
    assert gk.playtest(game, bots="greedy", games=10).win_rates[0] == 1
