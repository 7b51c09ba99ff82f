"""Movement, against a version that creeps along a quarter of a pixel at a time."""

from fractions import Fraction
from random import Random

import pytest

import gamekit as gk

CREEP = 0.25


def cave(rng, chars="#=......."):
    inside = ["#" + "".join(rng.choices(chars, k=8)) + "#" for _ in range(6)]
    inside[2] = inside[2][:4] + "." + inside[2][5:]
    return ["#" * 10, *inside, "#" * 10]


def boxes_of(rows, char):
    cells = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == char]
    return [(16 * x, 16 * y, 16, 16) for x, y in cells]


def box(body):
    return body.x, body.y, body.width, body.height


def depth(one, other):
    return min(
        min(one[a] + one[a + 2], other[a] + other[a + 2]) - max(one[a], other[a]) for a in (0, 1)
    )


def crept(start, speed, walls, platforms):
    def blocked(axis, step):
        ahead = [*at]
        ahead[axis] += step
        floors = [p for p in platforms if axis and step > 0 and p[1] == at[1] + at[3]]
        return any(depth(ahead, wall) > 0 for wall in walls + floors)

    at, hit = list(start), [False, False]
    for axis in (0, 1):
        step = CREEP if speed[axis] > 0 else -CREEP
        for _ in range(int(abs(speed[axis]) / CREEP)):
            at[axis] += step * (not blocked(axis, step))
        hit[axis] = bool(speed[axis]) and blocked(axis, step)
    return tuple(at), hit, speed[1] >= 0 and blocked(1, CREEP)


@pytest.mark.parametrize("seed", range(8))
def test_a_body_ends_where_creeping_would_among_tiles_or_boxes(seed):
    rng = Random(seed)
    rows = cave(rng)
    walls, platforms = boxes_of(rows, "#"), boxes_of(rows, "=")
    as_bodies = [gk.Body(*b) for b in walls] + [gk.Body(*b, one_way=True) for b in platforms]
    solids = as_bodies if seed % 2 else gk.TileMap.from_text(rows)
    me = gk.Body(64, 48, rng.choice([7.25, 12, 16]), rng.choice([7.5, 14, 16]))
    for _ in range(100):
        speed = me.vx, me.vy = rng.randint(-28, 28) / 4, rng.randint(-28, 28) / 4
        near = [[b for b in kind if depth(box(me), b) > -8] for kind in (walls, platforms)]
        place, hit, standing = crept(box(me), speed, *near)
        me.move(solids)
        assert (box(me), me.on_ground) == (place, standing)
        assert (me.vx, me.vy) == tuple(0 if h else v for h, v in zip(hit, speed, strict=True))
        assert (bool(me.on_wall), me.on_ceiling) == (hit[0], hit[1] and speed[1] < 0)


@pytest.mark.parametrize("seed", range(10))
def test_no_speed_or_fraction_gets_a_body_into_or_through_a_wall(seed):
    rng = Random(seed)
    rows = cave(rng)
    world, walls = gk.TileMap.from_text(rows), boxes_of(rows, "#")
    me = gk.Body(64, 48, rng.uniform(0.1, 16), rng.uniform(0.1, 16))
    for _ in range(200):
        me.vx, me.vy = (rng.uniform(-1, 1) * 10 ** rng.randint(-7, 8) for _ in "xy")
        me.move(world, nudge=rng.choice([0, 5]), drop=rng.random() < 0.2)
        assert all(depth(box(me), wall) < 2e-6 for wall in walls)
        assert 15 < me.x < 144 and 15 < me.y < 112 and not me.crushed


def test_a_quick_body_does_not_swing_round_a_block_in_its_line():
    pillar, bullet = gk.Body(48, 48, 8, 8), gk.Body(0, 0, 4, 4, vx=100, vy=100)
    assert bullet.move(pillar) == [pillar]


@pytest.mark.parametrize("size", [13.1, 1 / 3, 15.999, 16])
def test_seams_snag_nothing_along_a_floor_or_a_wall(size):
    tunnel = gk.TileMap.from_text(["#" * 40, "." * 40, "#" * 40])
    shaft = gk.TileMap.from_text(["#.#"] * 40)
    runner, faller = gk.Body(0, 16, size, size), gk.Body(16, 0, size, size)
    for _ in range(300):
        runner.vx, runner.vy, faller.vx, faller.vy = 1.7, 0.3, 0.3, 1.7
        runner.move(tunnel)
        faller.move(shaft)
    assert runner.x == faller.y == pytest.approx(510)
    assert runner.on_ground and faller.on_wall == 1


def test_a_fall_is_plain_arithmetic_to_the_last_bit():
    me, y, vy = gk.Body(0, 0.1, 12, 14), 0.1, 0.0
    world = gk.TileMap.from_text(["."] * 50 + ["#"])
    for _ in range(60):
        me.vy += 0.3
        me.move(world)
        vy = float(Fraction(vy) + Fraction(0.3))
        y = float(Fraction(y) + Fraction(vy))
        assert me.y == y


def test_a_platform_is_jumped_through_stood_on_and_dropped_from():
    world, me = gk.TileMap.from_text([".", "=", ".", "#"]), gk.Body(2, 34, 12, 14, vy=-60)
    assert me.move(world) == [] and me.y == -26
    me.vy = 500
    assert [spot.name for spot in me.move(world)] == ["platform"] and me.bottom == 16
    me.vy = 500
    me.move(world, drop=True)
    assert me.bottom == 48 and me.on_ground


