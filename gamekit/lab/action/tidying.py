"""Makes a winning line fit to watch, since a search wins by stumbling about.

It plays from the start again, and at each turn takes whichever keys bring it furthest along the
old line for the time spent. The old keys are always among those tried.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from gamekit.core import Rng
from gamekit.lab.action.exploring import Explorer, Node
from gamekit.lab.action.hands import Grip
from gamekit.lab.action.sandbox import STRIDE

_TRIES, _STRIDES = 14, 8


class _Leg(NamedTuple):
    gain: int
    """Ticks saved so far."""
    along: int
    node: Node


def tidied(explorer: Explorer, rng: Rng, ticks: int, should_stop: Callable[[], bool]) -> Node:
    """A win that is no longer than the explorer's, found within so many more ticks."""
    best, most = explorer.best, explorer.box.ticks + ticks

    def may_go_on(spare: int = 0) -> bool:
        return explorer.box.ticks < most - spare and not should_stop()

    if explorer.box.copier.works and explorer.senses.home:
        # Going by place alone leaves out each detour for a coin. It fails where a key is needed.
        found = _follow(explorer, best.line(), rng, lambda: may_go_on(ticks // 2), explorer.cell)
        if found and found.tick < 0.5 * best.tick:
            return found
        best = found if found and found.tick < best.tick else best
    while explorer.box.copier.works and may_go_on():
        found = _follow(explorer, best.line(), rng, may_go_on, explorer.whereabouts)
        is_much_better = found and found.tick < 0.8 * best.tick
        best = found if found and found.tick < best.tick else best
        if not is_much_better:
            break
    return best


def _follow(
    explorer: Explorer,
    line: list[Node],
    rng: Rng,
    may_go_on: Callable[[], bool],
    whereabouts: Callable[[], Hashable],
) -> Node | None:
    along: dict[Hashable, int] = {}
    explorer.return_to(line[0])
    for at, node in enumerate(line[1:-1], 1):
        explorer.box.hold(line[at - 1].grip, node.grip, node.tick - line[at - 1].tick)
        along[whereabouts()] = at
    way, setbacks = [_Leg(0, 0, line[0])], 0
    while may_go_on():
        here, legs = way[-1], []
        old = [(n.grip, n.tick - (n.parent or n).tick) for n in line[here.along + 1 :][:_STRIDES]]
        for plan in [old, *(_plan(explorer, old, rng) for _ in range(_TRIES))]:
            explorer.return_to(node := here.node)
            box, sight = explorer.box, explorer.senses.see(explorer.box.state)
            for grip, length in plan:
                node = Node(node, grip, node.tick + box.hold(node.grip, grip, length))
                if box.outcome and 0 in box.outcome.winners:
                    return node
                before, sight = sight, explorer.senses.see(box.state)
                if box.outcome or explorer.senses.has_died(before, sight):
                    break
                if (at := along.get(whereabouts(), 0)) > here.along:
                    legs.append(_Leg(line[at].tick - node.tick, at, node))
        if legs:
            way.append(max(legs, key=lambda leg: leg.gain + line[leg.along].tick / 4))
        else:
            setbacks += 1
            del way[max(1, len(way) - rng.randint(1, 1 + setbacks % 4)) :]
    return None


def _plan(explorer: Explorer, old: list[tuple[Grip, int]], rng: Rng) -> list[tuple[Grip, int]]:
    grip, plan = rng.choice(old)[0], []
    fickle = rng.choice((0, 0.15, 0.4))
    for stride in range(_STRIDES):
        grip = explorer.hands.changed(grip, rng, fickle if stride else 0.4)
        plan.append((grip, STRIDE))
    return plan
