"""The game contract: every method and value that the toolkit looks for in a game."""

from typing import Any, Literal, NamedTuple

Kind = Literal["turns", "ticks", "both"]


class Hook(NamedTuple):
    name: str
    arguments: str | None
    """What a method takes after self. A value has None."""
    serves: Kind
    about: str
    default: Any = None
    """What stands in for a value that a game leaves out. Game itself has the methods' defaults."""
    or_arguments: tuple[str, ...] = ()
    """Other ways to write the method."""
    searches: bool = False
    """Whether an honest call may take long."""
    needs: str = ""
    """Another hook, without which this name is the author's own to use."""

    @property
    def ways(self) -> list[list[str]]:
        """The arguments of each way to write the method, the usual one first."""
        written = () if self.arguments is None else (self.arguments, *self.or_arguments)
        return [way.replace(",", "").split() for way in written]

    @property
    def heading(self) -> str:
        return f"{self.name}({', '.join(filter(None, ['self', self.arguments]))})"


_TABLE = (
    Hook("start", "rng", "both", "the first state"),
    Hook("mover", "state", "turns", "whose turn it is"),
    Hook("movers", "state", "turns", "who picks now, when players pick at once"),
    Hook("moves", "state", "turns", "every legal move", or_arguments=("state, player",)),
    Hook("apply", "state, move, rng", "turns", "the state after a move"),
    Hook("step", "state, inputs, rng", "ticks", "one tick of play"),
    Hook("outcome", "state", "both", "how the game ended, or None"),
    Hook("check_rules", "", "both", "refusing rules that do not fit together"),
    Hook("teams", None, "both", "who wins together"),
    # Hidden things
    Hook("view", "state, player", "both", "what one player may see"),
    Hook("guess", "view, player, rng", "turns", "a full state that fits a view"),
    # Pictures, sounds and words
    Hook("look", "view", "both", "the picture", or_arguments=("view, screen",)),
    Hook("cover", "", "both", "the gallery's picture"),
    Hook("title_screen", "screen", "turns", "the picture that offers the modes"),
    Hook("title_screen", "view, screen", "ticks", "the first picture", or_arguments=("view", "")),
    Hook("ending", "view, screen", "ticks", "the last picture", or_arguments=("view", "")),
    Hook("sounds", "before, after", "ticks", "the sounds of one tick"),
    Hook("rules_page", "", "both", "how to play, in Markdown"),
    Hook("label", "move", "turns", "a move in words"),
    Hook("parse", "view, text", "turns", "the move that typed text stands for"),
    Hook("refusal", "state, move", "turns", "why a move is illegal"),
    Hook("hint", "view", "turns", "words in place of a bot's choice", searches=True),
    # Scores and bots
    Hook("score", "state, player", "both", "who is ahead"),
    Hook("lowest_is_best", None, "ticks", "whether a low score leads", False),
    Hook("score_unit", None, "ticks", "what a score counts", ""),
    Hook("bots", "seat", "both", "the game's own bots"),
    Hook("candidates", "view", "turns", "the moves worth a bot's thought"),
    Hook("distance_to_win", "state", "turns", "a guess at the moves left, to guide the solver"),
    Hook("search_steps", None, "turns", "the moves that a search may try for one decision", 8_000),
    Hook("max_moves", None, "both", "where a playtest cuts a game off"),
    Hook("all_moves", "", "turns", "every move that there could be, for other libraries"),
    # Physics
    Hook("result", "state", "turns", "what the last move came to", needs="apply_result"),
    Hook("apply_result", "state, move, result", "turns", "taking a recorded result as given"),
    Hook("mutable_world", None, "ticks", "whether the state must never be copied", False),
    # The stage
    Hook("controls", None, "ticks", "what the keys do", {"arrows": "Move", "space": "Act"}),
    Hook("setup_rules", None, "ticks", "the rules whose change starts a run again", ()),
    # Levels
    Hook("levels", None, "both", "the list of levels", ()),
    Hook("tiles", None, "both", "the characters of a level", ()),
    Hook("tile_look", "char, size", "both", "the picture of one tile"),
    Hook("level_picture", "level, size", "both", "the picture of a level in the list"),
    Hook("levels_look", "standings, narrow", "both", "the picture of the list"),
    Hook("level_text", "", "both", "the level that the editor starts from"),
    Hook("judge_level", "budget", "both", "whether a level can be won", searches=True),
    Hook("make_level", "par, width, height, rng", "both", "a new level", searches=True),
    # For shipped games only: these may change.
    Hook("fast_solve", "state, budget", "turns", "a shortest win, or None", searches=True),
    Hook("playing_as_version", "number", "both", "the game as an older replay knew it"),
    Hook("its_page_opens_with", None, "both", "the rules that the game's own page starts with"),
    Hook("proof_of_no_win", "", "both", "why these rules leave no way to win", searches=True),
)
HOOKS = {declared.name: declared for declared in _TABLE}


def hooks_for(kind: Kind) -> dict[str, Hook]:
    """The hooks of games played in turns, or in ticks."""
    return {declared.name: declared for declared in _TABLE if declared.serves in (kind, "both")}


def hook(game: Any, name: str) -> Any:
    """The game's method or value of that name, or else the default, which for a method is None.

    A rule is never a hook, only what can be called is a method, and only what can't is a value.
    """
    declared = HOOKS[name]
    if name in game.declared and name not in game._annotated:
        return declared.default
    found = getattr(game, name, declared.default)
    if declared.arguments is not None:
        wanted = callable(found) and (not declared.needs or hook(game, declared.needs))
        return found if wanted else None
    if callable(found):
        return declared.default
    # `lowest_is_best: bool = True` is declared like a rule, but is meant as the hook.
    if name in game.declared and declared.default is not None:
        return found if type(found) is type(declared.default) else declared.default
    return found
