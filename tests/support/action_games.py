"""Small action games, written as a beginner would, each with another kind of state."""

from dataclasses import dataclass

import gamekit as gk
from gamekit.scene import Camera, Circle, Rect, Scene, Text

TILE = 16
rows_of = str.split
HILLS = rows_of("""
....................................................................................................
..............................................................o.....................................
.........................o..................................####....................................
.......................#####..........................###..........................................G
..........o....................................###......................##......o..........##......G
.S................^^.............#......E...#...........................##..^^.......^^..####......G
############...###############...###############..................###################################
############...###############...###############..................###################################
""")
CELLAR = rows_of("""
########################
#S.....#.......#.......#
#......#...#...#...K...#
#..#####...#...####..###
#..........#...........#
#..#########..######...#
#..#....^..#..#....#.^.#
#.......^.....#....#...#
####DD########.....#####
#............#..^......#
#.G..........#.........#
########################
""")


def spots(rows, char):
    return [
        (x * TILE, y * TILE) for y, row in enumerate(rows) for x, c in enumerate(row) if c == char
    ]


def under(rows, x, y, size=12):
    """The tiles that a box overlaps."""
    columns = range(int(x // TILE), int((x + size - 0.01) // TILE) + 1)
    lines = range(int(y // TILE), int((y + size - 0.01) // TILE) + 1)
    return "".join(
        rows[r][c] if 0 <= c < len(rows[0]) else "#"
        for r in lines
        for c in columns
        if 0 <= r < len(rows)
    )


def drawn(rows, colours):
    return [
        Rect(x, y, TILE, TILE, fill=fill) for c, fill in colours.items() for x, y in spots(rows, c)
    ]


class Mover:
    def __init__(self, x, y, vx=0):
        self.x, self.y, self.vx, self.vy, self.on_ground = x, y, vx, 0, False


class Hills(gk.Game):
    """Five screens of gaps, spikes and a walking enemy. A jump clears five tiles at most."""

    gap = gk.rule(3, 0, 12, about="The first gap, in tiles")
    controls = {"left right": "Run", "space": "Jump"}

    def __post_init__(self):
        floors = [row[:12] + "." * self.gap + "#" * (18 - self.gap) + row[30:] for row in HILLS[6:]]
        object.__setattr__(self, "rows", HILLS[:6] + floors)

    def start(self, rng):
        enemies = [Mover(x, y + 4, 1) for x, y in spots(HILLS, "E")]
        me = Mover(*spots(HILLS, "S")[0])
        return gk.State(me=me, enemies=enemies, coins=spots(HILLS, "o"), score=0, tick=0)

    def step(self, state, inputs, rng):
        me = state.me
        state.tick += 1
        me.vx, me.vy = 2 * inputs[0].x, min(me.vy + 0.3, 6)
        if me.on_ground and "space" in inputs[0].pressed:
            me.vy = -5
        for mover in (me, *state.enemies):
            if "#" not in under(self.rows, mover.x + mover.vx, mover.y):
                mover.x += mover.vx
            else:
                mover.vx *= -1
        blocked = "#" in under(self.rows, me.x, me.y + me.vy)
        me.on_ground = blocked and me.vy > 0
        me.y, me.vy = (me.y, 0) if blocked else (me.y + me.vy, me.vy)
        for coin in state.coins[:]:
            if abs(coin[0] - me.x) < 12 and abs(coin[1] - me.y) < 12:
                state.coins.remove(coin)
                state.score += 1

    def outcome(self, state):
        me = state.me
        here = under(self.rows, me.x, me.y)
        hit = any(abs(e.x - me.x) < 10 and abs(e.y - me.y) < 10 for e in state.enemies)
        return gk.win() if "G" in here else gk.loss() if hit or "^" in here or me.y > 140 else None

    def score(self, state, player):
        return state.score

    def look(self, view):
        things = [
            drawn(self.rows, {"#": "#4f7d4a", "^": "#555555", "G": "gold"}),
            [Circle(x + 8, y + 8, 4, fill="gold") for x, y in view.coins],
            [Rect(e.x, e.y, 12, 12, fill="#803080") for e in view.enemies],
            Rect(view.me.x, view.me.y, 12, 12, fill="accent"),
        ]
        camera = Camera(things, follow=view.me, within=(len(HILLS[0]) * TILE, len(HILLS) * TILE))
        return Scene(320, 128, [camera, Text(20, 12, view.score)], background="#cfe8f5")


class Cellar(gk.Game):
    """Fetch the key, then open the door. Spikes cost a life. The state is a bare dict."""

    has_key = gk.rule(True)
    controls = {"arrows": "Walk"}

    def start(self, rng):
        return {"at": list(spots(CELLAR, "S")[0]), "bag": [], "lives": 3}

    def step(self, state, inputs, rng):
        at = state["at"]
        for way, push in enumerate((inputs[0].x, inputs[0].y)):
            at[way] += 2 * push
            here = under(CELLAR, *at)
            if "#" in here or ("D" in here and "key" not in state["bag"]):
                at[way] -= 2 * push
        here = under(CELLAR, *at)
        if "K" in here and self.has_key and not state["bag"]:
            state["bag"].append("key")
        if "^" in here:
            state["lives"] -= 1
            at[:] = spots(CELLAR, "S")[0]

    def outcome(self, state):
        if "G" in under(CELLAR, *state["at"]):
            return gk.win()
        return None if state["lives"] else gk.loss()

    def look(self, view):
        tiles = drawn(CELLAR, {"#": "#5d6475", "^": "ink", "G": "good", "K": "gold", "D": "warn"})
        return Scene(384, 192, [tiles, Rect(*view["at"], 12, 12, fill="accent")])


@dataclass
class Fighter:
    x: float
    y: float
    facing: int
    health: int = 3
    reload: int = 0


@dataclass
class Shot:
    x: float
    y: float
    vx: float
    owner: int


class Duel(gk.Game):
    """Two fighters shoot sideways. Three hits win."""

    players = 2
    controls = {"arrows": "Move", "space": "Shoot"}

    def start(self, rng):
        fighters = [Fighter(40, rng.randint(20, 180), 1), Fighter(280, rng.randint(20, 180), -1)]
        return gk.State(fighters=fighters, shots=[])

    def step(self, state, inputs, rng):
        for seat, (me, keys) in enumerate(zip(state.fighters, inputs, strict=True)):
            me.x, me.y = min(320, max(0, me.x + 2 * keys.x)), min(200, max(0, me.y + 2 * keys.y))
            me.facing, me.reload = keys.x or me.facing, max(0, me.reload - 1)
            if "space" in keys.held and not me.reload:
                state.shots.append(Shot(me.x, me.y, 4 * me.facing, seat))
                me.reload = 30
        for shot in state.shots[:]:
            shot.x += shot.vx
            rival = state.fighters[1 - shot.owner]
            hit = abs(shot.x - rival.x) < 10 and abs(shot.y - rival.y) < 10
            rival.health -= hit
            if hit or not 0 < shot.x < 320:
                state.shots.remove(shot)

    def outcome(self, state):
        alive = [seat for seat, me in enumerate(state.fighters) if me.health > 0]
        return None if len(alive) == 2 else gk.win(*alive) if alive else gk.draw()

    def look(self, view):
        fighters = [Circle(me.x, me.y, 9, fill="accent") for me in view.fighters]
        return Scene(320, 200, [fighters, [Circle(s.x, s.y, 3) for s in view.shots]])
