"""What a stage puts on its leaderboard, and what it says of that."""

from gamekit.core import Game
from gamekit.core.arcade import record_of, score_words
from gamekit.presenters.stage import leaderboard, stage_words
from gamekit.presenters.stage.director import Director


class Ranking:
    def __init__(self) -> None:
        self.result = ""
        """What came of the run that has just ended."""
        self.is_fresh = False
        self.barred = ""
        """Why no run on this stage counts, if none does."""
        self._best: dict[str, str] = {}

    def record(self, director: Director) -> bool:
        """Whether the run counted."""
        run = director.run
        if record_of(run, director.viewer) is None:
            return False
        score = record_of(run)
        why_not = self.barred or director.help or director.seating.why_unranked
        if why_not or score is None:
            self.result = f"Not for the leaderboard: {why_not}."
            return False
        self.result = stage_words.place_line(leaderboard.record(run, score))
        self.is_fresh = True
        self._best.clear()
        return True

    def best_line(self, game: Game) -> str:
        """If the store fails, this raises once and is empty from then on."""
        key = repr(game.rules)
        if key not in self._best:
            self._best = {key: ""}
            for top in leaderboard.board_of(game, places=1):
                self._best[key] = f"Best: {score_words(game, top.score)}"
        return self._best[key]
