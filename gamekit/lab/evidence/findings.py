"""A report's figures in a designer's words.

A warning needs its whole interval past the threshold, so that chance alone seldom raises one.
"""

from collections.abc import Callable, Iterator

from gamekit.core import Move, Replay
from gamekit.core.errors import brief
from gamekit.core.game import hides_things, is_real_time
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.lab.estimates import share
from gamekit.lab.evidence.base import Finding, sentences
from gamekit.lab.evidence.figures import Figures
from gamekit.lab.evidence.headroom import no_difference
from gamekit.lab.measures import UNFINISHED, End, won
from gamekit.lab.study.seats import widest_edge
from gamekit.lab.study.skill import NO_SKILL, SKILL
from gamekit.lab.words import bot_name, number, seat_name, sentence, side_name
from gamekit.parts.words import count

_MOSTLY = 0.75
_RUNAWAY = 0.10
_RARE_SEEN = 300
"""With fewer games, something that happens once in a hundred may well be missed."""
_HABITS = "The gap may come from how the bots play, and not from the rules."


def findings_of(report: Figures) -> list[Finding]:
    parts = (_measures, _endings, _best_play, _fairness, _length, _turns, _lead, _moves, _skill)
    found = [finding for part in (*parts, _faults) for finding in part(report)]
    return sorted(found, key=lambda finding: ("answer", "warning", "note").index(finding.tone))


def _example(report: Figures, fits: Callable[[End], bool]) -> Replay | None:
    numbers = [number for end, number in report.tally.firsts.items() if fits(end)]
    return report.replay(min(numbers)) if numbers else None


def _measures(report: Figures) -> Iterator[Finding]:
    for measure in report.plan.measures:
        figure = report.tally.estimate(report.plan, measure)
        text = f"{report.label_of(measure)}: {figure}."
        if left := report.games - figure.games:
            text += f" This leaves out {count(left, 'game')} {measure.left_out}."
        elif measure.counts_winnable:
            text += " The solver sees every card and die, so no player can do better."
        elif measure.of_match and (cut := report.tally.ends()[UNFINISHED]):
            text += f" This takes {count(cut, 'game')} as far as the cut-off."
        if measure.of_match and figure.unit == "number" and 1 < figure.games < _RARE_SEEN:
            text += " A rare result may not have come up in so few games, and could move it far."
        values = report.tally.column(report.plan, measure)
        counted = [n for n, value in enumerate(values) if value is not None]
        shown = max(counted, key=lambda n: values[n] or 0, default=0)
        yield Finding(measure.name, text, report.replay(shown), "answer")


def _who_wins(report: Figures) -> str:
    sides, ends = report.sides, report.tally.ends()
    wins = {side: report.wins[side[0]] for side in sides}
    if set(ends) == {UNFINISHED}:
        return "No game ended, so nobody won."
    if report.game.players == 1:
        text = f"The bot wins {report.wins[0]} of its games."
    elif len(sides) == 1 and not report.wins[0].value:
        text = f"Nobody won: the players all lose together in {report.ending('loss')} of games."
    elif len(sides) == 1:
        text = f"The players win or lose together. The team wins {report.wins[0]} of its games."
    elif len(sides) <= 4:
        rest = "".join(f", {side_name(side)} {wins[side]}" for side in sides[1:])
        text = f"{sentence(side_name(sides[0]))} wins {wins[sides[0]]}{rest}."
    else:
        top, last = max(sides, key=wins.__getitem__), min(sides, key=wins.__getitem__)
        text = (
            f"{sentence(side_name(top))} wins most often, {wins[top]}, and {side_name(last)} "
            f"least, {wins[last]}."
        )
    if report.draws.value:
        text += f" {report.draws} are drawn."
    if len(sides) > 1 and ends["loss"]:
        text += f" {report.ending('loss')} are lost by everyone."
    if shared := sum(n for end, n in ends.items() if sum(won(end, s[0]) for s in sides) > 1):
        text += (
            f" In {share(shared, report.games)} of games the win is shared. Each winner counts "
            "it, so the figures add up to more than 100%."
        )
    return text


