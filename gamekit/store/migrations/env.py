"""Alembic runs this file. The connection, already in a transaction, comes from `upgrade`."""

from alembic import context

if hasattr(context, "config"):
    context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
    context.run_migrations()
