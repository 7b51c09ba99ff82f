"""Sorts a typed sentence into an act, by cue words. It mends typos, and "not" turns a cue round."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from gamekit.games.dinner_party.plots import Plot

MUMBLE = "mumble"
_LONGEST = 300

# An underscore joins the words of a phrase.
_CUES = {
    "agree": """yes yeah yep yup aye agree agreed right true correct exactly indeed sure certainly
        definitely absolutely ok okay of_course think_so fair_enough good_point a_point good_idea
        you_should go_for_it it_is me_too quite_so totally""",
    "disagree": """no nope nah disagree wrong false untrue nonsense rubbish ridiculous mistaken
        doubt hardly not_at_all no_way not_really bad_idea on_the_contrary""",
    "praise": """good great lovely wonderful beautiful gorgeous brilliant amazing fantastic clever
        smart kind nice sweet generous talented gifted charming handsome pretty stunning excellent
        superb perfect best love like_you like_him like_her like_it like_your admire proud brave
        honest fair genius delicious well_done awesome fine funny thoughtful masterpiece decent""",
    "criticise": """bad awful terrible horrible dreadful ugly stupid idiot fool selfish cruel rude
        lazy boring liar lied coward annoying useless pathetic hate worst nasty unfair unkind
        unreasonable childish ashamed fault blame shut_up jerk arrogant disgusting mess so_mean
        are_mean is_mean vain hopeless moron loser dishonest""",
    "calm": """calm relax breathe breath easy peace stop settle quiet gently steady all_right
        alright not_worry not_fight not_shout not_argue cool_down chill talk_it each_other
        be_okay be_ok be_fine there_there""",
    "apologise": """sorry apologise apologize apology apologies forgive_me pardon my_fault
        my_mistake my_bad not_mean regret take_it_back take_that_back i_was_wrong""",
    "leave": """goodbye bye farewell good_night goodnight i_am_leaving i_am_off i_will_leave
        i_should_go i_must_go i_will_go i_have_to_go i_need_to_go going_home go_home my_coat
        i_should_leave i_must_leave see_you_later out_of_here""",
}
_OPPOSITES = {
    "agree": "disagree",
    "disagree": "agree",
    "praise": "criticise",
    "criticise": "praise",
}
_NOT = {"not", "never", "hardly", "nothing", "nobody", "neither"}
_ASKING = {"what", "who", "why", "how", "when", "where", "which", "tell", "about", "explain"}
# Everyday words, which are never taken for a slip of some cue.
_EVERYDAY = """that this then than they them there these those with were will would could should
    have here your yours mine some same more most much must very really just look looks think
    thing things said says make made take time late last does done doing going being been come
    came well want went know little night tonight both from over ever never word world life live
    friend people mind find food mood fine five nine line wife sort story might light like"""
_PLAIN = set(_EVERYDAY.split())
_SHORT = {"u": "you", "ur": "you are", "im": "i am", "cannot": "can not", "wont": "will not"}
_SHORT |= {"cant": "can not", "youre": "you are", "hes": "he is", "shes": "she is"}
_ENDS = {"n't": " not", "'re": " are", "'m": " am", "'ll": " will", "'ve": " have", "'s": " is"}
_PRONOUNS = (("she", "her", "wife"), ("he", "him", "his", "husband"))


def act_of(text: str, plot: Plot, speaker: int) -> str:
    """The act in a sentence, or MUMBLE. `speaker` is who "you" means if nobody is named."""
    text = text[:_LONGEST].lower().replace("\u2019", "'").strip()
    if exact := next((act for act in plot.acts if act.lower() == text), None):
        return exact
    clauses = [_words(clause, plot) for clause in re.split(r"[,.;:!?]|\bbut\b", text)]
    words = [word for clause in clauses for word in clause]
    asking = "?" in text or any(word in _ASKING for word in words[:2]) or "ask" in words[:1]
    votes: dict[str, float] = defaultdict(float)
    for clause in clauses:
        for kind, weight in _cues(clause, plot):
            if kind in ("praise", "criticise"):
                kind = f"{kind} {plot.cast[_target([clause, words], plot, speaker)]}"
                weight += 0.3  # "No, you look lovely" is more praise than denial.
            elif kind.startswith("ask "):
                weight = 2.5 if asking else 0.6
            votes[kind] += weight
    if not votes and not asking and _NOT.intersection(words) and len(words) <= 5:
        return "disagree"
    return max(votes, key=votes.__getitem__) if votes else MUMBLE


@lru_cache(maxsize=16)
def _lexicon(plot: Plot) -> dict[tuple[str, ...], str]:
    cues = {tuple(cue.split("_")): kind for kind, text in _CUES.items() for cue in text.split()}
    for topic, words in plot.topics.items():
        cues |= {tuple(word.split()): f"ask {topic}" for word in words}
    return cues


@lru_cache(maxsize=16)
def _vocabulary(plot: Plot) -> list[str]:
    cues = {word for cue in _lexicon(plot) for word in cue}
    return sorted(cues | _ASKING | {name.lower() for name in plot.cast})


def _words(clause: str, plot: Plot) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    clause = clause.replace("can't", "cant").replace("won't", "wont")
    clause = re.sub(r"\b(do|does|did|is|are|was|were|could|should|would)nt\b", r"\1 not", clause)
    for short, long in _ENDS.items():
        clause = clause.replace(short, long)
    found: list[str] = []
    known = _vocabulary(plot)
    for word in re.findall(r"[^\W\d_]+", re.sub(r"(.)\1{2,}", r"\1", clause)):
        if len(word) > 3 and word not in known and word not in _PLAIN and word not in _SHORT:
            # A slip seldom changes the first letter, and short words that differ in one are many.
            alike = [k for k in known if k[0] == word[0] and (len(word) > 4 or len(k) > 4)]
            slips = 1 if len(word) < 8 else 2
            if near := process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips):
                word = near[0]
        found += _SHORT.get(word, word).split()
    return found


def _cues(words: list[str], plot: Plot) -> Iterator[tuple[str, float]]:
    """Each cue's kind and weight. The longest phrase wins, and counts for more."""
    lexicon, at, since = _lexicon(plot), 0, 0
    while at < len(words):
        phrases = (tuple(words[at : at + size]) for size in (4, 3, 2, 1))
        if not (cue := next((phrase for phrase in phrases if phrase in lexicon), None)):
            at += 1
            continue
        kind, after = lexicon[cue], words[at + len(cue) : at + len(cue) + 1]
        before = words[max(since, at - 5) : at]
        denials = sum(word in _NOT for word in before) + (kind == "agree" and after == ["not"])
        if cue == ("no",) and (*after,) in lexicon:  # As in "no good" and "no idiot".
            words[at] = "not"
            at += 1
            continue
        if denials % 2 and after != ["more"]:  # "I could not agree more" agrees.
            kind = _OPPOSITES.get(kind, kind if kind.startswith("ask ") else "")
        if kind:
            yield kind, len(cue) + 0.5 * (kind in ("apologise", "leave", "calm"))
        at = since = at + len(cue)


def _target(scopes: list[list[str]], plot: Plot, speaker: int) -> int:
    """Who is meant: the cue's own clause decides, or else the whole sentence."""
    for words in scopes:
        for word in words:
            for who, name in enumerate(plot.cast):
                if word == name.lower() or word in _PRONOUNS[who]:
                    return who
    return speaker
