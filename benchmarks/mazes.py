"""The shortest path on a 512 by 512 map, from file to answer, beside networkx.

python benchmarks/mazes.py [MAP]

With no Moving AI map given, it makes one: a maze whose corridors are 31 cells wide.
"""

import gc
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import networkx

from gamekit.parts import maze

PITCH = 32


def write_map(path: Path, side: int) -> Path:
    plan = maze.generate(side // PITCH, side // PITCH, rng=1)
    rows = []
    for y in range(plan.height):
        ways = [plan.ways((x, y)) for x in range(plan.width)]
        rows.append("".join("@" + (".@"["up" not in way]) * (PITCH - 1) for way in ways))
        inner = "".join(".@"["left" not in way] + "." * (PITCH - 1) for way in ways)
        rows += [inner] * (PITCH - 1)
    path.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + "\n".join(rows) + "\n")
    return path


def far_ends(path: Path):
    """The first cell of ground and the one furthest from it, so that a search covers the map."""
    found = maze.read(path)
    start = found.cells()[0]
    return start, next(reversed(found.distances(start)))


def with_gamekit(path: Path, start, goal) -> int:
    return len(maze.read(path).shortest_path(start, goal))


def with_networkx(path: Path, start, goal) -> int:
    rows = path.read_text().splitlines()[4:]
    ground = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in ".GS"}
    graph = networkx.Graph()
    graph.add_edges_from(
        ((x, y), other) for x, y in ground for other in ((x + 1, y), (x, y + 1)) if other in ground
    )
    return len(networkx.shortest_path(graph, start, goal))


def seconds(solver, *question, runs: int = 3) -> tuple[float, int]:
    times = []
    for _ in range(runs):
        gc.collect()
        began = time.process_time()
        answer = solver(*question)
        times.append(time.process_time() - began)
    return min(times), answer


def megabytes(solver, *question) -> float:
    tracemalloc.start()
    solver(*question)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small = write_map(Path(folder, "small.map"), 512)
        large = write_map(Path(folder, "large.map"), 1632)
        given = Path(sys.argv[1]) if sys.argv[1:] else small
        question = (given, *far_ends(given))
        ours, length = seconds(with_gamekit, *question)
        theirs, their_length = seconds(with_networkx, *question)
        assert length == their_length, (length, their_length)
        print(f"{given.name}: a path of {length:,} cells, in CPU time from file to answer")
        print(f"  gamekit {ours:.3f} s, networkx {networkx.__version__} {theirs:.3f} s")
        print(f"  {theirs / ours:.1f} times as fast (target 5): {verdict(theirs >= 5 * ours)}")

        questions = [(path, *far_ends(path)) for path in (small, large)]
        cells = (1632 / 512) ** 2
        print(f"From 512 to 1,632 a side, which is {cells:.1f} times the cells")
        for name, unit, figures in (
            ("time", "s", [seconds(with_gamekit, *asked)[0] for asked in questions]),
            ("peak memory", "MB", [megabytes(with_gamekit, *asked) for asked in questions]),
        ):
            growth, most = figures[1] / figures[0], 1.5 * cells
            print(
                f"  {name}: {figures[0]:.2f} to {figures[1]:.2f} {unit}, {growth:.1f} times "
                f"(target under {most:.0f}): {verdict(growth < most)}"
            )


if __name__ == "__main__":
    main()