def _endings(report: Figures) -> Iterator[Finding]:
    top = max(range(report.game.players), key=lambda seat: report.wins[seat].value)
    shown = _example(report, lambda end: won(end, top)) or report.replay(0)
    yield Finding("wins", _who_wins(report), shown, "note" if report.plan.measures else "answer")
    if len(report.sides) == 1 and not report.plan.measures and (text := no_difference([report])):
        yield Finding("no_difference", text, report.replay(0))
    if report.draws.low > _MOSTLY:
        text = f"Most games between these bots are drawn: {report.draws}."
        yield Finding("draws", text, _example(report, lambda end: end == "draw"), "warning")
    if (cut := report.unfinished).value:
        limit, timed = report.plan.max_moves, is_real_time(report.game)
        after = f"{number(limit / TICKS_PER_SECOND)} seconds" if timed else count(limit, "move")
        text = f"{cut} of games had not ended after {after}, and were cut off."
        if not timed:
            text += " Look for a loop with no way out, or moves that undo each other."
        loop = _example(report, lambda end: end == UNFINISHED)
        yield Finding("endless", text, loop, "note" if timed else "warning")


def _best_play(report: Figures) -> Iterator[Finding]:
    if not report.closer.best_play:
        return
    solution, line = report.closer.best_play
    if solution.value and 0 < len(solution.value.winners) < report.game.players:
        winner = " and ".join(map(seat_name, solution.value.winners))
        text = f"With best play {winner} always wins, in {count(len(line.moves), 'move')}."
        yield Finding("forced_win", text, line, "warning")
    else:
        yield Finding("best_play", repr(solution).partition(" The solver")[0], line)


def _fairness(report: Figures) -> Iterator[Finding]:
    if not (edge := widest_edge(report.plan, report.tally.ends(), report.sides)):
        return
    lead, opinions, seats = edge.lead, report.closer.opinions, len(report.sides)
    shown = _example(report, lambda end: won(end, edge.top[0]))
    ahead = f"With these bots, {side_name(edge.top)} is ahead of {side_name(edge.last)} by {lead}."
    second = " ".join(f"With {bot_name(o.bot)} bots the gap is {o.lead}." for o in opinions)
    if not edge.real:
        among = f"{lead.say(lead.value)}, which chance can give among {seats} seats"
        text = f"No seat has a clear edge: the widest gap is {lead if seats == 2 else among}."
        yield Finding("edge", text, shown)
    elif not edge.unfair:
        yield Finding("edge", ahead, shown)
    elif opinions and opinions[-1].agrees:
        yield Finding("seat", f"Where you sit matters. {ahead} {second}", shown, "warning")
    elif any(opinion.lead.high < lead.low for opinion in opinions):
        text = f"The bots disagree about the seats. {ahead} {second} {_HABITS}"
        yield Finding("edge", text, shown)
    else:
        text = sentences(ahead, "No second kind of bot has confirmed it.", second, _HABITS)
        yield Finding("edge", text, shown)


def _length(report: Figures) -> Iterator[Finding]:
    timed, mean = is_real_time(report.game), report.length
    if not mean.games:
        return
    ticks, which = TICKS_PER_SECOND if timed else 1, "finished " * (mean.games < report.games)
    lengths = [length / ticks for end, length in report.tally.results if end != UNFINISHED]
    least, most = min(lengths), max(lengths)
    if least == most:
        lasts = f"{number(most)} seconds" if timed else count(int(most), "move")
        text = f"Every {which}game lasted {lasts}."
    else:
        text = (
            f"A {which}game lasts {mean} {'seconds' if timed else 'moves'} on average. "
            f"The shortest took {number(least)} and the longest {number(most)}."
        )
    misses = {
        n: abs(length / ticks - mean.value)
        for n, (end, length) in enumerate(report.tally.rows[:200])
        if end != UNFINISHED
    }
    if timed or not misses:  # A run that was not kept would have to be played again.
        shown = _example(report, lambda end: end != UNFINISHED)
    else:
        shown = report.replay(min(misses, key=misses.__getitem__))
    yield Finding("length", text, shown)


