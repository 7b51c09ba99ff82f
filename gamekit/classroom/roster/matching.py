"""Finds the student whom a name, an id or a path stands for. Where two fit, it gives both."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

Words = tuple[str, ...]

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_UNSEEN = re.compile("['`\u2019\u02bc\u00ad\u200b-\u200f]")
_LONG_NUMBER = 5
"""A shorter number in a file's name is likelier to be a year or a version than an id."""

_CANVAS = re.compile(r"(?P<name>[^_\sA-Z]+)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d+_|text\.|link\.)")
_MOODLE = re.compile(r"(?P<name>.+)_\d+_assignsubmission_")
_BLACKBOARD = re.compile(r".+_(?P<id>[^_]+)_attempt_\d{4}(?:-\d\d){5}")


@dataclass(frozen=True)
class Known:
    """A student, with all that they may be called."""

    id: str
    name: str
    ids: tuple[tuple[str, str], ...] = ()
    """Each after the roster's column that it came from, which is "" if that is not known."""


@dataclass(frozen=True)
class Found:
    students: tuple[Known, ...] = ()
    how: str = ""
    """Such as "the id 501"."""
    stated: bool = False
    """A course site or nbgrader wrote this in the path, so it is who sent the file."""


@dataclass(frozen=True)
class Sender:
    """Whom a path seems to be from, for when that is nobody in the class."""

    name: str
    id: str = ""
    stated: bool = False


@lru_cache(maxsize=8192)
def words(text: str) -> Words:
    """Runs of letters and runs of digits, alike in every letter case and Unicode form."""

    def sort(letter: str) -> str:
        return unicodedata.category(letter)[0].replace("M", "L")  # A vowel sign is in its word.

    tidy = _UNSEEN.sub("", unicodedata.normalize("NFKC", text).casefold())
    return tuple("".join(run) for kind, run in groupby(tidy, sort) if kind in "LN")


def as_sent(file_name: str) -> tuple[str, str]:
    """The id that a course site put before a file's name, or "", and the name as it was sent."""
    if found := _CANVAS.match(file_name) or _BLACKBOARD.match(file_name):
        return found["id"], file_name[found.end() :].removeprefix("_")
    return "", file_name


def same_id(one: str, other: str) -> bool:
    return _id_key(one) == _id_key(other)


def same_name(one: str, other: str) -> bool:
    """Whether they differ only in order, case, accents and punctuation."""
    if not (words(one) and words(other)):
        return one == other
    if any(sorted(a) == sorted(b) for a in _forms(one) for b in _forms(other)):
        return True
    # "Lina" is not "Na Li", but scripts without capitals are often written without spaces too.
    joinable = min(len(words(one)), len(words(other))) > 1 or one.upper() == one.lower()
    return joinable and not _spellings(one).isdisjoint(_spellings(other))


def name_keys(name: str) -> set[str]:
    """A quick way to group names. Two that differ in order, case or accents share a key."""
    return {" ".join(sorted(form)) or name for form in _forms(name)[1:]}


def named(name: str, everyone: Iterable[Known]) -> tuple[Known, ...]:
    """Those with that name. One who spells it just so is preferred."""
    alike = tuple(known for known in everyone if same_name(name, known.name))
    return tuple(k for k in alike if sorted(words(k.name)) == sorted(words(name))) or alike


def with_id(text: str, everyone: Iterable[Known]) -> tuple[Known, ...]:
    """Those with that id, login or address. A login may be the start of an address."""
    return tuple(k for k in everyone if any(same_id(text, id_) for id_ in _ids(k)))


def called(text: str, everyone: Sequence[Known]) -> tuple[Known, ...]:
    """Those whom a person means by a name, an id or a login."""
    return named(text, everyone) or with_id(text, everyone)


def in_path(path: str, everyone: Sequence[Known]) -> Found:
    """Whom a file is from. What a course site wrote counts for more than what a student typed."""
    parts = _parts(path)
    for part in parts:
        if (found := _from_site(part, everyone)) is not None:
            return found
        stem = _stem(part) if part is parts[-1] else part
        if len(by_name := named(stem, everyone)) == 1:
            return Found(by_name, "the name in its path")
        # A folder called 2 may be the second week's.
        if not _is_short_number(stem) and (by_id := with_id(stem, everyone)):
            return Found(by_id, f"the id {stem}", True)
    return _mentioned(_stem("/".join(parts)), everyone)


def sender(path: str) -> Sender:
    parts = _parts(path)
    for part in parts:
        if site := _MOODLE.match(part) or _BLACKBOARD.match(part) or _CANVAS.match(part):
            said = site.groupdict()
            return Sender(said.get("name") or said["id"], said.get("id", ""), True)
    own = [part for part in parts if not part.lower().endswith(".zip")] or parts
    if len(own) >= 3:  # nbgrader: student/assignment/notebook
        return Sender(own[-3], own[-3])
    return Sender(" ".join(re.sub(r"[_/.,()\-]", " ", _stem("/".join(own))).split()))


