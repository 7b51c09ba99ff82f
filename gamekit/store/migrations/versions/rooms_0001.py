"""Rooms, their seats and their papers."""

import sqlalchemy as sa
from alembic import op

revision = "rooms_0001"
down_revision = None


def upgrade() -> None:
    def room() -> sa.Column[str]:
        parent = sa.ForeignKey("rooms.id", ondelete="CASCADE")
        return sa.Column("room_id", sa.Text, parent, primary_key=True)

    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
    )
    op.create_table(
        "room_seats",
        room(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "room_papers",
        room(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
