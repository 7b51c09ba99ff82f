"""What playing leaves behind."""

import sqlalchemy as sa

from gamekit.store.tables import Words, metadata, owner

shelves = sa.Table(
    "shelves",
    metadata,
    owner(primary_key=True),
    sa.Column("kind", Words, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
)

scores = sa.Table(
    "scores",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    owner(),
    sa.Column("class_id", sa.Text),
    sa.Column("board", sa.Text, nullable=False, index=True),
    sa.Column("game", Words, nullable=False),
    sa.Column("name", Words, nullable=False),
    sa.Column("score", sa.Double, nullable=False),
    sa.Column("replay", sa.JSON, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)
