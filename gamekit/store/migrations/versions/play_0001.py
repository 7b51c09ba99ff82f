"""Shelves and scores."""

import sqlalchemy as sa
from alembic import op

revision = "play_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "shelves",
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
    op.create_table(
        "scores",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("class_id", sa.Text),
        sa.Column("board", sa.Text, nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("replay", sa.JSON, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
