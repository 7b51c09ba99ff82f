"""Generators, the solver, statistics and drawings."""

import re
from collections import Counter
from itertools import pairwise

import networkx
import pytest

import gamekit as gk
from gamekit.core import Rng
from gamekit.parts import maze
from gamekit.parts.maze import landmarks
from gamekit.parts.maze.comparing import side_by_side
from gamekit.parts.maze.walk import Walk


def graph_of(found):
    return networkx.Graph({cell: found.neighbours(cell) for cell in found.cells()})


def each_shape(how, seed):
    return maze.generate(9, 6, seed, how), maze.generate_round(4, seed, how)


@pytest.mark.parametrize("how", ["backtracker", "prim", "wilson"])
def test_a_perfect_maze_has_one_way_between_any_two_cells(how):
    for seed in range(5):
        for found in each_shape(how, seed):
            assert networkx.is_tree(graph_of(found))
            assert found.statistics().loops == 0


def test_a_braided_maze_has_no_dead_ends():
    for found in each_shape("braided", 1):
        graph = graph_of(found)
        assert min(degree for _, degree in graph.degree) > 1
        assert found.statistics().loops == len(networkx.cycle_basis(graph))


def test_wilson_makes_each_of_the_fifteen_mazes_of_3_by_2_about_as_often():
    rng = Rng(1)
    counts = Counter(maze.generate(3, 2, rng, "wilson") for _ in range(1500))
    assert len(counts) == 15
    assert all(65 < count < 135 for count in counts.values())


def test_a_seed_gives_the_same_maze():
    assert maze.generate(8, 8, 3) == maze.generate(8, 8, Rng(3)) != maze.generate(8, 8, 4)


@pytest.mark.parametrize("seed", range(12))
def test_the_path_is_as_short_as_networkx_finds(seed):
    rng = Rng(seed)
    rows = ["".join(rng.choice("..#") for _ in range(11)) for _ in range(7)]
    graph = networkx.grid_2d_graph(11, 7)
    graph.remove_nodes_from([(x, y) for x, y in graph if rows[y][x] == "#"])
    start, *goals = rng.sample(list(graph), 3)
    steps = networkx.shortest_path_length(graph, start)
    path = maze.parse("\n".join(rows)).shortest_path(start, goals)
    assert (path and len(path) - 1) == min((steps[g] for g in goals if g in steps), default=None)
    if path:
        assert path[0] == start and path[-1] in goals and networkx.is_path(graph, path)


def test_statistics_count_what_is_there():
    assert maze.parse("S...\n#.#.\n#.#G").statistics() == (8, 3, 1, 0, 6, 1)


def test_text_and_thickness_lose_nothing():
    grid, rings = each_shape("braided", 2)
    for found in (grid, grid.thick(), rings, landmarks.eight_diagrams_town()):
        assert maze.parse(found.to_text()) == found
    assert grid.thick().thin() == grid
    assert len(grid.thick().shortest_path()) == 2 * len(grid.shortest_path()) - 1
    assert not maze.parse("S..\n...\n..G").thin().thin_walls


def test_walls_stand_on_every_shut_side_and_nowhere_else():
    thin = maze.generate(6, 5, 1)
    for found in (thin, thin.thick(), maze.parse("..#\n#..")):
        drawn = set()
        for (x, y), (to_x, to_y) in found.walls():
            drawn |= set(pairwise((a, b) for a in range(x, to_x + 1) for b in range(y, to_y + 1)))
        shut = set()
        for x, y in found.cells():
            sides = {"up": ((x, y), (x + 1, y)), "down": ((x, y + 1), (x + 1, y + 1))}
            sides |= {"left": ((x, y), (x, y + 1)), "right": ((x + 1, y), (x + 1, y + 1))}
            shut |= {side for way, side in sides.items() if found.step((x, y), way) == (x, y)}
        assert drawn == shut
        area = sum(width * height for *_, width, height in found.blocks())
        assert area == found.width * found.height - len(found.cells())


@pytest.mark.parametrize(("kind", "mark"), [("pdf", b"%PDF"), ("svg", b"<svg")])
def test_every_shape_can_be_printed_with_or_without_its_solution(tmp_path, kind, mark):
    for found in (*each_shape("prim", 1), maze.generate(4, 4).thick()):
        plain = found.save(tmp_path / f"plain.{kind}").read_bytes()
        assert plain.startswith(mark)
        assert len(found.save(tmp_path / f"key.{kind}", solved=True).read_bytes()) > len(plain)


def test_a_bad_request_is_refused():
    with pytest.raises(gk.GameError, match='Did you mean "wilson"'):
        maze.generate(5, 5, how="willson")
    with pytest.raises(gk.GameError, match="from 1 to 512"):
        maze.generate(10**9, 5)


def test_the_cretan_labyrinth_is_one_path_through_its_circuits_in_the_classical_order():
    labyrinth = landmarks.cretan_labyrinth()
    path = labyrinth.shortest_path()
    assert len(path) == len(labyrinth.cells())
    assert labyrinth.statistics().junctions == 0
    assert all(b in labyrinth.beside(a) for a, b in pairwise(path))
    circuits = dict.fromkeys(8 - a[0] for a, b in pairwise(path) if a[0] == b[0])
    assert list(circuits) == [3, 2, 1, 4, 7, 6, 5]


def test_eight_lanes_run_from_the_centre_of_the_town():
    town = landmarks.eight_diagrams_town()
    assert len(town.neighbours((0, 0))) == 8
    assert networkx.is_connected(graph_of(town))
    assert sorted(landmarks.TRIGRAMS) == [f"{number:03b}" for number in range(8)]


@pytest.mark.parametrize("kind", [Walk, landmarks.CretanLabyrinth, landmarks.EightDiagramsTown])
def test_a_maze_can_be_walked_to_its_goal_by_dots_and_by_keys(kind):
    from gamekit.scene import Screen

    match = gk.Match(kind())
    for move in gk.solve(match.game).line:
        scene = match.game.look(match.state, Screen())
        assert move in [thing.move for thing in scene.things]
        assert move in scene.keys.values() or len(match.moves()) > 4
        match.play(move)
    assert list(match.state.trail) == match.game.maze().shortest_path()


def test_the_comparison_reports_every_generator():
    text = side_by_side(6).text
    assert all(how in text for how in maze.GENERATORS)
    assert "braided: dead ends 0," in text


def test_a_page_gets_the_comparison_in_pairs_that_a_phone_can_stack():
    page = side_by_side(6)._repr_html_()
    pairs = [re.findall(r"(\w+): dead ends", words) for words in re.findall('alt="(.*?)"', page)]
    assert pairs == [["backtracker", "prim"], ["wilson", "braided"]]
