"""The match in words: downs, the play-by-play, the box score and the scouts' report."""

from collections.abc import Callable

from gamekit.games.gridiron.football import (
    COMPUTER,
    FIELD,
    FIELD_GOAL,
    KNEEL,
    PASS,
    PUNT,
    RUN,
    WILDS,
    YOU,
    Football,
    Result,
)
from gamekit.games.gridiron.rules import Rules
from gamekit.parts.cards import Card
from gamekit.parts.words import clock, count

TEAMS = ("You", "Computer")


def card_name(card: str) -> str:
    return f"wild {WILDS.index(card) + 1}" if card in WILDS else Card(card).name


def ordinal(number: int) -> str:
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(number, 'th')}"


def yards(gain: int) -> str:
    return count(gain, "yard")


def period(rules: Rules, number: int) -> str:
    return "OT" if number > rules.periods else f"Q{number}"


def down_and_distance(at: Football | Result) -> str:
    return f"{ordinal(at.down)} & {'goal' if at.marker == FIELD else at.marker - at.spot}"


def yard_line(at: Football | Result) -> str:
    if at.spot * 2 == FIELD:
        return "midfield"
    yours = (at.spot * 2 < FIELD) == (at.side == YOU)
    return f"{'your' if yours else 'their'} {min(at.spot, FIELD - at.spot)}"


def commentary(result: Result) -> str:
    """One line of the play-by-play."""
    if result.call == FIELD_GOAL:
        return f"Field goal from {result.yards}: {'good!' if result.points else 'no good.'}"
    if result.call == PUNT:
        touchback = ", touchback" * (result.spot + result.yards >= FIELD)
        return f"Punt of {yards(result.yards)}{touchback}."
    thrown = result.call == PASS and not result.complete
    if result.end == "turnover":
        return "Pass intercepted!" if thrown else f"Fumble after {yards(result.yards)}!"
    words = f"{result.call.capitalize()} for {result.yards or 'no gain'}."
    words = "Takes a knee." if result.call == KNEEL else "Pass incomplete." if thrown else words
    ends = {"touchdown": " Touchdown!", "first down": " First down.", "on downs": " Out of downs."}
    return words + ends.get(result.end, "")


def scouting(rules: Rules, match: Football) -> str:
    if not rules.scouting:
        return "Run or pass?"
    leaning = rules.leaning(match) * rules.habit
    call = PASS if leaning > 0 else RUN
    if match.side == YOU:
        return f"Scouts: they tend to expect a {call} here." if leaning else "Scouts: no pattern."
    if special := rules.special_call(match):
        return f"Scouts: they look set to {'kick' if special == FIELD_GOAL else special}."
    return f"Scouts: they {call} {(1 + abs(leaning)) / 2:.0%} of the time here."


def interval(rules: Rules, match: Football) -> str:
    """What the break in play is called, if it is more than a change of possession."""
    last = match.log[-1].period
    if last == match.period or not rules.ends_a_half(last):
        return ""
    return "Overtime" if last == rules.periods else "Half-time"


def ending(rules: Rules, match: Football) -> tuple[str, str]:
    yours, theirs = match.scores
    title = "You win!" if yours > theirs else "You lose." if yours < theirs else "A tie."
    extra = " in overtime" * (match.period > rules.periods)
    return title, f"Final{extra}: you {yours}, computer {theirs}."


def line_score(rules: Rules, match: Football) -> list[tuple[str, int, int]]:
    def points(side: int, number: int) -> int:
        return sum(r.points for r in match.log if (r.side, r.period) == (side, number))

    numbers = range(1, max(rules.periods, match.period) + 1)
    return [(period(rules, n), points(YOU, n), points(COMPUTER, n)) for n in numbers]


def box_score(match: Football) -> list[tuple[str, str, str]]:
    """Each row is its name, your figure and the computer's."""
    plays = [[r for r in match.log if r.side == side] for side in (YOU, COMPUTER)]

    def rushing(own: list[Result]) -> str:
        runs = [r.yards for r in own if r.call in (RUN, KNEEL)]
        return f"{len(runs)} for {sum(runs)}"

    def passing(own: list[Result]) -> str:
        thrown = [r for r in own if r.call == PASS]
        caught = [r.yards for r in thrown if r.complete]
        return f"{len(caught)}/{len(thrown)} for {sum(caught)}"

    def fooled(own: list[Result]) -> str:
        called = [r for r in own if r.expected]
        return f"{sum(r.call != r.expected for r in called)} of {len(called)}"

    def kicks(own: list[Result]) -> str:
        tried = [r for r in own if r.call == FIELD_GOAL]
        return f"{sum(r.end == 'good' for r in tried)} of {len(tried)}"

    rows: dict[str, Callable[[list[Result]], object]] = {
        "First downs": lambda own: sum(r.end == "first down" for r in own),
        "Rushing": rushing,
        "Passing": passing,
        "Fooled the defence": fooled,
        "Field goals": kicks,
        "Punts": lambda own: sum(r.call == PUNT for r in own),
        "Turnovers": lambda own: sum(r.end == "turnover" for r in own),
        "Possession": lambda own: clock(sum(r.seconds for r in own)),
    }
    return [(name, str(of(plays[YOU])), str(of(plays[COMPUTER]))) for name, of in rows.items()]


def in_words(rules: Rules, match: Football, with_figures: bool) -> str:
    """The position, for screen readers."""
    words = [f"You {match.scores[YOU]}, computer {match.scores[COMPUTER]}."]
    if match.phase != "over":
        words += [
            f"{period(rules, match.period)}, {clock(match.clock)} left.",
            f"{'Your' if match.side == YOU else 'Their'} ball,",
            f"{down_and_distance(match)} at {yard_line(match)}.",
        ]
    if play := match.play:
        cards = ", ".join(card_name(card) for card in play.table if card)
        words.append(f"Gain: {yards(rules.gain(match, play))}. Cards: {cards}.")
    if with_figures:
        words += [f"{name}: you {ours}, computer {its}." for name, ours, its in box_score(match)]
        words += [f"{TEAMS[r.side]}: {commentary(r)}" for r in match.log[::-1]]
    return " ".join(words)
