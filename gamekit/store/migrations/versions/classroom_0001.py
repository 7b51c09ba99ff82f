"""Classes, people, hand-ins, critiques and plays."""

import sqlalchemy as sa
from alembic import op

revision = "classroom_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("teacher_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("code", sa.Text, unique=True),
        sa.Column("lesson", sa.JSON, nullable=False),
        sa.Column("forms", sa.JSON, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "people",
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("team", sa.Text, nullable=False),
        sa.Column("reference", sa.Text, nullable=False),
        sa.Column("origin", sa.Text),
        sa.Column("seen", sa.Double),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "person_keys",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("document", sa.JSON, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "hand_ins",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("uid", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("assignment_id", sa.Text),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("blind", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("mark", sa.JSON, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "authors",
        sa.Column("hand_in_id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "hand_in_versions",
        sa.Column("hand_in_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("approved", sa.Text),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("usual", sa.JSON, nullable=False),
        sa.Column("bots", sa.JSON, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
    op.create_table(
        "comments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("uid", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("about", sa.Text, nullable=False),
        sa.Column("version", sa.Integer),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("move", sa.Integer),
        sa.Column("addressed", sa.Integer),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("replay", sa.JSON, nullable=False),
    )
    op.create_table(
        "reviews",
        sa.Column("hand_in_id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "plays",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("class_id", sa.Text, nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("hand_in_id", sa.Text),
        sa.Column("version", sa.Integer),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("winners", sa.JSON, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("fun", sa.Integer),
        sa.Column("confusion", sa.Integer),
        sa.Column("changed", sa.Double, nullable=False),
        sa.Column("replay", sa.JSON, nullable=False),
    )
