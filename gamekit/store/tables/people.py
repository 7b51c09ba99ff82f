"""What is known of a student beside their name: ids, the marks on their files, earlier teams."""

import sqlalchemy as sa

from gamekit.store.tables import Words, metadata, owner

facts = sa.Table(
    "person_facts",
    metadata,
    owner(primary_key=True),
    sa.Column("kind", Words, primary_key=True),
    sa.Column("value", Words, primary_key=True),
    sa.Column("class_id", sa.Text, nullable=False, index=True),
)
