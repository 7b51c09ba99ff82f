"""A report's figures in a designer's words.

A warning needs its whole interval past the threshold, so that chance alone seldom raises one.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gamekit.core import Move, Replay
from gamekit.core.errors import brief
from gamekit.core.game import is_real_time
from gamekit.core.inputs import TICKS_PER_SECOND
from gamekit.lab.estimates import gap
from gamekit.lab.evidence.base import Finding
from gamekit.lab.measures import UNFINISHED, End, won
from gamekit.lab.words import number, percent, seat_name, sentence
from gamekit.parts.words import count

if TYPE_CHECKING:
    from gamekit.lab.evidence.report import Report

_UNFAIR = 0.10
_MOSTLY = 0.75
_RUNAWAY = 0.10
_NO_SKILL = 0.12


def findings_of(report: "Report") -> list[Finding]:
    parts = (_measures, _endings, _fairness, _length, _turns, _lead, _moves, _skill, _faults)
    found = [finding for part in parts for finding in part(report)]
    return sorted(found, key=lambda finding: ("answer", "warning", "note").index(finding.tone))


def _example(report: "Report", fits: Callable[[End], bool]) -> Replay | None:
    numbers = [number for end, number in report.tally.firsts.items() if fits(end)]
    return report.replay(min(numbers)) if numbers else None


def _measures(report: "Report") -> Iterator[Finding]:
    for measure in report.plan.measures:
        figure = report.tally.estimate(report.plan, measure)
        text = f"{measure.label}: {figure}."
        if left := report.games - figure.games:
            why = "the solver ran out of budget" if measure.name == "winnable" else "it gave None"
            text += f" This leaves out {count(left, 'game')} where {why}."
        elif measure.name == "winnable":
            text += " The solver sees every card and die, so a person will win fewer."
        values = report.tally.column(report.plan, measure)
        counted = [n for n, value in enumerate(values) if value is not None]
        shown = max(counted, key=lambda n: values[n] or 0, default=0)
        yield Finding(measure.name, text, report.replay(shown), "answer")


def _endings(report: "Report") -> Iterator[Finding]:
    wins, players = report.wins, report.game.players
    top = max(range(players), key=lambda seat: wins[seat].value)
    if players == 1:
        text = f"The bot wins {wins[0]} of its games."
    elif players <= 4:
        rest = "".join(f", {seat_name(s)} {wins[s]}" for s in range(1, players))
        text = f"The first player wins {wins[0]}{rest}."
    else:
        last = min(range(players), key=lambda seat: wins[seat].value)
        text = (
            f"{sentence(seat_name(top))} wins most often, {wins[top]}, and {seat_name(last)} "
            f"least, {wins[last]}."
        )
    if report.draws.value:
        text += f" {report.draws} are drawn."
    shown = _example(report, lambda end: won(end, top)) or report.replay(0)
    yield Finding("wins", text, shown, "note" if report.plan.measures else "answer")
    if report.draws.low > _MOSTLY:
        text = f"Most games are drawn: {report.draws}."
        yield Finding("draws", text, _example(report, lambda end: end == "draw"), "warning")
    if (cut := report.unfinished).value:
        limit, timed = report.plan.max_moves, is_real_time(report.game)
        after = f"{number(limit / TICKS_PER_SECOND)} seconds" if timed else count(limit, "move")
        text = f"{cut} of games had not ended after {after}, and were cut off."
        if not timed:
            text += " Look for a loop with no way out, or moves that undo each other."
        loop = _example(report, lambda end: end == UNFINISHED)
        yield Finding("endless", text, loop, "note" if timed else "warning")


def _fairness(report: "Report") -> Iterator[Finding]:
    players, wins, known = report.game.players, report.wins, report.closer.best_play
    if players == 1:
        return
    if known:
        solution, line = known
        if solution.value and 0 < len(solution.value.winners) < players:
            winner = " and ".join(map(seat_name, solution.value.winners))
            text = f"With best play {winner} always wins, in {count(len(line.moves), 'move')}."
            yield Finding("forced_win", text, line, "warning")
        else:
            yield Finding("best_play", repr(solution).partition(" The solver")[0], line)
    if any(bot != report.plan.bots[0] for bot in report.plan.bots):
        return  # Unequal bots say nothing about seats.
    ranked = sorted(range(players), key=lambda seat: -wins[seat].value)
    top, last = ranked[0], ranked[-1]

    def over(seat: int, rival: int) -> int:
        ends = report.tally.ends().items()
        return sum(times for end, times in ends if won(end, seat) and not won(end, rival))

    lead = gap(over(top, last), over(last, top), report.games)
    # The best and worst of many seats differ by chance alone, so they must differ by more.
    doubt = (lead.value - lead.low) * (1 if players == 2 else 2)
    shown = _example(report, lambda end: won(end, top))
    if lead.value - doubt > _UNFAIR * 2 / players:
        text = (
            f"{sentence(seat_name(top))} wins {percent(wins[top].value)} with equal bots, ahead "
            f"of {seat_name(last)} by {lead}. Where you sit matters."
        )
        yield Finding("seat", text, shown, "warning")
    elif lead.value > doubt:
        text = f"{sentence(seat_name(top))} has an edge over {seat_name(last)} of {lead}."
        yield Finding("edge", text, shown)
    else:
        among = f"{lead.say(lead.value)}, which chance can give among {players} seats"
        text = f"No seat has a clear edge: the widest gap is {lead if players == 2 else among}."
        yield Finding("edge", text, shown or report.replay(0))


def _length(report: "Report") -> Iterator[Finding]:
    timed, rows = is_real_time(report.game), report.tally.rows[:200]
    ended = [length for end, length in report.tally.results if timed or end != UNFINISHED]
    if not (lengths := [length / (TICKS_PER_SECOND if timed else 1) for length in ended]):
        return
    least, most, mean = min(lengths), max(lengths), report.length
    if least == most:
        which = "game" if len(ended) == len(report.tally.results) else "finished game"
        lasts = f"{number(most)} seconds" if timed else count(int(most), "move")
        text = f"Every {which} lasts {lasts}."
    else:
        unit = "seconds" if timed else "moves"
        text = (
            f"A game lasts {mean} {unit} on average. The shortest took "
            f"{number(least)} and the longest {number(most)}."
        )
    usual = mean.value * (TICKS_PER_SECOND if timed else 1)
    typical = min(range(len(rows)), key=lambda n: abs(rows[n][1] - usual))
    yield Finding("length", text, report.replay(0 if timed else typical))


def _turns(report: "Report") -> Iterator[Finding]:
    if not (flow := report.closer.flow) or not flow.choices.games:
        return
    if flow.forced.low > _MOSTLY:
        text = f"There is little to decide: {flow.forced} of turns have only one move."
        yield Finding("forced", text, report.replay(0), "warning")
    else:
        forced = f"{flow.forced} of turns have only one" if flow.forced.value else "none is forced"
        text = f"A turn offers {flow.choices} moves on average, and {forced}."
        yield Finding("choices", text, report.replay(0))


def _lead(report: "Report") -> Iterator[Finding]:
    if not (flow := report.closer.flow) or not flow.lead_changes:
        return
    text = f"The lead changes hands {flow.lead_changes} times a game."
    if back := flow.comebacks:
        text += f" In {back} of wins, the winner was behind at halfway."
    if back and back.high < _RUNAWAY:
        text = f"The leader runs away with it. {text}"
        yield Finding("runaway", text, flow.examples["runaway"], "warning")
    else:
        yield Finding("lead", text, flow.examples.get("comeback") or report.replay(0))


def _moves(report: "Report") -> Iterator[Finding]:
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
            f"worth making: {'it' if one else 'the first'} was best in {never[0].best} of the "
            "turns where the choice mattered."
        )
        yield Finding("useless", text, never[0].replay, "warning")
    if closer.flow and (unused := closer.flow.unused):
        text = f"In {count(closer.flow.games, 'game')} the bots never chose {named(list(unused))}."
        yield Finding("unused", text, next(iter(unused.values())))


def _skill(report: "Report") -> Iterator[Finding]:
    if not (ladder := report.closer.ladder):
        if report.closer.finished:
            text = "Luck against skill was not weighed: it needs a stronger bot that is quick."
            yield Finding("skill", text)
        return
    random, top = ladder[0], max(ladder[1:], key=lambda rung: rung.gain.low)
    rivals = " against random bots" * (report.game.players > 1)
    both = f'the "{top.bot}" bot wins {top.wins}{rivals}, and a random one {random.wins}'
    if top.gain.low > 0.02:
        yield Finding("skill", f"Skill counts: {both}.", top.replay)
    elif ladder[-1].gain.high < _NO_SKILL and 0.1 < random.wins.value < 0.9:
        yield Finding("luck", f"To these bots it is pure luck: {both}.", top.replay, "warning")
    else:
        yield Finding("skill", f"These bots cannot tell luck from skill here: {both}.", top.replay)


def _faults(report: "Report") -> Iterator[Finding]:
    for text, replay in report.closer.faults:
        yield Finding("fault", f"A closer look ran into a fault. {text}", replay, "warning")