def near(text: str, everyone: Iterable[Known]) -> tuple[Known, ...]:
    """A few who are worth suggesting: they share a word with the text, or nearly."""
    given = [word for word in _forms(text)[1] if len(word) > 2 and not word.isdigit()]

    def likeness(known: Known) -> float:
        own = [*_forms(known.name)[1], *_spellings(known.name)]
        ratios = (SequenceMatcher(None, a, b).ratio() for a in given for b in own)
        return sum(ratio for ratio in ratios if ratio >= 0.8)

    scored = sorted(((likeness(known), known) for known in everyone), key=lambda pair: -pair[0])
    return tuple(known for score, known in scored[:3] if score)


def _from_site(part: str, everyone: Sequence[Known]) -> Found | None:
    """None unless this is a name that Moodle, Blackboard or Canvas gives to a download."""
    if site := _MOODLE.match(part):
        # Its number is for that assignment alone, and a group's name may come first.
        found = named(site["name"], everyone) or _mentioned(site["name"], everyone).students
        return Found(found, "the name that Moodle gave it", True)
    if site := _BLACKBOARD.match(part):
        before = part[: site.end("id")].split("_")  # A login may have an underscore of its own.
        logins = ["_".join(before[n:]) for n in range(1, len(before))]
        login = next((login for login in logins if with_id(login, everyone)), site["id"])
        found = with_id(login, everyone) or _spelt(login, everyone)
        return Found(found, f"the Blackboard login {login}", True)
    if site := _CANVAS.match(part):
        by_id, by_name = with_id(site["id"], everyone), _spelt(site["name"], everyone)
        both = tuple(known for known in by_id if known in by_name)
        how = f"the Canvas id {site['id']}" if by_id else "the name that Canvas gave it"
        return Found(both or by_id + by_name, how, True)
    return None


def _mentioned(text: str, everyone: Sequence[Known]) -> Found:
    """Those whose whole name or id is among the words of a text."""
    said = _forms(text)[1]
    runs = {
        "".join(said[start:end]): frozenset(range(start, end))
        for start in range(len(said))
        for end in range(start + 1, min(start + 6, len(said)) + 1)
    }

    def place(known: Known) -> frozenset[int]:
        for form in _forms(known.name):
            if form and set(form) <= set(said):
                return frozenset(said.index(word) for word in form)
        return next((runs[s] for s in sorted(_spellings(known.name)) if s in runs), frozenset())

    places = {known: at for known in everyone if (at := place(known))}
    # "Mira Holt" is not meant by "Mira Holt Vance", nor is "Art" by "Mira Holt art".
    by_name = [k for k, at in places.items() if not any(at < other for other in places.values())]
    full = [known for known in by_name if len(words(known.name)) > 1]
    by_id = {known: id_ for known in everyone for id_ in _ids(known) if _stands_in(id_, text)}
    if both := tuple(known for known in by_id if known in by_name):
        others = tuple(known for known in full if not same_name(known.name, both[0].name))
        return Found(tuple(dict.fromkeys(both + others)), f"the id {by_id[both[0]]}")
    # A login such as "mira" is part of another student's name by chance.
    taken = {word for known in full for word in words(known.name)}
    ids = tuple(known for known, id_ in by_id.items() if not taken.issuperset(words(id_)))
    if ids and not full:
        return Found(ids, f"the id {by_id[ids[0]]}")
    return Found((*(full or by_name), *ids), "the name in its path")


def _stands_in(id_: str, text: str) -> bool:
    if len(id_) < 3 or _is_short_number(id_) or _id_key(id_) not in _id_key(text):
        return False
    return bool(re.search(rf"(?<![^\W_]){re.escape(_id_key(id_))}(?![^\W_])", _id_key(text)))


def _is_short_number(text: str) -> bool:
    return text.isdigit() and len(text) < _LONG_NUMBER


def _spelt(text: str, everyone: Iterable[Known]) -> tuple[Known, ...]:
    joined = "".join(_forms(text)[1])
    return tuple(known for known in everyone if joined in _spellings(known.name))


def _ids(known: Known) -> list[str]:
    own = [id_ for _, id_ in known.ids]
    return own + [id_.partition("@")[0] for id_ in own if "@" in id_]


@lru_cache(maxsize=8192)
def _id_key(text: str) -> str:
    key = unicodedata.normalize("NFKC", text).casefold().strip()
    return key.lstrip("0") or "0" if key.isdigit() else key  # A spreadsheet drops leading zeros.


@lru_cache(maxsize=8192)
def _forms(text: str) -> tuple[Words, Words, Words]:
    """Müller as it is, as Muller and as Mueller."""

    def plain(word: str) -> str:
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
        return unicodedata.normalize("NFC", bare).translate(_PLAIN)

    own = words(text)
    return own, tuple(map(plain, own)), tuple(plain(w.translate(_SPELT_OUT)) for w in own)


@lru_cache(maxsize=8192)
def _spellings(name: str) -> frozenset[str]:
    """The name with no spaces, family name first or last."""
    forms = _forms(name)[1:]
    return frozenset("".join(form[n:] + form[:n]) for form in forms for n in range(len(form)))


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\]", unicodedata.normalize("NFC", path))


def _stem(name: str) -> str:
    return re.sub(r"(\.hand-in)?\.\w+$", "", name)