def _turns(report: Figures) -> Iterator[Finding]:
    if not (flow := report.closer.flow) or not flow.choices.games:
        return
    if flow.forced.low > _MOSTLY:
        text = f"There is little to decide: {flow.forced} of turns have only one move."
        yield Finding("forced", text, report.replay(0), "warning")
    else:
        forced = f"{flow.forced} of turns have only one" if flow.forced.value else "none is forced"
        text = f"A turn offers {flow.choices.in_passing} moves on average, and {forced}."
        yield Finding("choices", text, report.replay(0))


def _lead(report: Figures) -> Iterator[Finding]:
    if not (flow := report.closer.flow) or not flow.lead_changes:
        return
    text = f"The lead changes hands {flow.lead_changes.in_passing} times a game."
    if back := flow.comebacks:
        text += f" In {back} of wins, the winner was behind at halfway."
    if back and back.high < _RUNAWAY:
        text = f"The leader runs away with it. {text}"
        yield Finding("runaway", text, flow.examples["runaway"], "warning")
    else:
        yield Finding("lead", text, flow.examples.get("comeback") or report.replay(0))


def _moves(report: Figures) -> Iterator[Finding]:
    def named(moves: list[Move]) -> str:
        first = ", ".join(brief(report.game.label(move), 70) for move in moves[:4])
        return first + " and others" * (len(moves) > 4)

    closer = report.closer
    for verdict in closer.always_best:
        text = (
            f"{named([verdict.move])} is nearly always the best move: in {verdict.best} of the "
            "turns where the choice mattered. The other moves need a reason to exist."
        )
        yield Finding("dominant", text, verdict.replay, "warning")
    if never := closer.never_best:
        one = len(never) == 1
        text = (
            f"{named([verdict.move for verdict in never])} {'seems' if one else 'seem'} never "
            f"worth choosing: {'it' if one else 'the first'} was best in {never[0].best} of the "
            "turns where the choice mattered."
        )
        yield Finding("useless", text, never[0].replay, "warning")
    if closer.flow and (unused := closer.flow.unused):
        text = f"In {count(closer.flow.games, 'game')} the bots never chose {named(list(unused))}."
        yield Finding("unused", text, next(iter(unused.values())))


def _skill(report: Figures) -> Iterator[Finding]:
    if not (ladder := report.closer.ladder):
        if report.closer.finished:
            text = "Luck against skill was not weighed: it needs a stronger bot that is quick."
            yield Finding("skill", text)
        return
    random, top = ladder[0], max(ladder[1:], key=lambda rung: rung.gain.low)
    rivals = " against random bots" * (len(report.sides) > 1)
    who = "a team of {} bots" if len(report.sides) < report.game.players else "the {} bot"
    both = (
        f"{who.format(bot_name(top.bot))} wins {top.wins}{rivals}, and a random one {random.wins}"
    )
    if top.gain.low > SKILL:
        # The two intervals may overlap, since it is the paired games that settle it.
        gain = f"On the same deals, it gains {top.gain}."
        yield Finding("skill", f"Skill counts: {both}. {gain}", top.replay)
    elif _is_luck(report):
        yield Finding("luck", f"To these bots it is pure luck: {both}.", top.replay, "warning")
    else:
        yield Finding("skill", f"These bots cannot tell luck from skill here: {both}.", top.replay)


def _is_luck(report: Figures) -> bool:
    if hides_things(report.game) and len(report.sides) > 1 and not report.game.bots(0):
        return False  # Reading a rival's hidden choice is a skill that these bots do not have.
    _, *stronger = report.closer.ladder
    return all(rung.gain.high < NO_SKILL and 0.1 < rung.wins.value < 0.9 for rung in stronger)


def _faults(report: Figures) -> Iterator[Finding]:
    for text, replay in report.closer.faults:
        yield Finding("fault", f"A closer look ran into a fault. {text}", replay, "warning")
