"""The exact value of a game between players, worked back from its endings. Loops are draws."""

from collections import deque
from typing import Any

from gamekit.core import Game, Move, Outcome, draw
from gamekit.core.match import stuck
from gamekit.core.moves import in_order
from gamekit.core.rng import Rewindable
from gamekit.core.steps import Steps
from gamekit.lab.solving.walking import Budget, key_of


class Graph:
    """Every position that can be reached, numbered from 0 in the order found."""

    def __init__(self, game: Game, state: Any, tape: Rewindable, budget: Budget) -> None:
        self.game, steps = game, Steps(game, state)
        self.outcomes: list[Outcome | None] = []
        self.movers: list[int] = []
        self.exits: list[list[tuple[Move, int]]] = []
        numbers = {(key_of(state), tape.drawn): 0}
        waiting = deque([(state, tape.drawn)])
        while waiting:
            state, drawn = waiting.popleft()
            outcome, exits = steps.outcome(state), []
            for move in () if outcome else in_order(steps.moves(state), steps.moves):
                budget.try_move()
                tape.drawn = drawn
                after = steps.after(state, move, tape)
                key = (key_of(after), tape.drawn)
                if key not in numbers:
                    budget.add_position()
                    numbers[key] = len(numbers)
                    waiting.append((after, tape.drawn))
                exits.append((move, numbers[key]))
            if not (outcome or exits):
                raise stuck()
            self.outcomes.append(outcome)
            self.movers.append(-1 if outcome else steps.mover(state))
            self.exits.append(exits)

    def forced_wins(self, seat: int) -> dict[int, int]:
        """The positions from which a seat wins whatever its rivals do, with the moves it takes."""
        wins = [end.winners for end in self.outcomes if end and end.winners]
        team = [p for p in range(self.game.players) if all((p in w) == (seat in w) for w in wins)]
        entrances: list[list[int]] = [[] for _ in self.exits]
        for position, exits in enumerate(self.exits):
            for _, after in exits:
                entrances[after].append(position)
        escapes = [len(exits) for exits in self.exits]
        distance = {n: 0 for n, end in enumerate(self.outcomes) if end and seat in end.winners}
        waiting = deque(distance)
        while waiting:
            position = waiting.popleft()
            for before in entrances[position]:
                escapes[before] -= 1
                if before not in distance and (self.movers[before] in team or not escapes[before]):
                    distance[before] = distance[position] + 1
                    waiting.append(before)
        return distance

    def best_play(self) -> tuple[Outcome, tuple[Move, ...]]:
        """How it ends from position 0: the winner hurries, and the losers hold out."""
        wins = [self.forced_wins(seat) for seat in range(self.game.players)]
        distance = next((won for won in wins if 0 in won), None)
        position, line, seen = 0, [], set()
        while self.exits[position] and position not in seen:
            seen.add(position)
            exits = self.exits[position]
            if distance is None:
                move, position = min(exits, key=lambda way: any(way[1] in won for won in wins))
            else:
                nearer = distance[position] - 1
                move, position = next(way for way in exits if distance.get(way[1]) == nearer)
            line.append(move)
        return (distance and self.outcomes[position]) or draw(), tuple(line)
