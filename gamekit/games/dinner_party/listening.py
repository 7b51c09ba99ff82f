"""Sorts a typed sentence into an act, by cue words and by the question that it answers.

It mends typos, and "not" turns a cue round.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from gamekit.core.likeness import slips
from gamekit.games.dinner_party.cues import (
    ASKING,
    CUES,
    ENDS,
    EVERYDAY,
    FILLERS,
    HELPING,
    NOT,
    OPPOSITES,
    PRONOUNS,
    SHORT,
    SMALL,
    YOU,
)
from gamekit.games.dinner_party.plots import Plot

MUMBLE = "mumble"
_LONGEST = 300
# Cues that only shade another when they stand before it, as in "no good" and "a bit dull".
_SHADING = {("no",), ("pretty",), ("a", "bit"), ("a", "little"), ("kind", "of"), ("totally",)}

Words = list[str]


def act_of(text: str, plot: Plot, speaker: int, scene: str = "") -> str:
    """The act in a sentence, or MUMBLE.

    `speaker` is who "you" means if nobody is named, and `scene` is the one that is being answered.
    """
    text = text[:_LONGEST].lower().replace("\u2019", "'").strip()
    if exact := next((act for act in plot.acts if act.lower() == text), None):
        return exact
    clauses = _clauses(text, plot)
    words = [word for clause in clauses for word in clause]
    asking = "?" in text or any(word in ASKING for word in words[:2]) or "ask" in words[:1]
    claim = _claim(plot, scene)
    votes: dict[str, float] = defaultdict(float)
    for clause in clauses:
        for kind, weight in _meant(clause, claim, text, plot):
            if kind == "criticise" and _blames_self(clause):
                kind = "apologise"
            elif kind in ("praise", "criticise"):
                kind = f"{kind} {plot.cast[_target(clause, words, plot, speaker)]}"
                weight += 0.3  # "No, you look lovely" is more praise than denial.
            elif kind.startswith("ask "):
                weight = 2.5 if any(_is_question(c, text) for c in clauses) else 0.6 + asking / 2
            votes[kind] += weight
    if votes:
        return max(votes, key=votes.__getitem__)
    if asking or {"hear", "about"} <= set(words):
        return _topic_in_the_air(plot, scene)
    if NOT.intersection(words) and (len(words) <= 6 or words[:2] == ["do", "not"]):
        return "disagree" if words[:2] == ["do", "not"] else _side(True, claim)
    return MUMBLE


def _meant(clause: Words, claim: Words, text: str, plot: Plot) -> list[tuple[str, float]]:
    """What one clause does, as kinds of act with their weights."""
    cues = list(_cues(clause, plot))
    if _is_question(clause, text):  # "Do you still love him?" is no praise.
        return [(kind, weight) for kind, weight in cues if kind.startswith("ask ") or weight > 2]
    if clause in (["fine"], ["good"], ["great"]):
        return [("agree", 1)]
    if clause == ["no"] and _denies(claim):
        return [("disagree", 0.5)]  # It could mean either, so whatever follows decides.
    if answer := _short_answer(clause, claim, cues):
        return [(answer, 1.2)]
    if all(kind.startswith("ask ") for kind, _ in cues) and (answer := _echo(clause, claim)):
        return [(answer, 0.9)]
    return cues


def _blames_self(clause: Words) -> bool:
    """As in "I was rude" and "that was stupid of me"."""
    return clause[:2] == ["i", "was"] or clause[-2:] == ["of", "me"]


def _clauses(text: str, plot: Plot) -> list[Words]:
    parts = re.split("|".join((r"[,.;:!?]", r"\bbut\b", *FILLERS)), text)
    found = [words for part in parts if (words := _words(part, plot))]
    # "If you love her, yes" claims nothing but the yes.
    return [clause for clause in found if clause[0] != "if"] or found


def _is_question(clause: Words, text: str) -> bool:
    """Not "why not?", "what a mess" or "how lovely", which only look like questions."""
    first, *rest = clause
    if first in ("what", "how") and (rest[:1] in (["a"], ["an"]) or "?" not in text):
        return bool(HELPING.intersection(rest[:3])) or "about" in rest
    if first in ASKING or first == "ask":
        return rest != ["not"]
    return first in HELPING and "?" in text and rest[:1] != ["not"] and len(rest) > 1


def _claim(plot: Plot, scene: str) -> Words:
    """What the scene's closing question puts forward: "it is no good" in "It's no good, is it?"."""
    if not scene or not (line := plot.beats[scene].speeches[-1][1].lower()).endswith("?"):
        return []
    clauses = _clauses(re.split(r"[.!]", line.replace("\u2019", "'"))[-1], plot) or [[]]
    has_tag = len(clauses) > 1 and len(clauses[-1]) <= 3 and clauses[-1][0] in HELPING
    return clauses[-1 - has_tag]


def _denies(words: Words) -> bool:
    return sum(word in NOT or word == "no" for word in words) % 2 == 1


def _side(denies: bool, claim: Words) -> str:
    """A denial agrees with a denial, as "no, it isn't" does with "it's no good, is it?"."""
    return "agree" if denies == _denies(claim) else "disagree"


