"""Gridiron Solitaire, by Bill Harris: a match of American football, won by pairing cards."""

from dataclasses import dataclass
from typing import Any

from gamekit.core import Game, GameError, Move, Outcome, Rng, draw, loss, rule, win
from gamekit.games.gridiron.events import WORDS
from gamekit.games.gridiron.football import (
    BIG_PLAY,
    CARDS,
    COMPUTER,
    DEFEND,
    END_PLAY,
    FIELD,
    FIELD_GOAL,
    KNEEL,
    PASS,
    PLAY_ON,
    POSTS,
    PUNT,
    RUN,
    YOU,
    End,
    Event,
    Football,
    Play,
    Result,
    Twist,
    pairs,
)

DIE = 6
LATE = 120  # Seconds left in a half from which the clock decides the call.
GO_FOR_IT = 6  # Yards to go within which the computer plays its last down, and does not kick.
FAIR_KICK, SAFE_KICK = 40, 85  # Per cent: good enough on the last down, and at once in overtime.
OPENING_RUN = -0.6  # On first down it leans to the run, but less than later in the drive.


@dataclass(frozen=True)
class Rules(Game):
    most_if_right: int = rule(15, 1, 60, about="The computer's greatest gain if you call it right.")
    most_if_wrong: int = rule(30, 1, 60, about="Its greatest gain if you call it wrong.")
    defence_slots: int = rule(6, 2, 10, about="Cards face up on defence.")
    defence_big_plays: int = rule(2, 0, 20, about="Big Plays on defence in each half.")
    habit: float = rule(0.65, 0.0, 1.0, about="How closely the computer keeps to its habits.")
    no_pair_hint: bool = rule(False, about="Be told when no pair is left.")
    scouting: bool = rule(True, about="Be told which way the computer leans.")
    big_gain: int = rule(50, 1, 60, about="Its greatest gain on a Big Gain.")
    big_gain_faces: int = rule(2, 0, DIE, about="Faces of the die that make a Big Gain.")
    tackle_yards: int = rule(2, 1, 10, about="Yards that a match takes off on defence.")
    slots_if_fooled: int = rule(7, 2, 10, about="Cards on offence if the computer guessed wrong.")
    slots_if_read: int = rule(6, 2, 10, about="Cards on offence if it guessed right.")
    run_yards: int = rule(4, 1, 20, about="Yards for each match on a run.")
    pass_yards: int = rule(8, 1, 20, about="Yards for each match after the catch.")
    catch_matches: int = rule(2, 1, 5, about="Matches that complete a pass.")
    downs: int = rule(4, 1, 6, about="Tries to make a first down.")
    first_down: int = rule(40, 5, 70, about="Yards that make a first down.")
    drive_start: int = rule(30, 1, 60, about="The yard line where a drive starts.")
    card_percent: int = rule(65, 0, 95, about="Big Plays that give a card, and not an event.")
    good_percent: int = rule(40, 0, 100, about="Events that go your way.")
    turnover_percent: int = rule(30, 0, 100, about="The defence's events that win it the ball.")
    burst_yards: int = rule(10, 1, 40, about="Yards added by a good event on offence.")
    periods: int = rule(4, 1, 4, about="Periods in a match.")
    period_seconds: int = rule(300, 30, 900, about="Seconds on the clock in each period.")
    overtime: bool = rule(True, about="A tie goes to one period of sudden death.")
    run_seconds: int = rule(30, 5, 60, about="Clock that a run uses.")
    pass_seconds: int = rule(20, 5, 60, about="Clock that a pass uses.")
    kick_seconds: int = rule(8, 5, 60, about="Clock that a kick uses.")
    kneel_seconds: int = rule(40, 5, 60, about="Clock that a kneel uses.")
    touchdown_points: int = rule(7, 1, 12, about="Points for a touchdown with its extra point.")
    field_goal_points: int = rule(3, 1, 12, about="Points for a field goal.")
    sure_kick: int = rule(25, 18, 60, about="The longest field goal that never misses.")
    kick_fade: float = rule(1.8, 0.0, 10.0, about="Per cent lost for each yard beyond that.")
    longest_kick: int = rule(62, 18, 117, about="The longest field goal that can be made.")
    punt_yards: int = rule(40, 10, 70, about="The average punt.")
    punt_spread: int = rule(10, 0, 10, about="How far a punt may be from the average.")
    first_ball: str = rule("toss", choices=("toss", "you", "computer"), about="Who starts with it.")
    head_start: int = rule(0, -28, 28, about="Your lead at the start. Below 0 you trail.")
    max_drives: int = rule(0, 0, 20, about="End after this many drives. 0 plays the whole match.")

    def start(self, rng: Rng) -> Football:
        toss = rng.choice((YOU, COMPUTER))
        side = {"you": YOU, "computer": COMPUTER}.get(self.first_ball, toss)
        scores = (max(0, self.head_start), max(0, -self.head_start))
        match = Football(
            scores, 1, self.period_seconds, side, 0, 1, 0, self.defence_big_plays, side
        )
        return self.first_and_long(match, side, self.drive_start)

    def moves(self, match: Football) -> list[Move]:
        if match.phase == "break":
            return [PLAY_ON]
        if match.play is None:
            return [RUN, PASS, PUNT, FIELD_GOAL, KNEEL] if match.side == YOU else [*DEFEND]
        if self.is_dead(match, match.play):
            return [END_PLAY]
        gamble = [BIG_PLAY] if match.side == YOU or match.big_plays else []
        return [*pairs(match.play.table), *gamble, END_PLAY]

    def apply(self, match: Football, move: Any, rng: Rng) -> Football:
        if move == PLAY_ON:
            return match._replace(phase="call")
        if match.play is None:
            return self.snap(match, move, rng)
        if move == END_PLAY:
            return self.settle(match, self.whistle(match, match.play), rng)
        if move == BIG_PLAY:
            left = match.big_plays - (match.side == COMPUTER)
            return match._replace(play=self.big_play(match, match.play, rng), big_plays=left)
        return match._replace(play=self.take(match.play, move))

    def outcome(self, match: Football) -> Outcome | None:
        if match.phase != "over":
            return None
        yours, theirs = match.scores
        return win(YOU) if yours > theirs else loss() if yours < theirs else draw()

    # The cards

    def snap(self, match: Football, move: str, rng: Rng) -> Football:
        if match.side == YOU:
            call, expected = move, self.computer_expects(match, rng)
        else:
            call, expected = self.computer_calls(match, rng), DEFEND[move]
        if call not in (RUN, PASS):
            return self.settle(match, self.kick_or_kneel(match, call, rng), rng)
        fooled, most, big_gain = call != expected, 0, False
        if match.side == YOU:
            slots = self.slots_if_fooled if fooled else self.slots_if_read
        else:
            slots = self.defence_slots
            big_gain = fooled and rng.randint(1, DIE) <= self.big_gain_faces
            most = (
                self.big_gain if big_gain else self.most_if_wrong if fooled else self.most_if_right
            )
        deck = list(CARDS)
        rng.shuffle(deck)  # Ruling: each down starts from a fresh shuffle.
        play = Play(call, expected, slots, tuple(deck[:slots]), tuple(deck[slots:]), most, big_gain)
        return match._replace(phase="cards", play=play)

    def take(self, play: Play, pair: tuple[str, str]) -> Play:
        """Ruling: slots refill at once. A card from a Big Play has no slot."""
        table, deck = list(play.table), play.deck
        for place in sorted(map(table.index, pair)):
            table[place], deck = (deck[0], deck[1:]) if deck and place < play.slots else ("", deck)
        return play._replace(
            table=tuple(table), deck=deck, matched=play.matched + pair, latest="match"
        )

    def big_play(self, match: Football, play: Play, rng: Rng) -> Play:
        play = play._replace(big_plays=play.big_plays + 1)
        if play.deck and chance(self.card_percent, rng):
            place = (*play.table, "").index("")
            table = (*play.table[:place], play.deck[0], *play.table[place + 1 :])
            return play._replace(table=table, deck=play.deck[1:], latest="card")
        twist: Twist = "burst"
        if chance(self.good_percent, rng) != (match.side == YOU):
            twist = "turnover" if chance(self.turnover_percent, rng) else "stop"
        words = rng.choice(WORDS[twist][self.in_the_air(match, play)])
        return play._replace(event=Event(twist, words), latest="event")

    def gain(self, match: Football, play: Play) -> int:
        """The yards that the play would gain if it ended now."""
        twist = play.event and play.event.twist
        if twist == "stop":
            return 0
        if match.side == COMPUTER:
            taken_off = 0 if twist == "burst" else self.tackle_yards * play.matches
            return max(0, play.most - taken_off)
        bonus = self.burst_yards if twist == "burst" else 0
        if play.call == RUN:
            return bonus + self.run_yards * play.matches
        return bonus + self.pass_yards * max(0, play.matches - self.catch_matches)

    def in_the_air(self, match: Football, play: Play) -> bool:
        return play.call == PASS and (match.side == COMPUTER or play.matches < self.catch_matches)

    def is_dead(self, match: Football, play: Play) -> bool:
        """Whether there is nothing left to play for. The player still ends the play by hand."""
        gain = self.gain(match, play)
        return bool(play.event) or (gain >= match.to_goal if match.side == YOU else gain == 0)

    # The match

    def whistle(self, match: Football, play: Play) -> Result:
        twist = play.event and play.event.twist
        caught = twist == "burst" or not self.in_the_air(match, play)
        caught = caught or (match.side == COMPUTER and not twist)
        seconds = self.run_seconds if play.call == RUN else self.pass_seconds
        yards = min(self.gain(match, play), match.to_goal)
        return line(match, play.call, yards, "turnover" if twist == "turnover" else "")._replace(
            seconds=seconds,
            expected=play.expected,
            complete=play.call == PASS and caught,
            matches=play.matches,
            big_plays=play.big_plays,
            big_gain=play.big_gain,
            event=play.event,
        )

    def kick_or_kneel(self, match: Football, call: str, rng: Rng) -> Result:
        if call == KNEEL:
            return line(match, call, -1 if match.spot > 1 else 0, "", self.kneel_seconds)
        if call == PUNT:
            yards = self.punt_yards + rng.randint(-self.punt_spread, self.punt_spread)
            return line(match, call, min(yards, match.to_goal), "punt", self.kick_seconds)
        end: End = "good" if chance(self.kick_percent(match), rng) else "missed"
        return line(match, call, match.to_goal + POSTS, end, self.kick_seconds)

    def kick_percent(self, match: Football) -> float:
        length = match.to_goal + POSTS
        faded = 100 - self.kick_fade * max(0, length - self.sure_kick)
        return max(0, faded) if length <= self.longest_kick else 0

    def settle(self, match: Football, result: Result, rng: Rng) -> Football:
        """Move the ball, the chains, the score and the clock."""
        spot = match.spot + (0 if result.call == FIELD_GOAL else result.yards)
        end = result.end or self.verdict(match, spot)
        points = {"touchdown": self.touchdown_points, "good": self.field_goal_points}.get(end, 0)
        result = result._replace(end=end, points=points, seconds=min(result.seconds, match.clock))
        yours, theirs = match.scores
        match = match._replace(
            scores=(yours + points, theirs) if match.side == YOU else (yours, theirs + points),
            clock=match.clock - result.seconds,
            phase="call",
            play=None,
            log=(*match.log, result),
        )
        if not end:
            match = match._replace(spot=spot, down=match.down + 1)
        elif end == "first down":
            match = self.first_and_long(match, match.side, spot)
        else:
            # Ruling: with no score and no touchback, the other side takes the ball where it lies.
            afresh = points or spot >= FIELD
            match = self.new_drive(
                match, 1 - match.side, self.drive_start if afresh else FIELD - spot
            )
        return self.watch_the_clock(match, rng)

    def verdict(self, match: Football, spot: int) -> End:
        if spot >= match.marker:
            return "touchdown" if spot >= FIELD else "first down"
        return "on downs" if match.down == self.downs else ""

    def first_and_long(self, match: Football, side: int, spot: int) -> Football:
        return match._replace(
            side=side, spot=spot, down=1, marker=min(FIELD, spot + self.first_down)
        )

    def new_drive(self, match: Football, side: int, spot: int) -> Football:
        drives = match.drives + (match.phase != "break")
        return self.first_and_long(match, side, spot)._replace(drives=drives, phase="break")

    def watch_the_clock(self, match: Football, rng: Rng) -> Football:
        tied, in_overtime = match.lead == 0, match.period > self.periods
        if in_overtime and not (tied and match.clock):
            return match._replace(phase="over")
        if not match.clock:
            if match.period == self.periods and not (tied and self.overtime):
                return match._replace(phase="over")
            if self.ends_a_half(match.period):
                toss = match.period == self.periods
                side = rng.choice((YOU, COMPUTER)) if toss else 1 - match.received
                match = self.new_drive(match, side, self.drive_start)
                match = match._replace(big_plays=self.defence_big_plays)
            match = match._replace(period=match.period + 1, clock=self.period_seconds)
        return match._replace(phase="over") if 0 < self.max_drives <= match.drives else match

    def ends_a_half(self, period: int) -> bool:
        return period >= self.periods or 2 * period == self.periods

    # The computer

    def leaning(self, match: Football) -> float:
        """What the situation asks of the side with the ball: -1 is a run, and 1 a pass."""
        closing = match.period >= self.periods
        if self.ends_a_half(match.period) and match.clock <= LATE:
            return -1 if closing and match.lead > 0 else 1
        if closing and match.lead < -self.touchdown_points:
            return 1
        behind_schedule = match.to_go * self.downs > self.first_down * (self.downs - match.down + 1)
        return 1 if behind_schedule else OPENING_RUN if match.down == 1 else -1

    def computer_calls(self, match: Football, rng: Rng) -> str:
        passes = rng.random() < (1 + self.habit * self.leaning(match)) / 2
        return self.special_call(match) or (PASS if passes else RUN)

    def computer_expects(self, match: Football, rng: Rng) -> str:
        """It expects you to think as it does, but is only half as sure."""
        return PASS if rng.random() < (1 + self.habit * self.leaning(match) / 2) / 2 else RUN

    def special_call(self, match: Football) -> str | None:
        """The kick or the kneel that the situation asks for, if any."""
        closing, percent = match.period >= self.periods, self.kick_percent(match)
        if (
            closing
            and match.lead > 0
            and match.clock <= self.kneel_seconds * (self.downs - match.down)
        ):
            return KNEEL
        desperate = closing and match.clock <= LATE and match.lead < 0
        kick_will_do = not desperate or match.lead >= -self.field_goal_points
        if self.ends_a_half(match.period) and match.clock <= self.pass_seconds:
            return FIELD_GOAL if percent and kick_will_do else None
        if match.period > self.periods and percent >= SAFE_KICK:
            return FIELD_GOAL
        if match.down < self.downs or match.to_go <= GO_FOR_IT:
            return None
        if percent >= FAIR_KICK and kick_will_do:
            return FIELD_GOAL
        return None if desperate or match.to_goal < self.punt_yards else PUNT

    # What the toolkit asks

    def view(self, match: Football, player: int | None) -> Football:
        return match._replace(play=match.play._replace(deck=())) if match.play else match

    def guess(self, view: Football, player: int, rng: Rng) -> Football:
        if view.play is None:
            return view
        seen = {*view.play.table, *view.play.matched}
        deck = [card for card in CARDS if card not in seen]
        rng.shuffle(deck)
        return view._replace(play=view.play._replace(deck=tuple(deck)))

    def score(self, match: Football, player: int) -> int:
        return match.scores[YOU] - match.scores[COMPUTER]

    def check_rules(self) -> None:
        if self.longest_kick < self.sure_kick:
            raise GameError(
                f"A kick of {self.sure_kick} can't be sure if the longest is {self.longest_kick}. "
                "Lower sure_kick, or raise longest_kick."
            )


def chance(percent: float, rng: Rng) -> bool:
    return rng.random() * 100 < percent


def line(match: Football, call: str, yards: int, end: End, seconds: int = 0) -> Result:
    snap = match.side, match.period, match.clock, match.spot, match.down, match.marker
    return Result(*snap, call, yards, end, seconds=seconds)
