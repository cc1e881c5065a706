"""All that the test's database holds."""

import functools
from collections import Counter

from django.apps import apps
from django.db import connection

UNLISTED = {"sessions.Session", "changes.Receipt"}


@functools.cache
def tables():
    metas = (each._meta for each in apps.get_models(include_auto_created=True))
    return {each.label: each for each in metas if each.label not in UNLISTED}


def everything():
    """In plain SQL: some tests ask hundreds of times, and Django would take most of their time."""
    with connection.cursor() as cursor:
        return {
            label: cursor.execute(
                f'SELECT * FROM "{table.db_table}" ORDER BY "{table.pk.column}"'
            ).fetchall()
            for label, table in tables().items()
        }


def counts():
    each = (f"SELECT '{label}', COUNT(*) FROM {x.db_table}" for label, x in tables().items())
    with connection.cursor() as cursor:
        return Counter(dict(cursor.execute(" UNION ALL ".join(each)).fetchall()))