def _short_answer(clause: Words, claim: Words, cues: list[tuple[str, float]]) -> str:
    """The side taken by "yes, we do", "you shouldn't" or "of course not", which name nothing."""
    if any(kind not in ("agree", "disagree") for kind, _ in cues):
        return ""
    if {"he", "she"}.intersection(clause).difference(claim):  # "No, he is" points at another.
        return ""
    *before, last = [word for word in clause if word not in NOT] or [""]
    ends_on_verb = last in HELPING and SMALL.intersection(before)
    if ends_on_verb or (before and clause[-1] == "not" and clause[0] != "why"):
        return _side(sum(word in NOT for word in clause) % 2 == 1, claim)
    return ""


def _echo(clause: Words, claim: Words) -> str:
    """The side taken by words that repeat the question's own, as "you should take it" does."""
    stems = {word[:4] for word in claim if word not in SMALL and len(word) > 2}
    if any(word[:4] in stems for word in clause if word not in SMALL):
        return _side(_denies(clause), claim)
    return ""


def _topic_in_the_air(plot: Plot, scene: str) -> str:
    """A question that names no topic is about the last that the scene raised, if that leads on."""
    speeches = plot.beats[scene].speeches if scene else []
    raised = (kind for _, line in speeches for kind, _ in _cues(_words(line.lower(), plot), plot))
    open_ = [kind for kind in raised if kind.startswith("ask ") and kind in plot.turnings(scene)]
    return open_[-1] if open_ else MUMBLE


@lru_cache(maxsize=16)
def _lexicon(plot: Plot) -> dict[tuple[str, ...], str]:
    cues = {tuple(cue.split("_")): kind for kind, text in CUES.items() for cue in text.split()}
    for topic, words in plot.topics.items():
        cues |= {tuple(word.split()): f"ask {topic}" for word in words}
    return cues


@lru_cache(maxsize=16)
def _vocabulary(plot: Plot) -> list[str]:
    cues = {word for cue in _lexicon(plot) for word in cue}
    return sorted(cues | ASKING | {name.lower() for name in plot.cast})


def _words(clause: str, plot: Plot) -> list[str]:
    clause = clause.replace("can't", "cant").replace("won't", "wont")
    clause = re.sub(r"\b(do|does|did|is|are|was|were|could|should|would)nt\b", r"\1 not", clause)
    for short, long in ENDS.items():
        clause = clause.replace(short, long)
    found: list[str] = []
    known = _vocabulary(plot)
    for word in re.findall(r"[^\W\d_]+", re.sub(r"(.)\1{2,}", r"\1", clause)):
        if len(word) > 3 and word not in known and word not in EVERYDAY and word not in SHORT:
            # A slip seldom changes the first letter, and short words that differ in one are many.
            alike = [k for k in known if k[0] == word[0] and (len(word) > 4 or len(k) > 4)]
            most = 1 if len(word) < 8 else 2
            near = {k: slips(word, k) for k in alike if abs(len(k) - len(word)) <= most}
            if near and min(near.values()) <= most:
                word = min(near, key=near.__getitem__)
        found += SHORT.get(word, word).split()
    return found


def _cues(words: Words, plot: Plot) -> Iterator[tuple[str, float]]:
    """Each cue's kind and weight. The longest phrase wins, and counts for more."""
    lexicon, words, at, since = _lexicon(plot), list(words), 0, 0
    while at < len(words):
        phrases = (tuple(words[at : at + size]) for size in (4, 3, 2, 1))
        if not (cue := next((phrase for phrase in phrases if phrase in lexicon), None)):
            at += 1
            continue
        kind, after = lexicon[cue], words[at + len(cue) : at + len(cue) + 1]
        before = words[max(since, at - 5) : at]
        denials = sum(word in NOT for word in before) + (kind == "agree" and after == ["not"])
        if cue in _SHADING and (*after,) in lexicon and after != ["no"]:
            words[at] = "not" if cue == ("no",) else ""
            at += len(cue)
            continue
        if denials % 2 and after != ["more"]:  # "I could not agree more" agrees.
            # "Don't be silly" scolds for the same thing as "silly".
            scolds = before[-3:] == ["do", "not", "be"] and kind in ("disagree", "criticise")
            kind = kind if scolds or kind.startswith("ask ") else OPPOSITES.get(kind, "")
        if kind:
            yield kind, len(cue) + 0.5 * (kind in ("apologise", "leave", "calm"))
        at = since = at + len(cue)


def _target(clause: Words, sentence: Words, plot: Plot, speaker: int) -> int:
    """Who is meant: the first person in the cue's own clause, or else in the whole sentence."""
    names = [name.lower() for name in plot.cast]
    for word in (*clause, *sentence):
        if word in YOU:
            # "Felix, you are a fool" names who is spoken to, and "you lied to Nora" does not.
            beside = [w for w in sentence if w not in clause] + clause[:1] + clause[-1:]
            if clause[-2:-1] in (["to"], ["for"], ["with"], ["on"], ["at"], ["told"], ["tell"]):
                beside.pop()
            return next((names.index(w) for w in beside if w in names), speaker)
        for who, name in enumerate(names):
            if word == name or word in PRONOUNS[who]:
                return who
    return speaker
