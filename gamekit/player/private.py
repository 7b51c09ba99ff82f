"""Keeps an author's folders, whose names often hold their own, out of what they publish."""

import re
from dataclasses import replace
from pathlib import Path

from gamekit.library.bundles import GameBundle
from gamekit.parts.words import joined

_TEXTS = (".py", ".json", ".xml", ".tmx", ".tsx", ".tmj", ".tsj", ".tx", ".tj")
_FOLDER = r"(?:[\w.@%+-]+|[\w()-]+(?: [\w()-]+){1,3})"


def without_folders(text: str) -> str:
    """A path in anybody's home, or in the folders in use here, keeps only its file's name."""
    here = [place.as_posix() for place in (Path.cwd(), Path.home()) if len(place.parts) > 2]
    tops = "|".join([*map(re.escape, here), "/home", "/Users", "/root"])
    posix = rf"(?:file://|(?<![\w:/.<]))(?:{tops})/(?:{_FOLDER}/)*"
    windows = rf"(?:file:///|\b)[A-Za-z]:[/\\]+Users[/\\]+(?:{_FOLDER}[/\\]+)+"
    return re.sub(f"{windows}|{posix}", "", text)


def cleaned(bundle: GameBundle) -> tuple[GameBundle, list[str]]:
    """The bundle, and a note if any of its texts had to be changed."""

    def clean(data: bytes) -> bytes:
        text = without_folders(data.decode(errors="surrogateescape"))
        return text.encode(errors="surrogateescape")

    files = {n: clean(d) if n.lower().endswith(_TEXTS) else d for n, d in bundle.files.items()}
    rules = {n: without_folders(v) if isinstance(v, str) else v for n, v in bundle.rules.items()}
    source, left_out = without_folders(bundle.source), map(without_folders, bundle.left_out)
    changed = ["the game's code"] * (source != bundle.source)
    changed += ["its rules"] * (rules != bundle.rules)
    changed += [f'"{name}"' for name in files if files[name] != bundle.files[name]]
    tidy = replace(bundle, source=source, rules=rules, files=files, left_out=tuple(left_out))
    return tidy, [taken_out_of(joined(changed))] if changed else []


def taken_out_of(what: str) -> str:
    return f"The names of this computer's folders were taken out of the published copy of {what}."
