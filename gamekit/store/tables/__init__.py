"""The tables as they stand after every migration, one module for each area.

Times are seconds since 1970, as `time.time()` gives them.
"""

import hashlib
import json
import pkgutil
import re
from importlib import import_module
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Text without NUL, which PostgreSQL refuses, or half an emoji, which UTF-8 does."""
    return _UNSTORABLE.sub("\ufffd", text)


class Words(sa.TypeDecorator[str]):
    """Text that a person typed. In a migration it is `sa.Text`."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else storable(value)


def owner(primary_key: bool = False) -> sa.Column[str]:
    """The column that says whose row this is."""
    return sa.Column("visitor_id", sa.Text, primary_key=primary_key, nullable=False)


def digest(value: Any) -> str:
    """A short key that stands for bytes, or for any JSON-able value."""
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()[:32]


def every_table() -> list[sa.Table]:
    """The tables of all areas, each after those that it refers to."""
    for area in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{area.name}")
    return metadata.sorted_tables
