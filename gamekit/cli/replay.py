"""gamekit replay"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gamekit.cli._shared import json_option, print_json, print_line
from gamekit.core import GameError, Match, Replay
from gamekit.core.errors import brief
from gamekit.core.game import changed_rules, is_real_time
from gamekit.core.run import Run
from gamekit.library import replays, shelf
from gamekit.parts.files import write_whole
from gamekit.parts.looking import default_names, scene_for, scene_of, verdict
from gamekit.scene import Scene, Screen


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--picture",
    type=click.Path(path_type=Path),
    help="Also draw the last position, to a .png or .svg file.",
)
@json_option
def command(file: Path, picture: Path | None, as_json: bool) -> None:
    """Play a saved replay FILE again, and print its moves and its result."""
    if picture and picture.suffix.lower() not in (".png", ".svg"):
        raise GameError(
            f"A picture's name ends in .png or .svg, and {brief(picture.name)} does not."
        )
    replay = replays.read(file)
    if replay.game not in shelf.names():
        raise GameError(
            f"This is a replay of {brief(replay.game)}, which is not an installed game. "
            "If it is your own, open it in its notebook, with gk.Match.open(path, game=TheGame())."
        )
    game = shelf.load(replay.game)
    played: Match | Run = (Run if is_real_time(game) else Match).from_replay(replay, game)
    if picture:
        scene = _last_scene(played)
        write_whole(picture, scene.svg() if picture.suffix.lower() == ".svg" else scene.png())
    if as_json:
        print_json(_data(replay, played))
    else:
        for line in _story(replay, played):
            print_line(line)


def _data(replay: Replay, played: Match | Run) -> dict[str, Any]:
    outcome = asdict(played.outcome) if played.outcome else None
    ticks = {"ticks": played.tick} if isinstance(played, Run) else {}
    return replay.to_data() | ticks | {"outcome": outcome}


def _story(replay: Replay, played: Match | Run) -> list[str]:
    game, names = replay.fit(played.game), default_names(played.game.players)
    rules = [f"{name}={value}" for name, value in changed_rules(game).items()]
    lines = [", ".join([game.title, f"seed {replay.seed}", *rules])]
    if isinstance(played, Run):
        lines += [f"At tick {tick:,}: {name}={value}" for tick, name, value in replay.changes]
        lines.append(f"{played.tick:,} ticks, {played.seconds:.1f} seconds")
    else:
        for index, move in enumerate(played.history):
            who = f"{names[played.positions[index].mover or 0]}: " if len(names) > 1 else ""
            lines.append(f"{index + 1:3}. {who}{game.label(move)}")
    return [*lines, verdict(played.outcome, names) if played.outcome else "The game is not over."]


def _last_scene(played: Match | Run) -> Scene:
    """A player alone sees their own hand. Between players, the picture is a spectator's."""
    seat = 0 if played.game.players == 1 else None
    if isinstance(played, Match):
        return scene_of(played, seat)
    screen = Screen(seat=seat, outcome=played.outcome, names=default_names(played.game.players))
    return scene_for(played.game, played.view(seat), screen)
