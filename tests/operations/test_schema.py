"""A new site's tables are made at once, and the tests' own database by every migration."""

import json
import os
import subprocess
import sys

import pytest
from django.db import connection

from tests.support import database
from tests.support.site import CHECKOUT, cairn_at

DESCRIBE = """
import json
from django.db import connection

with connection.cursor() as cursor:
    look = connection.introspection
    cursor.execute("SELECT app, name FROM django_migrations")
    described = {"migrations": sorted(cursor.fetchall())}
    for table in look.table_names():
        columns = [
            [x.name, str(x.type_code), x.display_size, x.null_ok, x.default]
            for x in look.get_table_description(cursor, table)
        ]
        rules = [
            repr([x[key] for key in ("columns", "primary_key", "unique", "foreign_key", "check")])
            for x in look.get_constraints(cursor, table).values()
        ]
        described[table] = [sorted(columns), sorted(rules)]
text = json.dumps(described)
"""


@pytest.mark.django_db
def test_both_ways_give_the_same_schema(tmp_path):
    assert cairn_at(tmp_path, "token", "first", "--create").returncode == 0
    made = subprocess.check_output(
        [sys.executable, CHECKOUT / "manage.py", "shell", "-v0", "-c", f"{DESCRIBE}print(text)"],
        env=os.environ
        | {"CAIRN_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "judge.settings"}
        | database.settings_for(tmp_path),
    )
    exec(DESCRIBE, migrated := {})
    new, old = json.loads(made), json.loads(migrated["text"])
    assert set(new) == set(old) == {"migrations", *connection.introspection.table_names()}
    # Django's own migration makes this table's id wider than its model does. Cairn has no groups.
    assert {name for name in old if new[name] != old[name]} <= {"auth_group_permissions"}
