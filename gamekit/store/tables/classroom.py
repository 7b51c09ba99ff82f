"""Classes, their people, and the work that they hand in, play and critique.

A hand-in is a title over its versions. Each version has its own authors, assignment and mark.
"""

import sqlalchemy as sa

from gamekit.store.tables import Words, metadata, owner


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.Text, primary_key=True)


def _class() -> sa.Column[str]:
    return sa.Column("class_id", sa.Text, nullable=False, index=True)


def _created() -> sa.Column[float]:
    return sa.Column("created", sa.Double, nullable=False)


classes = sa.Table(
    "classes",
    metadata,
    _id(),
    sa.Column("teacher_id", sa.Text, nullable=False),
    sa.Column("name", Words, nullable=False),
    sa.Column("code", sa.Text, unique=True),
    sa.Column("lesson", sa.JSON, nullable=False),
    sa.Column("forms", sa.JSON, nullable=False),
    # It goes up at every change, so that a page can ask cheaply whether there is news.
    sa.Column("revision", sa.Integer, nullable=False),
    _created(),
)

people = sa.Table(
    "people",
    metadata,
    owner(primary_key=True),
    _class(),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("name", Words, nullable=False),
    sa.Column("team", Words, nullable=False),
    sa.Column("reference", Words, nullable=False),  # The roster's student number or address.
    sa.Column("origin", sa.Text),  # The mark on this person's hand-in files.
    sa.Column("seen", sa.Double),  # Empty until they join.
    _created(),
)

keys = sa.Table(
    "person_keys",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),
    owner(),
    sa.Column("kind", sa.Text, nullable=False),
    _created(),
)

assignments = sa.Table(
    "assignments",
    metadata,
    _id(),
    _class(),
    sa.Column("document", sa.JSON, nullable=False),
    _created(),
)

hand_ins = sa.Table(
    "hand_ins",
    metadata,
    _id(),
    _class(),
    sa.Column("uid", sa.Text, nullable=False),  # It stays the same in files and other classes.
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("title", Words, nullable=False),
    sa.Column("form", Words, nullable=False),
    sa.Column("blind", sa.Boolean, nullable=False),
    sa.Column("hidden", sa.Boolean, nullable=False),
    _created(),
)

authors = sa.Table(
    "version_authors",
    metadata,
    sa.Column("hand_in_id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    owner(primary_key=True),
    _class(),
    _created(),
)

versions = sa.Table(
    "hand_in_versions",
    metadata,
    sa.Column("hand_in_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    _class(),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("approved", sa.Text),  # The digest that the teacher read.
    sa.Column("note", Words, nullable=False),
    sa.Column("game", Words, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("usual", sa.JSON, nullable=False),
    sa.Column("bots", sa.JSON, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    _created(),
    sa.Column("content", sa.JSON, nullable=False),
    sa.Column("assignment_id", sa.Text),
    sa.Column("mark", sa.JSON),
    sa.Column("start", sa.JSON),  # A copy of the content's, which is too big to read for a list.
)

comments = sa.Table(
    "comments",
    metadata,
    _id(),
    owner(),
    _class(),
    sa.Column("uid", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),  # "critique", "reply" or "note"
    sa.Column("about", sa.Text, nullable=False),  # A hand-in, a critique or a play, by kind.
    sa.Column("version", sa.Integer),
    sa.Column("form", Words, nullable=False),
    sa.Column("answers", sa.JSON, nullable=False),
    sa.Column("move", sa.Integer),
    sa.Column("addressed", sa.Integer),
    sa.Column("hidden", sa.Boolean, nullable=False),
    _created(),
    sa.Column("replay", sa.JSON, nullable=False),
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("hand_in_id", sa.Text, primary_key=True),
    owner(primary_key=True),
    _class(),
)

plays = sa.Table(
    "plays",
    metadata,
    _id(),
    owner(),
    _class(),
    sa.Column("game", Words, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("hand_in_id", sa.Text),
    sa.Column("version", sa.Integer),
    sa.Column("seats", sa.JSON, nullable=False),  # Those that this person played.
    sa.Column("fingerprint", sa.Text, nullable=False),  # The same for all who played one match.
    sa.Column("outcome", sa.Text),  # Empty while the game goes on.
    sa.Column("winners", sa.JSON, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("fun", sa.Integer),
    sa.Column("confusion", sa.Integer),
    sa.Column("changed", sa.Double, nullable=False),
    sa.Column("replay", sa.JSON, nullable=False),
)

# Every query names its class. Given only the index of that, SQLite would read the whole class.
for _column in (
    hand_ins.c.id,
    versions.c.hand_in_id,
    authors.c.hand_in_id,
    authors.c.visitor_id,
    comments.c.about,
    comments.c.visitor_id,
):
    _table = _column.table
    sa.Index(f"ix_{_table.name}_class_id_{_column.name}", _table.c.class_id, _column)

# A version's content names its files by their SHA-256, so each is here once.
game_files = sa.Table(
    "game_files",
    metadata,
    sa.Column("class_id", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
