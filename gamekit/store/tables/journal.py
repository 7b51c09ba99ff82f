"""An entry is one document with all its versions. A picture is kept once, under its digest."""

import sqlalchemy as sa

from gamekit.store.tables import Words, metadata, owner

entries = sa.Table(
    "journal_entries",
    metadata,
    owner(primary_key=True),
    sa.Column("journal", Words, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("document", sa.JSON, nullable=False),
)

pictures = sa.Table(
    "pictures",
    metadata,
    owner(primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
