"""The database and its migrations: SQLite by default, PostgreSQL by GAMEKIT_DATABASE_URL.

Read with `with database.reading() as db:` and write with `with database.writing() as db:`. Ask
`visitor.current()` at each use, because a class server names the visitor after import.

To add an area, say `rooms`, write three new files and edit none:

- `tables/rooms.py` declares its tables on `tables.metadata`. Each has the column `owner()`, by
  which `erasing.erase` finds a visitor's rows, or a `class_id`, which goes with its class. Text
  that people type has the type `Words`.
- `migrations/versions/rooms_0001.py` creates them. Its `revision` is its file's name, and its
  `down_revision` is None; `rooms_0002` then follows `rooms_0001`. Each area is an Alembic branch
  of its own, so there is no `depends_on` and no foreign key between areas. A released migration
  never changes.
- `rooms.py` holds the queries.

A test checks, on both databases, that the migrations build just what the tables declare.
"""
