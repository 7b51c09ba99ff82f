"""Puts a game and some journal entries together as the work of one version."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from gamekit.classroom import hand_ins
from gamekit.classroom.journal import journal_html
from gamekit.classroom.journal.entries import Entry
from gamekit.classroom.journal.journal import Journal
from gamekit.classroom.journal.journal_files import Bundle
from gamekit.classroom.table import views
from gamekit.classroom.works import Work
from gamekit.core import Game, GameError
from gamekit.library.bundles.packing import bundle_in
from gamekit.parts.files import decode
from gamekit.parts.folders.carrying import is_module
from gamekit.parts.folders.listings import Listed, Listing
from gamekit.parts.html import render
from gamekit.parts.words import count, joined

_MOST_NAMED = 8
_LISTING = Markup(
    '<details class="gkj-prose"><summary>The code</summary>'
    '<pre dir="ltr"><code>{}</code></pre></details>'
)


def work_from(game: Game | None, entries: Sequence[Entry] = (), opinions: bool = False) -> Work:
    if game is None and not entries:
        raise GameError("There is nothing to hand in. Choose a game or a journal entry.")
    work = Work("journal") if game is None else hand_ins.work_of(game)
    pictures = Journal().pictures(key for entry in entries for key in entry.latest.digests)
    return with_entries(work, Bundle("", entries, pictures), opinions)


def work_in_file(data: bytes, file_name: str, folder: Listing | None = None) -> tuple[Work, str]:
    """The game in a notebook or Python file, which is not run, and a title for it."""
    bundle = bundle_in(data, file_name, folder or Listed({}))
    return Work.of(bundle), bundle.class_name


def words_on_files(work: Work) -> str:
    """What came with a game, and what did not, after a space."""
    names = list(work.digests)
    listed = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"]
    came = [f"It has {count(len(names), 'file')}: {joined(listed)}."] if names else []
    return "".join(f" {words}" for words in (*came, *work.content.get("left_out", ())))


def modules_of(work: Work) -> list[tuple[str, str]]:
    """The name and text of each, just as it would be run."""
    return [(name, decode(data)) for name, data in work.files.items() if is_module(name)]


def other_files(work: Work) -> list[str]:
    sizes = {name: len(data) for name, data in work.files.items() if not is_module(name)}
    return [f"{name} ({max(1, round(size / 1000)):,} kB)" for name, size in sizes.items()]


def with_entries(work: Work, bundle: Bundle | None, opinions: bool = False) -> Work:
    """Each entry goes as it stands. Its earlier drafts stay private."""
    content = dict(work.content) | ({"opinions": True} if opinions else {})
    if bundle and (entries := [e.without_history() for e in bundle.entries if not e.removed]):
        used = {key for entry in entries for key in entry.digests}
        pictures = {key: data for key, data in bundle.pictures.items() if key in used}
        content["journal"] = Bundle("", entries, pictures).to_data()
    return replace(work, content=content)


def reading_html(work: Work, code: bool = False, setup: bool = False) -> Markup:
    """A version's rules sheet and journal entries, and perhaps its code or its table's set-up."""
    parts: list[str] = []
    data = work.content.get("data")
    if setup and data is not None:
        try:
            parts.append(views.setup_html(data))
        except GameError as error:  # One odd file must not stop the export of a whole class.
            parts.append(Markup("<p>{}</p>").format(str(error)))
    if isinstance(data, dict) and isinstance(data.get("rules"), str):
        parts.append(journal_html.prose(data["rules"]))
    if code and "code" in work.content:
        parts.append(_LISTING.format(work.content["code"]))
        files = {"modules": modules_of(work), "files": other_files(work)}
        parts.append(
            render(__file__, "work_files.html.j2", **files, left_out=work.bundle().left_out)
        )
    if "journal" in work.content:
        bundle = Bundle.from_data(work.content["journal"])
        entries = Markup().join(map(journal_html.entry_html, bundle.entries))
        parts.append(journal_html.with_pictures(entries, bundle.pictures))
    return Markup("".join(parts))
