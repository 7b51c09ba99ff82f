"""Facts about students."""

import sqlalchemy as sa
from alembic import op

revision = "people_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "person_facts",
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
    )
