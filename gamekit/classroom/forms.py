"""Critique forms. Each is a JSON file: those in forms/, and those that a teacher adds."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gamekit.classroom import access, checks
from gamekit.classroom.access import Member
from gamekit.core import GameError
from gamekit.core.errors import brief, suggest
from gamekit.parts.files import decode
from gamekit.store.tables import classroom as tables

FORMAT = 1
DEFAULT = "like_wish"
MAX_BYTES = 50_000
MAX_ANSWER = 5000
KINDS = ("text", "lines", "one", "many")


@dataclass(frozen=True)
class Prompt:
    key: str
    ask: str
    kind: str = "text"
    """Free text; lines, which are counted; or one or many of the choices."""
    choices: tuple[str, ...] = ()
    needed: bool = False
    if_asked: bool = False
    """It is put only when the maker has asked for opinions."""


class Answer(NamedTuple):
    """It carries its prompt, so it reads the same after the form has changed."""

    key: str
    ask: str
    text: str
    kind: str = "text"


@dataclass(frozen=True)
class Form:
    key: str
    name: str
    credit: str
    prompts: tuple[Prompt, ...]

    def filled(self, given: Mapping[str, Any], opinions: bool = True) -> list[Answer]:
        prompts = {p.key: p for p in self.prompts if opinions or not p.if_asked}
        for key in given.keys() - prompts.keys():
            if any(p.key == key for p in self.prompts):
                raise GameError(f'The maker has not asked for opinions, so leave out "{key}".')
            raise GameError(f"{self.name} has no part {brief(key)}. {suggest(str(key), prompts)}")
        answers = [Answer(k, p.ask, _text(p, given.get(k)), p.kind) for k, p in prompts.items()]
        for answer in answers:
            if prompts[answer.key].needed and not answer.text:
                raise GameError(f'Not saved: "{answer.ask}" needs an answer.')
        if not any(answer.text for answer in answers):
            raise GameError("This critique is empty. Answer at least one part.")
        return [answer for answer in answers if answer.text]


@cache
def shipped() -> dict[str, Form]:
    files = sorted(Path(__file__).with_suffix("").glob("*.json"), key=lambda f: f.stem != DEFAULT)
    return {file.stem: _form(json.loads(file.read_bytes()), file.stem) for file in files}


def available(me: Member | None = None) -> dict[str, Form]:
    if me is None:
        with access.reading() as reader:
            return available(reader)
    own = row.forms if (row := me.class_row()) else {}
    return shipped() | {key: _form(data, key) for key, data in own.items()}


def called(name: object, me: Member | None = None) -> Form:
    known = available(me)
    for form in known.values():
        if _key(str(name)) in (form.key, _key(form.name)):
            return form
    raise GameError(f"There is no form called {brief(name)}. {suggest(str(name), known)}")


def add(data: bytes, file_name: str) -> Form:
    """Give the class a form of the teacher's own, in place of any of theirs with its name."""
    form = read(data, file_name)
    with access.writing(teacher=True) as me:
        kept = me.class_row().forms | {form.key: {"format": FORMAT, **asdict(form)}}
        me.db.execute(tables.classes.update().filter_by(id=me.class_id).values(forms=kept))
    return form


def read(data: bytes, file_name: str) -> Form:
    try:
        if len(data) > MAX_BYTES:
            raise GameError(f"This is too big: the limit for a form is {MAX_BYTES // 1000} kB.")
        form = _form(json.loads(decode(data)))
        if any(form.key in (other.key, _key(other.name)) for other in shipped().values()):
            raise GameError(f"A form called {brief(form.name)} is built in. Rename yours.")
        return form
    except json.JSONDecodeError as error:
        raise GameError(
            f"{file_name}, line {error.lineno}: this is not JSON. Check its commas and quotes."
        ) from None
    except (GameError, RecursionError, ValueError) as error:
        raise GameError(f"{file_name}: {error}") from None


def _key(name: str) -> str:
    return re.sub(r"\W+", "_", name.casefold()).strip("_")


def _form(data: Any, key: str = "") -> Form:
    if not isinstance(data, dict) or not isinstance(data.get("prompts"), list):
        raise GameError('A form has a "name" and a list of "prompts".')
    if str(data.get("format", FORMAT)).removesuffix(".0") != str(FORMAT):
        raise GameError(f'This gamekit reads forms whose "format" is {FORMAT}. Try upgrading.')
    name = checks.line(data.get("name", ""), "the form's name", 80, needed=True)
    prompts = tuple(_prompt(prompt, n) for n, prompt in enumerate(data["prompts"], 1))
    if not 0 < len({prompt.key for prompt in prompts}) == len(prompts) <= 20:
        raise GameError("A form has 1 to 20 prompts, each with a key of its own.")
    credit = checks.line(data.get("credit", ""), "the credit", 200)
    return Form(key or _key(name) or "own", name, credit, prompts)


def _prompt(data: Any, number: int) -> Prompt:
    data = data if isinstance(data, dict) else {"ask": data}
    ask = checks.line(data.get("ask", ""), f'the "ask" of prompt {number}', 300, needed=True)
    listed = data.get("choices", [])
    kind = str(data.get("kind", "one" if listed else "text")).strip().lower()
    if kind not in KINDS:
        raise GameError(f"Prompt {number} can't be {brief(kind)}. {suggest(str(kind), KINDS)}")
    if not isinstance(listed, list) or (kind in ("one", "many") and not 1 < len(listed) <= 20):
        raise GameError(f'Prompt {number} needs a list of 2 to 20 "choices".')
    choices = tuple(checks.line(str(choice), "a choice", 60, needed=True) for choice in listed)
    key = checks.line(data.get("key", f"part_{number}"), "a key", 40, needed=True)
    return Prompt(key, ask, kind, choices, bool(data.get("needed")), bool(data.get("if_asked")))


def _text(prompt: Prompt, given: Any) -> str:
    if given is None or given == "":
        return ""
    several = isinstance(given, (list, tuple))
    if prompt.kind in ("text", "lines"):
        text = "\n".join(map(str, given)) if several else given
        text = checks.paragraph(text, "an answer", MAX_ANSWER)
        return re.sub(r"\s*\n\s*", "\n", text) if prompt.kind == "lines" else text
    if isinstance(given, bool):
        given = "yes" if given else "no"
    choices = {choice.casefold(): choice for choice in prompt.choices}
    picked = [str(choice).casefold() for choice in (given if several else [given])]
    for choice in picked:
        if choice not in choices or (prompt.kind == "one" and len(picked) > 1):
            raise GameError(f'"{prompt.ask}" takes: {", ".join(prompt.choices)}.')
    return ", ".join(shown for key, shown in choices.items() if key in picked)
