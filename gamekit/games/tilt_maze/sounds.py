"""How Tilt Maze sounds: steel on wood."""

from gamekit.games.tilt_maze.rules import Roll
from gamekit.scene import Sound, Tone, tune

KNOCKS = [
    Sound((Tone(420, 0.05, volume=loud, slide_to=190), Tone(1800, 0.02, 0, "noise", loud / 2)))
    for loud in (0.1, 0.2, 0.35)
]
RUMBLES = [Sound((Tone(140 + 70 * n, 0.16, 0, "noise", 0.05 + 0.03 * n),)) for n in range(4)]
DROP = Sound(
    (
        Tone(520, 0.3, wave="sine", slide_to=110),
        *(Tone(150, 0.06, start, volume=0.3, slide_to=80) for start in (0.32, 0.46, 0.55)),
    )
)
BELL = tune("G5 B5 D6 G6:4", 620, "pluck", 0.3)
NEW_BALL = tune("D5", 900, "pluck", 0.2)


def sounds(before: Roll, after: Roll) -> list[Sound]:
    if after.sinking_at:
        return [] if before.sinking_at else [BELL if after.home else DROP]
    if before.sinking_at:
        return [NEW_BALL]
    ball = after.ball
    if ball.knock > 0.6:
        return [KNOCKS[min(2, int(ball.knock / 1.6))]]
    return [RUMBLES[min(3, int(ball.speed / 1.5))]] * (ball.speed > 0.6 and after.clock % 7 == 0)