def test_a_bounce_turns_speed_back_and_a_nudge_slips_round_a_corner():
    ball = gk.Body(0, 0, 4, 4, vx=10, vy=1)
    ball.move(gk.Body(10, -50, 1, 100), bounce=0.5)
    assert (ball.right, ball.vx, ball.vy) == (10, -5, 1)
    doorway = gk.TileMap.from_text(["#.#", "..."])
    for x, nudge, ends in [
        (13, 0, (13, 16)),
        (13, 3, (16, 14)),
        (12, 3, (12, 16)),
        (22, 3, (20, 14)),
    ]:
        me = gk.Body(x, 16, 12, 12, vy=-2)
        me.move(doorway, nudge=nudge)
        assert (me.x, me.y) == ends


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("speed", [(0.7, 0), (-3, -1.3), (1.1, 5), (0, -20)])
def test_a_lift_keeps_a_stack_of_riders_where_they_stand(speed, one_way):
    lift = gk.Body(0, 0, 40, 6, *speed, one_way=one_way)
    crate, me = gk.Body(5, -10, 10, 10), gk.Body(7, -24, 12, 14)
    for _ in range(50):
        lift.move(carrying=[me, crate])
        for rider in (crate, me):
            rider.vy += 0.3
            rider.move(lift, crate, me)
            assert rider.on_ground and not rider.crushed
    assert (me.x - lift.x, me.y - lift.y) == pytest.approx((7, -24))


def test_a_lift_stops_at_a_rider_whom_it_would_crush():
    world = gk.TileMap.from_text(["###", "...", "...", "..."])
    lift, me = gk.Body(0, 50, 40, 6, vy=-100), gk.Body(5, 36, 12, 14)
    assert lift.move(world, carrying=me) == [me]
    assert (me.top, lift.top, me.crushed, lift.on_ceiling) == (16, 30, True, True)


@pytest.mark.parametrize("seed", range(6))
def test_pushed_and_carried_crates_never_overlap_anything(seed):
    rng, rows = Random(seed), cave(Random(seed), "#...........")
    world, walls = gk.TileMap.from_text(rows), boxes_of(rows, "#")
    places = rng.sample(boxes_of(rows, "."), 14)
    me, *crates = [gk.Body(x, y, rng.uniform(9, 16), rng.uniform(9, 16)) for x, y, _, _ in places]
    before = [box(crate) for crate in crates]
    for _ in range(80):
        me.vx, me.vy = rng.uniform(-25, 25), rng.uniform(-25, 25)
        me.move(world, nudge=3, **{rng.choice(["pushing", "carrying"]): crates})
        boxes = [box(body) for body in (me, *crates)]
        assert all(depth(a, b) < 1e-5 for at, a in enumerate(boxes) for b in boxes[:at] + walls)
    assert before != [box(crate) for crate in crates]


def test_a_row_of_crates_is_pushed_as_far_as_the_wall():
    me, crates = gk.Body(0, 0, 10, 10, vx=500), [gk.Body(x, 0, 10, 10) for x in (40, 15)]
    me.move(gk.TileMap.from_text(["......#"]), pushing=crates)
    assert [body.x for body in (me, *crates)] == [66, 86, 76] and me.on_wall == 1


def test_a_solid_that_is_moved_by_hand_pushes_a_body_out_or_crushes_it():
    floor, me = gk.Body(-100, 0, 200, 5), gk.Body(0, -12, 12, 14)
    me.move(floor)
    assert me.bottom == 0 and not me.crushed
    me.move(floor, gk.Body(-100, -30, 200, 20))
    assert me.bottom == 0 and me.crushed


def test_touching_counts_sides_but_not_corners_and_spikes_must_be_entered():
    me = gk.Body(0, 0, 16, 16)
    inside, beside, corner = (gk.Body(*at, 4, 4) for at in [(14, 3), (16, 3), (16, 16)])
    assert me.touching([me, inside, beside, corner]) == [inside, beside]
    assert me.overlaps(inside) and not me.overlaps(beside)
    world = gk.TileMap.from_text([".D", "~^"])
    assert me.touches(world, "door") and not me.touches(world, "water")
    me.x, me.y = 16, 8
    assert not me.touches(world, "spikes")
    me.y += 1
    assert me.touches(world, "spikes")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: gk.Body(0, 0, 0, 5), "a width and a height above 0"),
        (lambda: gk.Body("3", 0, 5, 5), "x must be a number"),
        (lambda: gk.Body(0, 0, 5, 5, move=2), 'already has a "move"'),
        (lambda: gk.Body(0, 0, 5, 5).move(2, 0), "set vx and vy"),
        (lambda: gk.Body(0, 0, 5, 5).touches("spikes"), "needs its map"),
    ],
)
def test_a_slip_is_named(slip, words):
    with pytest.raises(gk.GameError, match=words):
        slip()


@pytest.mark.parametrize("speed", [float("nan"), float("inf"), None, (1, 2)])
def test_a_speed_that_is_no_number_is_named(speed):
    me = gk.Body(0, 0, 5, 5)
    me.vy = speed
    with pytest.raises(gk.GameError, match="vy must be a number"):
        me.move()
