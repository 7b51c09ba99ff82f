"""People beside bots: the lab's curves and card table, from games that people played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamekit.core import Game, GameError
from gamekit.core.game import is_real_time
from gamekit.lab.action.places import Places, trails_of_bots
from gamekit.lab.action.trails import trails_of
from gamekit.lab.balancing.people import balance_of_plays
from gamekit.lab.balancing.study import balance
from gamekit.lab.casting import ANY_BOTS, BOTS
from gamekit.lab.course.people import Play, read_plays
from gamekit.lab.course.tracks import Track, numbers_of, tracks_of
from gamekit.lab.evidence.people import People
from gamekit.lab.evidence.people_cards import PeoplesCards
from gamekit.lab.plan import make_plan
from gamekit.lab.playtesting import CURVE_GAMES, CURVE_SECONDS, with_bots
from gamekit.lab.running.crew import Crew

_NOTHING = Track("nothing", "Nothing", lambda state: None, shared=True, offered=True)


def curves_beside_bots(game: Game, plays: Sequence[Play], bot: str = "") -> People:
    # A game with no numbers still has wins and a length, and those come from its traces.
    tracks = tracks_of(game, True) if numbers_of(game) else (_NOTHING,)
    if not (read := read_plays(game, _some(plays), tracks)).traces:
        raise GameError("None of the recorded games could be played again with today's code.")
    bots = bot or ANY_BOTS
    plan = replace(make_plan(game, bots, 0), tracks=tracks)
    (plan,) = with_bots([plan], bots, CURVE_GAMES, CURVE_SECONDS)
    with Crew() as crew:
        (tally,) = crew.play([plan], CURVE_GAMES, CURVE_SECONDS)
    trails = {}
    if is_real_time(game) and not crew.stopped:
        newest = ((play.replay, play.seats) for play in reversed(plays))
        trails = {"people": trails_of(game, newest), "bots": trails_of_bots(plan, tally)}
    return People(read, plan, tally, crew.stopped, Places(game, trails))


def cards_of_people(game: Game, plays: Sequence[Play], bot: str = "") -> PeoplesCards:
    people = balance_of_plays(game, _some(plays), bots=bot or BOTS, seconds=CURVE_SECONDS)
    bots = balance(game, bots=bot or BOTS, seconds=CURVE_SECONDS)
    return PeoplesCards(people, bots)


def people_beside_bots(game: Game, plays: Sequence[Play], bot: str = "") -> list[Any]:
    """The curves, and for a game of turns the table of its cards or moves, or why it has none."""
    curves = curves_beside_bots(game, plays, bot)
    if is_real_time(game) or curves.stopped:
        return [curves]
    try:
        return [curves, cards_of_people(game, plays, bot)]
    except GameError as error:
        return [curves, f"There is no table of cards or moves. {error}"]


def _some(plays: Sequence[Play]) -> Sequence[Play]:
    if not plays:
        raise GameError("Nobody has finished a game with these rules yet. Ask again after some do.")
    return plays
