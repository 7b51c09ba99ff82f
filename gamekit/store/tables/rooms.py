"""Rooms for games, and tables that need no code. Names are only on seats, so they can be erased."""

import sqlalchemy as sa

from gamekit.store.tables import Words, metadata, owner


def _room() -> sa.Column[str]:
    return sa.Column("room_id", sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True)


rooms = sa.Table(
    "rooms",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    owner(),
    sa.Column("class_id", sa.Text, nullable=False, index=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("changed", sa.Double, nullable=False),
    sa.Column("details", sa.JSON, nullable=False),
)

seats = sa.Table(
    "room_seats",
    metadata,
    _room(),
    sa.Column("seat", sa.Integer, primary_key=True),
    owner(),
    sa.Column("name", Words, nullable=False),
)

# Moves, a table's pieces, its rules sheet: each is a document that belongs to the room's host.
papers = sa.Table(
    "room_papers",
    metadata,
    _room(),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    owner(),
    sa.Column("content", sa.JSON, nullable=False),
)
