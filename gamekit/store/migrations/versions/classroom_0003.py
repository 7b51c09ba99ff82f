"""The files that come with handed-in games."""

import sqlalchemy as sa
from alembic import op

revision = "classroom_0003"
down_revision = "classroom_0002"


def upgrade() -> None:
    op.create_table(
        "game_files",
        sa.Column("class_id", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
