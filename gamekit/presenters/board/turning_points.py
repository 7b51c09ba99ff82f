"""The chance of winning through the match on a board, as a chart and as turning points."""

from collections.abc import Sequence

from gamekit.core import Match
from gamekit.core.steps import picks_at_once
from gamekit.core.teams import sides_of
from gamekit.lab.course.chances import Chances, TurningPoint, chances_through
from gamekit.lab.evidence import charts
from gamekit.lab.words import bot_name
from gamekit.parts.words import joined
from gamekit.presenters.board.play import PlayPresenter
from gamekit.scene.scene import Scene
from gamekit.scene.theme import player_colour

_LINES = 4


class TurningPoints:
    """After `work_out`, it holds for as long as the board has that match, moves and viewer."""

    def __init__(self, play: PlayPresenter) -> None:
        self._play = play
        self._found: tuple[object, Chances] | None = None

    def work_out(self) -> None:
        """This takes a few seconds."""
        if not self.chances:
            self._found = self._about, chances_through(self._play.match, self._viewer)

    @property
    def chances(self) -> Chances | None:
        return self._found[1] if self._found and self._found[0] == self._about else None

    @property
    def turns(self) -> list[tuple[int, str]]:
        """Each turning point in words, with the number of moves after which to look."""
        return [(point.end, self._told(point)) for point in self._points]

    @property
    def words(self) -> str:
        """How it was worked out."""
        if not (chances := self.chances):
            return ""
        how = "at random" if chances.bot == "random" else f"by the {bot_name(chances.bot)} bot"
        text = f"From each point, the game was played on {chances.tries} times {how}."
        if chances.guessed:
            text += f" It knows only what {'you' if self._viewer is not None else 'all'} could see."
        return text if self._points else f"No one move clearly turned this game. {text}"

    def scene(self, at: int | None = None) -> Scene | None:
        """The chart, with a line at the move on show."""
        if not (chances := self.chances):
            return None
        lines = [
            (
                self._name(side),
                player_colour(side[0]),
                [(c.low, c.value, c.high) for c in chances.by_seat[side[0]]],
            )
            for side in self._sides
        ]
        firsts = [side[0] for side in self._sides]
        rings = [(firsts.index(point.seat), point.end) for point in self._points]
        axis = "move (band: 95% interval)"
        return charts.ribbons(
            "The chance of winning", axis, chances.moves, lines, shares=True, rings=rings, cursor=at
        )

    @property
    def _viewer(self) -> int | None:
        """Between people at one screen, the chart may know only what all of them do."""
        people = self._play.people
        return people[0] if len(people) == 1 else None if people else self._play.sitting.viewer

    @property
    def _about(self) -> tuple[Match, object, int | None]:
        return self._play.match, self._play.match.replay(), self._viewer

    @property
    def _sides(self) -> list[Sequence[int]]:
        """The viewer's side first. Seats that always win together are one side."""
        chances = self.chances
        assert chances
        sides: dict[object, tuple[int, ...]] = {}
        for side in sides_of(self._play.match.game):
            line = tuple(chance.value for chance in chances.by_seat[side[0]])
            key = line if any(line) else side
            sides[key] = sides.get(key, ()) + side
        ranked = sorted(sides.values(), key=lambda side: -chances.by_seat[side[0]][-1].value)
        kept = sorted(ranked, key=lambda side: self._viewer not in side)[:_LINES]
        return sorted(kept, key=lambda side: (self._viewer not in side, side))

    @property
    def _points(self) -> list[TurningPoint]:
        chances = self.chances
        return chances.turning_points([side[0] for side in self._sides]) if chances else []

    def _name(self, side: Sequence[int]) -> str:
        return joined(self._play.seats.names[seat] for seat in side)

    def _told(self, point: TurningPoint) -> str:
        match, names = self._play.match, self._play.seats.names
        made = range(point.start, point.end)
        when = f"Move {point.end}" if len(made) == 1 else f"Moves {point.start + 1} to {point.end}"
        guessed = self.chances and self.chances.guessed
        # Another player's move may be a secret of theirs until the end.
        known = [n for n in made if not guessed or match.positions[n].mover == self._viewer]
        if len(made) > 1:
            one_round = picks_at_once(match.game) and len(made) <= match.game.players
            known = [n for n in known if one_round and match.positions[n].mover == point.seat]
        if len(known) == 1:
            mover = names[match.positions[known[0]].mover or 0]
            when += f" ({mover}: {match.game.label(match.history[known[0]])})"
        whose = "your" if names[point.seat] == "You" else f"{names[point.seat]}'s"
        way = "rises" if point.after > point.before else "falls"
        return f"{when}: {whose} chance {way} from {point.before:.0%} to {point.after:.0%}."
